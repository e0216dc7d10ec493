// The options of the scan that wrote a catalog, so that it can be repeated.
import { resolve } from "node:path";
import type { Entry } from "../../catalog/entry.ts";
import { isDomain, isRealDomain, publisherOf } from "../../catalog/identifier.ts";
import { isScannedEntry, recordedScope } from "../../catalog/provenance.ts";
import { statOf } from "../../util/files.ts";
import { type JsonObject, unlessEmpty } from "../../util/json.ts";
import { resolveInside } from "../../util/paths.ts";
import { encodePath } from "../../util/url.ts";
import type { ScanOptions } from "../options.ts";

export interface EarlierScan {
  options: Pick<ScanOptions, "output" | "host" | "baseUrl" | "dirs" | "exclude" | "ignore"> & { workspace: string };
  /** False where the catalog may list files that a scan with these options does not look at. */
  isScopeKnown: boolean;
}

function baseUrlShownBy({ url = "", metadata }: Entry): string | undefined {
  const ending = `/${encodePath(String(metadata?.path))}`;
  const isBased = metadata?.workspace === undefined && /^https?:/.test(url) && url.endsWith(ending);
  return isBased ? url.slice(0, 1 - ending.length) : undefined;
}

/** A sidecar may come with a cloned repository, so no folder that it names outside the workspace is scanned. */
export function earlierScan(
  workspace: string,
  { origin, entries, sidecar }: { origin: string; entries: Entry[]; sidecar?: JsonObject },
): EarlierScan {
  const scanned = entries.filter((entry) => isScannedEntry(entry, sidecar));
  const host = publisherOf(scanned[0]?.identifier ?? "") ?? "";
  const scope = recordedScope(sidecar);
  const isFolder = (dir: string) => resolveInside(workspace, dir) && statOf(resolve(workspace, dir))?.isDirectory();
  const based = scanned.find(baseUrlShownBy);
  return {
    options: {
      ...scope,
      workspace,
      output: origin,
      dirs: unlessEmpty(scope?.dirs?.filter(isFolder)),
      host: isDomain(host) && isRealDomain(host) ? host : undefined,
      baseUrl: based && baseUrlShownBy(based),
    },
    isScopeKnown: scope !== undefined,
  };
}

/** Those options as flags of `ard-catalogize`, without the workspace and the output. */
export const toFlags = ({ host, baseUrl, dirs = [], exclude = [], ignore }: ScanOptions): string[] => [
  ...(host ? ["--host", host] : []),
  ...(baseUrl ? ["--base-url", baseUrl] : []),
  ...dirs.flatMap((dir) => ["--dir", dir]),
  ...exclude.flatMap((glob) => ["--exclude", glob]),
  ...(ignore === false ? ["--no-ignore"] : []),
];

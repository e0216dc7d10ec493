import { posix, resolve } from "node:path";
import { condenseEffects } from "../../catalog/effects.ts";
import { checkHost, DEFAULT_HOST, publisherOf } from "../../catalog/identifier.ts";
import { parseRecord } from "../../catalog/parse.ts";
import type { InspectRecord } from "../../catalog/record.ts";
import { loadConfig } from "../../config/config.ts";
import type { FoundFile } from "../../plugins/plugin.ts";
import { ArdError } from "../../util/errors.ts";
import { statOf } from "../../util/files.ts";
import { unlessEmpty } from "../../util/json.ts";
import { resolveInside } from "../../util/paths.ts";
import { spellOut } from "../../util/text.ts";
import { defaultSettings } from "../options.ts";
import { scanTree } from "../phases.ts";
import { isUnread, type Warning } from "../report.ts";
import { Workbench } from "../workbench.ts";

/** One entry's record from only the files that it was made from, where the flags that had it listed are not known. */
export async function rescanFiles(
  workspace: string,
  identifier: string,
  recorded: InspectRecord,
): Promise<{ record?: InspectRecord; unread: Warning[] }> {
  const config = await loadConfig(workspace).catch((error) => {
    if (error instanceof ArdError) return undefined;
    throw error;
  });
  const settings = {
    ...defaultSettings(workspace),
    host: checkHost(publisherOf(identifier) ?? DEFAULT_HOST),
    // The evidence for listing it lies in files that are not looked at again.
    entries: { [identifier]: { hide: false }, ...config?.entries },
  };
  const present = [recorded.source ?? [], recorded.otherSources ?? []]
    .flat()
    .map(({ path }) => path)
    .filter((path) => resolveInside(workspace, path) && statOf(resolve(workspace, path))?.isFile());
  const files = new Map(
    present.map((path): [string, FoundFile] => [path, { path, name: posix.basename(path), reach: "named" }]),
  );
  const bench = new Workbench(settings, { walked: present });
  const { catalog, sidecar, warnings } = await scanTree(settings, { files, links: new Map(), folders: [] }, bench, {
    packages: recorded.dependencies?.packages,
  });
  const fresh = parseRecord(sidecar[identifier]);
  const name = catalog.entries.find((entry) => entry.identifier === identifier)?.displayName ?? "";
  if (!fresh) return { unread: warnings.filter(isUnread) };
  const fromOtherFiles = recorded.effects?.filter(({ path }) => path && !present.includes(path)) ?? [];
  // These come from its callers.
  const { examples, importance, invoke, argv, cwd, jobs, otherJobs, after } = recorded;
  const description = fresh.description === spellOut(name) ? recorded.description : fresh.description;
  const record = {
    ...fresh,
    description,
    examples,
    importance,
    jobs,
    otherJobs,
    after,
    effects: unlessEmpty(condenseEffects([...(fresh.effects ?? []), ...fromOtherFiles])),
    ...(fresh.cwd !== cwd && fresh.invoke && invoke && { invoke, argv, cwd }),
  };
  return { record, unread: [] };
}

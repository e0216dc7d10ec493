import { posix } from "node:path";
import { checkHost, DEFAULT_HOST, publisherOf } from "../../catalog/identifier.ts";
import { parseRecord } from "../../catalog/parse.ts";
import type { InspectRecord } from "../../catalog/record.ts";
import { loadConfig } from "../../config/config.ts";
import type { FoundFile } from "../../plugins/plugin.ts";
import { ArdError } from "../../util/errors.ts";
import { defaultSettings } from "../options.ts";
import { Report } from "../report.ts";
import { isNameable, scanTree } from "../scan.ts";
import { Reader } from "../summarise/summariser.ts";

/** One entry's record as a scan would write it now, from only the files that it was made from. */
export async function rescanFiles(
  workspace: string,
  identifier: string,
  paths: string[],
): Promise<InspectRecord | undefined> {
  const config = await loadConfig(workspace).catch((error) => {
    if (error instanceof ArdError) return undefined;
    throw error;
  });
  const settings = {
    ...defaultSettings(workspace),
    host: checkHost(publisherOf(identifier) ?? DEFAULT_HOST),
    entries: config?.entries,
  };
  const isVisible = (path: string) => isNameable(settings, path);
  const files = paths
    .filter(isVisible)
    .map((path): [string, FoundFile] => [path, { path, name: posix.basename(path), reach: "named" }]);
  const tree = { files: new Map(files), links: new Map(), folders: [] };
  const { sidecar } = await scanTree(settings, tree, {
    reader: new Reader(workspace, undefined),
    report: new Report(),
    isVisible,
  });
  return parseRecord(sidecar[identifier]);
}

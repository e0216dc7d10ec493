import { dirname, join, posix, resolve } from "node:path";
import type { Sidecar } from "../../catalog/record.ts";
import { CONFIG_FILE } from "../../config/config.ts";
import { unique } from "../../util/json.ts";
import { gitRootOf } from "../../util/paths.ts";
import { commonFolderOf, gitFolderOf } from "../walk/git-folder.ts";
import type { Tree } from "../walk/walk.ts";

/** Where a change can alter a scan's result, in absolute paths. */
export interface Footprint {
  /** Anything that comes or goes in these. */
  folders: string[];
  /** The content of these, and of no other file. */
  files: string[];
}

/** `named` holds the files that were summarised beyond the walk. */
export function footprintOf(workspace: string, tree: Tree, sidecar: Sidecar, named: string[]): Footprint {
  const asked = Object.values(sidecar).flatMap(({ dependencies }) => dependencies ?? []);
  const beyond = unique([...named, ...asked.flatMap(({ files = {} }) => Object.keys(files))]);
  const lookedInto = asked.flatMap(({ found, missing, listed }) => Object.keys({ ...found, ...missing, ...listed }));
  const checkout = gitRootOf(workspace);
  const unlisted = [
    ...(tree.behindLinks?.files ?? []),
    ...(checkout ? [join(commonFolderOf(gitFolderOf(checkout)), "info", "exclude")] : []),
  ];
  const absolute = (path: string) => resolve(workspace, path);
  return {
    folders: unique([
      ...tree.folders,
      ...(tree.behindLinks?.folders ?? []),
      ...unique([...beyond.map(posix.dirname), ...lookedInto]).map(absolute),
      ...unlisted.map(dirname),
    ]),
    files: [
      ...[CONFIG_FILE, ...tree.files.keys(), ...beyond].map(absolute),
      ...tree.folders.map((folder) => join(folder, ".gitignore")),
      ...unlisted,
    ],
  };
}

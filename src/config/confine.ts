import fs from "node:fs";
import { dirname, resolve } from "node:path";
import { sidecarPathOf } from "../catalog/entry.ts";
import { ArdError } from "../util/errors.ts";
import { isInside, realPath, relativePath, resolveInside } from "../util/paths.ts";

const MOST_LINKS = 40;

/** The file that a write to `path` is meant for, also where a link's target is yet to be made. */
export function linkTarget(path: string): string {
  let target = realPath(path);
  for (let links = 0; links < MOST_LINKS; links++) {
    try {
      target = realPath(resolve(dirname(target), fs.readlinkSync(target)));
    } catch {
      return target;
    }
  }
  throw new ArdError("its links form a loop");
}

/** Where to write for a path that a cloned repository may have named or linked. Git runs what lies in its own folder. */
export function writableIn(workspace: string, path: string): string {
  const [root, target] = [realPath(workspace), linkTarget(resolve(workspace, path))];
  if (!isInside(root, target)) throw new ArdError("it leads out of the workspace");
  if (/(^|\/)\.git(\/|$)/i.test(relativePath(root, target))) throw new ArdError("it leads into .git");
  return target;
}

/** Whether a catalog in the workspace, or its sidecar, is a link to a file outside it. */
export const leadsOut = (workspace: string, catalog: string) =>
  isInside(workspace, catalog) && [catalog, sidecarPathOf(catalog)].some((path) => !resolveInside(workspace, path));

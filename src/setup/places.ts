import { resolve } from "node:path";
import { EDITORS } from "../editors/editors.ts";
import { ArdError } from "../util/errors.ts";
import { statOf } from "../util/files.ts";
import { expandHome, gitRootOf, isTooWide, resolveWorkspace } from "../util/paths.ts";

/** Resolves the `~` and `%` of the editors' table, with the variables that move those folders. */
export function userPath(path: string): string {
  const { XDG_CONFIG_HOME, APPDATA, CODEX_HOME } = process.env;
  const settings =
    process.platform === "darwin"
      ? "~/Library/Application Support"
      : (process.platform === "win32" && APPDATA) || "~/.config";
  const moved = path
    .replace(/^%/, () => settings)
    .replace(/^~\/\.config\b/, (usual) => XDG_CONFIG_HOME || usual)
    .replace(/^~\/\.codex\b/, (usual) => CODEX_HOME || usual);
  return expandHome(moved);
}

export const placeOf = (workspace: string, path: string) => resolve(workspace, userPath(path));

/** The first of these files that exists, else the first. */
export function chooseFile(workspace: string, paths: string[]): string | undefined {
  const places = paths.map((path) => placeOf(workspace, path));
  return places.find(statOf) ?? places[0];
}

export const editorsInUse = (workspace: string) =>
  Object.keys(EDITORS).filter((name) => EDITORS[name]?.signs.some((sign) => statOf(placeOf(workspace, sign))));

/** The folder that was named, else this git repository, else this folder. */
export function repositoryAt(given: string | undefined): string {
  const root = gitRootOf(resolve("."));
  const workspace = resolveWorkspace(given ?? (root && !isTooWide(root) ? root : "."));
  if (isTooWide(workspace))
    throw new ArdError(
      `${workspace} is a home or root folder, not a repository`,
      "Run it in a repository, or give --workspace.",
    );
  return workspace;
}

import fs from "node:fs";
import { join, resolve } from "node:path";
import { EDITORS } from "../editors/mountable.ts";
import { ArdError } from "../util/errors.ts";
import { statOf } from "../util/files.ts";
import { expandHome, gitRootOf, isTooWide, resolveWorkspace } from "../util/paths.ts";

/** The Store's build of Claude Desktop keeps its settings in its package's folder. */
function packagedClaude(local = ""): string | undefined {
  const packages = join(local, "Packages");
  const name = local && statOf(packages) && fs.readdirSync(packages).find((each) => each.startsWith("Claude_"));
  return name ? join(packages, name, "LocalCache/Roaming/Claude") : undefined;
}

/** Resolves the `~`, `%` and `&` of the editors' table, with the variables that move those folders. */
export function userPath(path: string, { platform, env }: Pick<NodeJS.Process, "platform" | "env"> = process): string {
  const roaming = platform === "win32" && (env.APPDATA || "~/AppData/Roaming");
  const moves: [RegExp, string | false | undefined][] = [
    [/^%\/Claude\b/, roaming && packagedClaude(env.LOCALAPPDATA)],
    [/^%/, platform === "darwin" && "~/Library/Application Support"],
    [/^[%&]/, roaming || "~/.config"],
    [/^~\/\.config\b/, env.XDG_CONFIG_HOME],
    [/^~\/\.codex\b/, env.CODEX_HOME],
    [/^~(?=\/\.claude\.json$)|^~\/\.claude(?=\/|$)/, env.CLAUDE_CONFIG_DIR],
    [/^~(?=\/\.gemini\b)/, env.GEMINI_CLI_HOME],
  ];
  return expandHome(moves.reduce((moved, [from, to]) => (to ? moved.replace(from, () => to) : moved), path));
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
export function folderAt(given: string | undefined): string {
  const root = gitRootOf(resolve("."));
  return resolveWorkspace(given ?? (root && !isTooWide(root) ? root : "."));
}

export function repositoryAt(given: string | undefined): string {
  const workspace = folderAt(given);
  if (isTooWide(workspace))
    throw new ArdError(
      `${workspace} is a home or root folder, not a repository`,
      "Run it in a repository, or give --workspace.",
    );
  return workspace;
}

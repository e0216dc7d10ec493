import { join, resolve } from "node:path";
import type { Editor, Scope } from "../editors/mountable.ts";
import { parseConfig } from "../util/config-formats.ts";
import { readText, statOf } from "../util/files.ts";
import { asObject, type JsonObject } from "../util/json.ts";
import { LIMITS } from "../util/limits.ts";
import { gitRootOf, isInside, isTooWide, relativePath } from "../util/paths.ts";
import { commandFor, isInstalled } from "./installation.ts";

/** What is mounted, and where. */
export interface Mount {
  workspace: string;
  /** A catalog file to serve, in place of scanning the workspace. */
  catalog?: string;
  /** It goes into the user's configs, which all repositories share. */
  user?: boolean;
  /** It names this installation and this checkout. */
  pin?: boolean;
}

/** How an editor is to start one of our commands. */
export interface Launch {
  program: string[];
  /** The flags that say what to serve. */
  place: string[];
  isPinned: boolean;
  /** Why it is pinned, where nobody asked for that. */
  reason?: string;
}

type Name = "ard-mcp" | "ard-recommend";
const PACKAGE = "ard-toolkit";

/** A word that set-up may put before one of our commands. */
export const isStarter = (word: string) => /^(npx|--no-install)$|(^|[/\\])node(js|\.exe)?$/.test(word);

export const scopeOf = ({ user }: Mount): Scope => (user ? "user" : "project");

export const pinnedLaunch = (name: Name, { workspace, catalog }: Mount, reason?: string): Launch => ({
  program: commandFor(name),
  place: catalog ? ["--catalog", catalog] : ["--workspace", workspace],
  isPinned: true,
  reason,
});

function manifestOf(workspace: string): JsonObject {
  const path = join(workspace, "package.json");
  try {
    return parseConfig(path, readText(path, LIMITS.catalogBytes));
  } catch {
    return {};
  }
}

/** One of our commands' files from the workspace, where the project depends on the toolkit. */
export function installedScript(name: string, workspace: string): string | undefined {
  const { dependencies, devDependencies } = manifestOf(workspace);
  const script = `node_modules/${PACKAGE}/bin/${name}`;
  const isDependency = PACKAGE in { ...asObject(dependencies), ...asObject(devDependencies) };
  return isDependency && statOf(resolve(workspace, script)) ? script : undefined;
}

/** The words that start a command for everyone who has installed what the project asks for. */
function sharedProgram(name: Name, workspace: string, { folderVariable }: Editor): string[] | undefined {
  const { devEngines } = manifestOf(workspace);
  const script = installedScript(name, workspace);
  if (!script) return isInstalled(name, workspace) ? [name] : undefined;
  if (folderVariable) return ["node", `${folderVariable}/${script}`];
  // npx finds it from a subfolder too, but refuses to run where another package manager is demanded.
  return devEngines ? ["node", script] : ["npx", "--no-install", name];
}

function sharedPlace({ workspace, catalog, user }: Mount, { folderVariable }: Editor): string[] {
  if (catalog) return ["--catalog", [folderVariable ?? [], relativePath(workspace, catalog)].flat().join("/")];
  if (folderVariable) return ["--workspace", folderVariable];
  const root = gitRootOf(workspace);
  return !user && root && root !== workspace && !isTooWide(root) ? ["--workspace", "."] : ["--checkout"];
}

/** A project's config holds no path of this machine where it can do without, and a user's serves whatever is open. */
export function launchFor(name: Name, editor: Editor, mount: Mount): Launch {
  const { workspace, catalog, user, pin } = mount;
  if (pin || (user && catalog)) return pinnedLaunch(name, mount);
  if (editor.startsAnywhere?.includes(scopeOf(mount)))
    return pinnedLaunch(name, mount, `${editor.title} may start a server outside the project`);
  if (catalog && !isInside(workspace, catalog))
    return pinnedLaunch(name, mount, "the catalog is outside the repository");
  const program = user ? commandFor(name) : sharedProgram(name, workspace, editor);
  return program
    ? { program, place: sharedPlace(mount, editor), isPinned: false }
    : pinnedLaunch(name, mount, `${name} is not on the PATH, and the project does not depend on ${PACKAGE}`);
}

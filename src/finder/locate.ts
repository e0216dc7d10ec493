import { join, resolve } from "node:path";
import { DEFAULT_CATALOG } from "../catalog/entry.ts";
import { loadConfig } from "../config/config.ts";
import { leadsOut } from "../config/confine.ts";
import { PROJECT_CONFIGS } from "../editors/editors.ts";
import { ArdError, usageError } from "../util/errors.ts";
import { statOf } from "../util/files.ts";
import {
  expandHome,
  gitRootOf,
  isInside,
  isTooWide,
  projectRootOf,
  realPath,
  resolveWorkspace,
} from "../util/paths.ts";
import { FallbackFeed } from "./fallback-feed.ts";
import type { Feed } from "./feed.ts";
import { FileFeed } from "./file-feed.ts";

export interface Whereabouts {
  /** A catalog file to follow. */
  catalog?: string;
  /** A repository to scan, with no catalog file. */
  workspace?: string;
}

export interface Located extends Whereabouts {
  /** For a catalog that nobody named: the folder in which it was looked for. */
  foundIn?: string;
}

async function catalogIn(folder: string): Promise<string> {
  const output = await loadConfig(folder).then(
    (config) => config.output,
    () => undefined,
  );
  return resolve(folder, output ?? DEFAULT_CATALOG);
}

/** Claude Code names its project, and may start a server elsewhere, or in a worktree inside that project. */
function startingFolder(): string {
  const [project, here] = [realPath(resolve(process.env.CLAUDE_PROJECT_DIR || ".")), resolve(".")];
  return isInside(project, here) && gitRootOf(here) !== gitRootOf(project) ? here : project;
}

/** The checkout that this process starts in. Without git, an editor's config marks one. */
export function currentCheckout(): string | undefined {
  const here = startingFolder();
  const root = gitRootOf(here);
  if (root && !isTooWide(root)) return root;
  return !isTooWide(here) && PROJECT_CONFIGS.some(({ path }) => statOf(join(here, path))) ? here : undefined;
}

/**
 * Says what to serve: what was named, else `$ARD_CATALOG`, else the catalog here or at the root of this git
 * repository, else that repository itself. Either `catalog` or `workspace` is set.
 */
export async function locate({ catalog, workspace }: Whereabouts): Promise<Located> {
  if (catalog !== undefined && workspace !== undefined)
    throw usageError("--catalog and --workspace exclude each other", "Give one of them.");
  if (workspace !== undefined) return { workspace };
  const named = catalog ?? (process.env.ARD_CATALOG || undefined);
  if (named !== undefined) return { catalog: resolve(expandHome(named)) };
  const here = startingFolder();
  const root = gitRootOf(here);
  for (const folder of [here, root ?? here]) {
    const path = await catalogIn(folder);
    if (statOf(path))
      return root && !isTooWide(root) && leadsOut(root, path)
        ? { workspace: root }
        : { catalog: path, foundIn: folder };
  }
  const project = projectRootOf(here);
  return project ? { workspace: project } : { catalog: join(here, DEFAULT_CATALOG), foundIn: here };
}

async function openRepository(workspace: string | undefined, warn: (message: string) => void): Promise<Feed> {
  try {
    const folder = resolveWorkspace(workspace);
    // An editor with no project open fills a variable in with one of these.
    if (isTooWide(folder))
      throw new ArdError(`${folder} is a home or root folder, which is not scanned`, "Give --workspace a repository.");
    return new (await import("./workspace-feed.ts")).WorkspaceFeed(folder, warn);
  } catch (error) {
    return { current: () => Promise.reject(error) };
  }
}

export async function openFeed(given: Whereabouts, warn: (message: string) => void): Promise<Feed> {
  const { catalog, workspace, foundIn } = await locate(given);
  if (catalog === undefined) return openRepository(workspace, warn);
  const file = new FileFeed(catalog, warn, foundIn);
  const root = foundIn && gitRootOf(foundIn);
  return root && !isTooWide(root) ? new FallbackFeed(file, () => openRepository(root, warn)) : file;
}

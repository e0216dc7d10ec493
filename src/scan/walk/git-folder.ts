import { basename, dirname, join, resolve } from "node:path";
import { readText, statOf } from "../../util/files.ts";
import { LIMITS } from "../../util/limits.ts";

// The layout: https://git-scm.com/docs/gitrepository-layout

/** The path that a one-line file names, relative to its own folder. */
function pathIn(file: string, label = ""): string | undefined {
  try {
    const text = readText(file, LIMITS.sourceBytes);
    return text.startsWith(label) ? resolve(dirname(file), text.slice(label.length).trim()) : undefined;
  } catch {
    return undefined;
  }
}

/** Where a checkout's index is. In a submodule or a linked worktree, `.git` is a file that says so. */
export function gitFolderOf(checkout: string): string {
  const dotGit = join(checkout, ".git");
  return pathIn(dotGit, "gitdir:") ?? dotGit;
}

/** The folder that all worktrees of a repository share, which holds `info/exclude`. */
export const commonFolderOf = (gitFolder: string) => pathIn(join(gitFolder, "commondir")) ?? gitFolder;

export function isLinkedWorktree(checkout: string): boolean {
  const gitFolder = gitFolderOf(checkout);
  // Once the repository has moved, or is mounted in a container, only the shape of the path is left to tell.
  return statOf(gitFolder) ? commonFolderOf(gitFolder) !== gitFolder : basename(dirname(gitFolder)) === "worktrees";
}

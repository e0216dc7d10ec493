import { realpathSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, isAbsolute, join, posix, relative, resolve, sep } from "node:path";
import { ArdError } from "./errors.ts";
import { statOf } from "./files.ts";

export const expandHome = (path: string) => (/^~([/\\]|$)/.test(path) ? join(homedir(), path.slice(1)) : path);

/** With forward slashes, as catalogs hold paths; "." for the folder itself. */
export const relativePath = (from: string, to: string) => relative(from, to).split(sep).join("/") || ".";

/** A path in the workspace in its one spelling, with no closing slash. */
export const tidy = (path: string) =>
  /(^|\/)\.\.?(\/|$)|\/\/|\/$/.test(path) ? posix.normalize(path).replace(/(?<=.)\/$/, "") : path;

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** Resolves links as far as the path exists. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    const parent = dirname(path);
    return parent === path ? path : join(realPath(parent), relative(parent, path));
  }
}

/** The real place of a path that an untrusted file named, unless it leads out of the workspace. */
export function resolveInside(workspace: string, path: string): string | undefined {
  const real = realPath(resolve(workspace, path));
  return isInside(realPath(workspace), real) ? real : undefined;
}

/** A folder and those above it, nearest first. Ends at "." for a relative path. */
export function* ancestors(folder: string): Generator<string> {
  for (let current = folder; ; current = dirname(current)) {
    yield current;
    if (dirname(current) === current) return;
  }
}

export const gitRootOf = (folder: string) =>
  [...ancestors(folder)].find((candidate) => statOf(join(candidate, ".git")));

/** A home folder or anything above one is no repository, whatever it holds. */
export const isTooWide = (folder: string) =>
  dirname(folder) === folder || isInside(realPath(folder), realPath(homedir()));

export function resolveWorkspace(workspace = "."): string {
  const folder = resolve(expandHome(workspace));
  if (!statOf(folder)?.isDirectory())
    throw new ArdError(`the workspace ${folder} is not a folder`, "Check --workspace.");
  return realPath(folder);
}

/** Files that mark a project's root where there is no git checkout. */
const ROOT_SIGNS = [
  "ard.config.yaml",
  "package.json",
  "pyproject.toml",
  "go.mod",
  "Cargo.toml",
  "Gemfile",
  "composer.json",
  "pom.xml",
  "Makefile",
  "AGENTS.md",
];

/** The project that a folder lies in: its git checkout, else the topmost folder with a manifest, else the folder itself. */
export function projectRootOf(folder: string): string | undefined {
  const checkout = gitRootOf(folder);
  if (checkout && !isTooWide(checkout)) return checkout;
  const isMarked = (each: string) => ROOT_SIGNS.some((name) => statOf(join(each, name)));
  const near = [...ancestors(folder)].filter((each) => !isTooWide(each) && each !== realPath(tmpdir()));
  // A manifest far above, with unmarked folders between, may be another project's.
  const nearest = near.find(isMarked);
  const top = nearest && near.slice(near.indexOf(nearest), near.indexOf(nearest) + 3).findLast(isMarked);
  return top ?? near.find((each) => each === folder);
}

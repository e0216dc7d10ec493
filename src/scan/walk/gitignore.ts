import { lstatSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { readText, statOf } from "../../util/files.ts";
import { LIMITS } from "../../util/limits.ts";
import { once } from "../../util/memo.ts";
import { ancestors, gitRootOf, isInside } from "../../util/paths.ts";
import { commonFolderOf, gitFolderOf } from "./git-folder.ts";
import { GitIndex } from "./git-index.ts";
import { IgnorePatterns } from "./ignore-patterns.ts";

interface Layer {
  /** The absolute folder that the patterns are relative to, with its closing slash. */
  base: string;
  patterns: IgnorePatterns;
}

interface Checkout {
  root: string;
  /** Read only once a pattern matches something. */
  tracks(absolutePath: string, isFolder: boolean): boolean;
}

/** Cheaper than `relativePath`, for a path that is known to start with `base`. */
const below = (base: string, path: string) =>
  sep === "/" ? path.slice(base.length) : path.slice(base.length).replaceAll(sep, "/");

function checkoutAt(root: string): Checkout {
  const base = join(root, "/");
  const index = once(() => new GitIndex(gitFolderOf(root)));
  return { root, tracks: (path, isFolder) => index().tracks(below(base, path), isFolder) };
}

function layersIn(file: string, folder: string): Layer[] {
  try {
    // Git follows no link here either.
    if (!lstatSync(file, { throwIfNoEntry: false })?.isFile()) return [];
    return [{ base: join(folder, "/"), patterns: new IgnorePatterns(readText(file, LIMITS.sourceBytes)) }];
  } catch {
    return [];
  }
}

/** What git ignores in one folder: whatever an ignore file matches, unless it is tracked. */
export class IgnoreRules {
  /** The nearest first. */
  private readonly layers: Layer[];
  private readonly checkout: Checkout | undefined;
  private readonly matchedFolders = new Map<string, boolean>();

  constructor(layers: Layer[] = [], checkout?: Checkout) {
    this.layers = layers;
    this.checkout = checkout;
  }

  /** The rules that a folder inherits. None if a pattern matches the folder itself: whoever names it wants its files. */
  static above(folder: string, workspace: string): IgnoreRules {
    const root = gitRootOf(folder);
    const top = root ?? workspace;
    let rules = root ? IgnoreRules.ofCheckout(root) : new IgnoreRules();
    if (!isInside(top, folder)) return rules;
    for (const inner of [...ancestors(folder)].filter((path) => path.length > top.length).reverse()) {
      rules = rules.with(dirname(inner));
      if (rules.matches(inner, true)) rules = rules.withoutPatterns();
    }
    return rules;
  }

  private static ofCheckout(root: string): IgnoreRules {
    const exclude = join(commonFolderOf(gitFolderOf(root)), "info/exclude");
    return new IgnoreRules(layersIn(exclude, root), checkoutAt(root));
  }

  /** The rules inside a folder. A submodule or a nested repository inherits none, and has its own index. */
  with(folder: string, file = ".gitignore"): IgnoreRules {
    const isNested = folder !== this.checkout?.root && statOf(join(folder, ".git")) && !this.ignores(folder, true);
    const outer = isNested ? IgnoreRules.ofCheckout(folder) : this;
    const own = layersIn(join(folder, file), folder);
    return own.length ? new IgnoreRules([...own, ...outer.layers], outer.checkout) : outer;
  }

  /** For a folder that is entered whatever the patterns say. Ignore files further down still spare what is tracked. */
  withoutPatterns(): IgnoreRules {
    return new IgnoreRules([], this.checkout);
  }

  /** A folder that holds a tracked file is not ignored, though its untracked files may be. */
  ignores(absolutePath: string, isFolder: boolean): boolean {
    return this.matches(absolutePath, isFolder) && !this.checkout?.tracks(absolutePath, isFolder);
  }

  private matches(path: string, isFolder: boolean): boolean {
    if (path.length <= (this.layers.at(-1)?.base.length ?? Infinity)) return false;
    // No pattern brings back what lies in an ignored folder.
    if (this.matchesFolder(path.slice(0, Math.max(path.lastIndexOf(sep), 0)))) return true;
    for (const { base, patterns } of this.layers) {
      const verdict = path.length > base.length ? patterns.ignores(below(base, path), isFolder) : undefined;
      if (verdict !== undefined) return verdict;
    }
    return false;
  }

  private matchesFolder(folder: string): boolean {
    let isMatched = this.matchedFolders.get(folder);
    if (isMatched === undefined) {
      isMatched = this.matches(folder, true);
      this.matchedFolders.set(folder, isMatched);
    }
    return isMatched;
  }
}

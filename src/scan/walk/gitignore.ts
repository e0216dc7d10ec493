import { lstatSync } from "node:fs";
import { dirname, join } from "node:path";
import ignore, { type Ignore } from "ignore";
import { readText } from "../../util/files.ts";
import { LIMITS } from "../../util/limits.ts";
import { ancestors, gitRootOf, relativePath } from "../../util/paths.ts";

interface Layer {
  /** The absolute folder that the patterns are relative to, with its closing slash. */
  base: string;
  patterns: Ignore;
}

/** The ignore files that hold in one folder, the nearest first. */
export class IgnoreRules {
  private readonly layers: Layer[];

  constructor(layers: Layer[] = []) {
    this.layers = layers;
  }

  /** The rules that a folder inherits. None if it is itself ignored: whoever names it wants its files. */
  static above(folder: string, workspace: string): IgnoreRules {
    const top = gitRootOf(folder) ?? workspace;
    if (relativePath(top, folder).startsWith("..")) return new IgnoreRules();
    let rules = new IgnoreRules().with(top, ".git/info/exclude");
    for (const below of [...ancestors(folder)].filter((path) => path.length > top.length).reverse()) {
      rules = rules.with(dirname(below));
      if (rules.ignores(below, true)) rules = new IgnoreRules();
    }
    return rules;
  }

  with(folder: string, file = ".gitignore"): IgnoreRules {
    try {
      // Git follows no link here either.
      if (!lstatSync(join(folder, file)).isFile()) return this;
      const patterns = ignore({ ignorecase: false, allowRelativePaths: true }).add(
        readText(join(folder, file), LIMITS.sourceBytes),
      );
      return new IgnoreRules([{ base: join(folder, "/"), patterns }, ...this.layers]);
    } catch {
      return this;
    }
  }

  ignores(absolutePath: string, isFolder: boolean): boolean {
    for (const { base, patterns } of this.layers) {
      const { ignored, unignored } = patterns.test(absolutePath.slice(base.length) + (isFolder ? "/" : ""));
      if (ignored || unignored) return ignored;
    }
    return false;
  }
}

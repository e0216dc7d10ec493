// Which files of a folder are its pages, and what each is called.
import fs from "node:fs";
import { join } from "node:path";
import { globMatcher } from "../../scan/walk/rules.ts";
import { sha256 } from "../../util/hash.ts";
import { groupBy } from "../../util/json.ts";
import { compareText } from "../../util/text.ts";
import type { Output } from "../output.ts";
import { gitIgnoreMatcher } from "./git-ignored.ts";

/** For a warning about many files. */
export const someOf = (paths: string[]) => `${paths[0]}${paths.length > 1 ? ` and ${paths.length - 1} more` : ""}`;

/** The regular files under a folder, sorted. Links are not followed, so nothing from outside is published. */
export function filesIn(folder: string, below = ""): string[] {
  const entries = fs
    .readdirSync(join(folder, below), { withFileTypes: true })
    .filter(({ name }) => !name.startsWith(".") && name !== "node_modules");
  return entries
    .sort((a, b) => compareText(a.name, b.name))
    .flatMap((entry) =>
      entry.isDirectory() ? filesIn(folder, `${below}${entry.name}/`) : entry.isFile() ? below + entry.name : [],
    );
}

export const routeOf = (path: string) => path.replace(/(^|\/)index\.html?$/i, "$1");
export const stemOf = (path: string) => path.replace(/(^|\/)index\.\w+$|\.\w+$/i, "");

/** Tells the pages that these globs name, with or without their endings. */
export function pageMatcher(globs: string[]): (path: string) => boolean {
  const matches = globMatcher(globs);
  return (path) => matches(path) || matches(stemOf(path) || path);
}

/** One path segment, since an OpenAPI parameter cannot hold a slash. The shortest path of namesakes keeps the plain slug. */
export function slugsOf(paths: string[]): Map<string, string> {
  // At most 180 bytes, to fit in a file's name.
  const plain = (path: string) =>
    [
      ...stemOf(path)
        .normalize("NFC")
        .toLowerCase()
        .replace(/[^\p{L}\p{M}\p{N}_.]+/gu, "-")
        .replace(/^[-.]+|[-.]+$/g, ""),
    ]
      .slice(0, /[^\0-\uffff]/u.test(path) ? 45 : 60)
      .join("") || "index";
  return new Map(
    [...groupBy(paths, plain)].flatMap(([slug, own]) =>
      own
        .sort((a, b) => a.length - b.length)
        .map((path, index) => [path, index ? `${slug}-${sha256(path).slice(0, 8)}` : slug] as const),
    ),
  );
}

export interface Sources {
  paths: string[];
  isBuilt: boolean;
  /** Those of `paths` that git ignores. A built site has none, since git often ignores all of it. */
  ignored: Set<string>;
  warnings: string[];
}

/** The built pages, or else the Markdown. A stray HTML file does not make a folder of Markdown a built site. */
export function sourcesIn(output: Output): Sources {
  const warnings: string[] = [];
  const files = filesIn(output.folder);
  const built = files.filter((path) => /\.html?$/i.test(path));
  const stems = new Set(built.flatMap((path) => [path, stemOf(path)]));
  const markdown = files.filter(
    (path) =>
      /\.(md|markdown)$/i.test(path) &&
      !path.startsWith("ard/articles/") &&
      !stems.has(stemOf(path)) &&
      !output.isOurs(path),
  );
  // A report or an old build that git ignores does not make one either.
  const ignored = new Set(markdown.length ? [...markdown, ...built].filter(gitIgnoreMatcher(output.folder)) : []);
  const countKept = (paths: string[]) => paths.filter((path) => !ignored.has(path)).length;
  const isMostlyMarkdown = countKept(markdown) > countKept(built);
  const isBuilt = built.length > 0 && (!isMostlyMarkdown || stems.has(""));
  const mdx = files.filter((path) => /\.mdx$/i.test(path));
  const leave = (paths: string[], reason: string) =>
    paths.length && warnings.push(`${someOf(paths)}: skipped: ${reason}`);
  if (isBuilt && isMostlyMarkdown) leave(markdown, "a folder with an index.html is read as a built site");
  if (!isBuilt) {
    leave(built, "a folder that is mostly Markdown is read as Markdown");
    leave(mdx, "MDX must be built first");
  }
  return { paths: isBuilt ? built : markdown, isBuilt, ignored: isBuilt ? new Set() : ignored, warnings };
}

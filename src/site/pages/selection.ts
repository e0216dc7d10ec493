import { readAccessRules } from "../access/access.ts";
import type { Output } from "../output.ts";
import type { Settings } from "../settings.ts";
import { pageMatcher, sourcesIn, stemOf } from "./files.ts";

export interface Selection {
  paths: string[];
  isBuilt: boolean;
  /** Why the owner does not want a page published, by its path. */
  unwanted: Map<string, string>;
  warnings: string[];
}

/** Finds the pages, and those that are not to be published whatever they hold. It writes nothing. */
export function selectPages(settings: Settings, output: Output): Selection {
  const { paths, isBuilt, ignored, warnings } = sourcesIn(output);
  for (const glob of settings.exclude)
    if (!paths.some(pageMatcher([glob])))
      warnings.push(`--exclude ${glob} matches no page: paths start inside the published folder`);
  const isExcluded = pageMatcher(settings.exclude);
  const findRestriction = readAccessRules(settings, output, paths);
  function findReason(path: string): string | undefined {
    if (/(^|\/)404$/.test(stemOf(path))) return "404 page";
    if (isExcluded(path)) return "excluded";
    return ignored.has(path) ? "ignored by git" : findRestriction(path);
  }
  const unwanted = new Map<string, string>();
  for (const path of paths) {
    const reason = findReason(path);
    if (reason) unwanted.set(path, reason);
  }
  return { paths, isBuilt, unwanted, warnings };
}

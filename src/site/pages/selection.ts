import { ArdError } from "../../util/errors.ts";
import { readAccessRules } from "../access/access.ts";
import type { Output } from "../output.ts";
import type { Settings } from "../settings.ts";
import { filesIn, pageMatcher, sourcesIn, stemOf } from "./files.ts";

export interface Selection {
  paths: string[];
  isBuilt: boolean;
  /** Why the owner does not want a page published, by its path. */
  unwanted: Map<string, string>;
  warnings: string[];
}

/** A mistyped glob would publish the very pages that it is meant to hold back. */
function checkExcluded({ exclude, folder }: Settings): void {
  const files = exclude.length ? filesIn(folder) : [];
  const unmatched = exclude.filter((glob) => !files.some(pageMatcher([glob])));
  if (unmatched.length)
    throw new ArdError(
      `--exclude matches no page for ${unmatched.join(", ")}`,
      "Paths start inside the published folder. Mend it, or take it out if its pages are gone. Nothing was written.",
    );
}

/** Finds the pages, and those that are not to be published whatever they hold. It writes nothing. */
export function selectPages(settings: Settings, output: Output): Selection {
  const { paths, isBuilt, ignored, warnings } = sourcesIn(output);
  checkExcluded(settings);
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

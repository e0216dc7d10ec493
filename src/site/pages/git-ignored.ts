import { dirname, join } from "node:path";
import { IgnoreRules } from "../../scan/walk/gitignore.ts";

/** Tells whether git ignores a file under a folder. A folder that is ignored as a whole was named on purpose. */
export function gitIgnoreMatcher(folder: string): (path: string) => boolean {
  const byFolder = new Map([[folder, IgnoreRules.above(folder, folder).with(folder)]]);
  function rulesInside(inner: string): IgnoreRules {
    const rules = byFolder.get(inner) ?? rulesInside(dirname(inner)).with(inner);
    byFolder.set(inner, rules);
    return rules;
  }
  return (path) => {
    const file = join(folder, path);
    return rulesInside(dirname(file)).ignores(file, false);
  };
}

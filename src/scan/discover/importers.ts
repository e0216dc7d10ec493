import type { Project } from "../../plugins/plugin.ts";
import { once } from "../../util/memo.ts";
import { languageNamed } from "../summarise/identify.ts";

/** The last part of a path, by which an import and its file can be paired without resolving either. */
const lastPart = (path: string) => path.replace(/(\/(index|__init__))?(\.\w+)?$/, "").replace(/^.*\//, "");

/** Gives a function that finds a file which imports or sources this one. Only the likely imports are resolved. */
export function importerFinder(project: Project): (path: string) => string | undefined {
  const index = once(() => {
    const byLastPart = new Map<string, [from: string, specifier: string, language: string][]>();
    for (const [from, { imports = [], language, isLauncher, packageRole, acts }] of project.scripts) {
      // A file that is only started by a launcher does not count as imported.
      if (isLauncher && (packageRole === "main" || acts)) continue;
      const { importedName = lastPart } = languageNamed(language);
      for (const specifier of imports) {
        const key = importedName(specifier);
        byLastPart.get(key)?.push([from, specifier, language]) ?? byLastPart.set(key, [[from, specifier, language]]);
      }
    }
    return byLastPart;
  });
  return (path) =>
    index()
      .get(lastPart(path))
      ?.slice(0, 50)
      .find(
        ([from, specifier, language]) =>
          from !== path && languageNamed(language).resolve?.(specifier, from, project) === path,
      )?.[0];
}

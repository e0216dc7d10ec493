import type { Project } from "../../plugins/plugin.ts";
import { once } from "../../util/memo.ts";
import { languageNamed } from "../summarise/identify.ts";

/** The last part of a module's name or path, by which an import and its file can be paired without resolving either. */
function lastPartOf(name: string, isDotted: boolean): string {
  if (isDotted) return name.slice(name.lastIndexOf(".") + 1);
  return name.replace(/(\/(index|__init__))?(\.\w+)?$/, "").replace(/^.*\//, "");
}

/** Gives a function that finds a file which imports or sources this one. Only the likely imports are resolved. */
export function importerFinder(project: Project): (path: string) => string | undefined {
  const index = once(() => {
    const byLastPart = new Map<string, [from: string, specifier: string, language: string][]>();
    for (const [from, { imports = [], language, isLauncher }] of project.scripts) {
      // To be launched is not to be a library.
      if (isLauncher && (from.endsWith("__main__.py") || project.scripts.get(from)?.acts)) continue;
      for (const specifier of imports) {
        const key = lastPartOf(specifier, language === "python");
        byLastPart.get(key)?.push([from, specifier, language]) ?? byLastPart.set(key, [[from, specifier, language]]);
      }
    }
    return byLastPart;
  });
  return (path) =>
    index()
      .get(lastPartOf(path, false))
      ?.slice(0, 50)
      .find(
        ([from, specifier, language]) =>
          from !== path && languageNamed(language).resolve?.(specifier, from, project) === path,
      )?.[0];
}

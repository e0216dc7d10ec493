import type { LanguagePlugin } from "../../plugin.ts";
import { launchPython, SYSTEM_PYTHON } from "../../sources/python-packages/environment.ts";
import { resolveImport } from "./imports.ts";
import { summarisePython } from "./summarise.ts";

export const python: LanguagePlugin = {
  name: "python",
  about: {
    group: "Python",
    title: "Python scripts",
    reads: "Scripts and packages' `__main__`, started in the project's environment",
  },
  language: {
    scripting: {
      extensions: { ".py": [SYSTEM_PYTHON] },
      interpreters: /^(python|pypy)[\d.]*$/,
      launchers: ["uv", "pipx"],
      listedEnding: ".py",
      runsExamples: true,
      summarise: summarisePython,
      resolve: (specifier, from, files) =>
        resolveImport(specifier, from, files, [from.replace(/\/?[^/]*$/, "") || "."]),
      importedName: (specifier) => specifier.slice(specifier.lastIndexOf(".") + 1),
      moduleFiles(name) {
        const stem = name.replaceAll(".", "/");
        return [stem, `src/${stem}`].flatMap((each) => [`${each}.py`, `${each}/__main__.py`]);
      },
      launch: launchPython,
    },
    read: async (request) => (await import("./analyse.ts")).analysePython(request),
  },
};

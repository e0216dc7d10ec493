import type { Language } from "../../language.ts";
import { glance } from "./glance.ts";
import { resolveImport } from "./imports.ts";

export const python: Language = {
  name: "python",
  extensions: { ".py": [process.platform === "win32" ? "python" : "python3"] },
  interpreters: /^(python|pypy)[\d.]*$/,
  glance,
  resolve: (specifier, from, files) => resolveImport(specifier, from, files, [from.replace(/\/?[^/]*$/, "") || "."]),
  analyse: async (job) => (await import("./analyse.ts")).analysePython(job),
};

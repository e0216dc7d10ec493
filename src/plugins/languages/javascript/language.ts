import type { Language } from "../../language.ts";
import { glance } from "./glance.ts";
import { resolveImport } from "./imports.ts";

export const javaScript: Language = {
  name: "javascript",
  extensions: Object.fromEntries([".js", ".mjs", ".cjs", ".ts", ".mts", ".cts"].map((ending) => [ending, ["node"]])),
  interpreters: /^(node(js)?|deno|bun|tsx|ts-node\S*|zx|vite-node|jiti)$/,
  glance,
  resolve: resolveImport,
  analyse: async (job) => (await import("./analyse.ts")).analyseJavaScript(job),
};

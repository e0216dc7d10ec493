import type { LanguagePlugin } from "../../plugin.ts";
import { launchWithDeno } from "../../runners/deno.ts";
import { launchTypeScript } from "../../runners/npm/typescript.ts";
import { resolveImport } from "./imports.ts";
import { summariseJavaScript } from "./summarise.ts";

export const javaScript: LanguagePlugin = {
  name: "javascript",
  about: {
    group: "JavaScript",
    title: "JavaScript and TypeScript scripts",
    reads: "Scripts, started with Deno or the project's TypeScript runner",
  },
  language: {
    scripting: {
      extensions: Object.fromEntries(
        [".js", ".mjs", ".cjs", ".ts", ".mts", ".cts"].map((ending) => [ending, ["node"]]),
      ),
      interpreters: /^(node(js)?|deno|bun|tsx|ts-node\S*|zx|vite-node|jiti)$/,
      summarise: summariseJavaScript,
      resolve: resolveImport,
      launch: async (path, script, project) =>
        launchWithDeno(path, script, project) ?? launchTypeScript(path, script, project),
    },
    read: async (request) => (await import("./analyse.ts")).analyseJavaScript(request),
  },
};

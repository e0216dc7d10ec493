import { posix } from "node:path";
import { analyseHeader } from "../../analysis/text/plain.ts";
import { ancestors } from "../../util/paths.ts";
import type { Launch, Script } from "../language.ts";
import type { LanguagePlugin, Project } from "../plugin.ts";
import { asOperand } from "../resource.ts";

/** A script in a Mix project uses the project's modules, unless it installs dependencies of its own. */
async function launch(path: string, { hasInlineDependencies }: Script, project: Project): Promise<Launch | undefined> {
  const folders = path.endsWith(".exs") && !hasInlineDependencies ? [...ancestors(posix.dirname(path))] : [];
  const cwd = folders.find((folder) => project.exists(posix.join(folder, "mix.exs")));
  return cwd === undefined ? undefined : { argv: ["mix", "run", asOperand(posix.relative(cwd, path))], cwd };
}

export const otherLanguages: LanguagePlugin = {
  name: "other",
  about: {
    group: "Other languages",
    title: "Perl, and any other shebang",
    reads: "The script's comments and embedded manual",
  },
  language: {
    scripting: {
      extensions: { ".pl": ["perl"] },
      interpreters: /^(perl|php)[\d.]*$/,
      summarise: (text) => ({ acts: true, hasInlineDependencies: text.includes("Mix.install(") }),
      launch,
    },
    read: async ({ file }) => analyseHeader(file.text),
  },
};

import type { ScriptSummary } from "../../language.ts";
import type { LanguagePlugin } from "../../plugin.ts";
import { resolveSourced, sourcedFile } from "./sourcing.ts";

const SOURCED = /(?:^|[;&|] *|\bthen )[ \t]*(?:\.|source) +(.{1,300})/gm;
/** A line that is blank or indented, or only defines something. */
const DEFINES =
  /^(\s|$|[#{}()]|function |[\w:.-]+ *\(\)|(export|declare|readonly|typeset|local|set|shopt|unset|alias|source|\.) |\w+\+?=("[^"]*"?|'[^']*'?|\$?\(.*|\S*)\s*(#.*)?$)/;

function summarise(text: string): ScriptSummary {
  return {
    acts: text.split("\n").some((line) => !DEFINES.test(line)),
    guard: /\bBASH_SOURCE\b.{0,12}[!=]=? *"?\$\{?0|\$\{?0\}?"? *[!=]=? *"?\$\{?BASH_SOURCE|\(return 0\b/.test(text)
      ? "main"
      : undefined,
    imports: /(\.|source) /.test(text)
      ? [...text.matchAll(SOURCED)].flatMap(([, words = ""]) => sourcedFile(words) ?? [])
      : [],
  };
}

export const shell: LanguagePlugin = {
  name: "shell",
  about: {
    group: "Shell",
    title: "Shell scripts",
    reads: "What they run, through their functions and the helpers that they source",
  },
  language: {
    scripting: {
      extensions: { ".sh": ["bash"], ".bash": ["bash"], ".zsh": ["zsh"] },
      interpreters: /^(ba|da|z|k|mk|a)?sh$/,
      launchers: ["nix-shell"],
      listedEnding: ".sh",
      isSourced: true,
      summarise,
      resolve: resolveSourced,
    },
    read: async (request) => (await import("./analyse.ts")).analyseShell(request),
  },
};

import { posix } from "node:path";
import { ancestors } from "../../../util/paths.ts";
import type { Glance, Language } from "../../language.ts";

const SOURCED = /(?:^|[;&|] *|\bthen )[ \t]*(?:\.|source) +(.{1,300})/gm;
/** A line that is blank or indented, or only defines something. */
const DEFINES =
  /^(\s|$|[#{}()]|function |[\w:.-]+ *\(\)|(export|declare|readonly|typeset|local|set|shopt|unset|alias|source|\.) |\w+\+?=("[^"]*"?|'[^']*'?|\$?\(.*|\S*)\s*(#.*)?$)/;

/** The last word that reads like a file, less the variables and commands that lead to its folder. */
const sourcedFile = (words: string) =>
  words
    .replace(/\s+(#|\|\||&&|2?>).*|;.*/, "")
    .replace(/["']/g, "")
    .replace(/^.*(?:[)}`]|\$\w+)\/?/, "")
    .match(/^[\w./@+-]+/)?.[0];

function glance(text: string): Glance {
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

export const shell: Language = {
  name: "shell",
  extensions: { ".sh": ["bash"], ".bash": ["bash"], ".zsh": ["zsh"] },
  interpreters: /^(ba|da|z|k|mk|a)?sh$/,
  glance,
  // The variable in front of the path may hold the script's folder, or any above it.
  resolve: (specifier, from, files) =>
    [...ancestors(posix.dirname(from))]
      .map((folder) => posix.join(folder, specifier))
      .find((path) => files.kindOf(path) === "file"),
  analyse: async ({ file, warn }) => (await import("./analyse.ts")).analyseShell({ text: file.text, warn }),
};

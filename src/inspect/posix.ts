import { quote, split } from "shlex";
import { isAssignment } from "../shell/templates.ts";

/** zsh takes a bare `=name` for the path of that program. */
export const quoteForPosix = (word: string) =>
  word.startsWith("=") && quote(word) === word ? `'${word}'` : quote(word);

export const joinForPosix = (words: string[]) => words.map(quoteForPosix).join(" ");

const QUOTED = /'[^']*'|\\.|"(?:[^"\\$`]|\\.)*"/gs;
const SYNTAX = /[$`"';&|<>()*?[\n]|(^|\s)[#~]|[=:]~|\{\S*(,|\.\.)\S*\}/;

/** The words of a line, with `env` before its variables. Undefined where only a shell can tell what it means. */
export function plainWordsOf(line: string): string[] | undefined {
  if (SYNTAX.test(line.replace(QUOTED, "x"))) return undefined;
  try {
    const words = split(line);
    return isAssignment(line) ? ["env", ...words] : words;
  } catch {
    return undefined;
  }
}

/** Parts `env A=1 make` into its variables and its command. */
export function splitVariables(argv: string[]): { variables: string[]; command: string[] } {
  const start = argv[0] === "env" ? argv.findIndex((word, at) => at > 0 && !isAssignment(word)) : -1;
  return start === -1 || argv[start]?.startsWith("-")
    ? { variables: [], command: argv }
    : { variables: argv.slice(1, start), command: argv.slice(start) };
}

import { split } from "shlex";

/** The simple commands of a line: its parts between `&&`, `||`, `;` and `|`. */
export const commandsIn = (line: string): string[] =>
  (line.match(/(?:"[^"]*"|'[^']*'|\\.|[^;&|"'\\])+/g) ?? []).map((part) => part.trim()).filter(Boolean);

/** Undefined where a quote is never closed. */
export function wordsOf(command: string): string[] | undefined {
  if (!/["'\\]/.test(command)) return command.match(/\S+/g) ?? [];
  try {
    return split(command);
  } catch {
    return undefined;
  }
}

import { lineAt } from "../../../util/text.ts";
import type { CommandAt } from "../../resource.ts";

/** Finds the lines of things that come in the order of their text, without going through it again for each. */
export function lineFinder(text: string): (...needles: string[]) => number {
  let [offset, line] = [0, 1];
  return (...needles) => {
    for (const needle of needles) {
      const ahead = text.indexOf(needle, offset);
      const found = ahead === -1 ? text.indexOf(needle) : ahead;
      if (found === -1) continue;
      line = found < offset ? lineAt(text, found) : line + lineAt(text.slice(offset, found), found - offset) - 1;
      offset = found;
    }
    return line;
  };
}

/** A script's lines as commands, with their continuations joined. */
export const stepsOf = (script: string, first: number): CommandAt[] =>
  script
    .replace(
      /^(?:.*\\\n)+.*/gm,
      (joined) => joined.replace(/\s*\\\n\s*/g, " ") + "\n".repeat(joined.split("\n").length - 1),
    )
    .split("\n")
    .flatMap((text, offset) => (/^\s*(#|$)/.test(text) ? [] : { text: text.trim(), line: first + offset }));

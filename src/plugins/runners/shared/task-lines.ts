import { join } from "shlex";
import { asStrings, asText } from "../../../util/json.ts";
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

/** A script of several lines that one shell runs. */
export const scriptAt = (text: string, line: number): CommandAt[] => (text.trim() ? [{ text: text.trim(), line }] : []);

/** A command that is given as one string, or as a list of words. */
export const commandText = (given: unknown) => (Array.isArray(given) ? join(asStrings(given)) : (asText(given) ?? ""));

import type { Analysis } from "../../../analysis/analysis.ts";
import type { EffectSigns } from "../../../analysis/text/effects.ts";
import { findBehaviour, namesInCode } from "../../../analysis/text/effects.ts";
import { matchesOf } from "../../../analysis/text/matching.ts";
import { blank, joinComments, type Passage, stripCommentMarks } from "../../../analysis/text/passages.ts";

/** How to tell a language's code from its text without parsing it. */
export interface Lexicon {
  /** Matches each comment, in the first group, and each string. */
  texts: RegExp;
  /** Matches the reading of an environment variable, with its name in a group. */
  env: RegExp;
  effects: EffectSigns;
}

/** The source with its strings and comments blanked, in which items can be found and then parsed alone. */
export const codeOf = (text: string, { texts }: Lexicon) => text.replace(texts, (found) => " ".repeat(found.length));

const BRACKET = /[()[\]{}]/g;

/** The offset after the bracket that closes the one at `open`. */
export function afterBrackets(code: string, open: number): number {
  let depth = 0;
  BRACKET.lastIndex = open;
  while (BRACKET.test(code)) {
    depth += "([{".includes(code.charAt(BRACKET.lastIndex - 1)) ? 1 : -1;
    if (depth <= 0) return BRACKET.lastIndex;
  }
  return code.length;
}

/** All of an analysis but the command line. */
export function analyseText(text: string, lexicon: Lexicon): Analysis {
  const found = matchesOf(text, lexicon.texts).map(
    ({ 0: whole, 1: comment, index }): Passage => ({
      kind: comment ? "comment" : "string",
      start: index,
      end: index + whole.length,
      text: comment ? stripCommentMarks(whole.replace(/^\/\/!/, "//")) : whole.slice(1, -1),
    }),
  );
  const code = blank(text, found);
  const passages = joinComments(text, found);
  return {
    code,
    passages,
    env: namesInCode(text, code, lexicon.env),
    behaviour: findBehaviour({ text, code, passages }, lexicon.effects),
  };
}

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "" };

/** The text between a string's double quotes, as C and its heirs read it. */
export const unescaped = (text: string) =>
  text.replace(/\\(?:\n\s*|(.))/g, (_, letter: string = "") => ESCAPES[letter] ?? letter);

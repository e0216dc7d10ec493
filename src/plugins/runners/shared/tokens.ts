// Build scripts are programs, of which only the plain declarations are read. Tokens, nested by their brackets, are enough for that.

import { lineIndex } from "../../../util/text.ts";

export interface Token {
  kind: "word" | "string" | "mark" | "group";
  /** A string's content, or a group's opening bracket. A word keeps its dots. */
  text: string;
  line: number;
  /** What a group holds. */
  children: Token[];
}

const STRING = /"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/.source;
const WORD = /\w+(?:\.\w+)*|`[\w.-]+`/.source;
const tokenPattern = (comment: RegExp) => new RegExp(`(${comment.source})|(${STRING})|(${WORD})|\\S`, "g");
const PATTERNS = { slashes: tokenPattern(/\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/), hash: tokenPattern(/#.*/) };
const OPENERS = new Map([
  [")", "("],
  ["]", "["],
  ["}", "{"],
]);
const DEEPEST = 60;

const unquote = (text: string) =>
  /^("""|''')/.test(text) ? text.slice(3, -3) : text.slice(1, -1).replace(/\\(["'\\])/g, "$1");

/** It never fails: a bracket that closes nothing is dropped. */
export function tokenize(source: string, comments: keyof typeof PATTERNS): Token[] {
  const lineAt = lineIndex(source);
  const top: Token[] = [];
  const open: Token[] = [];
  for (const { 0: text, 1: comment, 2: string, 3: word, index } of source.matchAll(PATTERNS[comments])) {
    if (comment) continue;
    if (OPENERS.has(text)) {
      const depth = open.findLastIndex((group) => group.text === OPENERS.get(text));
      if (depth !== -1) open.length = depth;
      continue;
    }
    const token: Token = { kind: "mark", text, line: lineAt(index), children: [] };
    (open.at(-1)?.children ?? top).push(token);
    if (string) Object.assign(token, { kind: "string", text: unquote(text) });
    else if (word) Object.assign(token, { kind: "word", text: text.replaceAll("`", "") });
    else if ("([{".includes(text) && open.length < DEEPEST) open.push(Object.assign(token, { kind: "group" }));
  }
  return top;
}

export const isWord = (token: Token | undefined, text: string) => token?.kind === "word" && token.text === text;
export const isMark = (token: Token | undefined, text: string) => token?.kind === "mark" && token.text === text;

/** What the token holds, if it is a group with this opening bracket. */
export const inside = (token: Token | undefined, bracket: "(" | "[" | "{") =>
  token?.kind === "group" && token.text === bracket ? token.children : undefined;

/** The tokens with those of every group, in the order of the text. */
export const flatten = (tokens: Token[]): Token[] => tokens.flatMap((token) => [token, ...flatten(token.children)]);

export const strings = (tokens: Token[]) =>
  flatten(tokens).flatMap(({ kind, text }) => (kind === "string" ? text : []));

export function splitAtCommas(tokens: Token[]): Token[][] {
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (isMark(token, ",")) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts.filter(({ length }) => length);
}

/** The values of a list such as `a: 1, "b": 2` or `a = 1`, by their keys. */
export const keywordValues = (tokens: Token[], separator: ":" | "="): Map<string, Token[]> =>
  new Map(
    splitAtCommas(tokens).flatMap(([key, mark, ...value]) =>
      key && isMark(mark, separator) ? [[key.text, value]] : [],
    ),
  );

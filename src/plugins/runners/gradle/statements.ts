import { inside, isMark, type Token } from "../shared/tokens.ts";

/** A name in a Groovy or Kotlin script, with what it is given: `name(args) { block }`, `name args` or `name = args`. */
export interface Statement {
  /** With its receiver, as in `tasks.register`. */
  name: string;
  /** The last part of that. */
  method: string;
  args: Token[];
  block: Token[];
  /** The other tokens of its line, before and after it. */
  before: Token[];
  after: Token[];
  /** The names of the blocks around it, outermost first. */
  scopes: string[];
  line: number;
}

const LONGEST_LINE = 200;

/** The tokens from `start` to the end of the line, which a closing comma continues. */
function restOfLine(tokens: Token[], start: number, line: number): Token[] {
  const rest: Token[] = [];
  for (let at = start; at < start + LONGEST_LINE; at++) {
    const token = tokens[at];
    const last = rest.at(-1);
    if (!token || isMark(token, ";") || (token.line > (last?.line ?? line) && !isMark(last, ",") && !isMark(last, "=")))
      break;
    rest.push(token);
  }
  return rest;
}

function statementAt(tokens: Token[], at: number, { text, line }: Token, scopes: string[]): Statement {
  const typeEnd = isMark(tokens[at + 1], "<") ? tokens.slice(at, at + 8).findIndex((token) => isMark(token, ">")) : 0;
  const start = at + Math.max(typeEnd, 0) + 1;
  const after = restOfLine(tokens, start, line);
  const listed = inside(after[0], "(");
  const block = listed ? inside(tokens[start + 1], "{") : after.map((token) => inside(token, "{")).find(Boolean);
  return {
    name: text,
    method: text.slice(text.lastIndexOf(".") + 1),
    args: listed ?? after.filter((token) => !isMark(token, "=") && !inside(token, "{")),
    block: block ?? [],
    before: tokens.slice(Math.max(at - 8, 0), at).filter((token) => token.line === line),
    after,
    scopes,
    line,
  };
}

/** A statement for every name, at any depth. */
export function statements(tokens: Token[], scopes: string[] = []): Statement[] {
  let owner = "";
  return tokens.flatMap((token, at) => {
    if (token.kind === "group") return statements(token.children, token.text === "{" ? [...scopes, owner] : scopes);
    if (token.kind !== "word") return [];
    owner = token.text;
    return statementAt(tokens, at, token, scopes);
  });
}

/** The text of a string that has nothing to fill in. */
export const literal = (token: Token | undefined) =>
  token?.kind === "string" && !token.text.includes("$") ? token.text : undefined;

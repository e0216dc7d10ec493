import {
  blank,
  joinComments,
  type Outline,
  type Passage,
  type Span,
  stripCommentMarks,
} from "../../../analysis/text/passages.ts";

const ESCAPES: Record<string, string> = {
  n: "\n",
  t: "\t",
  r: "\r",
  b: "\b",
  f: "\f",
  "\n": "",
  "\\": "\\",
  "'": "'",
  '"': '"',
};

export function unescapePython(text: string): string {
  if (!text.includes("\\")) return text;
  return text.replace(/\\(?:x(\p{AHex}{2})|u(\p{AHex}{4})|(.))/gsu, (whole, byte, unit, letter) =>
    letter === undefined ? String.fromCharCode(Number.parseInt(byte ?? unit, 16)) : (ESCAPES[letter] ?? whole),
  );
}

/** Where the string that `quote` opened ends: after its closing quote, or else at the end of its line or file. */
function endOfString(text: string, from: number, quote: string): { end: number; isClosed: boolean } {
  const lineEnd = (at: number) => (text.indexOf("\n", at) + 1 || text.length + 1) - 1;
  const isEscaped = (at: number) => {
    let before = at;
    while (text[before - 1] === "\\") before--;
    return (at - before) % 2 === 1;
  };
  let limit = quote.length === 3 ? text.length : lineEnd(from);
  while (limit < text.length && isEscaped(limit)) limit = lineEnd(limit + 1);
  let closing = text.indexOf(quote, from);
  while (closing !== -1 && closing < limit && isEscaped(closing)) closing = text.indexOf(quote, closing + 1);
  return closing !== -1 && closing < limit
    ? { end: closing + quote.length, isClosed: true }
    : { end: limit, isClosed: false };
}

/**
 * Splits a file into its top-level statements without parsing it. Parsing costs far more than this,
 * and most statements have nothing to do with the command line.
 */
export function outline(text: string): Outline {
  const found: Passage[] = [];
  let isBroken = false;
  const opening = /#.*|"""|'''|["']/g;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const { 0: mark, index } = match;
    if (mark.startsWith("#")) {
      found.push({ kind: "comment", start: index, end: opening.lastIndex, text: stripCommentMarks(mark) });
      continue;
    }
    const prefix = text.slice(Math.max(index - 3, 0), index).match(/\b[rbuft]{1,2}$/i)?.[0] ?? "";
    const { end, isClosed } = endOfString(text, opening.lastIndex, mark);
    const content = text.slice(opening.lastIndex, isClosed ? end - mark.length : end);
    found.push({
      kind: "string",
      start: index - prefix.length,
      end,
      text: /r/i.test(prefix) ? content : unescapePython(content),
    });
    isBroken ||= !isClosed;
    opening.lastIndex = end;
  }
  const code = blank(text, found);
  const { spans, isBalanced } = spansOf(text, code, { start: 0, end: text.length }, "");
  return { code, passages: joinComments(text, found), spans, isBroken: isBroken || !isBalanced };
}

/** The statements of a block whose lines start with `indent`. Each runs up to the next, and starts after its indent. */
export function spansOf(
  text: string,
  code: string,
  block: Span,
  indent: string,
): { spans: Span[]; isBalanced: boolean } {
  const spans: Span[] = [];
  let [depth, isBalanced, isDecorated] = [0, true, false];
  const beginAt = (line: number) => {
    const start = line + indent.length;
    if (start >= block.end || " \t\n\f#".includes(text.charAt(start)) || !text.startsWith(indent, line)) return;
    const head = code.slice(start, start + 12);
    // A definition cannot stand inside brackets, so one that was left open spoils only its own statement.
    if (depth > 0 && !/^(def|class|import) |^if __name__/.test(head)) return;
    isBalanced &&= depth === 0;
    depth = 0;
    const last = spans.at(-1);
    if (!last || !(isDecorated || /^(else|elif|except|finally)\b/.test(head))) {
      if (last) last.end = line;
      spans.push({ start, end: block.end });
    }
    isDecorated = head.startsWith("@");
  };
  beginAt(block.start);
  const mark = /[()[\]{}]|(?<!\\)\n/g;
  mark.lastIndex = block.start;
  while (mark.test(code) && mark.lastIndex <= block.end) {
    const letter = code.charAt(mark.lastIndex - 1);
    if (letter === "\n") beginAt(mark.lastIndex);
    else depth = "([{".includes(letter) ? depth + 1 : Math.max(depth - 1, 0);
  }
  return { spans, isBalanced: isBalanced && depth === 0 };
}

/** The offset of the first `letter` from `start` on that is outside every bracket, or -1. */
export function findOutside(code: string, letter: string, { start, end }: Span): number {
  for (let [at, depth] = [start, 0]; at < end; at++) {
    const found = code.charAt(at);
    if (found === letter && depth === 0) return at;
    if ("([{".includes(found)) depth++;
    else if (")]}".includes(found)) depth--;
  }
  return -1;
}

const NAME = /[\p{L}_][\p{L}\p{N}_]*/gu;
const BINDING =
  /(?:^|[;:]) ?(?:(?:async +)?(?:def|class) +(\w+)|(?:from +[\w.]+ +)?import\b(\s*\([^)]*|(?:\\\n|.)*)|for +([\w, ()]+?) +in\b|with\b.* as +(\w+)|(\w+)(?:\[|\.\w+)|\(?((?:[\w*][\w, *]*\)?(?::[^=\n]+)? *[-+|]?=(?!=) *)+))/gm;

/** The function or class that a statement defines. */
export const definedIn = (code: string) =>
  /^(@|def |async |class )/.test(code) ? code.match(/^[ \t]*(?:async +)?(?:def|class) +(\w+)/m)?.[1] : undefined;

/** The names that any other statement may bind or change. More than the truth does no harm. */
export function writtenIn(code: string): string[] {
  const isCompound = /^(if|try|for|while|with|match)\b/.test(code) || code.includes(";");
  const writes = new Set<string>();
  for (const match of code.replace(/[ \t]+/g, " ").matchAll(BINDING)) {
    for (const name of match.slice(1).find(Boolean)?.match(NAME) ?? []) writes.add(name);
    if (!isCompound) break;
  }
  return [...writes];
}

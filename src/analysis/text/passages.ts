/** A stretch of human text in a source file, without its quotes or comment marks. */
export interface Passage {
  kind: "comment" | "string";
  start: number;
  end: number;
  text: string;
}

/** A top-level statement's place in the source. */
export interface Span {
  start: number;
  end: number;
}

export interface Outline {
  /** The source with its strings and comments blanked. */
  code: string;
  passages: Passage[];
  spans: Span[];
  /** It ends inside a string, a bracket or a block. */
  isBroken: boolean;
}

export function stripCommentMarks(comment: string): string {
  if (!/^(\/\*|<#)/.test(comment)) return comment.replace(/^(#+|\/\/+|--|;+) ?/, "");
  return comment.replace(/^(\/\*+!?|<#) ?|(?<!\s)\s*((?<!\*)\*+\/|#>)$/g, "").replace(/^[ \t]*\* ?/gm, "");
}

/** The text with these ranges replaced by spaces. */
export function blank(text: string, ranges: Iterable<Span>): string {
  let result = "";
  for (const { start, end } of ranges) {
    if (start >= result.length) result += text.slice(result.length, start) + " ".repeat(end - start);
  }
  return result + text.slice(result.length);
}

/** Joins comments on neighbouring lines into blocks. */
export function joinComments(text: string, passages: Passage[]): Passage[] {
  const joined: Passage[] = [];
  for (const passage of passages) {
    const last = joined.at(-1);
    const continues =
      last?.kind === "comment" && passage.kind === "comment" && /^\n[ \t]*$/.test(text.slice(last.end, passage.start));
    if (last && continues)
      joined[joined.length - 1] = {
        kind: "comment",
        start: last.start,
        end: passage.end,
        text: `${last.text}\n${passage.text}`,
      };
    else joined.push(passage);
  }
  return joined;
}

/** Lines that may stand before a header comment. */
const PREAMBLE = /^(set [-+]|shopt |IFS=|["']use \w+["']|use (strict|warnings|v?5|utf8)|from __future__ |$)/;
/** A comment right above one of these is about that line, not about the script. */
const DEFINITION =
  /^\n((async )?(def|class|function) (?!main\b)|(?!main\b)[\w-]+ *\(\) *\{?|export (const|function|class|interface|type) )/;
const CHORE = /^\n(unset |source |\. |import |from |(const|let|var) .*require\()/;

/** One line that sits on a statement, below the shell's settings, where more such steps follow. */
function isFirstStep(body: string, before: string, after: string): boolean {
  const isAttached = !body.includes("\n") && /^\n[^\s#]/.test(after) && !/\b(script|usage)\b/i.test(body);
  return isAttached && /^set [-+]/m.test(before) && /\n\n#.*\n[^\s#]/.test(after);
}

/** The comment blocks that open a file. */
export function headerOf(text: string, passages: Passage[]): string[] {
  const blocks: string[] = [];
  let position = 0;
  for (const { kind, start, end, text: comment } of passages) {
    if (kind !== "comment") continue;
    const before = text.slice(position, start).split("\n");
    if (!before.every((line) => PREAMBLE.test(line.trim())) || before.at(-1)?.trim()) break;
    const [isFirst, next] = [position === 0, text.slice(end, end + 200)];
    const body = comment.replace(/^!.*\n?/, "");
    const isAside = DEFINITION.test(next)
      ? !isFirst || /^[a-z][^\n]*$/.test(body)
      : CHORE.test(next) && /^[a-z][^\n]*$/.test(body) && !/ [-–—] |: /.test(body);
    // Rust's `#![…]` has its own reason above it.
    const explainsAttribute = next.startsWith("\n#![") && !text.startsWith("//!", start);
    if (!isAside && !explainsAttribute && !isFirstStep(body, text.slice(0, start), text.slice(end, end + 1000)))
      blocks.push(body);
    position = end;
  }
  return blocks;
}

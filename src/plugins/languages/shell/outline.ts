import { precededBy } from "../../../analysis/text/matching.ts";
import { blank, joinComments, type Outline, type Passage, type Span } from "../../../analysis/text/passages.ts";

const IN_BLOCK =
  /\\.|\$?'|["`#)]|\$\{|\(\(?|;;&?|;&|<<<|<<-?[ \t]*|[{}](?![^\s;&|)<>])|\b(?:if|fi|case|esac|in|while|until|for|select|done)(?![^\s;&|)<>(`])/gs;
/** The end of a command matters only at the top level, or where a here-document follows. */
const IN_CODE = new RegExp(`${IN_BLOCK.source}|[\\n;]`, "gs");
const COMMENT_LINES = /[^\n]*(?:\n[ \t]*#[^\n]*){0,1000}/y;
const IN_QUOTES = /\\.|["`]|\$(?:[({]|\w+|[@*#?$!-])/gs;
const IN_BRACES = /\\.|["'`}]|\$[({]/gs;
const startsCommand = precededBy(
  /(?:^|[\n;&|(){}!`]|\b(?:then|do|else|elif|if|while|until|time|fi|done|esac|function +\S+)\s)\s*/,
);
const startsLine = precededBy(/[^\\]\n[ \t]*/);
const followsExpansion = precededBy(/\S\}/);
const goesOn = precededBy(/&&|\||\(\s*\)|\bfunction +\S+/);
const DELIMITER = /(?:"[^"\n]*"|'[^'\n]*'|[^\s;&|<>()"'`])+/y;
const OPENER_OF: Record<string, string> = { fi: "if", done: "loop", "}": "{" };
const ESCAPES: Record<string, string> = { n: "\n", t: "\t", "\n": "" };

const closesHeredoc = (line: string, delimiter: string) =>
  line.includes(delimiter) && line.replace(/^\t+|[)`]+"?$/g, "") === delimiter;

class Lexer {
  readonly passages: Passage[] = [];
  readonly literals: Span[] = [];
  /** Where top-level statements may end. */
  readonly breaks: number[] = [];
  isBroken = false;
  private at = 0;
  private quoteDepth = 0;
  private heredocs: string[] = [];
  private readonly text: string;

  constructor(text: string) {
    this.text = text;
  }

  private next(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const mark = pattern.exec(this.text)?.[0];
    this.at = mark === undefined ? this.text.length : pattern.lastIndex;
    return mark;
  }

  private keepString(start: number, written: string): void {
    if (this.quoteDepth) return;
    const text = written.includes("\\") ? written.replace(/\\([nt"$`\n])/g, (_, c) => ESCAPES[c] ?? c) : written;
    this.passages.push({ kind: "string", start, end: this.at, text });
  }

  /** Reads commands up to `closer`, or to the end of the file. */
  commands(closer?: string): void {
    const open: string[] = [];
    for (;;) {
      const mark = this.next((closer || open.length) && !this.heredocs.length ? IN_BLOCK : IN_CODE);
      if (mark === undefined) break;
      const start = this.at - mark.length;
      const innermost = open.at(-1);
      if (mark === closer && (mark === "`" || !innermost)) return;
      if (mark === "\n" || mark === ";") {
        if (mark === "\n") this.heredocBodies();
        if (!closer && !innermost) this.breaks.push(this.at);
      } else if (mark === "#") this.comment(start);
      else if (mark.startsWith("<<")) this.heredocHead(mark);
      else if (mark === "((") this.arithmetic();
      else if (!this.nested(mark)) this.nest(mark, start, open);
    }
    this.isBroken ||= closer !== undefined || open.length > 0;
  }

  /** Follows compound commands. Among the patterns of a `case`, brackets do not pair and keywords are plain words. */
  private nest(mark: string, start: number, open: string[]): void {
    const innermost = open.at(-1);
    if (innermost === "patterns") {
      if (mark === "(" && /[?*+@!]/.test(this.text.charAt(start - 1))) open.push("(");
      else if (mark === ")") open.splice(-1, 1, "arm");
      else if (mark === "esac") open.pop();
    } else if (mark === "(") open.push(mark);
    else if (mark === ")") this.close(open, "(");
    else if (mark === "in" || mark.startsWith(";")) {
      if (innermost === (mark === "in" ? "case" : "arm")) open.splice(-1, 1, "patterns");
    } else if (mark.startsWith("\\") || !this.isAtCommand(start)) return;
    else if (mark === "esac") this.close(open, "arm");
    else if (OPENER_OF[mark]) this.close(open, OPENER_OF[mark]);
    else open.push(/^(if|case|\{)$/.test(mark) ? mark : "loop");
  }

  private isAtCommand(start: number): boolean {
    if (startsLine(this.text, start)) return true;
    const before = this.text.slice(Math.max(start - 80, 0), start).replaceAll("\\\n", " ");
    return startsCommand(before, before.length) && !followsExpansion(before, before.length);
  }

  private close(open: string[], opener: string | undefined): void {
    if (open.at(-1) === opener) open.pop();
    else if (opener !== "{") this.isBroken = true;
  }

  /** Reads the quotes or the substitution that `mark` opens, if it opens any. */
  private nested(mark: string): boolean {
    if (mark === '"') this.doubleQuotes();
    else if (mark === "'" || mark === "$'") this.singleQuotes(mark);
    else if (mark === "`") this.commands("`");
    else if (mark === "$(") this.commands(")");
    else if (mark === "${") this.braces();
    else return false;
    return true;
  }

  private comment(start: number): void {
    if (/[^\s;(]/.test(this.text.charAt(start - 1))) return;
    // The lines of a block are taken at once, unless the next one belongs to a here-document.
    this.next(this.heredocs.length ? /[^\n]*/y : COMMENT_LINES);
    this.literals.push({ start, end: this.at });
    const text = this.text
      .slice(start, this.at)
      .replace(/^#+ ?/, "")
      .replace(/\n[ \t]*#+ ?/g, "\n");
    if (!this.quoteDepth) this.passages.push({ kind: "comment", start, end: this.at, text });
  }

  private singleQuotes(opener: string): void {
    const from = this.at;
    let mark: string | undefined;
    do mark = this.next(opener === "'" ? /'/g : /\\.|'/gs);
    while (mark && mark !== "'");
    this.isBroken ||= !mark;
    this.literals.push({ start: from - opener.length, end: this.at });
    this.keepString(from - opener.length, this.text.slice(from, this.at - 1));
  }

  private doubleQuotes(): void {
    const start = this.at - 1;
    let from = this.at;
    let mark = this.next(IN_QUOTES);
    this.quoteDepth++;
    for (; mark !== undefined; mark = this.next(IN_QUOTES)) {
      if (mark.startsWith("\\")) continue;
      if (from < this.at - mark.length) this.literals.push({ start: from, end: this.at - mark.length });
      if (mark === '"') break;
      this.nested(mark);
      from = this.at;
    }
    this.quoteDepth--;
    this.isBroken ||= !mark;
    this.keepString(start, this.text.slice(start + 1, this.at - 1));
  }

  private braces(): void {
    for (let mark = this.next(IN_BRACES); mark && mark !== "}"; mark = this.next(IN_BRACES)) {
      if (mark !== "'" || !this.quoteDepth) this.nested(mark);
    }
  }

  private arithmetic(): void {
    for (let depth = 2; depth > 0 && this.at < this.text.length; ) depth += this.next(/[()]/g) === "(" ? 1 : -1;
  }

  private heredocHead(mark: string): void {
    DELIMITER.lastIndex = this.at;
    const word = mark === "<<<" ? undefined : DELIMITER.exec(this.text)?.[0];
    // Inside `"$((1 << 2))"` it is a shift.
    if (!word || /^[\d$]/.test(word)) return;
    this.at += word.length;
    this.heredocs.push(word.replace(/["'\\]/g, ""));
  }

  private heredocBodies(): void {
    if (!this.heredocs.length) return;
    for (const delimiter of this.heredocs.splice(0)) {
      const start = this.at;
      let line: string | undefined;
      do line = this.next(/.+/g);
      while (line !== undefined && !closesHeredoc(line, delimiter));
      const after = this.at - (line?.match(/[)`]+"?$/)?.[0].length ?? 0);
      this.at -= line?.length ?? 0;
      this.literals.push({ start, end: this.at });
      this.keepString(start, this.text.slice(start, this.at));
      this.at = after;
    }
  }
}

/**
 * Splits a script into its top-level statements without parsing it. Parsing costs far more than this,
 * and most statements have nothing to do with the command line.
 */
export function outline(text: string): Outline {
  const lexer = new Lexer(text);
  lexer.commands();
  const code = blank(text, lexer.literals);
  const spans: Span[] = [];
  let from = 0;
  for (const end of [...lexer.breaks, text.length]) {
    const statement = code.slice(from, end).trimStart();
    const tail = statement.trimEnd().slice(-100);
    if (tail && end < text.length && goesOn(tail, tail.length)) continue;
    if (tail) spans.push({ start: end - statement.length, end });
    from = end;
  }
  return { code, passages: joinComments(text, lexer.passages), spans, isBroken: lexer.isBroken };
}

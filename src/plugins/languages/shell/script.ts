import { matchesOf } from "../../../analysis/text/matching.ts";
import type { Outline, Span } from "../../../analysis/text/passages.ts";
import { once } from "../../../util/memo.ts";
import type { Forest, SyntaxNode } from "../shared/tree-sitter.ts";
import { PlainNode, type ShellNode } from "./node.ts";
import { parsePlainStatement } from "./plain-statement.ts";

export interface Arm {
  /** Without their quotes. */
  patterns: string[];
  body: ShellNode[];
  /** The body, as in `Script.code`. */
  code: string;
  /** A comment on the line of the patterns, or right above it. */
  comment: string | undefined;
}

export const FUNCTION_HEAD = /^[ \t]*(?:function +([\w:.-]+)|([\w:.-]+) *\(\s*\))/;
// Its end is looked for first, which is much faster than trying the start of every line.
const FUNCTION_HEADS = new RegExp(String.raw`(?:function +[\w:.-]+|\(\s*\))(?<=${FUNCTION_HEAD.source})`, "gm");

/** Thrown by a script that was given no `Forest`, at the first statement that is not plain. */
export class NeedsGrammar extends Error {}

/** A shell script, and what can be looked up in it. A statement is parsed when it is first asked for. */
export class Script {
  readonly text: string;
  /** The source with comments and literal text blanked. Quotes and expansions stay. */
  readonly code: string;
  /** The grammar lost its way in a statement that was needed. */
  isMisparsed = false;
  private readonly spans: Span[];
  private readonly trees = new Map<Span, ShellNode>();
  private readonly forest: Forest | undefined;

  constructor(text: string, { code, spans }: Outline, forest: Forest | undefined) {
    this.text = text;
    this.code = code;
    this.spans = spans;
    this.forest = forest;
  }

  treeOf(span: Span): ShellNode {
    const tree = this.trees.get(span) ?? parsePlainStatement(this.text, span) ?? this.parse(span);
    this.trees.set(span, tree);
    return tree;
  }

  /** A command or an assignment as the grammar reads it, with the parts of each word, which `valueOf` needs. */
  withWordParts(node: ShellNode): ShellNode {
    if (!(node instanceof PlainNode)) return node;
    return this.parse({ start: node.startIndex, end: node.endIndex }).descendantsOfType(node.type)[0] ?? node;
  }

  private parse(span: Span): SyntaxNode {
    if (!this.forest) throw new NeedsGrammar();
    const tree = this.forest.parse(this.text, span);
    // The grammar stumbles over some valid one-line idioms, which costs nothing.
    if (tree.hasError)
      this.isMisparsed ||= tree.descendantsOfType("ERROR").some((node) => node.text.split("\n", 4).length > 3);
    return tree;
  }

  codeOf(node: ShellNode | null | undefined): string {
    return node ? this.code.slice(node.startIndex, node.endIndex) : "";
  }

  /** The nodes of a type in the statements that hold these offsets. */
  private nodesAround(offsets: number[], type: string): ShellNode[] {
    return this.spans
      .filter(({ start, end }) => offsets.some((offset) => offset >= start && offset < end))
      .flatMap((span) => this.treeOf(span).descendantsOfType(type));
  }

  private readonly functionOffsets = once(
    () =>
      new Map(
        matchesOf(this.code, FUNCTION_HEADS).map((head) => [head[1] ?? head[2], head.index + head[0].length - 1]),
      ),
  );

  bodyOf(name: string): ShellNode | null | undefined {
    const offset = this.functionOffsets().get(name);
    return this.nodesAround(offset === undefined ? [] : [offset], "function_definition")
      .findLast((node) => node.childForFieldName("name")?.text === name)
      ?.childForFieldName("body");
  }

  /** What a word comes to, where it is made of literal text and of variables that hold such text. */
  valueOf(node: ShellNode | null, depth = 0): string | undefined {
    if (!node) return "";
    if (depth > 12) return undefined;
    const { type, text } = node;
    if (type === "word" || type === "number" || type === "string_content")
      return text.replace(/\\\n/g, "").replace(/\\(.)/g, "$1");
    if (type === "raw_string") return text.slice(1, -1);
    if (type === "string" || type === "concatenation") {
      const parts = node.namedChildren.map((part) => this.valueOf(part, depth + 1));
      return parts.includes(undefined) ? undefined : parts.join("");
    }
    const name = text
      .trim()
      .match(/^\$(?:(\w+)|\{(\w+)\})$/)
      ?.slice(1)
      .find(Boolean);
    return name === undefined ? undefined : this.variableBefore(name, node.startIndex, depth);
  }

  private variableBefore(name: string, offset: number, depth: number): string | undefined {
    const offsets = [...this.code.matchAll(new RegExp(`\\b${name}\\+?=`, "g"))].map(({ index }) => index);
    const all = this.nodesAround(offsets, "variable_assignment").filter(
      ({ startIndex }) => this.text.startsWith(`${name}=`, startIndex) || this.text.startsWith(`${name}+=`, startIndex),
    );
    // A function may use what is assigned further down, before it is called.
    const last =
      all.findLast(({ endIndex }) => endIndex <= offset) ?? all.find(({ startIndex }) => startIndex > offset);
    if (!last || depth > 12) return undefined;
    const value = this.valueOf(this.withWordParts(last).childForFieldName("value"), depth + 1);
    const before =
      this.text[last.startIndex + name.length] === "+" ? this.variableBefore(name, last.startIndex, depth + 1) : "";
    return value === undefined || before === undefined ? undefined : before + value;
  }

  armsOf(statement: ShellNode): Arm[] {
    return statement.namedChildren
      .filter(({ type }) => type === "case_item")
      .map((item) => {
        const closing = item.children.find(({ type }) => type === ")");
        const from = closing?.endIndex ?? item.endIndex;
        const written = this.text.slice(item.startIndex, from - 1).replace(/^\(|["'\\\s]/g, "");
        const above = this.text
          .slice(Math.max(item.startIndex - 300, 0), item.startIndex)
          .match(/\n[ \t]*# ?(.*)\n[ \t]*$/)?.[1];
        const beside = this.text.slice(from, from + 300).match(/^(?:.*;;)?[ \t]*# ?(.*)/)?.[1];
        return {
          patterns: written.split("|"),
          body: item.namedChildren.filter(({ startIndex }) => startIndex >= from),
          code: this.code.slice(from, item.endIndex),
          comment: beside ?? above,
        };
      });
  }
}

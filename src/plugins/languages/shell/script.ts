import { type Assignment, type Case, forEachChild, type SyntaxNode, type Word, type WordPart } from "unbash";
import { withinDepth } from "../../../analysis/evaluate/syntax.ts";
import type { LoadedFile } from "../../../analysis/host.ts";
import { matchesOf } from "../../../analysis/text/matching.ts";
import type { Passage, Span } from "../../../analysis/text/passages.ts";
import { blank } from "../../../analysis/text/passages.ts";
import { ShellSource } from "../../../shell/parse.ts";
import { isSecretName } from "../../../trust/secret-names.ts";
import { remembered } from "../../../util/memo.ts";

export interface Arm {
  /** Without their quotes. */
  patterns: string[];
  body: readonly SyntaxNode[];
  /** The body, as in `ShellScript.code`. */
  code: string;
  /** A comment on the line of the patterns, or right above it. */
  comment: string | undefined;
}

const HAS_PARTS = /["'`]|[$<>]\(/;
const COMMENT_BLOCK = /(?<![^\s;(])#.*(?:\n[ \t]*#.*){0,1000}/g;
const ESCAPES: Record<string, string> = { n: "\n", t: "\t", "\n": "" };
const DEEPEST_VALUE = 12;

const unescapeText = (written: string) =>
  written.includes("\\") ? written.replace(/\\([nt"$`\n])/g, (_, letter) => ESCAPES[letter] ?? letter) : written;

/** The nodes of a type under a node, itself included. */
export function descendants<Type extends SyntaxNode["type"]>(root: SyntaxNode, type: Type) {
  const found: Extract<SyntaxNode, { type: Type }>[] = [];
  const visit = withinDepth((node: SyntaxNode): void => {
    if (node.type === type) found.push(node as (typeof found)[number]);
    if (node.type !== "Word" || HAS_PARTS.test(node.text)) forEachChild(node, visit);
  });
  visit(root);
  return found;
}

const scripts = new WeakMap<LoadedFile, ShellScript>();

/** A shell script's file, and what can be looked up in it. */
export class ShellScript {
  readonly file: LoadedFile;
  readonly text: string;
  readonly source: ShellSource;
  /** The text with comments and literal text blanked. Double quotes and expansions stay. */
  readonly code: string;
  readonly passages: Passage[];
  readonly functions = new Map<string, SyntaxNode>();
  private readonly assignments = new Map<string, Assignment[]>();
  private readonly literals: Span[] = [];
  private readonly strings: Passage[] = [];

  static of(file: LoadedFile): ShellScript {
    return remembered(scripts, file, () => new ShellScript(file));
  }

  private constructor(file: LoadedFile) {
    const { text } = file;
    this.file = file;
    this.text = text;
    this.source = new ShellSource(text, { hasTemplates: false });
    this.collect(this.source.tree, false);
    const byStart = (a: Span, b: Span) => a.start - b.start;
    const withoutStrings = blank(text, this.literals.sort(byStart));
    // The tree holds no comments, but outside the strings they are plain to see.
    const comments = matchesOf(withoutStrings, COMMENT_BLOCK).map(
      ({ 0: block, index }): Passage => ({
        kind: "comment",
        start: index,
        end: index + block.length,
        text: block.replace(/^[ \t]*#+ ?/gm, ""),
      }),
    );
    this.code = blank(withoutStrings, comments);
    this.passages = [...comments, ...this.strings].sort(byStart);
  }

  private readonly collect: (node: SyntaxNode, isQuoted: boolean) => void = withinDepth((node, isQuoted) => {
    const { pos: start, end } = node;
    const keep = (text: string) =>
      isQuoted || this.strings.push({ kind: "string", start, end, text: unescapeText(text) });
    switch (node.type) {
      case "Word":
        if (!HAS_PARTS.test(node.text)) return;
        break;
      case "Script":
        if (node.source) return;
        break;
      case "SingleQuoted":
      case "AnsiCQuoted":
      case "HereDocBody":
        this.literals.push({ start, end });
        keep(node.type === "HereDocBody" ? node.text : node.value);
        return;
      case "DoubleQuoted":
        keep(node.text.slice(1, -1));
        for (const part of node.parts) {
          if (part.type === "Literal") this.literals.push({ start: part.pos, end: part.end });
          else this.collect(part, true);
        }
        return;
      case "Function":
        this.functions.set(node.name.value, node.body);
        break;
      case "Assignment":
        remembered(this.assignments, node.name, () => []).push(node);
        break;
    }
    forEachChild(node, (child) => this.collect(child, isQuoted));
  });

  codeOf(node: Pick<SyntaxNode, "pos" | "end">): string {
    return this.code.slice(node.pos, node.end);
  }

  textOf(node: Pick<SyntaxNode, "pos" | "end">): string {
    return this.text.slice(node.pos, node.end);
  }

  /** What a word comes to, where it is made of literal text and of variables that hold such text. */
  literalValue(node: Word | WordPart | Assignment, depth = 0): string | undefined {
    if (depth > DEEPEST_VALUE || node.type === "Assignment") return undefined;
    if (node.type === "SimpleExpansion") return this.variableBefore(node.text.slice(1), node.pos, depth);
    if (node.type === "ParameterExpansion")
      return node.operation || node.prefix ? undefined : this.variableBefore(node.parameter, node.pos, depth);
    if (node.type !== "DoubleQuoted" && !(node.type === "Word" && node.parts))
      return "value" in node ? node.value : undefined;
    const parts = node.parts?.map((part) => this.literalValue(part, depth + 1)) ?? [];
    return parts.includes(undefined) ? undefined : parts.join("");
  }

  private variableBefore(name: string, offset: number, depth: number): string | undefined {
    const all = this.assignments.get(name) ?? [];
    // A function may use what is assigned further down, before it is called.
    const last = all.findLast(({ end }) => end <= offset) ?? all.find(({ pos }) => pos > offset);
    if (last?.value.type !== "Word" || depth > DEEPEST_VALUE) return undefined;
    const value = this.literalValue(last.value, depth + 1);
    const before = last.append ? this.variableBefore(name, last.pos, depth + 1) : "";
    return value === undefined || before === undefined ? undefined : before + value;
  }

  /** The first value that a variable is given, as it is written. One that a command works out has none. */
  writtenValue(name: string): string | undefined {
    const { value } = this.assignments.get(name)?.find((each) => each.text.length > name.length + 3) ?? {};
    const written = value?.type === "ArrayValue" ? value.elements.map(({ text }) => text).join(" ") : value?.value;
    if (!written || /\$\(|`/.test(written) || isSecretName(name)) return undefined;
    return written.replace(new RegExp(`^\\$\\{${name}:?[-=]["']?(.*?)["']?\\}$`), "$1");
  }

  armsOf({ items }: Case): Arm[] {
    return items.map(({ pos, end, pattern, body }) => {
      const from = this.text.indexOf(")", pattern.at(-1)?.end ?? pos) + 1;
      const above = this.text.slice(Math.max(pos - 300, 0), pos).match(/\n[ \t]*# ?(.*)\n[ \t]*$/)?.[1];
      const beside = this.text.slice(from, from + 300).match(/^(?:.*;;)?[ \t]*# ?(.*)/)?.[1];
      return {
        patterns: pattern.map(({ text }) => text.replace(/["'\\\s]/g, "")),
        body: body.commands,
        code: this.code.slice(from, end),
        comment: beside ?? above,
      };
    });
  }
}

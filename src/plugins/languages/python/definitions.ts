import { CONSTRUCTOR } from "../../../analysis/evaluate/classes.ts";
import {
  block,
  type ClassNode,
  type FunctionNode,
  lazy,
  literal,
  type Node,
  named,
  type Parameter,
} from "../../../analysis/evaluate/syntax.ts";
import type { Span } from "../../../analysis/text/passages.ts";
import { once } from "../../../util/memo.ts";
import type { PythonFile } from "./file.ts";
import { definedIn, findOutside, spansOf } from "./outline.ts";

export const memberName = (name = "") => (name === "__init__" ? CONSTRUCTOR : name);

const HEADER = /^([ \t]*)((?:async +)?(def|class) +([\p{L}\p{N}_]+)\s*(?:\[[^\n:()]*\])?\s*)/mu;
const FIELD = /^([A-Za-z_]\w*) *(?::(?!=)|=(?!=))/;

/** A function or class, cut into its parts by its brackets and indentation. Each part is parsed when it is needed. */
export class Definition {
  readonly name: string;
  /** Where its body starts. */
  readonly colon: number;
  private readonly source: PythonFile;
  private readonly span: Span;
  private readonly isClass: boolean;
  private readonly keyword: number;
  /** What stands in the brackets after its name. */
  private readonly inBrackets: Span | undefined;

  constructor(source: PythonFile, span: Span) {
    const { code } = source;
    const header = HEADER.exec(code.slice(span.start, span.end));
    const [, indent = "", opening = "", kind, name] = header ?? [];
    this.source = source;
    this.span = span;
    this.name = memberName(name);
    this.isClass = kind === "class";
    this.keyword = span.start + (header?.index ?? 0) + indent.length;
    const start = this.keyword + opening.length;
    const closing = code[start] === "(" ? findOutside(code, ")", { start: start + 1, end: span.end }) : -1;
    this.inBrackets = closing === -1 ? undefined : { start: start + 1, end: closing };
    this.colon = findOutside(code, ":", { start, end: span.end });
  }

  /** The function or class, through its decorators. */
  value(): Node {
    if (this.colon === -1) return { is: "broken" };
    const { source } = this;
    const marks = [...source.code.slice(this.span.start, this.keyword).matchAll(/^[ \t]*@/gm)].map(
      ({ 0: mark, index }) => this.span.start + index + mark.length,
    );
    return marks.reduceRight<Node>(
      (value, start, at) => ({
        is: "decorate",
        decorator: lazy(() => source.expression({ start, end: (marks[at + 1] ?? this.keyword + 1) - 1 })),
        value,
      }),
      this.isClass ? this.asClass() : this.asFunction(),
    );
  }

  private readonly statements = once((): Span[] => {
    const { text, code } = this.source;
    const { end } = this.span;
    const sameLine = text.slice(this.colon + 1, end).match(/^[ \t]*(?=[^\s#])/)?.[0];
    if (sameLine !== undefined) return [{ start: this.colon + 1 + sameLine.length, end }];
    const first = /\n([ \t]+)[^\s#]/.exec(text.slice(this.colon, end));
    return first ? spansOf(text, code, { start: this.colon + first.index + 1, end }, first[1] ?? "").spans : [];
  });

  /** The pieces between the commas in its brackets. */
  private items(): Span[] {
    const items: Span[] = [];
    for (let { start, end } = this.inBrackets ?? { start: 0, end: 0 }; start < end; ) {
      const comma = findOutside(this.source.code, ",", { start, end });
      const item = this.source.trimmed({ start, end: comma === -1 ? end : comma });
      if (item.start < item.end) items.push(item);
      start = comma === -1 ? end : comma + 1;
    }
    return items;
  }

  /** `name: annotation = fallback`, as parameters and fields are written. */
  private annotated(span: Span, name: string): Parameter {
    const { source } = this;
    const equals = findOutside(source.code, "=", span);
    const colon = findOutside(source.code, ":", { start: span.start, end: equals === -1 ? span.end : equals });
    return {
      target: named(name),
      annotation:
        colon === -1
          ? undefined
          : lazy(() => source.expression({ start: colon + 1, end: equals === -1 ? span.end : equals })),
      fallback: equals === -1 ? undefined : lazy(() => source.expression({ start: equals + 1, end: span.end })),
    };
  }

  private parameters(): Parameter[] {
    const parameters: Parameter[] = [];
    let only: Parameter["only"];
    for (const item of this.items()) {
      const [, stars, name] = this.source.codeOf(item).match(/^(\**)\s*([\p{L}\p{N}_]+)?/u) ?? [];
      if (name)
        parameters.push({
          ...this.annotated(item, name),
          only,
          rest: stars ? (stars === "*" ? "positional" : "named") : undefined,
        });
      else if (!stars) for (const parameter of parameters) parameter.only = "positional";
      if (stars === "*") only = "named";
    }
    return parameters;
  }

  docstring(): string | undefined {
    const [first] = this.statements();
    return first && this.source.stringAt(first.start);
  }

  private asFunction(): FunctionNode {
    const { source } = this;
    const [parameters, doc] = [once(() => this.parameters()), once(() => this.docstring())];
    return {
      is: "function",
      name: this.name,
      code: source.code.slice(this.keyword, this.span.end),
      get parameters() {
        return parameters();
      },
      get doc() {
        return doc();
      },
      body: once(() => {
        const statements = this.statements();
        const body = block(statements.map((span) => lazy(() => source.statement(span))));
        const yields = statements
          .map((span) => source.codeOf(span))
          .some((code) => /\byield\b/.test(code) && !definedIn(code));
        return yields ? { is: "jump", kind: "return", value: { is: "collect", body, asDict: false } } : body;
      }),
    };
  }

  private asClass(): ClassNode {
    const { source } = this;
    const items = this.items().map((span) => ({ span, keyword: source.codeOf(span).match(/^(\w+)\s*=/)?.[1] }));
    const keywords = items.flatMap(({ span, keyword }): [string, Node][] =>
      keyword ? [[keyword, this.annotated(span, keyword).fallback ?? literal(null)]] : [],
    );
    return {
      is: "class",
      name: this.name,
      code: source.code.slice(this.keyword, this.span.end),
      doc: this.docstring(),
      bases: items.flatMap(({ span, keyword }) => (keyword ? [] : source.expression(span))),
      metaclass: keywords.find(([name]) => name === "metaclass")?.[1],
      keywords: keywords.filter(([name]) => name !== "metaclass"),
      members: once(() => this.statements().flatMap((span) => this.memberAt(span))),
      fields: once(() => this.fields()),
    };
  }

  private memberAt(span: Span): ReturnType<ClassNode["members"]> {
    const { source } = this;
    const code = source.codeOf(span);
    if (!/\S/.test(code) || /^(pass\b|\.\.\.|@\w+\.(setter|deleter)\b|@(typing\.)?overload\b)/.test(code)) return [];
    const defined = definedIn(code);
    if (defined) return [{ name: memberName(defined), code, value: lazy(() => new Definition(source, span).value()) }];
    // `A = B = 1` makes two members.
    const [chain = "", first] = code.match(/^(\w+) *= *(?=\w+ *=[^=])/) ?? [];
    const rest = first ? this.memberAt({ start: span.start + chain.length, end: span.end }) : [];
    if (rest[0]) return [{ ...rest[0], name: first }, ...rest];
    const name = code.includes(";") || /^(else|try)\b/.test(code) ? undefined : code.match(FIELD)?.[1];
    const value = name ? this.annotated(span, name).fallback : lazy(() => source.statement(span));
    return value ? [{ name, code, value }] : [];
  }

  private fields(): Parameter[] {
    const { source } = this;
    return this.statements().flatMap((span, at, all) => {
      const name = source.codeOf(span).match(/^(?!else|try)([A-Za-z_]\w*) *:(?!=)/)?.[1];
      const next = all[at + 1];
      const comment = once(() => (next && source.stringAt(next.start)) ?? source.commentOn(span));
      return name ? { ...this.annotated(span, name), comment } : [];
    });
  }
}

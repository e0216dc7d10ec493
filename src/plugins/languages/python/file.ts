import {
  block,
  literal,
  type ModuleSource,
  type Node,
  named,
  type Statement,
  UNKNOWN,
} from "../../../analysis/evaluate/syntax.ts";
import type { LoadedFile } from "../../../analysis/host.ts";
import { matchesOf } from "../../../analysis/text/matching.ts";
import type { Outline, Passage, Span } from "../../../analysis/text/passages.ts";
import { once } from "../../../util/memo.ts";
import { type Forest, grammar } from "../shared/tree-sitter.ts";
import { Definition } from "./definitions.ts";
import { modulesOf, parseImport } from "./imports.ts";
import { lowerPython } from "./lower.ts";
import { definedIn, outline, writtenIn } from "./outline.ts";

const withGrammar = grammar("python");
let forest: Forest | undefined;

/** Files outlive the program that they were first parsed for, so they use the parser of whichever is being read. */
export function withParser<Result>(work: () => Result): Promise<Result> {
  return withGrammar((lent) => {
    forest = lent;
    try {
      return work();
    } finally {
      forest = undefined;
    }
  });
}

const parsed = new WeakMap<LoadedFile, PythonFile>();

/** A Python file, of which any statement or expression can be lowered without the rest. */
export class PythonFile {
  readonly file: LoadedFile;
  readonly text: string;
  readonly code: string;
  readonly outline: Outline;

  private constructor(file: LoadedFile) {
    this.file = file;
    this.text = file.text;
    this.outline = outline(file.text);
    this.code = this.outline.code;
  }

  static of(file: LoadedFile): PythonFile {
    const known = parsed.get(file) ?? new PythonFile(file);
    parsed.set(file, known);
    return known;
  }

  codeOf({ start, end }: Span): string {
    return this.code.slice(start, end);
  }

  private readonly passages = once(
    () => new Map<number, Passage>(this.outline.passages.map((each) => [each.start, each])),
  );

  stringAt(start: number): string | undefined {
    const passage = this.passages().get(start);
    return passage?.kind === "string" ? passage.text : undefined;
  }

  get docstring(): string | undefined {
    const opening = this.outline.spans.find(({ start }) => !this.code.startsWith("from __future__", start));
    return opening && this.stringAt(opening.start);
  }

  docstringOf(name: string): string | undefined {
    const span = this.code.includes(`def ${name}(`)
      ? this.outline.spans.find((each) => definedIn(this.codeOf(each)) === name)
      : undefined;
    return span && new Definition(this, span).docstring();
  }

  /** The span without the space and comments in front of it. */
  trimmed({ start, end }: Span): Span {
    return { start: start + (this.text.slice(start, end).match(/^(\s|#.*)*/)?.[0].length ?? 0), end };
  }

  /** The comment at the end of a statement's line, or else on the lines right above it. */
  commentOn({ start, end }: Span): string | undefined {
    const { text, code } = this;
    const codeEnd = start + code.slice(start, end).trimEnd().length;
    const lineEnd = (code.indexOf("\n", codeEnd) + 1 || end + 1) - 1;
    let mark = text.indexOf("#", codeEnd);
    while (mark !== -1 && mark < lineEnd && this.passages().get(mark)?.kind !== "comment")
      mark = text.indexOf("#", mark + 1);
    const beside = mark !== -1 && mark < lineEnd ? text.slice(mark, lineEnd).replace(/^#+:? ?/, "") : "";
    if (beside && !/^(noqa|type:|nosec|pylint|pyright|fmt:)/.test(beside)) return beside;
    const lines = text
      .slice(Math.max(start - 1500, 0), start)
      .split("\n")
      .slice(0, -1);
    const above = lines.slice(lines.findLastIndex((line) => !/^\s*#/.test(line)) + 1);
    return above.map((line) => line.replace(/^\s*#+:? ?/, "")).join("\n") || undefined;
  }

  expression(span: Span): Node {
    const { start, end } = this.trimmed(span);
    const source = this.text.slice(start, end);
    return this.parse(`(${source}\n)`, start - 1);
  }

  statement(span: Span): Node {
    const code = this.codeOf(span);
    if (!/\S/.test(code)) return UNKNOWN;
    if (definedIn(code)) {
      const definition = new Definition(this, span);
      return { is: "assign", target: named(definition.name), value: definition.value() };
    }
    if (/^(import|from)\s/.test(code) && !code.includes(";")) return lowerImport(code);
    const source = this.text.slice(span.start, span.end);
    return this.parse(source, span.start);
  }

  private parse(source: string, offset: number): Node {
    const root = forest?.parse(source);
    if (!root) throw new Error("Python is parsed outside withParser");
    const lowered = lowerPython(root, ({ startIndex, endIndex }) =>
      this.statement({ start: offset + startIndex, end: offset + endIndex }),
    );
    return root.hasError ? block([{ is: "broken" }, lowered]) : lowered;
  }

  readonly source = once((): ModuleSource => {
    const doc: Statement = {
      code: "",
      role: "assignment",
      writes: ["__doc__"],
      load: () => ({ is: "assign", target: named("__doc__"), value: literal(this.docstring ?? null) }),
    };
    return {
      file: this.file,
      code: this.code,
      statements: [doc, ...this.outline.spans.map((span) => this.topStatement(span))],
      wildcards: matchesOf(this.code.includes("import *") ? this.code : "", /^[ \t]*from +([\w.]+) +import +\*/gm).map(
        ([, module = ""]) => module,
      ),
    };
  });

  private topStatement(span: Span): Statement {
    const code = this.codeOf(span);
    const defines = definedIn(code);
    const load = once(() => this.statement(span));
    if (defines) {
      const headEnd = code.search(/^(async +)?def |:(?<=^class [^:]*:)/m);
      return { code, defines, writes: [defines], role: "definition", head: code.slice(0, Math.max(headEnd, 0)), load };
    }
    const role = roleOf(code, this.text.slice(span.start, span.start + 100));
    const writes =
      role === "import" && /^(import|from)/.test(code) ? parseImport(code).map(boundName) : writtenIn(code);
    return { code, writes, role, load };
  }
}

function roleOf(code: string, opening: string): Statement["role"] {
  if (/^if\b.*__name__.*__main__|^if\b.*__main__.*__name__/.test(opening)) return "guard";
  if (
    /^(import|from)\s[^;]*$|^\s*$|^if (typing\.)?TYPE_CHECKING|^try:\s*(import|from)\s/.test(code) &&
    !/^[ \t]+\w+\(/m.test(code)
  )
    return "import";
  return /^[\w, ]+(:[^=\n]+)?=[^=]/.test(code) && !/^(if|for|while|with|try)\b/.test(code) ? "assignment" : "action";
}

const boundName = ({ module, member, alias }: ReturnType<typeof parseImport>[number]) =>
  alias ?? member ?? module.split(".")[0] ?? "";

function lowerImport(code: string): Node {
  return block(
    parseImport(code).map((imported): Node => {
      const { module, member, alias } = imported;
      const name = boundName(imported);
      const whole: Node = { is: "import", path: member || alias ? module : name };
      return {
        is: "defer",
        name,
        value: member ? { is: "member", object: whole, name: member } : whole,
        imports: modulesOf(imported),
      };
    }),
  );
}

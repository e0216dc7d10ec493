import vm from "node:vm";
import ts from "typescript";
import { TimedOut } from "../../../analysis/evaluate/syntax.ts";
import { blank, joinComments, type Passage, stripCommentMarks } from "../../../analysis/text/passages.ts";
import { errorCode } from "../../../util/errors.ts";
import { LIMITS } from "../../../util/limits.ts";

export interface Parsed {
  tree: ts.SourceFile;
  /** The source with its strings and comments blanked. */
  code: string;
  passages: Passage[];
  isBroken: boolean;
}

// The compiler backtracks without bound on some broken nesting, and only a script's time-out can interrupt it.
const timed = { context: vm.createContext({}), script: new vm.Script("work()") };

function parseInTime(text: string, kind: ts.ScriptKind): ts.SourceFile {
  const options = { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
  timed.context.work = () => ts.createSourceFile("script", text, options, false, kind);
  try {
    return timed.script.runInContext(timed.context, { timeout: LIMITS.parseMilliseconds });
  } catch (error) {
    const isLate = (errorCode(error) ?? Object(error).code) === "ERR_SCRIPT_EXECUTION_TIMEOUT";
    throw isLate ? new TimedOut() : error;
  }
}

export function parseJavaScript(name: string, text: string): Parsed {
  // TypeScript's grammar takes plain JavaScript too, and a file with no extension may be either.
  const tree = parseInTime(text, /\.[cm]?js$/.test(name) ? ts.ScriptKind.JS : ts.ScriptKind.TS);
  const strings: Passage[] = [];
  const quoted: { start: number; end: number }[] = [];
  const pending: ts.Node[] = [tree];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (ts.isStringLiteralLike(node) || ts.isTemplateLiteralToken(node) || ts.isRegularExpressionLiteral(node))
      quoted.push({ start: node.getStart(tree), end: node.end });
    const written = ts.isTemplateExpression(node)
      ? [node.head, ...node.templateSpans.map((span) => span.literal)]
      : ts.isStringLiteralLike(node)
        ? [node]
        : undefined;
    if (written)
      strings.push({
        kind: "string",
        start: node.getStart(tree),
        end: node.end,
        text: written.map((part) => part.text).join("…"),
      });
    ts.forEachChild(node, (child) => void pending.push(child));
  }
  const byStart = (a: { start: number }, b: { start: number }) => a.start - b.start;
  const unquoted = blank(text, quoted.sort(byStart));
  const comments = [...unquoted.matchAll(/^#!.*|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g)].map(
    ({ 0: comment, index }): Passage => ({
      kind: "comment",
      start: index,
      end: index + comment.length,
      text: stripCommentMarks(comment),
    }),
  );
  const diagnostics: unknown[] = Reflect.get(tree, "parseDiagnostics") ?? [];
  return {
    tree,
    code: blank(unquoted, comments),
    passages: joinComments(text, [...strings, ...comments].sort(byStart)),
    isBroken: diagnostics.length > 0,
  };
}

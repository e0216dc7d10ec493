import ts from "typescript";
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
import { once } from "../../../util/memo.ts";
import { EXPORT_OF, lowererOf, moduleName } from "./lower.ts";
import type { Parsed } from "./parse.ts";
import { MAIN_GUARD } from "./summarise.ts";

/** The names that a statement may bind or change, leaving out what happens inside functions. */
function writesOf(statement: ts.Statement): string[] {
  const names = new Set<string>();
  const pending: ts.Node[] = [statement];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const name =
      ts.isPropertyAccessExpression(node) || ts.isObjectLiteralElement(node)
        ? undefined
        : ts.getNameOfDeclaration(node as ts.Declaration);
    if (name && ts.isIdentifier(name) && !ts.isExpression(node)) names.add(name.text);
    if (ts.isFunctionLike(node) || ts.isClassLike(node)) continue;
    if (ts.isExpressionStatement(node)) {
      // `a.b.push(x)`, `a.b = x` and `Object.assign(a, x)` all change `a`.
      let subject: ts.Expression = ts.isBinaryExpression(node.expression) ? node.expression.left : node.expression;
      const [first] = ts.isCallExpression(subject) ? subject.arguments : [];
      while (
        ts.isCallExpression(subject) ||
        ts.isPropertyAccessExpression(subject) ||
        ts.isElementAccessExpression(subject)
      )
        subject = subject.expression;
      const changed = ts.isIdentifier(subject) && subject.text === "Object" ? first : subject;
      if (changed && ts.isIdentifier(changed)) names.add(changed.text);
    }
    ts.forEachChild(node, (child) => void pending.push(child));
  }
  return [...names];
}

function functionDefinedBy(statement: ts.Statement): string | undefined {
  if (ts.isFunctionDeclaration(statement) || ts.isClassDeclaration(statement)) return statement.name?.text;
  const [first] = ts.isVariableStatement(statement) ? statement.declarationList.declarations : [];
  return first && ts.isIdentifier(first.name) && ts.isFunctionLike(first.initializer) ? first.name.text : undefined;
}

function roleOf(statement: ts.Statement, code: string): Statement["role"] {
  if (ts.isImportDeclaration(statement)) return statement.importClause ? "import" : "action";
  if (ts.isExportDeclaration(statement) || ts.isInterfaceDeclaration(statement) || ts.isTypeAliasDeclaration(statement))
    return "import";
  if (functionDefinedBy(statement)) return "definition";
  if (ts.isVariableStatement(statement)) return /^[^(]*\brequire\( *\)[\w.;\s]*$/.test(code) ? "import" : "assignment";
  if (ts.isExportAssignment(statement) || ts.isEnumDeclaration(statement) || /^\s*(module\.)?exports\b/.test(code))
    return "assignment";
  return ts.isIfStatement(statement) && MAIN_GUARD.test(code) ? "guard" : "action";
}

/** What of a definition runs at once: a class's decorators and its base. */
const headLengthOf = (statement: ts.Statement) =>
  ts.isClassDeclaration(statement) ? statement.members.pos - statement.pos : 0;

const hasModifier = (statement: ts.Statement, kind: ts.SyntaxKind) =>
  ts.canHaveModifiers(statement) && statement.modifiers?.some((modifier) => modifier.kind === kind);

/** An export is a name in the module too, under a prefix that no code can spell. */
export const exportName = (name: string) => `export ${name}`;

function exportsOf(statement: ts.Statement): Statement[] {
  const alias = (name: string, value: Node): Statement => ({
    code: "",
    role: "import",
    writes: [exportName(name)],
    load: () => ({ is: "defer", name: exportName(name), value }),
  });
  if (ts.isExportAssignment(statement) || hasModifier(statement, ts.SyntaxKind.DefaultKeyword))
    return [alias("default", named(functionDefinedBy(statement) ?? "default"))];
  if (hasModifier(statement, ts.SyntaxKind.ExportKeyword))
    return writesOf(statement).map((name) => alias(name, named(name)));
  if (!ts.isExportDeclaration(statement) || !statement.exportClause) return [];
  const { exportClause, moduleSpecifier } = statement;
  const from: Node | undefined =
    moduleSpecifier && ts.isStringLiteral(moduleSpecifier)
      ? { is: "import", path: moduleName(moduleSpecifier.text) }
      : undefined;
  if (ts.isNamespaceExport(exportClause)) return from ? [alias(exportClause.name.text, from)] : [];
  return exportClause.elements.map(({ name, propertyName = name }) =>
    alias(
      name.text,
      from
        ? { is: "call", callee: named(EXPORT_OF), args: [from, literal(propertyName.text)] }
        : named(propertyName.text),
    ),
  );
}

/** CommonJS modules hand their values out through these two. */
const COMMON_JS: Statement = {
  code: "",
  role: "import",
  writes: ["exports", "module"],
  load: () =>
    block([
      { is: "assign", target: named("exports"), value: { is: "dict", entries: [] } },
      {
        is: "assign",
        target: named("module"),
        value: {
          is: "dict",
          entries: [
            [literal("exports"), named("exports")],
            [undefined, UNKNOWN],
          ],
        },
      },
    ]),
};

/** A statement that may give other modules whatever it names. */
const HANDS_OUT = /\bexports?\b|^\s*global(This)?\b/;

export function sourceOf(file: LoadedFile, { tree, code }: Parsed): ModuleSource {
  const lower = lowererOf(code);
  const rank = (statement: ts.Statement) =>
    ts.isImportDeclaration(statement) ? 0 : ts.isFunctionDeclaration(statement) ? 1 : 2;
  const written = tree.statements
    .toSorted((a, b) => rank(a) - rank(b))
    .map((statement): Statement => {
      const own = code.slice(statement.pos, statement.end);
      const role = roleOf(statement, own);
      const isDefault = ts.isExportAssignment(statement) || hasModifier(statement, ts.SyntaxKind.DefaultKeyword);
      return {
        code: own,
        role,
        head: role === "definition" ? own.slice(0, headLengthOf(statement)) : undefined,
        defines: functionDefinedBy(statement),
        writes: [...writesOf(statement), ...(isDefault ? ["default"] : [])],
        load: once(() => lower(statement)),
      };
    });
  const wildcards = tree.statements.flatMap((statement) =>
    ts.isExportDeclaration(statement) &&
    !statement.exportClause &&
    statement.moduleSpecifier &&
    ts.isStringLiteral(statement.moduleSpecifier)
      ? statement.moduleSpecifier.text
      : [],
  );
  const namesHandedOut = once(
    () => new Set(written.flatMap(({ code }) => (HANDS_OUT.test(code) && code.match(/[\w$]+/g)) || [])),
  );
  const statements = [COMMON_JS, ...tree.statements.flatMap(exportsOf), ...written];
  return { file, code, wildcards, statements, isPrivate: (name) => !namesHandedOut().has(name) };
}

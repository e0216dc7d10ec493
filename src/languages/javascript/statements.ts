import ts from "typescript";
import { named, type Statement, UNKNOWN } from "../../analysis/evaluate/syntax.ts";
import { once } from "../../util/memo.ts";
import { lowererOf } from "./lower.ts";
import type { Parsed } from "./parse.ts";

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

export function statementsOf({ tree, code }: Parsed): Statement[] {
  const lower = lowererOf(code);
  // Compiled modules keep their constants on `exports`.
  const exports: Statement = {
    code: "",
    writes: ["exports"],
    load: () => ({ is: "assign", target: named("exports"), value: { is: "dict", entries: [[undefined, UNKNOWN]] } }),
  };
  const rank = (statement: ts.Statement) =>
    ts.isImportDeclaration(statement) ? 0 : ts.isFunctionDeclaration(statement) ? 1 : 2;
  const written = tree.statements
    .toSorted((a, b) => rank(a) - rank(b))
    .map(
      (statement): Statement => ({
        code: code.slice(statement.pos, statement.end),
        defines: functionDefinedBy(statement),
        writes: writesOf(statement),
        load: once(() => lower(statement)),
      }),
    );
  return [exports, ...written];
}

/** Whether running the file does more than define things. */
export function acts({ tree, code }: Parsed): boolean {
  return tree.statements.some((statement) => {
    if (ts.isExpressionStatement(statement))
      return !/^\s*(;?\s*$|(module\.)?exports\b|Object\.defineProperty\(exports)/.test(
        code.slice(statement.pos, statement.end),
      );
    const isBareImport = ts.isImportDeclaration(statement) && !statement.importClause;
    return (
      isBareImport ||
      ts.isIfStatement(statement) ||
      ts.isTryStatement(statement) ||
      ts.isSwitchStatement(statement) ||
      ts.isIterationStatement(statement, false)
    );
  });
}

import ts from "typescript";
import { parseJavaScript } from "../../plugins/languages/javascript/parse.ts";
import { ArdError } from "../../util/errors.ts";
import { asObject, type JsonObject } from "../../util/json.ts";

/** The keys that say where a function runs. */
const ROUTING_KEYS = new Set([
  "matcher",
  "source",
  "path",
  "excludedPath",
  "pattern",
  "excludedPattern",
  "preferStatic",
]);

function evaluateLiteral(node: ts.Node): unknown {
  if (ts.isStringLiteralLike(node)) return node.text;
  if (ts.isRegularExpressionLiteral(node)) return node.text.slice(1, node.text.lastIndexOf("/"));
  if (node.kind === ts.SyntaxKind.TrueKeyword) return true;
  if (node.kind === ts.SyntaxKind.FalseKeyword) return false;
  if (ts.isArrayLiteralExpression(node)) return node.elements.map(evaluateLiteral);
  if (ts.isAsExpression(node) || ts.isSatisfiesExpression(node)) return evaluateLiteral(node.expression);
  if (!ts.isObjectLiteralExpression(node)) throw new ArdError("its config is computed");
  const pairs = node.properties.flatMap((property) => {
    const isPlain = ts.isPropertyAssignment(property) && !ts.isComputedPropertyName(property.name);
    if (!isPlain) throw new ArdError("its config is computed");
    const key = property.name.text;
    return ROUTING_KEYS.has(key) ? [[key, evaluateLiteral(property.initializer)]] : [];
  });
  return Object.fromEntries(pairs);
}

/** The routing keys of a function's `export const config`. Throws if they are not written out. */
export function readExportedConfig(name: string, source: string): JsonObject {
  const { tree } = parseJavaScript(name, source);
  const declaration = tree.statements
    .filter(ts.isVariableStatement)
    .flatMap(({ declarationList }) => [...declarationList.declarations])
    .find((each) => ts.isIdentifier(each.name) && each.name.text === "config");
  return declaration?.initializer ? asObject(evaluateLiteral(declaration.initializer)) : {};
}

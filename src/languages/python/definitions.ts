import { CONSTRUCTOR } from "../../analysis/evaluate/objects.ts";
import { block, type Node, named, type Parameter } from "../../analysis/evaluate/syntax.ts";
import { once } from "../../util/memo.ts";
import type { SyntaxNode } from "../tree-sitter.ts";

export const partsOf = (node: SyntaxNode | null) =>
  node?.namedChildren.filter(({ type }) => type !== "comment" && type !== "line_continuation") ?? [];
export const memberName = (name = "") => (name === "__init__" ? CONSTRUCTOR : name);

/** Lowers functions and classes. `lower` does their parts, and notes in `seen` when it meets a `yield`. */
export function definitionsWith(
  lower: (node: SyntaxNode | null | undefined) => Node,
  code: string,
  seen: { yields: boolean },
) {
  function lowerParameter(node: SyntaxNode): Parameter[] {
    if (node.type.endsWith("separator")) return [];
    const inner = node.childForFieldName("name") ?? (node.type === "typed_parameter" ? node.firstNamedChild : node);
    const rest =
      inner?.type === "list_splat_pattern"
        ? "positional"
        : inner?.type === "dictionary_splat_pattern"
          ? "named"
          : undefined;
    const [fallback, annotation] = [node.childForFieldName("value"), node.childForFieldName("type")];
    return [
      {
        target: lower(rest ? inner?.firstNamedChild : inner),
        rest,
        fallback: fallback ? lower(fallback) : undefined,
        annotation: annotation ? lower(annotation) : undefined,
      },
    ];
  }

  function lowerFunction(node: SyntaxNode, isBare = false): Node {
    const isLambda = node.type === "lambda";
    const name = memberName(node.childForFieldName("name")?.text);
    const body = node.childForFieldName("body");
    const opening = isLambda ? undefined : body?.firstNamedChild?.firstNamedChild;
    const doc = opening?.type === "string" ? lower(opening) : undefined;
    const value: Node = {
      is: "function",
      name,
      parameters: partsOf(node.childForFieldName("parameters")).flatMap(lowerParameter),
      code: code.slice(node.startIndex, node.endIndex),
      doc: doc?.is === "literal" ? String(doc.value) : undefined,
      body: once(() => {
        seen.yields = false;
        const lowered = lower(body);
        if (seen.yields) return { is: "jump", kind: "return", value: { is: "collect", body: lowered, asDict: false } };
        return isLambda ? { is: "jump", kind: "return", value: lowered } : lowered;
      }),
    };
    return isLambda || isBare ? value : { is: "assign", target: named(name), value };
  }

  function lowerDefinition(outer: SyntaxNode): Node {
    const node = outer.childForFieldName("definition") ?? outer;
    const name = memberName(node.childForFieldName("name")?.text);
    const bases = partsOf(node.childForFieldName("superclasses")).filter(({ type }) => type !== "keyword_argument");
    const defined: Node =
      node.type === "class_definition"
        ? {
            is: "class",
            name,
            bases: bases.map(lower),
            code: code.slice(node.startIndex, node.endIndex),
            body: once(() => lower(node.childForFieldName("body"))),
          }
        : lowerFunction(node, true);
    const decorators = partsOf(outer).filter(({ type }) => type === "decorator");
    const value = decorators.reduceRight<Node>(
      (inner, { firstNamedChild }) => ({ is: "decorate", decorator: lower(firstNamedChild), value: inner }),
      defined,
    );
    return { is: "assign", target: named(name), value };
  }

  return { lowerFunction, lowerDefinition };
}

export function lowerImport(node: SyntaxNode): Node {
  const from = node.childForFieldName("module_name")?.text;
  return block(
    node.childrenForFieldName("name").map((imported): Node => {
      const alias = imported.childForFieldName("alias")?.text;
      const written = imported.childForFieldName("name")?.text ?? imported.text;
      const name = alias || from ? written : (written.split(".")[0] ?? "");
      return {
        is: "assign",
        target: named(alias ?? name),
        value: { is: "import", path: from ? `${from}.${name}` : name },
      };
    }),
  );
}

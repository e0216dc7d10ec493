import {
  block,
  type Call,
  deletion,
  literal,
  loop,
  maybe,
  type Node,
  named,
  operator,
  type Parameter,
  UNKNOWN,
  withinDepth,
} from "../../../analysis/evaluate/syntax.ts";
import type { SyntaxNode } from "../shared/tree-sitter.ts";
import { memberName } from "./definitions.ts";
import { lowerString } from "./strings.ts";

const EXITS = /^(sys\.exit|exit|quit|os\._exit)$/;
const OPERATORS: Record<string, string> = { is: "==", "is not": "!=" };

const partsOf = (node: SyntaxNode | null) =>
  node?.namedChildren.filter(({ type }) => type !== "comment" && type !== "line_continuation") ?? [];

/** Turns tree-sitter's tree of one statement into the evaluator's. Definitions and imports in it go to `lowerApart`. */
export function lowerPython(root: SyntaxNode, lowerApart: (node: SyntaxNode) => Node): Node {
  const all = (node: SyntaxNode | null) => partsOf(node).map(lower);

  const lower: (node: SyntaxNode | null | undefined) => Node = withinDepth((node) => {
    if (!node) return UNKNOWN;
    const field = (name: string) => lower(node.childForFieldName(name));
    switch (node.type) {
      case "identifier":
        return named(node.text);
      case "string":
        return lowerString(node, lower);
      case "concatenated_string":
        return { is: "template", parts: all(node) };
      case "integer":
      case "float": {
        const value = Number(node.text.replaceAll("_", ""));
        return Number.isFinite(value) ? literal(value) : UNKNOWN;
      }
      case "true":
      case "false":
        return literal(node.type === "true");
      case "none":
        return literal(null);
      case "ellipsis":
        return named("Ellipsis");
      case "attribute":
        return { is: "member", object: field("object"), name: memberName(node.childForFieldName("attribute")?.text) };
      case "member_type":
        return { is: "member", object: lower(node.firstNamedChild), name: node.lastNamedChild?.text ?? "" };
      case "subscript":
        return lowerSubscript(field("value"), node.childrenForFieldName("subscript"));
      case "generic_type":
        return lowerSubscript(lower(node.firstNamedChild), partsOf(node.lastNamedChild));
      case "call":
        return lowerCall(node);
      case "list":
      case "tuple":
      case "set":
      case "expression_list":
      case "pattern_list":
      case "tuple_pattern":
      case "list_pattern":
        return { is: "list", items: all(node) };
      case "list_splat":
      case "list_splat_pattern":
        return { is: "spread", value: lower(node.firstNamedChild) };
      case "dictionary":
        return {
          is: "dict",
          entries: partsOf(node).map((pair) =>
            pair.type === "pair"
              ? [lower(pair.childForFieldName("key")), lower(pair.childForFieldName("value"))]
              : [undefined, lower(pair.firstNamedChild)],
          ),
        };
      case "pair":
        return { is: "list", items: [field("key"), field("value")] };
      case "list_comprehension":
      case "set_comprehension":
      case "generator_expression":
      case "dictionary_comprehension":
        return lowerComprehension(node);
      case "binary_operator":
      case "boolean_operator":
        return operator(node.childForFieldName("operator")?.type ?? "", field("left"), field("right"));
      case "union_type":
        return operator("|", ...all(node));
      case "comparison_operator": {
        const [operands, name] = [all(node), node.childForFieldName("operators")?.type ?? ""];
        return operands.length === 2
          ? operator(OPERATORS[name] ?? name, ...operands)
          : { is: "unknown", parts: operands };
      }
      case "not_operator":
        return operator("not", field("argument"));
      case "unary_operator":
        return operator(node.firstChild?.type ?? "", literal(0), field("argument"));
      case "conditional_expression": {
        const [yes = UNKNOWN, test = UNKNOWN, no] = all(node);
        return { is: "if", test, yes, no };
      }
      case "named_expression":
        return { is: "assign", target: field("name"), value: field("value") };
      case "assignment":
        return node.childForFieldName("right")
          ? { is: "assign", target: field("left"), value: field("right") }
          : UNKNOWN;
      case "augmented_assignment":
        return {
          is: "assign",
          target: field("left"),
          value: operator(node.childForFieldName("operator")?.type.slice(0, -1) ?? "", field("left"), field("right")),
        };
      case "lambda":
        return lowerLambda(node);
      case "yield": {
        const value = lower(partsOf(node)[0]);
        return node.child(1)?.type === "from"
          ? { is: "for", target: named(" item"), items: value, body: { is: "yield", value: named(" item") } }
          : { is: "yield", value };
      }
      case "type":
      case "await":
      case "parenthesized_expression":
      case "as_pattern_target":
        return lower(partsOf(node)[0]);
      default:
        return lowerStatement(node);
    }
  });

  function lowerStatement(node: SyntaxNode): Node {
    const field = (name: string) => lower(node.childForFieldName(name));
    switch (node.type) {
      case "module":
      case "block":
      case "expression_statement":
      case "else_clause":
      case "finally_clause":
      case "with_statement":
      case "with_clause":
      case "with_item":
      case "ERROR":
        return block(all(node));
      case "as_pattern":
        return { is: "assign", target: field("alias"), value: lower(node.firstNamedChild) };
      case "if_statement": {
        const otherwise = node.childrenForFieldName("alternative").reduceRight<Node | undefined>((no, clause) => {
          if (clause.type === "else_clause") return lower(clause);
          return {
            is: "if",
            test: lower(clause.childForFieldName("condition")),
            yes: lower(clause.childForFieldName("consequence")),
            no,
          };
        }, undefined);
        return { is: "if", test: field("condition"), yes: field("consequence"), no: otherwise };
      }
      case "for_statement":
        return { is: "for", target: field("left"), items: field("right"), body: field("body") };
      case "while_statement":
        return block([field("condition"), loop(field("body"))]);
      case "match_statement":
        return lowerMatch(node);
      case "try_statement": {
        const parts = partsOf(node);
        const tried = block(parts.filter(({ type }) => !type.startsWith("except")).map(lower));
        const handler = parts.find(({ text }) => /^except[^:]*\bAttributeError\b/.test(text));
        const test = handler && hasAttribute(tried);
        if (test) return { is: "if", test, yes: tried, no: block(partsOf(handler).slice(-1).map(lower)) };
        // Forgiving a missing word makes it optional; any other handler is for faults.
        const forgives = parts.some(
          ({ type, text }) =>
            type === "except_clause" && /IndexError/.test(text) && !/exit|raise|usage|return/i.test(text),
        );
        return forgives ? maybe(tried) : tried;
      }
      case "delete_statement":
        return block(
          all(node)
            .flatMap((targets) => (targets.is === "list" ? targets.items : targets))
            .map(deletion),
        );
      case "return_statement":
        return { is: "jump", kind: "return", value: all(node)[0] };
      case "raise_statement":
        return { is: "jump", kind: "raise", value: all(node)[0] };
      case "break_statement":
        return { is: "jump", kind: "break" };
      case "continue_statement":
        return { is: "jump", kind: "continue" };
      case "global_statement":
      case "nonlocal_statement":
        return { is: "global", names: partsOf(node).map(({ text }) => text) };
      case "import_statement":
      case "import_from_statement":
      case "function_definition":
      case "class_definition":
      case "decorated_definition":
        return lowerApart(node);
      default:
        return UNKNOWN;
    }
  }

  function lowerSubscript(object: Node, keys: SyntaxNode[]): Node {
    const [key] = keys;
    if (key?.type !== "slice")
      return { is: "index", object, key: keys.length === 1 ? lower(key) : { is: "list", items: keys.map(lower) } };
    const bounds: (Node | undefined)[] = [undefined];
    for (const part of key.children) {
      if (part.type === ":") bounds.push(undefined);
      else bounds[bounds.length - 1] = lower(part);
    }
    if (key.text === "::-1") return { is: "call", callee: { is: "import", path: "builtins.reversed" }, args: [object] };
    return bounds[2] ? UNKNOWN : { is: "slice", object, from: bounds[0], to: bounds[1] };
  }

  function lowerCall(node: SyntaxNode): Node {
    const [callee, given] = [node.childForFieldName("function"), node.childForFieldName("arguments")];
    const name = callee && callee.endIndex - callee.startIndex < 10 ? callee.text : "";
    if (name === "super") return named("super");
    const call: Required<Call> = { is: "call", callee: lower(callee), args: [], named: [] };
    for (const part of given?.type === "generator_expression" ? [given] : partsOf(given)) {
      if (part.type === "keyword_argument")
        call.named.push([part.firstChild?.text, lower(part.childForFieldName("value"))]);
      else if (part.type === "dictionary_splat") call.named.push([undefined, lower(part.firstNamedChild)]);
      else call.args.push(lower(part));
    }
    return EXITS.test(name) ? { is: "jump", kind: "raise", value: call } : call;
  }

  function lowerComprehension(node: SyntaxNode): Node {
    const [result, ...clauses] = partsOf(node);
    const body = clauses.reduceRight<Node>(
      (inner, clause) =>
        clause.type === "for_in_clause"
          ? {
              is: "for",
              target: lower(clause.childForFieldName("left")),
              items: lower(clause.childForFieldName("right")),
              body: inner,
            }
          : { is: "if", test: lower(clause.firstNamedChild), yes: inner },
      { is: "yield", value: lower(result) },
    );
    return { is: "collect", body, asDict: node.type === "dictionary_comprehension" };
  }

  function lowerLambda(node: SyntaxNode): Node {
    const body: Node = { is: "jump", kind: "return", value: lower(node.childForFieldName("body")) };
    const parameters = partsOf(node.childForFieldName("parameters")).map((part): Parameter => {
      const [, stars, name = ""] = part.text.match(/^(\**)(\w*)/) ?? [];
      const fallback = part.childForFieldName("value");
      return {
        target: named(name),
        fallback: fallback ? lower(fallback) : undefined,
        rest: stars ? (stars === "*" ? "positional" : "named") : undefined,
      };
    });
    return { is: "function", name: "", parameters, code: node.text, body: () => body };
  }

  /** An arm for plain words is an `if`. Whether any other runs is not worked out. */
  function lowerMatch(node: SyntaxNode): Node {
    const subject = named(" subject");
    const arms = partsOf(node.childForFieldName("body")).reduceRight<Node | undefined>((no, arm) => {
      const pattern = arm.firstNamedChild?.text ?? "";
      const words = /^(["'][\w:.-]+["'][\s|]*)+$/.test(pattern) ? pattern.match(/[\w:.-]+/g) : null;
      const test = words ? operator("in", subject, { is: "list", items: words.map(literal) }) : UNKNOWN;
      return { is: "if", test, yes: lower(arm.childForFieldName("consequence")), no };
    }, undefined);
    return block([{ is: "assign", target: subject, value: lower(node.childForFieldName("subject")) }, arms ?? UNKNOWN]);
  }

  return lower(root);
}

/** The `hasattr` that a block amounts to, if it starts by taking or calling an attribute of a name. */
function hasAttribute(tried: Node): Node | undefined {
  if (tried.is === "block") return tried.body[0] && hasAttribute(tried.body[0]);
  if (tried.is === "assign") return hasAttribute(tried.value);
  if (tried.is === "call") return hasAttribute(tried.callee);
  return tried.is === "member" && tried.object.is === "name"
    ? { is: "call", callee: named("hasattr"), args: [tried.object, literal(tried.name)] }
    : undefined;
}

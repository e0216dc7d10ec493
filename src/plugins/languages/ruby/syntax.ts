import type { Scalar } from "../../../catalog/record.ts";
import { unescaped } from "../shared/outline.ts";
import { grammar, type SyntaxNode } from "../shared/tree-sitter.ts";

export const withRuby = grammar("ruby");

export interface Call {
  method: string;
  receiver: string | undefined;
  /** Without its keyword arguments. */
  args: SyntaxNode[];
  /** Its keyword arguments, and the pairs of a hash among its arguments. */
  pairs: [key: SyntaxNode, value: SyntaxNode][];
  block: SyntaxNode | undefined;
}

export const field = (node: SyntaxNode | undefined, name: string) => node?.childForFieldName(name) ?? undefined;
export const partsOf = (node: SyntaxNode | undefined) =>
  node?.namedChildren.filter(({ type }) => type !== "comment" && type !== "heredoc_body") ?? [];

export function callOf(node: SyntaxNode): Call | undefined {
  if (node.type !== "call") return undefined;
  const all = partsOf(field(node, "arguments")).flatMap((each) => (each.type === "hash" ? partsOf(each) : each));
  return {
    method: field(node, "method")?.text ?? "",
    receiver: field(node, "receiver")?.text,
    args: all.filter(({ type }) => type !== "pair" && type !== "block_argument"),
    pairs: all.flatMap((each): Call["pairs"] => {
      const [key, value] = [field(each, "key"), field(each, "value")];
      return key && value ? [[key, value]] : [];
    }),
    block: field(node, "block"),
  };
}

/** The body of a heredoc follows the statement that opens it. */
function heredocOf(opening: SyntaxNode): string | undefined {
  for (let node: SyntaxNode | null = opening; node; node = node.parent) {
    const body = node.nextNamedSibling;
    if (body?.type === "heredoc_body")
      return body.text
        .replace(/\w+$/, "")
        .replace(/^[ \t]+/gm, "")
        .trim();
  }
  return undefined;
}

/** A string or a symbol. What is interpolated makes it unknown, unless `isProse` lets it stand as written. */
export function textOf(node: SyntaxNode | undefined, isProse = false): string | undefined {
  if (node?.type === "simple_symbol" || node?.type === "hash_key_symbol") return node.text.replace(/^:/, "");
  if (node?.type === "heredoc_beginning") return heredocOf(node);
  if (node?.type === "chained_string")
    return partsOf(node)
      .map((part) => textOf(part, true))
      .join("");
  if (node?.type === "call" && isProse) return textOf(field(node, "receiver"), true);
  if (!node || !/^(string|delimited_symbol|bare_string|bare_symbol|subshell)$/.test(node.type)) return undefined;
  const parts = partsOf(node);
  if (!isProse && parts.some(({ type }) => type === "interpolation")) return undefined;
  return parts.map(({ type, text }) => (type === "escape_sequence" ? unescaped(text) : text)).join("");
}

export const isList = (node: SyntaxNode | undefined) => /^(string_|symbol_)?array$/.test(node?.type ?? "");

/** The texts of a list, or of one string. */
export const textsOf = (node: SyntaxNode | undefined) =>
  (isList(node) ? partsOf(node) : [node]).flatMap((each) => textOf(each) ?? []);

export function scalarOf(node: SyntaxNode | undefined): Scalar | undefined {
  if (node?.type === "true" || node?.type === "false") return node.type === "true";
  return node?.type === "integer" || node?.type === "float" ? Number(node.text.replaceAll("_", "")) : textOf(node);
}

export const keywordOf = ({ pairs }: Call, name: string) => pairs.find(([key]) => textOf(key) === name)?.[1];

import { concatenate } from "../../../analysis/evaluate/operators.ts";
import { literal, type Node, named } from "../../../analysis/evaluate/syntax.ts";
import { type Args, Dict, textOf, Unknown, type Value } from "../../../analysis/evaluate/values.ts";
import type { SyntaxNode } from "../shared/tree-sitter.ts";
import { unescapePython } from "./outline.ts";

export function lowerString(node: SyntaxNode, lower: (node: SyntaxNode | null) => Node): Node {
  const { text } = node;
  const [opening = "", prefix = "", quote = ""] = text.match(/^(\w*)("""|'''|["'`])/) ?? [];
  const decode = (written: string) => (/r/i.test(prefix) ? written : unescapePython(written));
  if (!/f/i.test(prefix)) return literal(decode(text.slice(opening.length, -quote.length)));
  const parts = node.namedChildren.flatMap((part): Node[] => {
    if (part.type === "string_content") return [literal(decode(part.text.replace(/([{}])\1/g, "$1")))];
    if (part.type !== "interpolation") return [];
    const value = lower(part.childForFieldName("expression"));
    if (part.childForFieldName("format_specifier")) return [{ is: "unknown", parts: [value] }];
    return [
      part.childForFieldName("type_conversion")?.text === "!r"
        ? { is: "call", callee: named("repr"), args: [value] }
        : value,
    ];
  });
  return { is: "template", parts };
}

/** Fills the places of a format string. `fill` gives each one's value. */
function fillIn(format: Value, places: RegExp, fill: (match: RegExpMatchArray) => Value | undefined): Value {
  const text = textOf(format) ?? "";
  const parts: Value[] = [];
  let done = 0;
  for (const match of text.matchAll(places)) {
    parts.push(text.slice(done, match.index), fill(match) ?? new Unknown());
    done = match.index + match[0].length;
  }
  const filled = concatenate([...parts, text.slice(done)]);
  return typeof format === "string" ? filled : new Unknown({ text: textOf(filled) });
}

/** The `%` operator. */
export function formatWithPercent(format: Value, given: Value): Value {
  const values = Array.isArray(given) ? [...given] : [given];
  return fillIn(format, /%(?:\((\w+)\))?([-+ #\d.]*)([a-zA-Z%])/g, ([, key, width, kind]) => {
    if (kind === "%") return "%";
    const value = key && given instanceof Dict ? given.entries.get(key) : values.shift();
    return !width && /[sdi]/.test(kind ?? "")
      ? value
      : new Unknown({ text: value === undefined ? undefined : textOf(concatenate([value])) });
  });
}

/** The `format` method. */
export function formatWithBraces(format: Value, args: Args): Value {
  let next = 0;
  return fillIn(format, /\{\{|\}\}|\{(\w*)([^{}]*)\}/g, ([whole, key, rest]) => {
    if (key === undefined) return whole[0];
    const value = /^\d*$/.test(key) ? args.values[key ? Number(key) : next++] : args.get(key);
    return rest ? undefined : value;
  });
}

import type { Element, ElementContent } from "hast";
import { descendantsOf, elementsIn, hasClass, holds, isBlank, made, plain, roleOf } from "./elements.ts";

function unwrapped(node: ElementContent): ElementContent[] {
  if (node.type !== "element" || !/^(thead|tbody|tfoot|tr|td|th|caption)$/.test(node.tagName)) return [node];
  if (isBlank(node)) return [];
  const children = node.children.flatMap(unwrapped);
  return /^t[dh]$/.test(node.tagName) ? [...children, plain(" ")] : [made("div", children)];
}

/** A Markdown cell holds one line, so a table that lays out headings, code or other tables becomes what it holds. */
export function tableOf(table: Element, written: Element): ElementContent[] {
  if (hasClass(table, /^(lntable|highlighttable|rouge-table)$/))
    // The head names the code's file.
    return descendantsOf(table).flatMap((each) =>
      each.tagName === "pre" ? each : each.tagName === "th" && !isBlank(each) ? made("p", each.children) : [],
    );
  const cells = descendantsOf(table).filter((each) => /^t[dh]$/.test(each.tagName));
  const isLayout =
    /^(presentation|none)$/.test(roleOf(table)) ||
    // A callout's icon and its text.
    (cells.length <= 2 && cells.filter((cell) => !isBlank(cell)).length === 1) ||
    (!holds(table, /^thead$/) && holds(written, /^(h[1-6]|table|pre)$/));
  if (isBlank(table)) return [];
  if (isLayout) return table.children.flatMap(unwrapped);
  // A Markdown table has no caption, so that goes above it.
  const captions = elementsIn(table).filter(({ tagName }) => tagName === "caption");
  return [...captions.map(({ children }) => made("div", children)), table];
}

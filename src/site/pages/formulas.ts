import type { PhrasingContent, Root } from "mdast";
import { SKIP, visit } from "unist-util-visit";

/** Between single dollars only TeX's own signs tell a formula from two prices. */
const FORMULA =
  /(\$\$[^$]{1,5000}\$\$(?!\$)|\\\(.{1,2000}?\\\)|\\\[.{1,5000}?\\\]|\\begin\{\w+\*?\}.{1,5000}\\end\{\w+\*?\}|\$(?!\s)(?=[^$]{0,500}[\\^_])[^$]{1,500}(?<!\s)\$(?!\w))/s;
const BLOCK = /^(?:\$\$(.*)\$\$|\\\[(.*)\\\]|(\\begin\{.*\\end\{.*))$/s;

/** Makes code of the TeX that a page leaves to a script, since as text it would be escaped. */
export function protectFormulas(tree: Root): void {
  visit(tree, "text", (node, index = 0, parent) => {
    const parts = /[$\\]/.test(node.value) ? node.value.split(FORMULA) : [];
    if (parts.length < 2) return undefined;
    const nodes = parts.flatMap((value, at): PhrasingContent[] =>
      value ? [{ type: at % 2 ? "inlineCode" : "text", value }] : [],
    );
    parent?.children.splice(index, 1, ...nodes);
    return index + nodes.length;
  });
  visit(tree, "paragraph", ({ children: [only, other] }, index = 0, parent) => {
    const tex = only?.type === "inlineCode" && !other && only.value.match(BLOCK)?.slice(1).find(Boolean);
    if (tex) parent?.children.splice(index, 1, { type: "code", lang: "math", value: tex.trim() });
    return SKIP;
  });
}

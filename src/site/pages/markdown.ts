// Writing Markdown in which text stays text.
import type { Nodes, Parents, PhrasingContent } from "mdast";
import { gfmToMarkdown } from "mdast-util-gfm";
import { toMarkdown } from "mdast-util-to-markdown";
import { oneLine } from "../../util/text.ts";

const OPTIONS = { bullet: "-" as const, rule: "-" as const, extensions: [gfmToMarkdown({ tablePipeAlign: false })] };
export const write = (tree: Nodes) => toMarkdown(tree, OPTIONS);

export const text = (value: string): PhrasingContent => ({ type: "text", value: oneLine(value) });

/** Text for one line of Markdown, in which it stays text. */
export const escaped = (value: string) =>
  oneLine(value).replace(
    /[\\`*[\]<>|]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|&(?=#?\w+;)|^[#+=~-]|(?<=^\d+)[.)]/gu,
    "\\$&",
  );

/** Markdown cannot end emphasis at a space, or at a mark beside a letter. The writer would spell the letter as `&#x66;`. A link's last space moves out too. */
export function settleInlines(parent: Parents): void {
  for (let index = parent.children.length - 1; index >= 0; index--) {
    const node = parent.children[index];
    if (!node || !("children" in node)) continue;
    settleInlines(node);
    const end = node.children.at(-1);
    if (node.type === "link" && end?.type === "text" && end.value.endsWith(" ")) {
      end.value = end.value.trimEnd();
      parent.children.splice(index + 1, 0, { type: "text", value: " " });
    }
    if (node.type !== "emphasis" && node.type !== "strong") continue;
    const [before, after] = [parent.children[index - 1], parent.children[index + 1]];
    const [first, last] = [node.children[0], node.children.at(-1)];
    const clashes = (inside: string | undefined, outside: string | undefined) =>
      /\s/.test(inside ?? "") || (!/[\p{L}\p{N}]/u.test(inside ?? "") && /[\p{L}\p{N}]/u.test(outside ?? ""));
    const lettersOf = (each: Nodes | undefined) => (each?.type === "text" ? each.value : "");
    if (clashes(lettersOf(first)[0], lettersOf(before).at(-1)) || clashes(lettersOf(last).at(-1), lettersOf(after)[0]))
      parent.children.splice(index, 1, ...node.children);
  }
}

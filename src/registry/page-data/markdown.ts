// A skill's Markdown as a tree, so that the page never has to set HTML.
import MarkdownIt from "markdown-it";
import type { MarkdownElement, MarkdownNode } from "./replies.ts";

const parser = new MarkdownIt("default", { html: false });
type Token = ReturnType<typeof parser.parse>[number];

function leaf({ type, tag, content, children }: Token): MarkdownNode[] {
  if (type === "inline") return toTree(children ?? []);
  if (type === "softbreak") return ["\n"];
  if (type === "hardbreak" || type === "hr") return [{ tag, children: [] }];
  if (type === "code_inline") return [{ tag: "code", children: [content] }];
  if (type === "fence" || type === "code_block") return [{ tag: "pre", children: [content.trimEnd()] }];
  // Of an image this is its alternative text: loading it would tell another server who reads the page.
  return [content];
}

function toTree(tokens: Token[]): MarkdownNode[] {
  const root: MarkdownElement = { tag: "", children: [] };
  const open = [root];
  for (const token of tokens) {
    // The paragraphs of a tight list are hidden, and their text is not.
    if (token.hidden) continue;
    const parent = open.at(-1) ?? root;
    if (token.nesting === 0) parent.children.push(...leaf(token));
    else if (token.nesting === -1) open.pop();
    else {
      const element: MarkdownElement = { tag: token.tag, children: [] };
      if (token.tag === "a") element.href = String(token.attrGet("href"));
      if (token.tag === "ol") element.start = Number(token.attrGet("start") ?? 1);
      parent.children.push(element);
      open.push(element);
    }
  }
  return root.children;
}

export const parseMarkdown = (text: string) => toTree(parser.parse(text, {}));

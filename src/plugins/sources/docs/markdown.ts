import MarkdownIt from "markdown-it";
import type { Block } from "./blocks.ts";

// Only blocks are parsed: of inline markup, code is all that matters here. HTML is off so that fences inside it count.
const parser = new MarkdownIt("default", { html: false });
parser.core.ruler.enableOnly(["block"]);

export function markdownBlocks(text: string): Block[] {
  const blank = (hidden: string) => hidden.replace(/[^\n]/g, "");
  const tokens = parser.parse(text.replace(/^---\n[\s\S]*?\n---\n|^<!--[\s\S]*?-->/g, blank), {});
  const blocks: Block[] = [];
  let line = 1;
  for (const [at, { type, content, info, map, tag }] of tokens.entries()) {
    line = map ? map[0] + 1 : line;
    const [before, last] = [tokens[at - 1]?.type, blocks.at(-1)];
    if (type === "fence")
      blocks.push({
        is: "code",
        language: info.replace(/^\{code-block\} */, "").match(/[\w-]+/)?.[0] ?? "",
        text: content,
        line: line + 1,
      });
    // MkDocs indents the fences of its tabs and notes.
    else if (type === "code_block" && content.includes("```"))
      blocks.push(...shifted(markdownBlocks(content), line - 1));
    else if (type === "code_block") blocks.push({ is: "code", language: "", text: content, line });
    else if (type === "heading_open")
      blocks.push({ is: "heading", level: Number(tag.slice(1)), text: tokens[at + 1]?.content ?? "" });
    else if (type !== "inline" || before === "heading_open") continue;
    // A table's row reads as one sentence.
    else if (before === "td_open" && last?.is === "prose" && last.line === line) last.text += ` - ${content}`;
    else blocks.push({ is: "prose", text: content, line });
  }
  return blocks;
}

const shifted = (blocks: Block[], lines: number) =>
  blocks.map((block) => (block.is === "heading" ? block : { ...block, line: block.line + lines }));

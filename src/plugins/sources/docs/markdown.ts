import MarkdownIt from "markdown-it";
import type { Block } from "./blocks.ts";

// Only blocks are parsed: of inline markup, code is all that matters here. HTML is off so that fences inside it count.
const parser = new MarkdownIt("default", { html: false });
parser.core.ruler.enableOnly(["block"]);

/** Frontmatter and comments. Code is matched too, so that a comment's mark inside it is passed over. */
const HIDDEN_OR_CODE =
  /^(?<!\n)---\n[\s\S]*?\n---\n|<!--[\s\S]*?-->|\{\/\*[\s\S]*?\*\/\}|^[ \t]*(```+|~~~+)[\s\S]*?^[ \t]*\1|(`)[^`\n]*`/gm;

function withoutHiddenText(text: string): string {
  if (!text.startsWith("---") && !text.includes("-->") && !text.includes("*/}")) return text;
  return text.replace(HIDDEN_OR_CODE, (found, fence, tick) => (fence || tick ? found : found.replace(/[^\n]/g, "")));
}

export function markdownBlocks(text: string): Block[] {
  const tokens = parser.parse(withoutHiddenText(text), {});
  const blocks: Block[] = [];
  let line = 1;
  for (const [at, { type, content, info, map, tag, level }] of tokens.entries()) {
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
    else blocks.push({ is: "prose", text: content, line, isListItem: level > 2 });
  }
  return blocks;
}

const shifted = (blocks: Block[], lines: number) =>
  blocks.map((block) => (block.is === "heading" ? block : { ...block, line: block.line + lines }));

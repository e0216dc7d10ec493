import { posix } from "node:path";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";
import { visit } from "unist-util-visit";
import { readFrontmatter } from "../../util/frontmatter.ts";
import { asText, type JsonObject } from "../../util/json.ts";
import { wordsOf } from "./blocks.ts";
import type { Draft } from "./content.ts";
import { dateTimeOf } from "./dates.ts";
import { findDraftMark } from "./drafts.ts";

/** What a reader of the rendered page never sees. */
const UNSEEN = /<!--.*?(?:-->|$)|<(script|style)\b.*?<\/\1\s*>/gis;

/** A file of a plain Markdown folder, or why it is skipped. */
export function readMarkdownPage(
  path: string,
  written: string,
  inherited: JsonObject = {},
): (Draft & { title?: string }) | string {
  const { fields, body } = readFrontmatter(written.replace(/\r\n?/g, "\n"));
  const date = fields.date ?? fields.pubdate ?? posix.basename(path).slice(0, 10);
  const mark = findDraftMark(path, { ...inherited, ...fields, date, tags: [inherited.tags, fields.tags] });
  if (mark) return mark;
  const tree = fromMarkdown(body, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
  visit(tree, "html", (node, index, parent) => {
    node.value = node.value.replace(UNSEEN, "");
    if (node.value.trim() || index === undefined) return undefined;
    parent?.children.splice(index, 1);
    return index;
  });
  if (!tree.children.length && !fields.title) return "no text";
  const first = tree.children.find((node) => node.type === "heading" && node.depth === 1);
  const title =
    (typeof fields.title === "number" ? String(fields.title) : asText(fields.title)) ?? (first && wordsOf(first));
  return {
    title,
    body: { ...tree, children: tree.children.filter((node) => node !== first || wordsOf(node) !== title) },
    isWritten: true,
    declared: asText(fields.description ?? fields.summary),
    publishedAt: dateTimeOf(date),
    language: asText(fields.lang),
  };
}

import { posix } from "node:path";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";
import { parse as parseToml } from "smol-toml";
import { visit } from "unist-util-visit";
import { parse as parseYaml } from "yaml";
import { ArdError } from "../../util/errors.ts";
import { asObject, asText, type JsonObject } from "../../util/json.ts";
import { wordsOf } from "./blocks.ts";
import type { Draft } from "./content.ts";
import { dateTimeOf } from "./dates.ts";

const FENCED = /^\s*(---|\+\+\+)[ \t]*\n(.*?\n)??\1[ \t]*(?:\n|$)/s;
/** Hugo's JSON frontmatter, which is YAML too. */
const BRACED = /^\s*()(\{ *"[^\n]*\}|\{\s*".*?\n\})[ \t]*(?:\n|$)/s;
/** What a reader of the rendered page never sees. */
const UNSEEN = /<!--.*?(?:-->|$)|<(script|style)\b.*?<\/\1\s*>/gis;

function frontmatterOf(fence: string | undefined, written: string): JsonObject {
  try {
    return asObject(
      fence === "+++" ? parseToml(written) : parseYaml(written, { logLevel: "error", uniqueKeys: false }),
    );
  } catch {
    // It may say that the page is a draft.
    throw new ArdError("its frontmatter cannot be read");
  }
}

/** A file of a plain Markdown folder, or why it is skipped. */
export function readMarkdownPage(path: string, written: string): (Draft & { title?: string }) | string {
  const source = written.replace(/\r\n?/g, "\n");
  const [whole = "", fence, block = ""] = source.match(FENCED) ?? source.match(BRACED) ?? [];
  const fields = frontmatterOf(fence, block);
  const isSet = (value: unknown) => /^(true|yes)$/i.test(String(value));
  if (isSet(fields.draft) || /^(false|no)$/i.test(String(fields.published)) || /(^|\/)_?drafts\//.test(path))
    return "draft";
  if (isSet(fields.noindex) || isSet(fields.unlisted) || /noindex/i.test(String(fields.robots))) return "noindex";
  const tree = fromMarkdown(source.slice(whole.length), { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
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
    publishedAt: dateTimeOf(fields.date ?? fields.pubDate ?? posix.basename(path).slice(0, 10)),
    language: asText(fields.lang),
  };
}

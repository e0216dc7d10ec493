import type { Nodes, Paragraph, Parents, PhrasingContent, Root } from "mdast";
import { gfmToMarkdown } from "mdast-util-gfm";
import { toMarkdown } from "mdast-util-to-markdown";
import { toString as textOf } from "mdast-util-to-string";
import { visit } from "unist-util-visit";
import { oneLine, shorten } from "../../util/text.ts";
import { parseUrl } from "../../util/url.ts";

/** What is taken from one page. */
export interface Content {
  title: string;
  /** What the page says of itself, which may be the whole site's motto. */
  declared: string | undefined;
  opening: string;
  headings: string;
  publishedAt: string | undefined;
  language: string | undefined;
  markdown: string;
}

/** What a template prints for a value that was never given. */
const UNSET = /^\s*(none|null|undefined|)\s*$/i;

const OPTIONS = { bullet: "-" as const, rule: "-" as const, extensions: [gfmToMarkdown({ tablePipeAlign: false })] };
export const write = (tree: Nodes) => toMarkdown(tree, OPTIONS);

export const text = (value: string): PhrasingContent => ({ type: "text", value: oneLine(value) });

/** Text for one line of Markdown, in which it stays text. */
export const escaped = (value: string) =>
  oneLine(value).replace(
    /[\\`*[\]<>|]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|&(?=#?\w+;)|^[#+=~-]|(?<=^\d+)[.)]/gu,
    "\\$&",
  );

const MONTH = /\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)/i;

/** A date-time, since the schemas refuse a bare date. A time with no zone is UTC, so that every machine writes the same. */
export function dateTimeOf(value: unknown): string | undefined {
  const written = value instanceof Date ? value.toISOString() : String(value).trim();
  const inWords = /^(\p{L}{3,9}\.? \d\d?,?|\d\d? \p{L}{3,9},?) \d{4}$/u.test(written) && MONTH.test(written);
  const time = /^\d{4}-\d\d-\d\d/.test(written)
    ? Date.parse(written.replace(/[T ](\d\d:[\d:.]+)$/, "T$1Z"))
    : Date.parse(inWords ? `${written} UTC` : "");
  return Number.isNaN(time) ? undefined : new Date(time).toISOString();
}

/** Markdown cannot end emphasis at a space, or at a mark beside a letter. The writer would spell the letter as `&#x66;`. */
function settleEmphasis(parent: Parents): void {
  for (let index = parent.children.length - 1; index >= 0; index--) {
    const node = parent.children[index];
    if (!node || !("children" in node)) continue;
    settleEmphasis(node);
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

/** The first paragraph that says something, which a row of links or badges does not. */
function openingOf(paragraphs: Paragraph[]): string {
  const prose = paragraphs
    .slice(0, 20)
    .flatMap((node) => {
      const said = oneLine(textOf(node, { includeImageAlt: false, includeHtml: false }));
      const linked = textOf(
        node.children.filter(({ type }) => type.startsWith("link")),
        { includeImageAlt: false },
      );
      return said && linked.length < 0.7 * said.length ? said : [];
    })
    .slice(0, 5);
  // In bytes, since Japanese and Chinese say as much in a third of the letters.
  return prose.find((said) => Buffer.byteLength(said) > 40) ?? prose[0] ?? "";
}

/** Makes links absolute, and gives the page its title as the first heading. */
export function contentOf(
  tree: Root,
  url: string,
  facts: Partial<Content> & { base?: string; fallbackTitle: string },
): Content {
  visit(tree, (node, index, parent) => {
    if (node.type !== "link" && node.type !== "image" && node.type !== "definition") return undefined;
    const target = parseUrl(node.url, facts.base ?? url);
    if (target && /^(https?|mailto|tel|ftp):$/.test(target.protocol)) node.url = target.href;
    else if (parent && index !== undefined) {
      parent.children.splice(
        index,
        1,
        ...(node.type === "link" ? node.children : node.type === "image" ? [text(node.alt ?? "")] : []),
      );
      return index;
    }
    return undefined;
  });
  settleEmphasis(tree);
  const headings = tree.children.filter((node) => node.type === "heading");
  const first = headings.find(({ depth }) => depth === 1);
  const title = shorten(oneLine(facts.title || textOf(first) || facts.fallbackTitle), 300);
  const body = tree.children.filter((node) => node !== first || shorten(oneLine(textOf(node)), 300) !== title);
  const source: PhrasingContent[] = [
    { type: "text", value: "Source: " },
    { type: "link", url, children: [text(url)] },
  ];
  return {
    title,
    declared: UNSET.test(facts.declared ?? "") ? undefined : shorten(oneLine(facts.declared ?? ""), 300),
    opening: shorten(openingOf(body.filter((node) => node.type === "paragraph")), 200),
    headings: shorten(
      headings
        .filter((node) => node !== first)
        .map((node) => textOf(node))
        .join(" "),
      2000,
    ),
    publishedAt: facts.publishedAt,
    language: facts.language,
    markdown: write({
      type: "root",
      children: [
        { type: "heading", depth: 1, children: [text(title)] },
        { type: "paragraph", children: source },
        ...body,
      ],
    }),
  };
}

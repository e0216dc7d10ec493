import type { PhrasingContent, Root, RootContent } from "mdast";
import { visit } from "unist-util-visit";
import { oneLine, shorten } from "../../util/text.ts";
import { parseUrl } from "../../util/url.ts";
import type { Section } from "../tools/site.ts";
import { isToOtherPage, leadsAway, linksIn, wordsOf } from "./blocks.ts";
import { type Candidates, candidatesOf } from "./descriptions.ts";
import { settleInlines, text, write } from "./markdown.ts";

/** A page as it was read, from HTML or from Markdown. */
export interface Draft {
  body: Root;
  /** What its links are relative to, where that is not its address. */
  base?: string;
  /** The ids of its headings, by their text. */
  anchors?: Map<string, string>;
  declared: string | undefined;
  /** The author wrote `declared`, and no generator. */
  isWritten?: boolean;
  publishedAt: string | undefined;
  language: string | undefined;
}

/** What is published of one page. */
export interface Content extends Candidates {
  title: string;
  markdown: string;
  sections: Section[];
  /** It only leads to other pages, as a tag's or an archive's does. */
  isListing: boolean;
}

export interface Addresses {
  page: string;
  site: string;
}

const LISTING_PATH = /(^|\/)(tags?|categor(y|ies)|archives?|authors|series|page\/\d+)(\/|\.html?$|$)/i;

function makeLinksAbsolute(tree: Root, base: string): void {
  visit(tree, (node, index, parent) => {
    if (node.type !== "link" && node.type !== "image" && node.type !== "definition") return undefined;
    const target = parseUrl(node.url, base);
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
}

/** The text under each heading. A step in a list, or a callout, may have one too. */
function sectionsOf(tree: Root, anchors: Draft["anchors"]): Section[] {
  const sections: Section[] = [{ text: "" }];
  visit(tree, (node) => {
    const [last] = sections.slice(-1) as [Section];
    if (node.type === "heading")
      sections.push({ heading: wordsOf(node), anchor: anchors?.get(wordsOf(node)), text: "" });
    else if (/^(paragraph|code|tableRow)$/.test(node.type)) last.text += `${wordsOf(node)}\n`;
    else return undefined;
    return "skip";
  });
  return sections;
}

/** By its links, since a page about tags lies at such a path too, and a list of posts may lie anywhere. */
function isListing(tree: Root, length: number, { page, site }: Addresses): boolean {
  const links = linksIn(tree).filter((link) => isToOtherPage(link, page));
  const share = links.map((link) => wordsOf(link)).join(" ").length / Math.max(length, 1);
  const headings = tree.children.filter((block) => block.type === "heading");
  const cards = headings.filter((heading) => leadsAway(heading, page));
  const first = tree.children.find(({ type }) => type === "heading" || type === "paragraph");
  const opening = cards.find((card) => card === first);
  if (page === site) return false;
  if (/^(search|genindex|py-modindex)(\/|\.html)$/.test(page.slice(site.length)) && (share > 0.15 || length < 300))
    return true;
  if (LISTING_PATH.test(page.slice(site.length)))
    return share > 0.15 || cards.length > 1 || cards.some((card) => card === headings[0]);
  if ((share > 0.5 && links.length > 1) || (cards.length > 1 && cards.length === headings.length)) return true;
  if (!opening) return false;
  // An article may open with a linked heading too, but its others of that rank are plain, and it is no folder of posts.
  const leadsBelow = linksIn(opening).some((link) => link.type === "link" && link.url.startsWith(page));
  return leadsBelow || headings.filter(({ depth }) => depth <= opening.depth).length <= cards.length;
}

const line = (label: string, url: string): PhrasingContent[] => [
  { type: "text", value: label },
  { type: "link", url, children: [text(url)] },
];

/** `blocks` is the draft's text below its title. */
export function contentOf(draft: Draft, fullTitle: string, blocks: RootContent[], addresses: Addresses): Content {
  const tree: Root = { type: "root", children: blocks };
  makeLinksAbsolute(tree, draft.base ?? addresses.page);
  settleInlines(tree);
  const title = shorten(oneLine(fullTitle), 300);
  const sections = sectionsOf(tree, draft.anchors);
  const length = sections.reduce((sum, { heading = "", text }) => sum + heading.length + text.length, 0);
  const head: RootContent[] = [
    { type: "heading", depth: 1, children: [text(title)] },
    {
      type: "paragraph",
      children: [...line("Source: ", addresses.page), ...line("\nIndex of this site: ", `${addresses.site}llms.txt`)],
    },
  ];
  return {
    title,
    ...candidatesOf(draft.declared, title, tree.children, draft.isWritten === true),
    sections,
    isListing: isListing(tree, length, addresses),
    markdown: write({ type: "root", children: [...head, ...tree.children] }),
  };
}

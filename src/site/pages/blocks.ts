import type { Nodes } from "mdast";
import { toString as textOf } from "mdast-util-to-string";
import { oneLine } from "../../util/text.ts";
import { parseUrl } from "../../util/url.ts";

const INLINE_PARENTS = /^(paragraph|heading|tableCell|emphasis|strong|delete|link)$/;

function spaced(node: Nodes, includeImageAlt: boolean): string {
  if (node.type === "break") return " ";
  if (!("children" in node)) return textOf(node, { includeImageAlt, includeHtml: false });
  return node.children.map((child) => spaced(child, includeImageAlt)).join(INLINE_PARENTS.test(node.type) ? "" : " ");
}

/** What a reader sees of a node, on one line. */
export const wordsOf = (node: Nodes, { includeImageAlt = false } = {}) =>
  oneLine(spaced(node, includeImageAlt).replaceAll("\u200b", ""));

export function linksIn(node: Nodes): Extract<Nodes, { type: "link" | "linkReference" }>[] {
  if (node.type === "link" || node.type === "linkReference") return [node];
  return "children" in node ? node.children.flatMap(linksIn) : [];
}

export function isMostlyLinks(node: Nodes): boolean {
  const links = linksIn(node);
  return links.length > 0 && links.map((link) => wordsOf(link)).join(" ").length >= 0.7 * wordsOf(node).length;
}

/** Tells a link to another page of the same site. */
export function isToOtherPage(link: Nodes, url: string): boolean {
  const [here, there] = [new URL(url), link.type === "link" ? parseUrl(link.url, url) : undefined];
  const pageAt = ({ pathname }: URL) => pathname.replace(/(\/index)?\.(html?|md)$|\/$/, "");
  return there?.origin === here.origin && pageAt(there) !== pageAt(here);
}

/** A heading that is all a link to another page names the site, or one post of a list. */
export const leadsAway = (block: Nodes, url: string) =>
  linksIn(block).some((link) => isToOtherPage(link, url) && wordsOf(link) === wordsOf(block));

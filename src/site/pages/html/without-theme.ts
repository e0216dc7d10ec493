import type { RootContent } from "mdast";
import { parseUrl } from "../../../util/url.ts";
import { isMostlyLinks, linksIn, wordsOf } from "../blocks.ts";
import type { Addresses } from "../content.ts";
import type { HtmlDraft } from "./html-page.ts";
import { EDGE, shareOf, type Theme } from "./theme.ts";
import { titleOf } from "./title.ts";

/** How the lines open that themes put around a page's text. */
const THEME_PHRASES = [
  ["copy page", "copy as markdown", "copy markdown", "copy link", "view as markdown", "ask ai"],
  ["was this", "did this page", "is this page", "give feedback", "send feedback", "report an issue"],
  ["edit this", "edit on", "edit page", "improve this page", "suggest changes", "view source", "view page source"],
  ["on this page", "table of contents", "back to top", "skip to", "share this", "share on", "print this", "powered by"],
].flat();
const THEME_WORDS = new Set(["edit", "share", "print", "back", "top", "next", "previous", "contents", "loading"]);
const LONGEST_PHRASE = 60;
/** A home page, or a page with a layout of its own, may lack what the theme gives all others. */
const NEARLY_ALL = 0.9;

function isThemeWording(block: RootContent): boolean {
  const words =
    wordsOf(block)
      .toLowerCase()
      .match(/\p{L}+/gu) ?? [];
  const text = `${words.join(" ")} `;
  if (text.length > LONGEST_PHRASE) return false;
  const isStockWords = words.length > 0 && words.every((word) => THEME_WORDS.has(word));
  return isStockWords || THEME_PHRASES.some((phrase) => text.startsWith(`${phrase} `));
}

/** A breadcrumb, or a link back to the list: each of its links is to a folder that the page lies in. */
function leadsUp(block: RootContent, url: string): boolean {
  const isAbove = (target: string) => {
    const folder = parseUrl(target, url)?.href.replace(/\/(index\.html?)?$/, "");
    return url.startsWith(`${folder}/`);
  };
  return isMostlyLinks(block) && linksIn(block).every((link) => link.type === "link" && isAbove(link.url));
}

/** A page's title, and its text without that and the theme's lines. `dropped` has the repeated ones among those. */
export function withoutTheme(draft: HtmlDraft, theme: Theme, { page: url, site }: Addresses) {
  const names = [...theme.names, ...(draft.siteName ? [draft.siteName] : [])];
  const share = (block: RootContent) => shareOf(block, draft, theme);
  const isSiteName = (block: RootContent) => block.type === "heading" && url !== site && names.includes(wordsOf(block));
  const mayStandAboveTitle = (block: RootContent) =>
    share(block) >= 0.25 || (block.type === "paragraph" && isMostlyLinks(block)) || isSiteName(block);
  // That many pages have a line does not make it the theme's: the author may call half of them "Deprecated".
  function isThemeAround(block: RootContent | undefined): boolean {
    if (!block || !share(block)) return false;
    const saysNothing = !wordsOf(block, { includeImageAlt: true });
    const isFurniture = (saysNothing || isMostlyLinks(block)) && share(block) >= NEARLY_ALL;
    return isFurniture || isThemeWording(block) || leadsUp(block, url);
  }
  // Above the title, a line that every page has is the site's banner.
  const isThemeAbove = (block: RootContent) =>
    isThemeAround(block) || leadsUp(block, url) || isSiteName(block) || share(block) === 1;

  const all = draft.body.children;
  const { text: title, at } = titleOf(draft, url, names, mayStandAboveTitle);
  // A title that was only borrowed from a section's heading leaves that in place.
  const isGuessed = at === undefined && !draft.tabTitle && !draft.ogTitle;
  const isRepeatedTitle = (block: RootContent | undefined) =>
    block?.type === "heading" && [...(isGuessed ? [] : [title]), ...names].includes(wordsOf(block));
  const above = all
    .slice(0, at ?? 0)
    .filter((block, index) => (index > EDGE || !isThemeAbove(block)) && wordsOf(block) !== title);
  const below = all.slice((at ?? -1) + 1);
  while (isThemeAround(below[0]) || isRepeatedTitle(below[0]) || below[0]?.type === "thematicBreak") below.shift();
  // All that a heading has under it is its answer, however many pages give the same.
  while (isThemeAround(below.at(-1)) && below.at(-2)?.type !== "heading") below.pop();

  const blocks = [...above, ...below];
  const kept = new Set(blocks);
  const dropped = all
    .filter((block, index) => index !== at && !kept.has(block) && share(block))
    .map((block) => wordsOf(block));
  return { title, blocks, dropped: dropped.filter((text) => /\p{L}/u.test(text)) };
}

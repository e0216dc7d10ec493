import type { RootContent } from "mdast";
import { isMostlyLinks, wordsOf } from "../blocks.ts";
import type { Addresses } from "../content.ts";
import type { HtmlDraft } from "./html-page.ts";
import { EDGE, shareOf, type Theme } from "./theme.ts";
import { titleOf } from "./title.ts";

const LONGEST_LABEL = 60;

/** A sentence that many pages have may be the author's. */
const isLabel = (text: string) => text.length <= LONGEST_LABEL && !/[.。:]$/.test(text);

/** A page's title, and its text without that and the theme's lines. `dropped` has those that went only for repeating. */
export function withoutTheme(draft: HtmlDraft, theme: Theme, { page: url, site }: Addresses) {
  const names = [...theme.names, ...(draft.siteName ? [draft.siteName] : [])];
  const share = (block: RootContent) => shareOf(block, draft, theme);
  // A banner, a link back to the list, or the site's name.
  const isThemeAbove = (block: RootContent) =>
    share(block) >= 0.25 ||
    (block.type === "paragraph" && isMostlyLinks(block)) ||
    (block.type === "heading" && url !== site && names.includes(wordsOf(block)));
  const isThemeAround = (block: RootContent | undefined) =>
    block && share(block) >= 0.5 && (isLabel(wordsOf(block)) || isMostlyLinks(block));

  const all = draft.body.children;
  const { text: title, at } = titleOf(draft, url, names, isThemeAbove);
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

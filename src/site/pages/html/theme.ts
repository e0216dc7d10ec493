// What repeats across a site's pages is its theme's: the name in their titles, and the lines around their text.

import type { Nodes, RootContent } from "mdast";
import { groupBy, unique } from "../../../util/json.ts";
import { parseUrl } from "../../../util/url.ts";
import { isMostlyLinks, leadsAway, wordsOf } from "../blocks.ts";
import type { Addresses } from "../content.ts";
import type { HtmlDraft } from "./html-page.ts";

export interface Theme {
  /** The parts of titles that name the site, the commonest first. */
  names: string[];
  /** For each block that opens or ends several pages, their share of all. */
  shares: Map<string, number>;
}

const SEPARATOR = / (?:[|—–·•»/-]|::) /g;
/** How many blocks at either end of a page may be the theme's. */
const EDGE = 6;
const FEWEST_REPEATS = 3;
const LONGEST_CONTROL = 60;
const DOWNLOAD = /\.(pdf|epub|zip|t?gz|csv|docx?|xlsx?|pptx?|mp[34]|m4a|ogg|wav|webm|mov)($|[?#])/i;

const partsOf = (title = "") => title.split(SEPARATOR).filter(Boolean);

function filesIn(node: Nodes): string[] {
  const isFile = node.type === "image" || (node.type === "link" && DOWNLOAD.test(node.url));
  return [...(isFile ? [node.url] : []), ...("children" in node ? node.children.flatMap(filesIn) : [])];
}

/** Two pictures or downloads differ by their addresses, where two links called "Next" do not. */
function keyOf(block: RootContent, { base }: HtmlDraft): string {
  const files = filesIn(block).map((url) => parseUrl(url, base)?.href);
  return `${block.type} ${wordsOf(block, { includeImageAlt: true })} ${files}`;
}

function commonest(items: string[][]): [item: string, pages: number][] {
  const counted = [...groupBy(items.flatMap(unique), (item) => item)];
  return counted.map(([item, { length }]): [string, number] => [item, length]).sort((a, b) => b[1] - a[1]);
}

/** The parts that most titles have. Two that only open alike may be the parts of a series. */
function namesIn(pages: HtmlDraft[]): string[] {
  const titles = pages.map(({ tabTitle }) => partsOf(tabTitle));
  const isSure = (part: string, count: number) =>
    count >= FEWEST_REPEATS || titles.some((parts) => parts.at(-1) === part);
  return commonest(titles)
    .filter(([part, count]) => count > Math.max(pages.length / 2, 1) && isSure(part, count))
    .map(([part]) => part);
}

/** `drafts` is a sample of the pages. */
export function themeOf(drafts: HtmlDraft[]): Theme {
  // A site may have another name in each language.
  const names = [drafts, ...groupBy(drafts, ({ language }) => language).values()].flatMap(namesIn);
  const edgesOf = (draft: HtmlDraft) =>
    [...draft.body.children.slice(0, EDGE), ...draft.body.children.slice(-EDGE)].map((block) => keyOf(block, draft));
  const repeatsIn = (pages: HtmlDraft[]) =>
    new Map(commonest(pages.map(edgesOf)).filter(([, count]) => count >= FEWEST_REPEATS));
  const repeated = repeatsIn(drafts);
  // A line is the theme's only if it stands around a page's own text somewhere.
  const texts = drafts.filter((draft) =>
    draft.body.children.some((block) => block.type !== "heading" && !repeated.has(keyOf(block, draft))),
  );
  return {
    names: unique(names),
    shares: new Map([...repeatsIn(texts)].map(([key, count]) => [key, count / texts.length])),
  };
}

/** A title without the site's name at its end, or else at its start. */
function withoutNames(title: string, names: string[]): string {
  const gaps = [...title.matchAll(SEPARATOR)];
  const isName = (text: string) => names.includes(text) || partsOf(text).every((part) => names.includes(part));
  const end = gaps.find((gap) => isName(title.slice(gap.index + gap[0].length)));
  const start = gaps.findLast((gap) => isName(title.slice(0, gap.index)));
  return end ? title.slice(0, end.index) : start ? title.slice(start.index + start[0].length) : title;
}

/** Shared code, tables and callouts are the author's, as is a date or a number that many pages happen to have. */
const mayBeTheme = (block: RootContent) =>
  /^(paragraph|list|thematicBreak)$/.test(block.type) && !/\d/.test(wordsOf(block));

/** A sentence that many pages have may be the author's. */
const isLabel = (text: string) => text.length <= LONGEST_CONTROL && !/[.。:]$/.test(text);

/** A page's title, and its text without that and without the theme's lines. */
export function withoutTheme(
  draft: HtmlDraft,
  theme: Theme,
  { page: url, site }: Addresses,
): { title?: string; blocks: RootContent[] } {
  const names = [...theme.names, ...(draft.siteName ? [draft.siteName] : [])];
  const declared = [draft.ogTitle, draft.tabTitle].flatMap((each) => (each ? withoutNames(each, names) : []));
  const own = declared.filter((each) => !names.includes(each));
  const shareOf = (block: RootContent) => (mayBeTheme(block) && theme.shares.get(keyOf(block, draft))) || 0;
  // A link back to the list, a banner, or the site's name.
  const isAboveTitle = (block: RootContent) =>
    shareOf(block) >= 0.25 ||
    (block.type === "paragraph" && isMostlyLinks(block)) ||
    (block.type === "heading" && url !== site && names.includes(wordsOf(block)));
  const isControl = (block: RootContent | undefined) =>
    block && shareOf(block) >= 0.5 && (isLabel(wordsOf(block)) || isMostlyLinks(block));

  const all = draft.body.children;
  const isH1 = (block: RootContent | undefined) =>
    block?.type === "heading" && block.depth === 1 && !leadsAway(block, url);
  const isDeclared = (block: RootContent, titles: string[]) =>
    /^(heading|paragraph)$/.test(block.type) &&
    !leadsAway(block, url) &&
    titles.some((title) => wordsOf(block) === title || (isH1(block) && wordsOf(block) === partsOf(title)[0]));
  const top = all.slice(0, EDGE + 2);
  const firstOwn = top.findIndex((block) => wordsOf(block) && !isAboveTitle(block));
  // Below another heading of the page's own, the title's words head a section.
  const firstHeading = top.findIndex((block) => block.type === "heading" && !isAboveTitle(block));
  const mayBeTitle = (block: RootContent, index: number) => isH1(block) || firstHeading === -1 || index <= firstHeading;
  // An `<h1>` after other text is a section's, unless the page has no other title.
  const at = [
    isH1(top[firstOwn]) ? firstOwn : -1,
    top.findIndex((block, index) => isDeclared(block, own) && mayBeTitle(block, index)),
    own.length ? -1 : top.findIndex((block) => isDeclared(block, declared) && !isAboveTitle(block)),
    own.length ? -1 : all.findIndex((block) => isH1(block) && !isAboveTitle(block)),
    own.length ? -1 : all.findIndex(isH1),
  ].find((index) => index !== -1);
  const found = at === undefined ? undefined : all[at];
  const title = found ? wordsOf(found) : (own[0] ?? draft.otherTitles.find((each) => !names.includes(each)));

  const above = all.slice(0, at ?? 0).filter((block, index) => index > EDGE || !isAboveTitle(block));
  const below = all.slice(at === undefined ? 0 : at + 1);
  const repeatsTitle = (block: RootContent | undefined) =>
    block && isDeclared(block, [...(found ? [wordsOf(found)] : own), ...names]) && block.type === "heading";
  while (isControl(below[0]) || repeatsTitle(below[0]) || below[0]?.type === "thematicBreak") below.shift();
  // All that a heading has under it is its answer, however many pages give the same.
  while (isControl(below.at(-1)) && below.at(-2)?.type !== "heading") below.pop();
  return { title, blocks: [...above.filter((block) => wordsOf(block) !== title), ...below] };
}

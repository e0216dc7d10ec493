// What repeats across a site's pages is its theme's: the name in their titles, and the lines around their text.

import type { Nodes, RootContent } from "mdast";
import { commonest, groupBy, unique } from "../../../util/json.ts";
import { parseUrl } from "../../../util/url.ts";
import { wordsOf } from "../blocks.ts";
import type { HtmlDraft } from "./html-page.ts";

export interface Theme {
  /** The parts of titles that name the site, the commonest first. */
  names: string[];
  /** For each block that opens or ends several pages, their share of all. */
  shares: Map<string, number>;
}

export const SEPARATOR = / (?:[|—–·•»/-]|::) /g;
/** How many blocks at either end of a page may be the theme's. */
export const EDGE = 6;
const FEWEST_REPEATS = 3;
const DOWNLOAD = /\.(pdf|epub|zip|t?gz|csv|docx?|xlsx?|pptx?|mp[34]|m4a|ogg|wav|webm|mov)($|[?#])/i;

export const partsOf = (title = "") => title.split(SEPARATOR).filter(Boolean);

function filesIn(node: Nodes): string[] {
  const isFile = node.type === "image" || (node.type === "link" && DOWNLOAD.test(node.url));
  return [...(isFile ? [node.url] : []), ...("children" in node ? node.children.flatMap(filesIn) : [])];
}

/** Two pictures or downloads differ by their addresses, where two links called "Next" do not. */
function keyOf(block: RootContent, { base }: HtmlDraft): string {
  const files = filesIn(block).map((url) => parseUrl(url, base)?.href);
  return `${block.type} ${wordsOf(block, { includeImageAlt: true })} ${files}`;
}

const pagesWith = (itemsByPage: string[][]) => commonest(itemsByPage.flatMap(unique));

/** The parts that most titles have. Two that only open alike may be the parts of a series. */
function namesIn(pages: HtmlDraft[]): string[] {
  const titles = pages.map(({ tabTitle }) => partsOf(tabTitle));
  const isSure = (part: string, count: number) =>
    count >= FEWEST_REPEATS || titles.some((parts) => parts.at(-1) === part);
  return pagesWith(titles)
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
    new Map(pagesWith(pages.map(edgesOf)).filter(([, count]) => count >= FEWEST_REPEATS));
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

/** The share of pages that open or end with this block, if it may be the theme's. */
export function shareOf(block: RootContent, draft: HtmlDraft, { shares }: Theme): number {
  // Shared code, tables and callouts are the author's, as is a date or a number that many pages happen to have.
  const mayBeTheme = /^(paragraph|list|thematicBreak)$/.test(block.type) && !/\d/.test(wordsOf(block));
  return (mayBeTheme && !draft.isNamed && shares.get(keyOf(block, draft))) || 0;
}

import type { RootContent } from "mdast";
import { leadsAway, wordsOf } from "../blocks.ts";
import type { HtmlDraft } from "./html-page.ts";
import { EDGE, partsOf, SEPARATOR } from "./theme.ts";

export interface Title {
  text: string | undefined;
  /** The block of the page's text that holds it, if one does. */
  at: number | undefined;
}

/** A title without the site's name at its end, or else at its start. */
function withoutNames(title: string, names: string[]): string {
  const gaps = [...title.matchAll(SEPARATOR)];
  const isName = (text: string) => names.includes(text) || partsOf(text).every((part) => names.includes(part));
  const end = gaps.find((gap) => isName(title.slice(gap.index + gap[0].length)));
  const start = gaps.findLast((gap) => isName(title.slice(0, gap.index)));
  return end ? title.slice(0, end.index) : start ? title.slice(start.index + start[0].length) : title;
}

/** `names` are the site's. `isTheme` tells a block that a theme would put above a title. */
export function titleOf(
  draft: HtmlDraft,
  url: string,
  names: string[],
  isTheme: (block: RootContent) => boolean,
): Title {
  const blocks = draft.body.children;
  const top = blocks.slice(0, EDGE + 2);
  const declared = [draft.ogTitle, draft.tabTitle].flatMap((each) => (each ? withoutNames(each, names) : []));
  const own = declared.filter((each) => !names.includes(each));
  const isH1 = (block: RootContent | undefined) =>
    block?.type === "heading" && block.depth === 1 && !leadsAway(block, url);
  const says = (block: RootContent, titles: string[]) =>
    /^(heading|paragraph)$/.test(block.type) &&
    !leadsAway(block, url) &&
    titles.some((title) => wordsOf(block) === title || (isH1(block) && wordsOf(block) === partsOf(title)[0]));
  const blockAt = (at: number) => (blocks[at] ? { text: wordsOf(blocks[at]), at } : undefined);

  const opening = top.findIndex((block) => wordsOf(block) && !isTheme(block));
  if (isH1(top[opening])) return blockAt(opening) as Title;

  // Any other `<h1>` is a section's if the head names the page. Its words may stand in the text, above all sections.
  if (own.length) {
    const section = top.findIndex((block) => block.type === "heading" && !isTheme(block));
    const isAboveSections = (at: number) => section === -1 || at <= section;
    const repeated = top.findIndex((block, at) => says(block, own) && (isH1(block) || isAboveSections(at)));
    return blockAt(repeated) ?? { text: own[0], at: undefined };
  }

  // The head names only the site, which a page may be about.
  return (
    blockAt(top.findIndex((block) => says(block, declared) && !isTheme(block))) ??
    blockAt(blocks.findIndex((block) => isH1(block) && !isTheme(block))) ??
    blockAt(blocks.findIndex(isH1)) ?? { text: draft.otherTitles.find((each) => !names.includes(each)), at: undefined }
  );
}

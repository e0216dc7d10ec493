// One line on each page, that says what no other page's does.
import type { RootContent } from "mdast";
import { groupBy } from "../../util/json.ts";
import { oneLine, shorten } from "../../util/text.ts";
import { isMostlyLinks, wordsOf } from "./blocks.ts";

/** What might describe a page. Which one does depends on the other pages. */
export interface Candidates {
  /** What the page says of itself, which may be the whole site's motto. */
  declared: string | undefined;
  /** Its first paragraphs, the best first. */
  openings: string[];
}

/** What a template prints for a value that was never given. */
const UNSET = /^\s*(none|null|undefined|)\s*$/i;
const MARKUP = /\{\{|\{%|```|:::|!!! |\]\(|&(lt|gt|amp|quot|#\d+);|¶/;
const MOST_OPENINGS = 4;
/** An opening that so many pages have is a stock phrase. */
const MANY = 3;

const lettersOf = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** A generator's summary is the page's start with the markup taken out, so it runs from one block into the next. */
function isGarbled(declared: string, title: string, blocks: RootContent[]): boolean {
  const letters = lettersOf(declared);
  const first = blocks.slice(0, 8);
  // Our own label opens a callout.
  const starts = first.flatMap((block): RootContent | RootContent[] =>
    block.type === "blockquote" ? [block, ...block.children] : block,
  );
  const texts = [title, ...starts.map((block) => wordsOf(block))]
    .map((text) => lettersOf(text.slice(0, 600)))
    .filter(Boolean);
  const runsOn = texts.some((text, at) =>
    texts.slice(at + 1, at + 4).some((next) => letters.startsWith(text + next.slice(0, 12))),
  );
  const isCallout = first.some((block) => block.type === "blockquote" && lettersOf(wordsOf(block)).includes(letters));
  const headings = [title, ...blocks.flatMap((block) => (block.type === "heading" ? wordsOf(block) : []))];
  const hasAnchorSign = headings.some((heading) => heading.length > 2 && `${declared} `.includes(`${heading}# `));
  return runsOn || isCallout || hasAnchorSign || letters === lettersOf(title) || MARKUP.test(declared);
}

/** A row of links or badges says nothing of the page, and neither does a formula or a footnote. */
const proseIn = (blocks: RootContent[]) =>
  blocks
    .slice(0, 40)
    .filter(
      (block) =>
        block.type === "paragraph" && !isMostlyLinks(block) && block.children.some(({ type }) => type === "text"),
    )
    .map((block) => wordsOf(block))
    .filter((text) => /^[^*†]/.test(text) && /\p{L}/u.test(text))
    .slice(0, 8);

/** In bytes, since Japanese and Chinese say as much in a third of the letters. A dateline is none. */
const isSentence = (text: string) => Buffer.byteLength(text) > 40 && !/^\p{L}+ \d\d?, \d{4}\b/u.test(text);

/** `isWritten` says that `declared` comes from the author's own frontmatter. */
export function candidatesOf(declared = "", title: string, blocks: RootContent[], isWritten: boolean): Candidates {
  const prose = proseIn(blocks);
  const items = blocks.find((block) => block.type === "list")?.children.flatMap(({ children }) => children) ?? [];
  const headings = blocks.flatMap((block) => (block.type === "heading" ? wordsOf(block) : []));
  const others = [...prose.filter((text) => !isSentence(text)), ...proseIn(items)];
  const openings = [...prose.filter(isSentence), ...(headings.length > 2 ? [headings.join(", ")] : []), ...others];
  const own = oneLine(declared);
  return {
    declared: UNSET.test(own) || (!isWritten && isGarbled(own, title, blocks)) ? undefined : shorten(own, 300),
    openings: openings.slice(0, MOST_OPENINGS).map((text) => shorten(text, 200)),
  };
}

interface Described extends Candidates {
  path: string;
  article: { title: string };
  isHome: boolean;
  isListing: boolean;
}

/** Each page's description, and a warning if the site gives several pages one. */
export function descriptionsOf(pages: Described[]): { descriptions: string[]; warning?: string } {
  const sharing = groupBy(pages, ({ declared }) => declared);
  // A list of posts quotes their openings, which stay theirs.
  const articles = pages.filter(({ isListing }) => !isListing);
  const quoted = groupBy(
    articles.flatMap(({ openings, article }) => openings.map((text) => ({ text, title: article.title }))),
    ({ text }) => text,
  );
  const descriptions = pages.map(({ declared, openings, isHome, isListing }) => {
    if (declared && (isHome || sharing.get(declared)?.length === 1)) return declared;
    if (isListing) return "";
    // Pages with one title are versions of one page, and may well open alike.
    const usedBy = (text: string) => new Set(quoted.get(text)?.map(({ title }) => title)).size;
    return openings.find((text) => isHome || usedBy(text) === 1) ?? openings.find((text) => usedBy(text) < MANY) ?? "";
  });
  const chosen = groupBy(pages.entries(), ([at]) => descriptions[at]);
  const repeated = [...sharing, ...[...chosen].map(([text, own]) => [text, own.map(([, page]) => page)] as const)]
    .filter(([text, own]) => text && own.length > 1)
    .sort((a, b) => b[1].length - a[1].length);
  const [text = "", own = []] = repeated[0] ?? [];
  const others = repeated.length > 1 ? `, one of ${repeated.length} that repeat` : "";
  return {
    descriptions,
    warning:
      text &&
      `${own[0]?.path} and ${own.length - 1} more share the description "${shorten(text, 60)}"${others}. Give each page its own.`,
  };
}

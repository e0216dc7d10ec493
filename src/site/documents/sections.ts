// A site's pages by language and folder, for llms.txt and the catalog.
import { groupBy } from "../../util/json.ts";
import { compareText, spellOut } from "../../util/text.ts";
import { stemOf } from "../pages/files.ts";
import type { Page } from "../pages/page-writer.ts";
import type { Article } from "../tools/site.ts";

export interface SiteSection {
  /** Its folders' names. Empty for the pages that lie in none. */
  folders: string[];
  /** Absent where the site has only one. */
  language?: string;
  articles: Article[];
}

/** A folder with more pages than this gives its subfolders sections of their own. */
const LARGE = 15;
const DEEPEST = 3;

const tongueOf = ({ article }: Page) => article.language?.toLowerCase().replace(/^(?!zh)(\w+)[-_].*/, "$1") ?? "";

/** A page counts as inside the folder of its own name, which makes `blog.html` the first of `blog/`. */
function foldersOf(page: Page): string[] {
  const parts = stemOf(page.path).split("/").filter(Boolean);
  const isLanguage = (part = "") => part.toLowerCase().split(/[-_]/)[0] === tongueOf(page).split(/[-_]/)[0];
  return isLanguage(parts[0]) ? parts.slice(1) : parts;
}

function split(pages: Page[], above: string[]): SiteSection[] {
  const mayHaveMore = !above.length || (pages.length > LARGE && above.length < DEEPEST);
  // Years and months only date a post.
  const folderOf = (page: Page) => foldersOf(page)[above.length]?.replace(/^\d+$/, "") ?? "";
  const isInside = (page: Page) => foldersOf(page).length > above.length + 1;
  const groups = [...groupBy(mayHaveMore ? pages : [], folderOf)]
    .filter(([name, own]) => name && own.some(isInside) && (own.length > 1 || !above.length))
    .sort(([a], [b]) => compareText(a, b));
  const below = new Set(groups.flatMap(([, own]) => own));
  const isFront = (page: Page) => foldersOf(page).length === above.length;
  const here = pages.filter((page) => !below.has(page)).sort((a, b) => Number(isFront(b)) - Number(isFront(a)));
  return [
    ...(here.length ? [{ folders: above, articles: here.map(({ article }) => article) }] : []),
    ...groups.flatMap(([name, own]) => split(own, [...above, spellOut(name)])),
  ];
}

/** The home page's language comes first. Tag and archive pages are in none. */
export function sectionsOf(pages: Page[]): SiteSection[] {
  const articles = pages.filter(({ isListing }) => !isListing);
  const main = pages.find(({ isHome }) => isHome) ?? articles[0];
  const mainTongue = main ? tongueOf(main) : "";
  const languages = [...groupBy(articles, (page) => tongueOf(page) || mainTongue)].sort(
    ([a], [b]) => Number(b === mainTongue) - Number(a === mainTongue) || compareText(a, b),
  );
  return languages.flatMap(([language, own]) =>
    split(own, []).map((section) => ({ ...section, language: (languages.length > 1 && language) || undefined })),
  );
}

export function titleOf({ folders, language }: SiteSection): string {
  const name = folders.join(" / ") || "Articles";
  return language ? `${name} (${languageName(language)})` : name;
}

function languageName(code: string): string {
  const name =
    /^[a-z]{2,3}(-[a-z]{2,4})?$/.test(code) &&
    new Intl.DisplayNames("en", { type: "language", fallback: "none" }).of(code);
  return name ? `${name}, ${code}` : code;
}

// What a site is about, for its catalog. A registry finds a site by these words alone.
import { STOP_WORDS } from "../../search/stop-words.ts";
import { commonest, groupBy, unique } from "../../util/json.ts";
import { shorten, wordsOfName } from "../../util/text.ts";
import type { Facts } from "./facts.ts";

const OUTLINE_CHARACTERS = 1200;
const MOST_SECTIONS = 16;
const MOST_TAGS = 60;
export const MOST_QUERIES = 5;

export function subjectsOf({ name, url, sections, queries }: Facts) {
  const largest = sections
    .map(({ folders, articles }) => ({
      name: folders.at(-1),
      titles: unique(articles.flatMap((article) => (article.url === url ? [] : shorten(article.title, 80)))),
    }))
    .filter(({ titles }) => titles.length)
    .sort((a, b) => b.titles.length - a.titles.length)
    .slice(0, MOST_SECTIONS);
  // The first title of each section, then the second of each, so that small sections are named too.
  const inTurn = largest
    .flatMap((section) => section.titles.map((title, turn) => ({ section, title, turn })))
    .sort((a, b) => a.turn - b.turn);
  let room = OUTLINE_CHARACTERS;
  const shown = inTurn.filter(({ title, turn, section }) => {
    room -= title.length + 2 + (turn ? 0 : (section.name?.length ?? 0));
    return room > 0;
  });
  const outline = [...groupBy(shown, ({ section }) => section)].map(
    ([section, own]) => `${section.name ?? "Articles"} (${own.map(({ title }) => title).join("; ")})`,
  );
  // Of the titles that the outline has no room for, the commonest words.
  const words = inTurn.slice(shown.length).flatMap(({ title }) => unique(wordsOfName(title)));
  const common = commonest(words.filter((word) => /^\p{L}{3,30}$/u.test(word) && !STOP_WORDS.has(word))).map(
    ([word]) => word,
  );
  const guessed = [
    `search ${name}`,
    ...inTurn.slice(0, MOST_QUERIES).map(({ title }) => title),
    `read the latest articles of ${name}`,
  ];
  return {
    outline: outline.length ? `Sections: ${outline.join(", ")}.` : "",
    tags: unique([...largest.flatMap((section) => section.name?.toLowerCase() ?? []), ...common]).slice(0, MOST_TAGS),
    // The schema wants two at least.
    queries: unique([...queries, ...guessed]).slice(0, queries.length ? Math.max(queries.length, 2) : MOST_QUERIES),
  };
}

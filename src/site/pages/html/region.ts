// Which part of a page is its text.
import type { Element, ElementContent, Root } from "hast";
import { selectAll } from "hast-util-select";
import { reasonOf, usageError } from "../../../util/errors.ts";
import { cleaned } from "./clean.ts";
import { spellOutControls } from "./controls.ts";
import { descendantsOf, holds, isBlank, made, roleOf, wordsIn } from "./elements.ts";
import { IN_BODY, IN_MAIN, type Place } from "./noise.ts";
import { labelPanels } from "./tabs.ts";

/** The owner's CSS selectors for where we would guess wrong. */
export interface Selectors {
  content?: string;
  drop: string[];
}

export function selected(selector: string, tree: Root): Element[] {
  try {
    return selectAll(selector, tree);
  } catch (error) {
    throw usageError(
      `cannot use the selector ${JSON.stringify(selector)}: ${reasonOf(error)}`,
      "Example: article .post-body",
    );
  }
}

const cleanedIn = (element: Element | undefined, place: Place) =>
  made("div", element?.children.flatMap((child) => cleaned(child, place)) ?? []);

export const shownText = (element: Element | undefined, place = IN_MAIN) => wordsIn(cleanedIn(element, place));

/** A page's one `<article>` may be a mere card beside its real text. */
const isWholeText = (article: Element, body: Element | undefined) =>
  holds(article, /^h1$/) || 2 * shownText(article).length >= shownText(body, IN_BODY).length;

function guessed(all: Element[], body: Element | undefined): { region?: Element; text: Element } {
  const [article, another] = all.filter(({ tagName }) => tagName === "article");
  const main =
    all.find(({ tagName, properties }) => tagName === "main" && !properties.hidden) ??
    all.find((each) => roleOf(each) === "main") ??
    (article && !another && isWholeText(article, body) ? article : undefined);
  const text = main && cleanedIn(main, main === article ? {} : IN_MAIN);
  if (text && !isBlank(text)) return { region: main, text };
  // A home page often has its text beside an empty `<main>`. Without a heading, what is there is the theme's.
  const rest = cleanedIn(body, IN_BODY);
  return text && !holds(rest, /^h[12]$/) ? { region: main, text } : { region: body, text: rest };
}

/** The page's text, cleaned, the element that it came from, and the selectors that matched. It changes the tree. */
export function textOfPage(tree: Root, all: Element[], { content, drop }: Selectors, url: string) {
  const matches = new Map([...drop, content].flatMap((each) => (each ? [[each, selected(each, tree)] as const] : [])));
  for (const element of drop.flatMap((each) => matches.get(each) ?? [])) Object.assign(element, made("template", []));
  const body = all.find(({ tagName }) => tagName === "body");
  if (body) {
    labelPanels(body);
    spellOutControls(body, url);
  }
  const named = matches.get(content ?? "") ?? [];
  const nested = new Set(named.flatMap((element) => descendantsOf(element)));
  const outermost: ElementContent[] = named
    .filter((each) => !nested.has(each))
    .map((each) => ({ ...each, properties: {} }));
  const region = named.length ? made("div", outermost) : undefined;
  return {
    ...(region ? { region, text: cleanedIn(region, {}) } : guessed(all, body)),
    matched: [...matches].flatMap(([selector, found]) => (found.length ? selector : [])),
  };
}

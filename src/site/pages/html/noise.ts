// What on a page is the theme's, by what themes have in common.
import type { Element, ElementContent } from "hast";
import { toString as textOf } from "hast-util-to-string";
import { isCallout } from "./callouts.ts";
import { classesOf, descendantsOf, hasClass, holds, ownLabel, roleOf, wordsIn } from "./elements.ts";

/** Where a node stands. */
export interface Place {
  /** Those of header, footer and aside that are the site's here, and not the text's. */
  around?: RegExp;
  language?: string;
  /** In a list item or a cell a checkbox says done or not. Elsewhere it works a menu. */
  isInItem?: boolean;
  /** There a class names a kind of token. */
  isInCode?: boolean;
}

export const IN_BODY: Place = { around: /^(header|footer|aside)$/ };
export const IN_MAIN: Place = { around: /^footer$/ };

/** The controls and pictures that say something have become words before this is asked. */
const NO_CONTENT = /^(script|style|noscript|template|nav|button|select|textarea|svg|dialog|iframe)$/;
/** Line numbers and tooltips. */
const DECORATION = /^(ln|lnt|lineno|linenos|line-numbers-rows|gutter|rouge-gutter|twoslash-popup-container|skip-link)$/;
export const FOR_SCREEN_READERS = /^(sr-only|screen-reader-(only|text)|visually-hidden)$/;
/** What generators from before `<nav>` call it. */
const NAVIGATION = /^(navheader|navfooter|navpath|navbar|breadcrumbs?)$/;
/** A wrapper of the whole text may have such a word too, as in `layout-sidebar`, so these count only for links. */
const AROUND_THE_TEXT =
  /^(?!(has|with|no)-)(.*[-_])?(toc|table-of-contents|sidebar|breadcrumbs?|pagination|pager|prev-?next|next-?prev|post-nav|edit-(link|this-page)|footer-edit|(?<!-)share|social-share|post-share)($|[-_])/i;

/** Utility classes hide a thing on phones with `hidden md:block`. */
export const isHidden = (element: Element) =>
  (Boolean(element.properties.hidden) && element.properties.hidden !== "until-found") ||
  element.properties.ariaHidden === "true" ||
  /display:\s*none/.test(String(element.properties.style)) ||
  (hasClass(element, /^hidden$/) && !hasClass(element, /^(sm|md|lg|\d?xl):(block|flex|grid|inline|table|contents)/));

const isFootnotes = (element: Element) =>
  [element, ...descendantsOf(element)].some((each) => /footnote|endnote/.test(`${classesOf(each)} ${roleOf(each)}`));

function isMenu(element: Element): boolean {
  const links = descendantsOf(element).filter(({ tagName }) => tagName === "a");
  return (
    links.length > 0 &&
    !holds(element, /^(h1|pre|article)$/) &&
    2 * links.map(wordsIn).join("").length >= wordsIn(element).length
  );
}

export function opensMenu(element: Element): boolean {
  const { tagName, properties } = element;
  if (tagName === "label") return Boolean(properties.htmlFor) && !textOf(element).trim();
  return (
    tagName === "button" && /menu|nav|sidebar/i.test(`${classesOf(element)} ${properties.ariaLabel} ${textOf(element)}`)
  );
}

/** A header that opens a menu is the theme's bar, whatever title it repeats. A section's may have a button too. */
const isThemeBar = (element: Element) =>
  element.tagName === "header"
    ? !holds(element, /^(h1|p)$/) && descendantsOf(element).some(opensMenu)
    : element.tagName === "label" && opensMenu(element);

/** A page with no `<main>` may have its title and first words in a header. The site's own has a link or a menu. */
const opensText = (element: Element) =>
  element.tagName === "header" && holds(element, /^h1$/) && holds(element, /^p$/) && !holds(element, /^(a|nav)$/);

export function isNoise(element: Element, { around, language, isInItem }: Place): boolean {
  const { tagName, properties } = element;
  return Boolean(
    NO_CONTENT.test(tagName) ||
      "dataArd" in properties ||
      /^(navigation|search|banner|contentinfo|tooltip)$/.test(roleOf(element)) ||
      (around?.test(tagName) && !isFootnotes(element) && !isCallout(element) && !opensText(element)) ||
      // The other tabs of a code sample are hidden too, and are content.
      (isHidden(element) && roleOf(element) !== "tabpanel") ||
      (tagName === "input" && !(properties.type === "checkbox" && isInItem)) ||
      isThemeBar(element) ||
      (hasClass(element, AROUND_THE_TEXT) && isMenu(element)) ||
      classesOf(element).some(
        (name) =>
          DECORATION.test(name) ||
          FOR_SCREEN_READERS.test(name) ||
          NAVIGATION.test(name) ||
          (name === "lang" && textOf(element) === language),
      ),
  );
}

/** An icon with no name, before or after words, only adorns them. Amid them, or alone as a tick in a table, it says something. */
export function withoutAdornments(children: ElementContent[]): ElementContent[] {
  const isIcon = (node: ElementContent) =>
    node.type === "element" && node.tagName === "img" && !ownLabel(node) && hasClass(node, /(^|[-_])icon($|[-_])/i);
  if (!children.some(isIcon)) return children;
  const hasWords = (node: ElementContent) => node.type !== "comment" && textOf(node).trim() !== "";
  const [first, last] = [children.findIndex(hasWords), children.findLastIndex(hasWords)];
  return children.filter((node, at) => first === -1 || (first < at && at < last) || !isIcon(node));
}

// Buttons, fields, icons and pictures say something to a reader. Here they become words; what is left is the theme's.
import type { Element, ElementContent } from "hast";
import { toString as textOf } from "hast-util-to-string";
import { asText } from "../../../util/json.ts";
import { wordsOfName } from "../../../util/text.ts";
import { linkToPicture } from "./diagrams.ts";
import {
  classesOf,
  descendantsOf,
  elementsIn,
  hasClass,
  holds,
  made,
  ownLabel,
  plain,
  roleOf,
  wordsIn,
} from "./elements.ts";
import { FOR_SCREEN_READERS, isHidden } from "./noise.ts";

/** Where an element stands among words. */
interface Position {
  hasWordsBefore: boolean;
  hasWordsAfter: boolean;
  /** It is all or part of what a table's cell, a list's item or a definition says. */
  isInItem: boolean;
}

const ALONE: Position = { hasWordsBefore: false, hasWordsAfter: false, isInItem: false };
const INLINE = /^(a|abbr|b|code|del|em|i|ins|kbd|label|mark|q|s|samp|small|span|strong|sub|sup|time|u|var)$/;
const ITEM = /^(td|th|li|dt|dd)$/;
/** Nothing inside these is a control of its own. */
const CLOSED = /^(pre|svg|math|script|style|template|nav|button|select|textarea)$/;

/** Words in the name or the label of a control that works the theme. */
const THEME_WORDS = new Set(
  [
    "copy copied clipboard wrap menu nav navigation sidebar toc toggle theme mode language locale version",
    "search close dismiss share print top scroll expand collapse feedback helpful anchor permalink external",
  ].flatMap((line) => line.split(" ")),
);

function worksTheTheme(control: Element, parent: Element): boolean {
  const { id, name } = control.properties;
  // A utility class, such as `dark:bg-black` or `top-2`, names no purpose.
  const names = classesOf(control).filter((each) => !/[:\d]/.test(each));
  const label = control.tagName === "select" ? "" : wordsIn(control);
  const words = [id, name, ...names, ownLabel(control), label].flatMap((each) => wordsOfName(asText(each) ?? ""));
  const isBesideCode = parent.children.length < 12 && elementsIn(parent).some(({ tagName }) => tagName === "pre");
  return words.some((word) => THEME_WORDS.has(word)) || (isBesideCode && !label);
}

/** The words that a sighted reader gets from a node. An icon's `<title>` is not among them. */
function visibleText(node: ElementContent): string {
  if (node.type !== "element") return node.type === "text" ? node.value : "";
  const isUnseen =
    /^(svg|script|style|template)$/.test(node.tagName) || hasClass(node, FOR_SCREEN_READERS) || isHidden(node);
  return isUnseen ? "" : node.children.map(visibleText).join("");
}

/** What an element without visible words is called: by itself, or else by the icon or the hidden words inside it. */
function findLabel(element: Element): string | undefined {
  const labels = [element, ...descendantsOf(element)].map((each) =>
    hasClass(each, FOR_SCREEN_READERS) ? wordsIn(each) : ownLabel(each),
  );
  return labels.find(Boolean);
}

const span = (...children: ElementContent[]) => made("span", children);

function restateField(field: Element, parent: Element, isInText: boolean): Element | undefined {
  const { tagName, properties } = field;
  const type = String(properties.type ?? "text").toLowerCase();
  if (tagName === "textarea") {
    const text = textOf(field).trim();
    if (!text) return undefined;
    return text.includes("\n") || !isInText ? made("pre", [plain(text)]) : made("code", [plain(text)]);
  }
  if (tagName === "select") {
    if (!isInText && worksTheTheme(field, parent)) return undefined;
    const options = descendantsOf(field).filter((each) => each.tagName === "option" && wordsIn(each));
    const chosen = options.filter((option) => option.properties.selected);
    return span(plain((chosen.length ? chosen : options).map(wordsIn).join(" / ")));
  }
  const value = asText(String(properties.value ?? ""));
  if (!value || /^(hidden|password|checkbox|radio|file|image|search)$/.test(type)) return undefined;
  return /^(button|submit|reset)$/.test(type) ? span(plain(value)) : made("code", [plain(value)]);
}

function restateButton(button: Element, parent: Element, position: Position): Element | undefined {
  const { hasWordsBefore, hasWordsAfter, isInItem } = position;
  const hasWords = visibleText(button).trim() !== "";
  const isBesideWords = hasWordsBefore || hasWordsAfter;
  // After a heading or a piece of code, a "Copy" is the theme's. At the end of a sentence it is the author's.
  const endsSentence = hasWords && isBesideWords && !/^h\d$/.test(parent.tagName) && hasOwnWords(parent);
  const isWholeLine = hasWords && !isBesideWords && (parent.tagName === "p" || ITEM.test(parent.tagName));
  const isAuthors = (hasWordsBefore && hasWordsAfter) || endsSentence || isWholeLine;
  if (!isAuthors && worksTheTheme(button, parent)) return undefined;
  const label = isBesideWords || isInItem ? findLabel(button) : undefined;
  const words = hasWords ? button.children : label && [plain(label)];
  return words ? span(...words) : undefined;
}

const hasOwnWords = ({ children }: Element) => children.some((child) => child.type === "text" && child.value.trim());

function isIcon(element: Element): boolean {
  if (element.tagName === "svg") return true;
  const isDrawn = roleOf(element) === "img" || /^(i|span)$|icon/.test(element.tagName);
  if (!isDrawn || element.tagName === "img" || holds(element, /^(img|math|input)$/)) return false;
  return !/[^\s\p{Co}]/u.test(visibleText({ ...element, properties: {} }));
}

/** A link that is only an icon is called what the icon is. One within the page is a heading's anchor. */
function restateLink(link: Element): Element | undefined {
  const href = asText(link.properties.href);
  if (!href || href.startsWith("#") || visibleText(link).trim() || holds(link, /^(img|text)$/)) return undefined;
  const label = findLabel(link);
  return label && !/permalink|anchor|link to/i.test(label) ? made("a", [plain(label)], { href }) : undefined;
}

const isSilentIcon = (element: Element) => isIcon(element) && !findLabel(element);

/** In a link or a button an icon only adorns the words. Where there are none, the link or the button is named whole. */
const isAdornment = (above: Element[]) => above.some(({ tagName }) => /^(a|button|summary)$/.test(tagName));

function restateIcon(icon: Element, above: Element[]): Element | undefined {
  const label = findLabel(icon);
  if (!label || isAdornment(above)) return undefined;
  const repeatsWords = above[0] && visibleText(above[0]).trim().toLowerCase() === label.toLowerCase();
  return repeatsWords ? undefined : span(plain(label));
}

/** Words for screen readers count where they name a sign or an icon, or are all that a cell says. */
function restateUnseenWords(words: Element, above: Element[], isInItem: boolean): Element | undefined {
  const [parent = words] = above;
  const namesSign = elementsIn(parent).some((each) => each.properties.ariaHidden === "true" || isSilentIcon(each));
  const isAllThereIs = isInItem && !visibleText(parent).trim();
  return (namesSign || isAllThereIs) && !isAdornment(above) ? span(plain(wordsIn(words))) : undefined;
}

function restate(element: Element, above: Element[], position: Position, url: string): Element | undefined {
  const [parent = element] = above;
  const isInText = position.hasWordsBefore || position.hasWordsAfter || position.isInItem;
  const picture = linkToPicture(element, above, isInText, url);
  if (picture && parent.tagName === "a") return span(...picture.children);
  if (picture) return isInText || parent.tagName === "p" ? picture : made("p", [picture]);
  if (/^(input|select|textarea)$/.test(element.tagName)) return restateField(element, parent, isInText);
  if (element.tagName === "button") return restateButton(element, parent, position);
  if (element.tagName === "a") return restateLink(element);
  if (!isInText && parent.tagName !== "p") return undefined;
  if (hasClass(element, FOR_SCREEN_READERS)) return restateUnseenWords(element, above, position.isInItem);
  return isIcon(element) ? restateIcon(element, above) : undefined;
}

/** A style sheet sets a control apart from its neighbours. As words it needs spaces, in a script that has them. */
function withGaps(words: Element, before: ElementContent | undefined, after: ElementContent | undefined): Element {
  if (!INLINE.test(words.tagName)) return words;
  const isSpaced = (letter = "") => /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d]/u.test(letter);
  const previous = before && visibleText(before).at(-1);
  const opening = previous === ":" || isSpaced(previous) ? [plain(" ")] : [];
  const closing = isSpaced(after && visibleText(after)[0]) ? [plain(" ")] : [];
  return span(...opening, words, ...closing);
}

/** An icon is often hidden from screen readers alone, and a sighted reader still gets its meaning. */
function isWithheld(element: Element): boolean {
  if (!isHidden(element) || roleOf(element) === "tabpanel") return false;
  return !isIcon(element) || isHidden({ ...element, properties: { ...element.properties, ariaHidden: undefined } });
}

/** Mermaid may put its drawing where the source was. */
const isDrawnInPlace = (element: Element) => hasClass(element, /^mermaid$/) && holds(element, /^svg$/);

/** Changes the tree in place. `url` is the page's, and `above` holds the element's ancestors, the nearest first. */
export function spellOutControls(element: Element, url: string, outer = ALONE, above: Element[] = []): void {
  const { children, tagName } = element;
  const isWords = (node: ElementContent) =>
    (node.type === "text" || (node.type === "element" && INLINE.test(node.tagName))) && visibleText(node).trim() !== "";
  const first = children.findIndex(isWords);
  const last = children.findLastIndex(isWords);
  const isInline = INLINE.test(tagName);
  const inherited = isInline ? outer : ALONE;
  const isInItem = ITEM.test(tagName) || (outer.isInItem && (isInline || tagName === "div"));
  const ancestors = [element, ...above.slice(0, 3)];
  for (const [at, child] of children.entries()) {
    if (child.type !== "element" || isWithheld(child)) continue;
    const position = {
      hasWordsBefore: inherited.hasWordsBefore || (first !== -1 && first < at),
      hasWordsAfter: inherited.hasWordsAfter || at < last,
      isInItem,
    };
    const restated = restate(child, ancestors, position, url);
    if (restated) children[at] = withGaps(restated, children[at - 1], children[at + 1]);
    else if (!CLOSED.test(child.tagName) || isDrawnInPlace(child)) spellOutControls(child, url, position, ancestors);
  }
}

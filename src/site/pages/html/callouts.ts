// Notes and warnings become quotations that open with their kind, so that both it and their end show.
import type { Element, ElementContent } from "hast";
import { asText } from "../../../util/json.ts";
import { spellOut } from "../../../util/text.ts";
import { caption, classesOf, descendantsOf, hasClass, holds, isBlank, made, roleOf, wordsIn } from "./elements.ts";

const KINDS =
  "note|tip|info|important|warning|warn|caution|danger|error|attention|success|failure|bug|example|question|abstract|seealso|deprecated|todo";
const BOX = new RegExp(
  `^([a-z]+[-_]+)*(admonition(block)?|callout|custom-block|hint|alert|notice|aside(?=[-_]))([-_]+(${KINDS}))?$|^(note|tip|important|warning|caution|danger)$`,
  "i",
);
const KIND = new RegExp(`(?:^|[-_])(${KINDS})$`, "i");
const TITLE = /(^|[-_])(title|header)($|[-_])|[a-z]Heading|-heading$/;

export function isCallout(element: Element): boolean {
  const { tagName, properties } = element;
  if (!/^(div|aside|blockquote|details|section|p)$/.test(tagName)) return false;
  return (
    hasClass(element, BOX) ||
    roleOf(element) === "note" ||
    "dataCallout" in properties ||
    (tagName === "details" && hasClass(element, KIND)) ||
    (tagName === "aside" && KIND.test(String(properties.ariaLabel)))
  );
}

function kindOf(element: Element): string | undefined {
  const { dataCallout, dataType, dataVariant } = element.properties;
  const names = [dataCallout, dataType, dataVariant, ...classesOf(element)];
  const kind = names.map((name) => String(name).match(KIND)?.[1]).find(Boolean);
  return kind ?? (hasClass(element, /^hint$/) ? "hint" : undefined);
}

/** The element that opens a callout with its title. One with more than plain words stays in the body, whole. */
export function titleIn(callout: Element): Element | undefined {
  const title = descendantsOf(callout).find((each) => each.tagName === "summary" || hasClass(each, TITLE));
  return title && !holds(title, /^(a|pre|ul|ol|table)$/) && wordsIn(callout).startsWith(wordsIn(title))
    ? title
    : undefined;
}

/** `body` is what the callout holds beside its title, cleaned. */
export function quotationOf(callout: Element, title: string, body: ElementContent[]): ElementContent[] {
  const kind = kindOf(callout);
  const name = title || asText(callout.properties.ariaLabel) || "";
  const inner = made("div", body);
  const opensWithKind = (text: string) =>
    kind && new RegExp(`^\\W*${kind}(\\W*$|:)`, "i").test(text.replaceAll(" ", ""));
  const bold = descendantsOf(inner).find(({ tagName }) => /^(strong|b)$/.test(tagName));
  const lead = bold && wordsIn(inner).startsWith(wordsIn(bold)) ? wordsIn(bold) : wordsIn(inner);
  const label = [kind && !opensWithKind(name || lead) && spellOut(kind), name].filter(Boolean).join(": ");
  if (!name && isBlank(inner)) return [];
  return [made("blockquote", [...(label ? [caption(label)] : []), inner])];
}

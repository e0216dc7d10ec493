import type { Element, ElementContent, Parents } from "hast";
import { toString as textOf } from "hast-util-to-string";
import { asArray, asText } from "../../../util/json.ts";
import { oneLine } from "../../../util/text.ts";

export const classesOf = ({ properties }: Element) => asArray(properties.className).map(String);
export const hasClass = (element: Element, pattern: RegExp) => classesOf(element).some((name) => pattern.test(name));
export const roleOf = ({ properties }: Element) => String(properties.role ?? "");
export const elementsIn = ({ children }: Parents) =>
  children.flatMap((child) => (child.type === "element" ? child : []));
export const wordsIn = (node: ElementContent | Parents) => oneLine(textOf(node));

export function descendantsOf(parent: Parents, found: Element[] = []): Element[] {
  for (const child of parent.children) {
    if (child.type !== "element") continue;
    found.push(child);
    descendantsOf(child, found);
  }
  return found;
}

/** What an element is called where it cannot be seen. */
export function ownLabel(element: Element): string | undefined {
  const { ariaLabel, alt, title } = element.properties;
  const caption =
    element.tagName === "svg" ? elementsIn(element).find(({ tagName }) => tagName === "title") : undefined;
  const label = [ariaLabel, caption && textOf(caption), alt, title].map(asText).find(Boolean);
  return label && oneLine(label);
}

export const holds = (parent: Parents, tagNames: RegExp) =>
  descendantsOf(parent).some(({ tagName }) => tagNames.test(tagName));
export const isBlank = (element: Element) => !textOf(element).trim() && !holds(element, /^(img|input|video|audio)$/);

export const plain = (value: string): ElementContent => ({ type: "text", value });
export const made = (tagName: string, children: ElementContent[], properties = {}): Element => ({
  type: "element",
  tagName,
  properties,
  children,
});

/** A line that names what follows it. */
export const caption = (text: string) => made("p", [made("strong", [plain(text)])]);

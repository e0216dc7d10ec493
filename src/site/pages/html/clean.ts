import type { Element, ElementContent, Parents } from "hast";
import { toString as textOf } from "hast-util-to-string";
import { asArray, asText } from "../../../util/json.ts";

const NO_CONTENT = /^(script|style|noscript|template|nav|button|select|textarea|svg|dialog|iframe)$/;
/** Line numbers, and what only a screen reader is meant to say. */
const DECORATION = /^(ln|lnt|lineno|linenos|line-numbers-rows|gutter|rouge-gutter|sr-only|visually-hidden|skip-link)$/;
/** What generators from before `<nav>` call it. */
const NAVIGATION = /^(navheader|navfooter|navpath|navbar|breadcrumbs?)$/;
/** A link to a heading or back from a footnote: a sign, or a letter of an icon font. */
const ANCHOR_SIGN = /^(?:[\s#¶§◆🔗↩\u200b\p{Co}]|\p{Variation_Selector})*$/u;

/** Where a node stands. */
interface Place {
  /** Those of header, footer and aside that are the site's here, and not the text's. */
  around?: RegExp;
  language?: string;
}

export const IN_BODY: Place = { around: /^(header|footer|aside)$/ };
export const IN_MAIN: Place = { around: /^footer$/ };

export const classesOf = ({ properties }: Element) => asArray(properties.className).map(String);

export function descendantsOf(parent: Parents, found: Element[] = []): Element[] {
  for (const child of parent.children) {
    if (child.type !== "element") continue;
    found.push(child);
    descendantsOf(child, found);
  }
  return found;
}

const holds = (parent: Element, tagNames: RegExp) =>
  descendantsOf(parent).some(({ tagName }) => tagNames.test(tagName));
const isBlank = (element: Element) => !textOf(element).trim() && !holds(element, /^(img|input|video|audio)$/);
const plain = (value: string): ElementContent => ({ type: "text", value });
const made = (tagName: string, children: ElementContent[], properties = {}): Element => ({
  type: "element",
  tagName,
  properties,
  children,
});

function languageOf(element: Element): string | undefined {
  const { dataLanguage, dataLang } = element.properties;
  const named = classesOf(element)
    .map((name) => name.match(/^(?:language|lang|highlight-source|highlight)-([\w+#-]+)$/)?.[1])
    .find(Boolean);
  const language = asText(dataLanguage) ?? asText(dataLang) ?? named;
  return /^[\w+#.-]+$/.test(language ?? "") && !/^(plaintext|default|none|nohighlight|fallback)$/.test(language ?? "")
    ? language
    : undefined;
}

const isFootnotes = (element: Element) =>
  [element, ...descendantsOf(element)].some((each) =>
    /footnote|endnote/.test(`${classesOf(each)} ${each.properties.role}`),
  );

function isNoise(element: Element, { around, language }: Place): boolean {
  const { tagName, properties } = element;
  const role = String(properties.role);
  // The other tabs of a code sample are hidden too, and are content.
  const isHidden =
    (properties.hidden && role !== "tabpanel") ||
    properties.ariaHidden === "true" ||
    /display:\s*none/.test(String(properties.style));
  const isField = tagName === "input" && properties.type !== "checkbox";
  return (
    NO_CONTENT.test(tagName) ||
    /^(navigation|search|banner|contentinfo)$/.test(role) ||
    (around?.test(tagName) && !isFootnotes(element)) ||
    isHidden ||
    isField ||
    classesOf(element).some(
      (name) => DECORATION.test(name) || NAVIGATION.test(name) || (name === "lang" && textOf(element) === language),
    )
  );
}

/** Some highlighters end a line with `<br>`, and some wrap it in a `<div>`. */
function codeOf(node: ElementContent): string {
  if (node.type !== "element") return node.type === "text" ? node.value : "";
  const code = node.children.map(codeOf).join("");
  return /^(br|div)$/.test(node.tagName) && !code.endsWith("\n") ? `${code}\n` : code;
}

function codeBlock(lines: ElementContent[], language: string | undefined): Element[] {
  const value = lines.map(codeOf).join("");
  const properties = { className: language ? [`language-${language}`] : [] };
  return value.trim() ? [made("pre", [made("code", [plain(value)], properties)])] : [];
}

function unwrapped(node: ElementContent): ElementContent[] {
  if (node.type !== "element" || !/^(thead|tbody|tfoot|tr|td|th|caption)$/.test(node.tagName)) return [node];
  if (isBlank(node)) return [];
  const children = node.children.flatMap(unwrapped);
  return /^t[dh]$/.test(node.tagName) ? [...children, plain(" ")] : [made("div", children)];
}

/** A Markdown cell holds one line, so a table that lays out headings, code or other tables becomes what it holds. */
function tableOf(table: Element, written: Element): ElementContent[] {
  if (classesOf(table).some((name) => /^(lntable|highlighttable|rouge-table)$/.test(name)))
    return descendantsOf(table).filter(({ tagName }) => tagName === "pre");
  const isLayout =
    /^(presentation|none)$/.test(String(table.properties.role)) ||
    (!holds(table, /^thead$/) && holds(written, /^(h[1-6]|table|pre)$/));
  return isBlank(table) ? [] : isLayout ? table.children.flatMap(unwrapped) : [table];
}

/** Terms that share a definition go on one line, in place of a list in a list. */
function withTermsJoined(children: ElementContent[]): ElementContent[] {
  const joined: Element[] = [];
  for (const child of children.filter((each) => each.type === "element")) {
    const last = joined.at(-1);
    if (child.tagName === "dt" && last?.tagName === "dt") {
      const end = last.children.at(-1);
      if (end?.type === "text") end.value = end.value.trimEnd();
      last.children.push(plain(", "), ...child.children);
    } else joined.push(child);
  }
  return joined;
}

/** What Markdown has no form for, in a form that keeps its meaning. `written` is the element before it was cleaned. */
function restated(element: Element, written: Element, language: string | undefined): ElementContent[] {
  const { tagName, properties, children } = element;
  switch (tagName) {
    case "pre":
      return codeBlock(children, descendantsOf(written).slice(0, 2).map(languageOf).find(Boolean) ?? language);
    case "div": {
      // Doxygen's code.
      const lines = classesOf(element).includes("fragment")
        ? children.filter((child) => child.type === "element" && classesOf(child).includes("line"))
        : [];
      return lines.length ? codeBlock(lines, language) : [element];
    }
    case "a": {
      const href = asText(properties.href);
      if (!href || properties.role === "tab") return children;
      const isSign = href.includes("#") && ANCHOR_SIGN.test(textOf(element)) && !holds(element, /^img$/);
      return isSign ? [] : isBlank(element) ? children : [element];
    }
    case "table":
      return tableOf(element, written);
    case "dl":
      return [{ ...element, children: withTermsJoined(children) }];
    case "dt":
      // Sphinx's signatures.
      return classesOf(element).includes("sig")
        ? [made("dt", [made("code", [plain(textOf(element).trim())])])]
        : [element];
    case "label":
      return [...children, plain(" ")];
    case "sup": {
      // Ten to the sixth is not 106.
      const power = holds(element, /^a$/) ? "" : textOf(element).trim();
      if (!/[\d+−-]|^[a-z]$/i.test(power) || power.startsWith("[")) return [element];
      return [plain(/^[−-]?\w+$/.test(power) ? `^${power}` : `^(${power})`)];
    }
    case "math": {
      const source = descendantsOf(element).find((each) => /tex/.test(String(each.properties.encoding)));
      const tex = source ? textOf(source) : asText(properties.alttext);
      return tex ? [made("code", [plain(`$${tex.trim()}$`)])] : [element];
    }
    case "aside": {
      // A warning may say that it is one in its label alone.
      const label = asText(properties.ariaLabel);
      return label && !textOf(element).trim().startsWith(label) && !isBlank(element)
        ? [made("p", [made("strong", [plain(label)])]), element]
        : [element];
    }
    default:
      return [element];
  }
}

/** Leaves what a reader came for. Highlighters name a block's language on it, inside it or around it. */
export function cleaned(node: ElementContent, place: Place): ElementContent[] {
  if (node.type !== "element") return node.type === "text" ? [{ ...node }] : [];
  if (isNoise(node, place)) return [];
  const inside: Place = {
    around: /^(article|blockquote|figure)$/.test(node.tagName) ? undefined : place.around,
    language: languageOf(node) ?? place.language,
  };
  const children = node.children.flatMap((child) => cleaned(child, inside));
  return restated({ ...node, children }, node, inside.language);
}

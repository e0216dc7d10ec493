import type { Element, ElementContent } from "hast";
import { toString as textOf } from "hast-util-to-string";
import { asText } from "../../../util/json.ts";
import { isCallout, quotationOf, titleIn } from "./callouts.ts";
import { codeBlock, diagramBlock, languageOf } from "./code.ts";
import {
  classesOf,
  descendantsOf,
  elementsIn,
  hasClass,
  holds,
  isBlank,
  made,
  ownLabel,
  plain,
  wordsIn,
} from "./elements.ts";
import { formulaIn } from "./formulas.ts";
import { isNoise, type Place, withoutAdornments } from "./noise.ts";
import { tableOf } from "./tables.ts";

/** A link to a heading or back from a footnote: a sign, or a letter of an icon font. */
const ANCHOR_SIGN = /^(?:[\s#¶§◆🔗↩\u200b\p{Co}]|\p{Variation_Selector})*$/u;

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
      const lines = hasClass(element, /^fragment$/)
        ? elementsIn(element).filter((each) => hasClass(each, /^line$/))
        : [];
      return lines.length ? codeBlock(lines, language) : [element];
    }
    case "summary":
      return holds(element, /^h[1-6]$/) || isBlank(element) ? children : [made("p", [made("strong", children)])];
    case "img":
      return hasClass(element, /emoji/) ? [plain(asText(properties.alt) ?? "")] : [element];
    case "audio":
    case "video": {
      const source = [element, ...descendantsOf(written)].map((each) => asText(each.properties.src)).find(Boolean);
      return source ? [made("a", [plain(ownLabel(element) ?? tagName)], { href: source })] : [];
    }
    case "a": {
      const href = asText(properties.href);
      if (!href || properties.role === "tab") return children;
      const isSign = href.includes("#") && ANCHOR_SIGN.test(textOf(element)) && !holds(element, /^img$/);
      return isSign ? [] : isBlank(element) ? children : [element];
    }
    case "menu":
      return restated({ ...element, tagName: "ul" }, written, language);
    case "ul":
      // What a row of tabs, or of icons, leaves.
      return isBlank(element) ? [] : [element];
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
    default:
      return [element];
  }
}

/** Leaves what a reader came for. Highlighters name a block's language on it, inside it or around it. */
export function cleaned(node: ElementContent, place: Place, without?: Element): ElementContent[] {
  if (node.type !== "element") return node.type === "text" ? [{ ...node }] : [];
  const formula = !place.isInCode && formulaIn(node);
  if (formula)
    return [made(node.tagName === "div" || node.tagName === "p" ? "p" : "span", [made("code", [plain(formula)])])];
  if (node === without || isNoise(node, place)) return [];
  const inside: Place = {
    around: /^(article|blockquote|figure)$/.test(node.tagName) ? undefined : place.around,
    language: languageOf(node) ?? place.language,
    isInItem: place.isInItem || /^(li|td)$/.test(node.tagName),
    isInCode: place.isInCode || node.tagName === "pre",
  };
  const isBox = node.tagName !== "pre" && isCallout(node);
  const title = isBox ? titleIn(node) : undefined;
  const children = withoutAdornments(node.children).flatMap((child) =>
    cleaned(child, isBox ? {} : inside, title ?? without),
  );
  if (isBox)
    return quotationOf(node, wordsIn(made("p", title?.children.flatMap((each) => cleaned(each, {})) ?? [])), children);
  const element = { ...node, children };
  if (!hasClass(node, /^mermaid$/)) return restated(element, node, inside.language);
  const isDrawn = holds(element, /^(a|img)$/);
  return isDrawn ? [made("div", children)] : diagramBlock(element);
}

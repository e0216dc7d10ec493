import type { Element } from "hast";
import { toString as textOf } from "hast-util-to-string";
import { asText } from "../../../util/json.ts";
import { descendantsOf, elementsIn, hasClass } from "./elements.ts";
import { mathmlToTex } from "./mathml.ts";

const MATH = /(^|-)(math|arithmatex|katex)($|-)/;
/** Without delimiters only these names tell TeX, since `tag-math` is on words. */
const BARE_MATH = /^(math|arithmatex|katex)(-(inline|display|block))?$|^(inline|display|block|language)-math$/;
const DELIMITED = /^(\$\$?|\\[([])?(.*?)(?:\$\$?|\\[)\]])?$/s;

function inDollars(tex: string | undefined, isBlock: boolean): string | undefined {
  const mark = isBlock ? "$$" : "$";
  return tex?.trim() ? mark + tex.trim() + mark : undefined;
}

/** A formula's TeX, where the page marks it as one: in MathML, in MathJax's script, or by a class. */
export function formulaIn(element: Element): string | undefined {
  const { tagName, properties } = element;
  if (tagName === "math") {
    const source = descendantsOf(element).find((each) => /tex/i.test(String(each.properties.encoding)));
    return inDollars(
      source ? textOf(source) : (asText(properties.alttext) ?? mathmlToTex(element)),
      properties.display === "block",
    );
  }
  const type = String(properties.type);
  if (tagName === "script" && type.startsWith("math/tex")) return inDollars(textOf(element), type.includes("display"));
  if (!/^(span|div|p)$/.test(tagName) || !hasClass(element, MATH) || elementsIn(element).length) return undefined;
  const [, opening, tex] = textOf(element).trim().match(DELIMITED) ?? [];
  if (!opening && !hasClass(element, BARE_MATH)) return undefined;
  return inDollars(tex, opening ? /\$\$|\[/.test(opening) : tagName !== "span" || hasClass(element, /display/));
}

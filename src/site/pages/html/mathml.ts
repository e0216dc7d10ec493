// MathML that comes without its TeX, written as TeX. Signs and letters stay in Unicode, which TeX's readers know too.
import type { Element } from "hast";
import { elementsIn, wordsIn } from "./elements.ts";

/** One sign or one command needs no braces. */
const group = (tex = "") => (/^(.|\\[a-z]+)$/iu.test(tex) ? tex : `{${tex}}`);
const escapeTex = (text: string) =>
  text.replace(/[\\{}$%#&_]/g, (sign) => (sign === "\\" ? "\\backslash " : `\\${sign}`));
/** Function application, and the invisible times, comma and plus. */
const INVISIBLE = /[\u2061-\u2064]/g;
const LARGE_OPERATOR = /^([∑∏∐∫∮⋀⋁⋂⋃]|\\operatorname\{\w+\})$/;

const subscript = ([base, below]: string[]) => `${group(base)}_${group(below)}`;
const superscript = ([base, above]: string[]) => `${group(base)}^${group(above)}`;

/** Each is given the TeX of the element's children. Any other element is its children in a row. */
const LAYOUTS = new Map<string, (parts: string[], element: Element) => string>([
  ["msub", subscript],
  ["msup", superscript],
  ["msubsup", (parts) => `${subscript(parts)}^${group(parts[2])}`],
  ["munderover", (parts) => `${subscript(parts)}^${group(parts[2])}`],
  [
    "munder",
    ([base = "", below = ""]) =>
      LARGE_OPERATOR.test(base) ? `${base}_${group(below)}` : `\\underset{${below}}{${base}}`,
  ],
  ["mover", ([base, above]) => `\\overset{${above}}{${base}}`],
  [
    "mfrac",
    ([above, below], { properties }) =>
      Number.parseFloat(String(properties.linethickness)) === 0
        ? `{${above} \\atop ${below}}`
        : `\\frac{${above}}{${below}}`,
  ],
  ["msqrt", (parts) => `\\sqrt{${parts.join("")}}`],
  ["mroot", ([base, index]) => `\\sqrt[${index}]{${base}}`],
  ["mtable", (rows) => `\\begin{matrix}${rows.join(" \\\\ ")}\\end{matrix}`],
  ["mtr", (cells) => cells.join(" & ")],
  ["mfenced", (parts, element) => `${fence(element, "open", "(")}${parts.join(",")}${fence(element, "close", ")")}`],
  ["mmultiscripts", writeMultiscripts],
  ["semantics", ([shown = ""]) => shown],
  ["maction", ([shown = ""]) => shown],
  ["mphantom", () => ""],
  ["mspace", () => "\\ "],
]);

function fence({ properties }: Element, side: "open" | "close", usual: string): string {
  const sign = properties[side] ?? usual;
  return typeof sign === "string" ? escapeTex(sign) : "";
}

/** The base, then pairs of a subscript and a superscript: those after it, and from `<mprescripts>` on those before. */
function writeMultiscripts(parts: string[], element: Element): string {
  const divider = elementsIn(element).findIndex(({ tagName }) => tagName === "mprescripts");
  const end = divider === -1 ? parts.length : divider;
  const scripts = (pairs: string[]) =>
    pairs.map((tex, at) => (tex ? `${at % 2 ? "^" : "_"}${group(tex)}` : "")).join("");
  const before = scripts(parts.slice(end + 1));
  return `${before && `{}${before}`}${group(parts[0])}${scripts(parts.slice(1, end))}`;
}

export function mathmlToTex(element: Element): string {
  const children = elementsIn(element);
  const layout = LAYOUTS.get(element.tagName);
  if (layout) return layout(children.map(mathmlToTex), element);
  if (children.length) return children.map(mathmlToTex).join("");
  const text = escapeTex(wordsIn(element).replace(INVISIBLE, ""));
  if (element.tagName === "mtext" || element.tagName === "ms") return `\\text{ ${text} }`;
  return /^[a-z]{2,}$/i.test(text) ? `\\operatorname{${text}}` : text;
}

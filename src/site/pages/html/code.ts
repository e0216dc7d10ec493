// Code blocks, with their languages and their diffs' marks.
import type { Element, ElementContent } from "hast";
import { asText } from "../../../util/json.ts";
import { classesOf, hasClass, made, plain } from "./elements.ts";

const LINE = /(^|-)line($|-)/;
const ADDED = /(^|-)(add|added|ins|inserted)($|-)/;
const REMOVED = /(^|-)(remove|removed|del|deleted)($|-)/;
/** Stands before a marked line's sign. No parsed page holds it. */
const MARK = "\0";

export function languageOf(element: Element): string | undefined {
  const { dataLanguage, dataLang } = element.properties;
  const named = classesOf(element)
    .map((name) => name.match(/^(?:(?:language|lang|highlight-source|highlight)-|(?=mermaid$))([\w+#-]+)$/)?.[1])
    .find(Boolean);
  const language = asText(dataLanguage) ?? asText(dataLang) ?? named;
  return /^[\w+#.-]+$/.test(language ?? "") && !/^(plaintext|default|none|nohighlight|fallback)$/.test(language ?? "")
    ? language
    : undefined;
}

/** A style sheet draws these signs, so the text has none. */
function signOf(element: Element): string {
  if (!hasClass(element, LINE)) return "";
  return hasClass(element, ADDED) ? `${MARK}+` : hasClass(element, REMOVED) ? `${MARK}-` : "";
}

/** What `<del>` or `<ins>` holds, which may be part of a line, between marks on each of its lines. */
function withEdits({ tagName }: Element, code: string): string {
  const [opening, closing] = { del: "[]", ins: "{}" }[tagName] ?? "";
  return opening ? code.replace(/.+/g, (part) => `${MARK}${opening}${part}${MARK}${closing}`) : code;
}

/** Some highlighters end a line with `<br>`, and some wrap it in a `<div>`. One inside a `<span>` is a word's tooltip. */
function codeOf(node: ElementContent, isInline = false): string {
  if (node.type !== "element") return node.type === "text" ? node.value : "";
  const inner = node.children.map((child) => codeOf(child, isInline || node.tagName === "span")).join("");
  const code = signOf(node) ? signOf(node) + inner : withEdits(node, inner);
  const endsLine = node.tagName === "br" || (node.tagName === "div" && !isInline);
  return endsLine && !code.endsWith("\n") ? `${code}\n` : code;
}

function asDiff(code: string, hasOwnSigns: boolean): string {
  return code.replace(/^.+$/gm, (line) => {
    const unmarked = (text: string) => text.replace(/\0./g, "");
    const sign = line.match(/\0([+-])/)?.[1];
    const isEdited = !sign && line.includes(MARK);
    const versions = isEdited
      ? [
          ["-", line.replace(/\0\{.*?\0\}/g, "")],
          ["+", line.replace(/\0\[.*?\0\]/g, "")],
        ]
      : [[sign ?? "", line]];
    return versions
      .map(([mark = "", text = ""]) => [mark, unmarked(text)] as const)
      .filter(([, text]) => !isEdited || text.trim())
      .map(([mark, text]) => (hasOwnSigns && text.startsWith(mark) ? text : (mark || " ") + text))
      .join("\n");
  });
}

export function codeBlock(lines: ElementContent[], written: string | undefined): Element[] {
  const code = lines.map((line) => codeOf(line)).join("");
  const isMarked = code.includes(MARK);
  const value = isMarked ? asDiff(code, /^(diff|patch)/.test(written ?? "")) : code;
  const language = isMarked ? "diff" : written;
  const properties = { className: language ? [`language-${language}`] : [] };
  return value.trim() ? [made("pre", [made("code", [plain(value)], properties)])] : [];
}

/** A diagram's source, which a theme indents with the markup around it. `<br>` there belongs to a node's label. */
export function diagramBlock({ children }: Element): Element[] {
  const source = children.map((node) => (node.type === "element" && node.tagName === "br" ? "<br>" : codeOf(node)));
  const lines = source
    .join("")
    .replace(/^\s*\n/, "")
    .trimEnd()
    .split("\n");
  const indent = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return codeBlock([plain(lines.map((line) => line.slice(indent)).join("\n"))], "mermaid");
}

import type { DefaultTreeAdapterTypes as Tree } from "parse5";

/** Marks the tags that are ours, so that the next run can replace them. */
export const MARK = "data-ard";

const elementsIn = (parent: Tree.ParentNode | undefined) =>
  (parent?.childNodes ?? []).filter((node) => "tagName" in node);

const inAscii = (value: string) => value.replace(/[&"<>]|[^ -~]/gu, (letter) => `&#${letter.codePointAt(0)};`);

/** A tag in plain ASCII, whatever its values hold. */
export function tag(name: "link" | "meta" | "script", attributes: Record<string, string>): string {
  const written = Object.entries(attributes).map(([key, value]) => ` ${key}="${inAscii(value)}"`);
  return `<${name} ${MARK}=""${written.join("")}>${name === "script" ? "</script>" : ""}`;
}

/** Off the screen, and not `hidden`, which the tools that turn a page into text for an agent would drop. */
const UNSEEN = "position:absolute;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)";

/** A line for an agent that reads a page's body, and never its head. */
export function pointerTo(index: string, markdown: string | undefined): string {
  const link = (path: string) => `<a href="${inAscii(path)}" tabindex="-1">${inAscii(path)}</a>`;
  const twin = markdown ? ` This page in Markdown: ${link(markdown)}.` : "";
  return `<div ${MARK}="" lang="en" data-nosnippet="" style="${UNSEEN}">For AI agents, this site's index: ${link(index)}.${twin}</div>`;
}

/** Puts `text` in the place of an earlier run's tags among a parent's children, or else at `offset`. */
function spliced(html: string, parent: Tree.Element | undefined, offset: number, text: string): string {
  const ours = elementsIn(parent)
    .filter(({ attrs }) => attrs.some(({ name }) => name === MARK))
    .flatMap(({ sourceCodeLocation }) => sourceCodeLocation ?? []);
  return (ours.length ? ours : [{ startOffset: offset, endOffset: offset }]).reduceRight(
    (rest, { startOffset, endOffset }, index) =>
      rest.slice(0, startOffset) + (index ? "" : text) + rest.slice(endOffset),
    html,
  );
}

const firstOffsetIn = (node: Tree.ChildNode | undefined): number | undefined =>
  node?.sourceCodeLocation?.startOffset ??
  (node && "childNodes" in node ? firstOffsetIn(node.childNodes[0]) : undefined);

/** Ends the head with `tags`, and opens the body with `pointer`. It goes by the parser's offsets, since either's tags may be left out. */
export function withTags(html: string, document: Tree.Document, tags: string, pointer: string): string {
  const [root] = elementsIn(document);
  const [head, body] = elementsIn(root);
  const endOfHead =
    head?.sourceCodeLocation?.endTag?.startOffset ??
    elementsIn(head).at(-1)?.sourceCodeLocation?.endOffset ??
    (head?.sourceCodeLocation ?? root?.sourceCodeLocation)?.startTag?.endOffset ??
    document.childNodes.find(({ nodeName }) => nodeName === "#documentType")?.sourceCodeLocation?.endOffset ??
    0;
  const startOfBody = body?.sourceCodeLocation?.startTag?.endOffset ?? firstOffsetIn(body);
  // The body first, so that the head's offsets still hold.
  const canPoint = body?.tagName === "body" && startOfBody !== undefined && startOfBody >= endOfHead;
  return spliced(canPoint ? spliced(html, body, startOfBody, pointer) : html, head, endOfHead, tags);
}

import type { DefaultTreeAdapterTypes as Tree } from "parse5";

/** Marks the tags that are ours, so that the next run can replace them. */
export const MARK = "data-ard";

const elementsIn = (parent: Tree.ParentNode | undefined) =>
  (parent?.childNodes ?? []).filter((node) => "tagName" in node);

/** A tag in plain ASCII, whatever its values hold. */
export function tag(name: "link" | "meta" | "script", attributes: Record<string, string>): string {
  const quoted = (value: string) => `"${value.replace(/[&"<>]|[^ -~]/gu, (letter) => `&#${letter.codePointAt(0)};`)}"`;
  const written = Object.entries(attributes).map(([key, value]) => ` ${key}=${quoted(value)}`);
  return `<${name} ${MARK}=""${written.join("")}>${name === "script" ? "</script>" : ""}`;
}

/** Puts `tags` at the end of the head, in place of an earlier run's. It goes by the parser's offsets, since `</head>` may be left out. */
export function withTags(html: string, document: Tree.Document, tags: string): string {
  const [root] = elementsIn(document);
  const [head] = elementsIn(root);
  const children = elementsIn(head);
  const ours = children
    .filter(({ attrs }) => attrs.some(({ name }) => name === MARK))
    .flatMap(({ sourceCodeLocation }) => sourceCodeLocation ?? []);
  if (ours.length)
    return ours.reduceRight(
      (rest, { startOffset, endOffset }, index) =>
        rest.slice(0, startOffset) + (index ? "" : tags) + rest.slice(endOffset),
      html,
    );
  const at =
    head?.sourceCodeLocation?.endTag?.startOffset ??
    children.at(-1)?.sourceCodeLocation?.endOffset ??
    (head?.sourceCodeLocation ?? root?.sourceCodeLocation)?.startTag?.endOffset ??
    document.childNodes.find(({ nodeName }) => nodeName === "#documentType")?.sourceCodeLocation?.endOffset ??
    0;
  return html.slice(0, at) + tags + html.slice(at);
}

// Pictures that Markdown cannot hold leave their title, and a link to where they can be seen.
import type { Element } from "hast";
import { asText, unique } from "../../../util/json.ts";
import { shorten } from "../../../util/text.ts";
import { descendantsOf, elementsIn, hasClass, holds, made, ownLabel, plain, wordsIn } from "./elements.ts";

const DIAGRAM_CLASS = /(^|[-_])(mermaid|diagram|chart|plot|plantuml|graphviz|flowchart|goat|d2)($|[-_])/i;
/** What a script fills with a diagram, so that nothing of it is on the built page. */
const SCRIPTED_CLASS = /^(mermaid|plantuml|echarts|chart|diagram|vega-embed|plotly-graph-div)$/i;
const ICON_CLASS = /icon|logo|emoji|^(fa|bi|lucide|feather)($|-)/i;
const LARGEST_ICON = 96;
const MOST_LABEL_CHARACTERS = 600;

const listLabels = (drawing: Element) =>
  descendantsOf(drawing)
    .filter(({ tagName }) => tagName === "text" || tagName === "foreignObject" || tagName === "desc")
    .map(wordsIn)
    .filter(Boolean);

/** A diagram, as against an icon. `above` holds its ancestors, the nearest first. */
function isDiagram(svg: Element, above: Element[], isInText: boolean): boolean {
  const sizes = [svg.properties.width, svg.properties.height].map((size) => Number.parseFloat(String(size)));
  if (hasClass(svg, ICON_CLASS) || above.some(({ tagName }) => tagName === "button")) return false;
  if (listLabels(svg).length > 1) return true;
  if (sizes.every((size) => size <= LARGEST_ICON)) return false;
  const isFramed = [svg, ...above.slice(0, 2)].some(
    (each) => each.tagName === "figure" || hasClass(each, DIAGRAM_CLASS),
  );
  if (isFramed || sizes.some((size) => size > LARGEST_ICON)) return true;
  const isLinked = above.some(({ tagName }) => tagName === "a");
  return !isInText && !isLinked && (ownLabel(svg) !== undefined || listLabels(svg).length > 0);
}

function link(kind: string, element: Element, href: string, labels: string[] = []): Element {
  const title = ownLabel(element);
  const words = labels.length ? ` (${shorten(unique(labels).join(", "), MOST_LABEL_CHARACTERS)})` : "";
  return made("a", [plain(`${kind}${title ? `: ${title}` : ""}${words}`)], { href });
}

/** The link that stands for an element, if it is such a picture or embeds another document. `url` is the page's. */
export function linkToPicture(element: Element, above: Element[], isInText: boolean, url: string): Element | undefined {
  const { tagName, properties } = element;
  const id = [element, ...above.slice(0, 1)].map((each) => asText(each.properties.id)).find(Boolean);
  const here = id ? `${url}#${encodeURIComponent(id)}` : url;
  if (tagName === "svg")
    return isDiagram(element, above, isInText) ? link("Diagram", element, here, listLabels(element)) : undefined;
  if (tagName === "canvas") return link("Diagram", element, here, [wordsIn(element)].filter(Boolean));
  if (tagName === "mjx-container") return holds(element, /^math$/) ? undefined : link("Formula", element, here);
  if (tagName === "img" && /^data:image\/svg/.test(String(properties.src)) && hasClass(element, DIAGRAM_CLASS))
    return link("Diagram", element, here);
  if (/^(iframe|embed|object)$/.test(tagName)) {
    const source = asText(properties.src ?? properties.dataSrc ?? properties.data);
    const fallback = tagName === "object" ? [wordsIn(element)].filter(Boolean) : [];
    return link("Embedded", element, source && !/^(data|about|blob):/.test(source) ? source : here, fallback);
  }
  const isEmpty = () => !elementsIn(element).length && !wordsIn(element);
  return hasClass(element, SCRIPTED_CLASS) && isEmpty() ? link("Diagram", element, here) : undefined;
}

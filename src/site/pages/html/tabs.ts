// Tabs and code groups: each panel comes to follow its label, and none stays hidden.
import type { Element } from "hast";
import { asStrings, asText } from "../../../util/json.ts";
import { caption, classesOf, descendantsOf, elementsIn, hasClass, made, roleOf, wordsIn } from "./elements.ts";
import { opensMenu } from "./noise.ts";

const TABS = /(^|[-_])tab(s|bed|list)?($|[-_])|code-?group/i;
/** One panel, whose class speaks of tabs too. It holds the author's text. */
const PANEL = /[-_](content|panel|pane|block|body)$/i;
const PANELS = /content|panels|panes|blocks|body/i;
/** With the spaces, comments and scripts around it. */
const NODES_FOR_A_PANEL = 12;

const isRadio = (element: Element | undefined) => element?.tagName === "input" && element.properties.type === "radio";
const isPart = ({ tagName }: Element) => !/^(input|script|style|template|button)$/.test(tagName);
const controlIn = (tab: Element) =>
  [tab, ...descendantsOf(tab)].find(({ tagName }) => /^(a|button|label)$/.test(tagName));

const hasOwnWords = ({ children }: Element) => children.some((child) => child.type === "text" && child.value.trim());

/** The labels of an element that is a row of them. A sentence with a link is none, nor are links to other pages. */
function labelsIn(strip: Element, parent: Element | undefined): Element[] {
  if (roleOf(strip) === "tablist") {
    const tabs = descendantsOf(strip).filter((each) => roleOf(each) === "tab");
    // An accordion holds its panels, each after its label already.
    const inside = descendantsOf(strip);
    const hasPanels =
      inside.some((each) => roleOf(each) === "tabpanel") || tabs.some((tab) => panelLinkedTo(tab, inside));
    if (tabs.length) return hasPanels ? [] : tabs;
  } else if (![strip, parent].some((each) => each && hasClass(each, TABS) && !hasClass(each, PANEL))) return [];
  if (hasOwnWords(strip)) return [];
  const children = elementsIn(strip).filter((child) => !isRadio(child));
  const isLabel = (child: Element) =>
    /^(label|button|a|li)$/.test(child.tagName) &&
    (child.tagName !== "li" || (controlIn(child) && !hasOwnWords(child)) || hasClass(strip, TABS)) &&
    (asText(controlIn(child)?.properties.href) ?? "#").startsWith("#") &&
    /^.{1,80}$/.test(wordsIn(child));
  return children.every(isLabel) ? children : [];
}

/** The panel that a label names, or that names it. */
function panelLinkedTo(label: Element, candidates: Element[]): Element | undefined {
  const { ariaControls, href, dataBsTarget, dataTarget, id } = { ...controlIn(label)?.properties, ...label.properties };
  const targets = asStrings([ariaControls, href, dataBsTarget, dataTarget].flat()).map((each) =>
    each.replace(/^#/, ""),
  );
  return candidates.find(
    ({ properties }) =>
      targets.includes(String(properties.id)) || asStrings(properties.ariaLabelledBy).includes(String(id)),
  );
}

/** The panels among the elements after a row of labels: those themselves, or what one of them wraps. */
function panelsAmong(following: Element[], count: number): Element[] | undefined {
  const [first] = following;
  const inside =
    first &&
    (following.length !== count || hasClass(first, PANELS)) &&
    panelsAmong(elementsIn(first).filter(isPart), count);
  const areAlike = following.length === count && following.every(({ tagName }) => tagName === first?.tagName);
  return areAlike && count > 1 ? following : inside || (following.length === count ? following : undefined);
}

function panelsOf(labels: Element[], following: Element[]): (Element | undefined)[] | undefined {
  const candidates = following.flatMap((each) => [each, ...descendantsOf(each)]);
  const linked = labels.map((label) => panelLinkedTo(label, candidates));
  if (linked.some(Boolean)) return linked;
  const isPanel = (each: Element) => roleOf(each) === "tabpanel";
  const nested = new Set(candidates.filter(isPanel).flatMap((panel) => descendantsOf(panel)));
  const byRole = candidates.filter((each) => isPanel(each) && !nested.has(each));
  return byRole.length >= labels.length ? byRole : panelsAmong(following, labels.length);
}

function unhidden(panel: Element): Element {
  const { hidden, ariaHidden, style, ...properties } = panel.properties;
  return { ...panel, properties: { ...properties, className: classesOf(panel).filter((name) => name !== "hidden") } };
}

function showUnder(label: string, panel: Element): void {
  Object.assign(panel, made("div", [caption(label), unhidden(panel)]));
}

/** The siblings that may be `count` labels' panels. Looking further would be slow on a page with many sets of tabs. */
function after(element: Element, { children }: Element, count: number): Element[] {
  const start = children.indexOf(element) + 1;
  return elementsIn(made("div", children.slice(start, start + NODES_FOR_A_PANEL * (count + 1)))).filter(isPart);
}

/** In an accordion a heading's words are a button, which opens the panel after it. */
function unfold(heading: Element, parent: Element): void {
  const [button] = elementsIn(heading);
  if (button?.tagName !== "button" || wordsIn(button) !== wordsIn(heading)) return;
  button.tagName = "span";
  const panel = panelLinkedTo(button, after(heading, parent, 1));
  if (panel) Object.assign(panel, unhidden(panel));
}

/** A button that is no heading's may fold text away too. One that opens a menu is the theme's. */
function unfoldPanel(button: Element, parent: Element): void {
  const { ariaExpanded, ariaHasPopup } = button.properties;
  if (ariaExpanded === undefined || ariaHasPopup || opensMenu(button)) return;
  const panel = panelLinkedTo(button, after(button, parent, 1));
  if (panel) Object.assign(panel, unhidden(panel));
}

/** Changes the tree in place. `above` holds the element's ancestors, the nearest first. */
export function labelPanels(element: Element, above: Element[] = []): void {
  if (above[0] && /^h[2-6]$/.test(element.tagName)) unfold(element, above[0]);
  const labels = labelsIn(element, above[0]);
  // The row may be wrapped, once or twice, apart from its panels.
  const path = [element, ...above];
  const following = labels.length
    ? [0, 1, 2]
        .map((up) => (path[up + 1] ? after(path[up] as Element, path[up + 1] as Element, labels.length) : []))
        .find(({ length }) => length)
    : undefined;
  const panels = following && panelsOf(labels, following);
  for (const [at, label] of labels.entries()) {
    const panel = panels?.[at];
    if (panel) showUnder(wordsIn(label), panel);
    // A script may add a panel only when its tab is chosen. The label still says that there is such a choice.
    if (panels) Object.assign(label, panel ? made("template", []) : caption(wordsIn(label)));
  }
  if (labels.length && element.tagName === "nav") element.tagName = "div";
  if (above[0] && element.tagName === "button") unfoldPanel(element, above[0]);
  const children = elementsIn(element);
  // A radio button, its label and its panel may also stand in turn. In a quiz, labels follow one another.
  const turns = children.flatMap((label, at) =>
    label.tagName === "label" && isRadio(children[at - 1]) ? { label, panel: children[at + 1] } : [],
  );
  if (turns.every(({ panel }) => /^(div|section|pre)$/.test(panel?.tagName ?? "")))
    for (const { label, panel } of turns) {
      showUnder(wordsIn(label), panel as Element);
      label.children = [];
    }
  for (const child of children) {
    if (child.tagName !== "pre") labelPanels(child, [element, ...above.slice(0, 2)]);
  }
}

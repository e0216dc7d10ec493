import type { Root as Tree } from "hast";
import { fromParse5 } from "hast-util-from-parse5";
import { toMdast } from "hast-util-to-mdast";
import { toString as textOf } from "hast-util-to-string";
import type { Root } from "mdast";
import type { DefaultTreeAdapterTypes } from "parse5";
import { asText, groupBy } from "../../../util/json.ts";
import { parseUrl } from "../../../util/url.ts";
import { saysNoindex } from "../../access/rule.ts";
import type { Draft } from "../content.ts";
import { dateTimeOf } from "../dates.ts";
import { protectFormulas } from "../formulas.ts";
import { descendantsOf, hasClass, isBlank, wordsIn } from "./elements.ts";
import { type Selectors, shownText, textOfPage } from "./region.ts";

/** What a built page says, before the site's theme is taken off it. */
export interface HtmlDraft extends Draft {
  /** From `og:title` and `<title>`, which often end in the site's name. */
  ogTitle?: string;
  tabTitle?: string;
  /** Headings that may name the page, from outside its text too. */
  otherTitles: string[];
  siteName?: string;
  /** The owner's selectors that matched here. */
  matched: string[];
  /** The owner has said where its text is, so nothing there is the theme's for repeating. */
  isNamed: boolean;
}

/** A built page's text and facts, or why it is skipped. */
export function readHtmlPage(
  document: DefaultTreeAdapterTypes.Document,
  url: string,
  selectors: Selectors,
): HtmlDraft | string {
  const tree = fromParse5(document) as Tree;
  const all = descendantsOf(tree);
  const byTag = groupBy(all, ({ tagName }) => tagName);
  const named = (tagName: string) => byTag.get(tagName) ?? [];
  const metas = (key: string) =>
    named("meta")
      .filter(
        ({ properties: { name, property, httpEquiv } }) => String(name ?? property ?? httpEquiv).toLowerCase() === key,
      )
      .flatMap(({ properties }) => asText(properties.content) ?? []);
  if (metas("refresh").some((content) => /url\s*=|;\s*\S/i.test(content))) return "redirect";
  if (["robots", "googlebot", "x-robots-tag"].flatMap(metas).some(saysNoindex)) return "noindex";

  const { region, text, matched } = textOfPage(tree, all, selectors, url);
  // Inside a block, so that a page of bare text gets a paragraph too.
  const body = toMdast({ type: "root", children: isBlank(text) ? [] : [text] }) as Root;
  protectFormulas(body);
  // A page with many dates is a list of other pages.
  const times = region ? descendantsOf(region).filter(({ tagName }) => tagName === "time") : [];
  const inJsonLd = named("script")
    .map((script) => textOf(script).match(/"datePublished"\s*:\s*"([^"]+)"/)?.[1])
    .find(Boolean);
  const [title] = named("title");
  const headings = descendantsOf(text).filter(({ tagName, properties }) => /^h[2-6]$/.test(tagName) && properties.id);
  return {
    body,
    base: parseUrl(String(named("base")[0]?.properties.href ?? ""), url)?.href,
    anchors: new Map(headings.reverse().map((heading) => [wordsIn(heading), String(heading.properties.id)])),
    ogTitle: metas("og:title")[0],
    tabTitle: title && asText(wordsIn(title)),
    otherTitles: [named("h1")[0], all.find((each) => hasClass(each, /^title$/) || each.tagName === "h2")]
      .map((each) => shownText(each))
      .filter(Boolean),
    siteName: metas("og:site_name")[0],
    declared: metas("description")[0] ?? metas("og:description")[0],
    publishedAt: dateTimeOf(
      metas("article:published_time")[0] ??
        metas("date")[0] ??
        inJsonLd ??
        (times.length <= 2 ? times[0]?.properties.dateTime : undefined),
    ),
    language: asText(named("html")[0]?.properties.lang),
    matched,
    isNamed: matched.includes(selectors.content ?? ""),
  };
}

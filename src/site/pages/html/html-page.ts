import type { Element, Parents } from "hast";
import { fromParse5 } from "hast-util-from-parse5";
import { toMdast } from "hast-util-to-mdast";
import { toString as textOf } from "hast-util-to-string";
import type { Root } from "mdast";
import type { DefaultTreeAdapterTypes } from "parse5";
import { asText, groupBy } from "../../../util/json.ts";
import { oneLine } from "../../../util/text.ts";
import { parseUrl } from "../../../util/url.ts";
import { type Content, contentOf, dateTimeOf } from "../markdown.ts";
import { classesOf, cleaned, descendantsOf, IN_BODY, IN_MAIN } from "./clean.ts";

const shownText = (element: Element | undefined, place = IN_MAIN) =>
  oneLine(textOf({ type: "root", children: element?.children.flatMap((child) => cleaned(child, place)) ?? [] }));

/** A page's one `<article>` may be a mere card beside its real text. */
function isWholeText(article: Element, body: Element | undefined): boolean {
  const hasTitle = descendantsOf(article).some(({ tagName }) => tagName === "h1");
  return hasTitle || 2 * shownText(article).length >= shownText(body, IN_BODY).length;
}

/** A heading that is all a link to another page names the site, or one post of a list. */
function leadsAway(heading: Element, url: string): boolean {
  const pageAt = (address: string) => parseUrl(address, url)?.pathname.replace(/(\/index)?\.html?$|\/$/, "");
  return descendantsOf(heading).some(
    (link) =>
      link.tagName === "a" &&
      pageAt(asText(link.properties.href) ?? url) !== pageAt(url) &&
      shownText(link) === shownText(heading),
  );
}

/** A built page's content, or why it is skipped. */
export function readHtmlPage(
  document: DefaultTreeAdapterTypes.Document,
  url: string,
  fileTitle: string,
): (Content & { siteName?: string; tabTitle?: string }) | string {
  const all = descendantsOf(fromParse5(document) as Parents);
  const byTag = groupBy(all, ({ tagName }) => tagName);
  const named = (tagName: string) => byTag.get(tagName) ?? [];
  const metas = (key: string) =>
    named("meta")
      .filter(
        ({ properties: { name, property, httpEquiv } }) => String(name ?? property ?? httpEquiv).toLowerCase() === key,
      )
      .flatMap(({ properties }) => asText(properties.content) ?? []);
  if (metas("refresh").some((content) => /url\s*=|;\s*\S/i.test(content))) return "redirect";
  if (metas("robots").some((content) => /\b(noindex|none)\b/i.test(content.replace(/:\s*none/g, "")))) return "noindex";

  const [[article, another], [body], [title]] = [named("article"), named("body"), named("title")];
  const main =
    named("main").find(({ properties }) => !properties.hidden) ??
    all.find(({ properties }) => String(properties.role) === "main") ??
    (article && !another && isWholeText(article, body) ? article : undefined);
  const region = main ?? body;
  const place = !main ? IN_BODY : main === article ? {} : IN_MAIN;
  const children = region?.children.flatMap((child) => cleaned(child, place)) ?? [];
  // Inside a block, so that a page of bare text gets a paragraph too.
  const tree = toMdast({
    type: "root",
    children: [{ type: "element", tagName: "div", properties: {}, children }],
  }) as Root;
  if (!tree.children.length) return "no text";
  // A page with many dates is a list of other pages.
  const times = region ? descendantsOf(region).filter(({ tagName }) => tagName === "time") : [];
  const inJsonLd = named("script")
    .map((script) => textOf(script).match(/"datePublished"\s*:\s*"([^"]+)"/)?.[1])
    .find(Boolean);
  const full = title ? oneLine(textOf(title)) : "";
  const heading = named("h1").length === 1 ? shownText(named("h1")[0]) : "";
  const first = descendantsOf({ type: "root", children }).find(({ tagName }) => tagName === "h1");
  const declaredTitle = metas("og:title")[0] ?? (heading && full.startsWith(heading) ? heading : full);
  return {
    ...contentOf(tree, url, {
      base: parseUrl(String(named("base")[0]?.properties.href ?? ""), url)?.href,
      title: first && leadsAway(first, url) ? declaredTitle : undefined,
      fallbackTitle:
        declaredTitle ||
        heading ||
        shownText(all.find((each) => classesOf(each).includes("title") || each.tagName === "h2")) ||
        fileTitle,
      declared: metas("description")[0] ?? metas("og:description")[0],
      publishedAt: dateTimeOf(
        metas("article:published_time")[0] ??
          metas("date")[0] ??
          inJsonLd ??
          (times.length <= 2 ? times[0]?.properties.dateTime : undefined),
      ),
      language: asText(named("html")[0]?.properties.lang),
    }),
    siteName: metas("og:site_name")[0],
    tabTitle: full || undefined,
  };
}

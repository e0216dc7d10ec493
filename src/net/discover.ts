import { fromParse5 } from "hast-util-from-parse5";
import { selectAll } from "hast-util-select";
import { toString as textOf } from "hast-util-to-string";
import { parse } from "parse5";
import { WELL_KNOWN } from "../catalog/entry.ts";
import { type ParsedCatalog, parseCatalog, parseJson } from "../catalog/parse.ts";
import { ArdError, reasonOf } from "../util/errors.ts";
import { asArray, asObject, asText } from "../util/json.ts";
import { isHttp, parseUrl } from "../util/url.ts";
import { type Fetched, shownUrl } from "./fetch.ts";

export type Get = (url: URL) => Promise<Fetched>;

/** One way that a site points to a catalog. */
export interface Route {
  via: "address" | "well-known" | "link tag" | "Link header" | "Agentmap";
  url: URL;
}

export interface Discovery {
  /** The most authoritative first. A well-known route is a guess, which may lead nowhere. */
  routes: Route[];
  /** Entries in the page's JSON-LD. */
  embedded: unknown[];
  page: Fetched;
}

/** A reply as a catalog, or an error that says why it is none. */
export function catalogIn({ url, status, text }: Fetched): ParsedCatalog {
  try {
    if (status !== 200) throw new ArdError(`it answers ${status}`);
    return parseCatalog(parseJson(text));
  } catch (error) {
    throw new ArdError(`cannot read ${shownUrl(url)}: ${reasonOf(error)}`);
  }
}

/** A page's `<link>` tags, with absolute addresses, and the items of its JSON-LD. */
export function readPage({ url, text }: Fetched) {
  const tree = fromParse5(parse(text));
  const base = parseUrl(String(selectAll("base[href]", tree)[0]?.properties.href ?? ""), url) ?? url;
  const links = selectAll("link[rel][href]", tree).map(({ properties }) => ({
    rels: asArray(properties.rel).map((rel) => String(rel).toLowerCase()),
    type: asText(properties.type),
    url: parseUrl(String(properties.href), base),
  }));
  const items = selectAll('script[type="application/ld+json" i]', tree).flatMap((script) => {
    try {
      const documents = [JSON.parse(textOf(script))].flat();
      return documents.flatMap((each) => [each, ...asArray(each?.["@graph"]), ...asArray(each?.entries)]);
    } catch {
      return [];
    }
  });
  return { links, items };
}

const RELS = ["ard", "ai-catalog"];

function linksInHeader({ url, headers }: Fetched): (URL | undefined)[] {
  return [...(headers.link ?? "").matchAll(/<([^>]*)>[^<]*?\brel=(?:"([^"]*)"|([\w-]+))/gi)]
    .filter(([, , quoted, bare]) => (quoted ?? bare ?? "").split(/\s+/).some((rel) => RELS.includes(rel.toLowerCase())))
    .map(([, target = ""]) => parseUrl(target, url));
}

/** The folder that a site's address stands for. */
export const baseOf = (url: URL) =>
  new URL(/\.html?$/.test(url.pathname) ? "." : url.pathname.replace(/\/?$/, "/"), url);

/** Finds where a site says that its catalog is, by every HTTP and HTML mechanism of the spec. */
export async function discover(address: URL, get: Get): Promise<Discovery> {
  const page = await get(address);
  if (page.status === 200 && /^\s*\{/.test(page.text) && /"entries"\s*:\s*\[/.test(page.text))
    return { routes: [{ via: "address", url: address }], embedded: [], page };

  const { links, items } = readPage(page.status === 200 ? page : { ...page, text: "" });
  const robots = await get(new URL("/robots.txt", page.url));
  const agentmaps = robots.status === 200 ? [...robots.text.matchAll(/^[ \t]*agentmap[ \t]*:[ \t]*(\S+)/gim)] : [];
  const bases = new Set([baseOf(page.url).href, new URL("/", page.url).href]);
  const routesOf = (via: Route["via"], urls: (URL | undefined)[]) => urls.filter(isHttp).map((url) => ({ via, url }));
  return {
    routes: [
      ...routesOf(
        "well-known",
        [...bases].flatMap((base) => WELL_KNOWN.map((path) => new URL(path, base))),
      ),
      ...routesOf(
        "link tag",
        RELS.flatMap((rel) => links.filter(({ rels }) => rels.includes(rel)).map(({ url }) => url)),
      ),
      ...routesOf("Link header", linksInHeader(page)),
      ...routesOf(
        "Agentmap",
        agentmaps.map(([, target = ""]) => parseUrl(target, robots.url)),
      ),
    ],
    embedded: items.filter((item) => asText(asObject(item).identifier)?.startsWith("urn:ai")),
    page,
  };
}

import { canonicalType, type Entry, MEDIA_TYPES, WELL_KNOWN } from "../../catalog/entry.ts";
import { parseJson } from "../../catalog/parse.ts";
import { baseOf, catalogIn, type Discovery, discover, type Route, readPage } from "../../net/discover.ts";
import { checkAddress, type Fetched } from "../../net/fetch.ts";
import type { Row } from "../../util/checks.ts";
import { sha256 } from "../../util/hash.ts";
import { asArray, asObject } from "../../util/json.ts";
import { MIB } from "../../util/limits.ts";
import { count } from "../../util/text.ts";
import { isHttp, parseUrl } from "../../util/url.ts";
import { PATHS } from "../tools/site.ts";
import { checkApi } from "./api.ts";
import { faultsOf } from "./catalog-rules.ts";
import { AT_ONCE, checkMcp } from "./mcp.ts";
import { demand, REPUBLISH, sampleOf, Visit } from "./visit.ts";

const DOT_FOLDERS =
  "Run ard publish with the host's --target, and make sure that the upload keeps the .well-known folder.";
const UNLINKED = "A redirect, and a page that is noindex, disallowed or excluded, gets no links.";
const HEADERS =
  "Run ard publish with the host's --target, or serve it as application/json with Access-Control-Allow-Origin: *.";

/** Checks each way to the catalog, and gives the first catalog that any of them leads to. */
async function checkRoutes(visit: Visit, { routes, page }: Discovery, base: URL): Promise<Fetched | undefined> {
  const found: Fetched[] = [];
  async function follow(url: URL): Promise<Fetched> {
    const reply = await visit.get(url);
    catalogIn(reply);
    found.push(reply);
    return reply;
  }
  for (const path of WELL_KNOWN) {
    await visit.check(path, DOT_FOLDERS, async () => {
      const url = new URL(path, base);
      const { headers, text, ...reply } = await follow(url);
      demand(
        reply.url.href === url.href,
        `it redirects to ${reply.url}, which some clients do not follow`,
        "Serve the file at this very address.",
      );
      demand(
        /^application\/(ai-catalog\+)?json\b/.test(headers["content-type"] ?? ""),
        `it is served as ${headers["content-type"]}`,
        HEADERS,
      );
      demand(
        headers["access-control-allow-origin"] === "*",
        `its Access-Control-Allow-Origin is ${headers["access-control-allow-origin"] ?? "missing"}`,
        HEADERS,
      );
      demand(
        Buffer.byteLength(text) < 2 * MIB,
        "it is over 2 MB, which some clients refuse",
        "Move entries into a nested catalog.",
      );
      demand(text === found[0]?.text, "the two well-known files differ", REPUBLISH);
      return "served as JSON, to any origin";
    });
  }
  const checkRoute = (via: Route["via"], whyNone: string | false) => {
    const own = routes.filter((route) => route.via === via);
    if (whyNone && !own.length) return visit.skip(via, whyNone);
    return visit.check(via, via === "link tag" ? `${REPUBLISH} ${UNLINKED}` : REPUBLISH, async () => {
      demand(
        own.length,
        via === "Agentmap" ? "robots.txt has no Agentmap line" : "the page's head does not link to a catalog",
      );
      for (const { url } of own) await follow(url);
      return "leads to the catalog";
    });
  };
  await checkRoute(
    "link tag",
    !(page.status === 200 && page.headers["content-type"]?.includes("html")) && "the address is no HTML page",
  );
  await checkRoute("Agentmap", base.pathname !== "/" && "a site under a sub-path has no robots.txt of its own");
  await checkRoute("Link header", "none is sent, and none is required");
  return found[0];
}

async function checkDeclared(
  visit: Visit,
  entries: Entry[],
  catalog: Fetched,
  page: Fetched,
  guide: unknown,
): Promise<string> {
  // A registry's address is only a base for its routes.
  const files = sampleOf(
    entries.filter(({ url, type }) => isHttp(parseUrl(url ?? "none:", catalog.url)) && !type.includes("ai-registry")),
  );
  const inHead = readPage(page).links.filter(
    ({ type, rels }) => /markdown|openapi/.test(type ?? "") || rels.includes("describedby"),
  );
  const script = page.text.match(/src="?([^"\s>]*\/webmcp\.js)/)?.[1];
  for (const { url, type } of files) {
    const isEndpoint =
      canonicalType(type) === MEDIA_TYPES.mcp &&
      [401, 405].includes((await visit.get(new URL(url ?? "", catalog.url))).status);
    if (!isEndpoint) await visit.resolve(url, catalog.url, { mayBeAPage: !/json|markdown/.test(type) });
  }
  const others = [...inHead.map(({ url }) => url), script, guide].filter(Boolean);
  for (const url of others) await visit.resolve(url, page.url, { mayBeAPage: url === guide });
  return `${count(files.length + others.length, "resolves", "resolve")}`;
}

async function checkLlms(visit: Visit, base: URL): Promise<string> {
  const { text } = await visit.resolve("llms.txt", base);
  demand(/^\s*# \S/.test(text), "it does not start with a title", "Start llms.txt with a line such as: # My site");
  const links = [...text.matchAll(/^- \[(?:\\.|[^\]\\])*\]\((\S+?)\)/gm)].flatMap(
    ([, url = ""]) => parseUrl(url, base) ?? [],
  );
  const own = sampleOf(
    links.filter(({ origin, pathname }) => origin === base.origin && !pathname.endsWith("llms-full.txt")),
  );
  for (const url of own) await visit.resolve(url, base, { mayBeAPage: !url.pathname.endsWith(".md") });
  return `${own.length} of its ${count(links.length, "link")} tried`;
}

async function checkSkills(visit: Visit, index: URL): Promise<string> {
  const skills = sampleOf(
    asArray((await visit.json(index)).skills)
      .map(asObject)
      .filter(({ type }) => type === "skill-md"),
  );
  for (const { name, url, digest } of skills) {
    const { text } = await visit.resolve(url, index);
    demand(
      [text, `\ufeff${text}`].some((each) => digest === `sha256:${sha256(each)}`),
      `${name} does not match its digest`,
    );
  }
  return `${count(skills.length, "matches its digest", "match their digests")}`;
}

/** Meets a site as an agent would, from its address alone. */
export async function checkSite(given: string): Promise<Row[]> {
  const address = checkAddress(given, "the site");
  const visit = new Visit(address);
  const discovery = await discover(address, visit.get);
  const base = baseOf(discovery.page.url);
  const catalog = await checkRoutes(visit, discovery, base);
  await visit.check("llms.txt", REPUBLISH, () => checkLlms(visit, base));
  if (!catalog) return visit.rows;

  const { entries, host } = catalogIn(catalog);
  await visit.check("schemas", `Correct that field in the catalog. ${REPUBLISH}`, () => {
    const faults = faultsOf(parseJson(catalog.text));
    demand(!faults.length, faults.slice(0, 5).join("; "));
    return `${count(entries.length, "valid entry", "valid entries")}`;
  });
  await visit.check("declared URLs", REPUBLISH, () =>
    checkDeclared(visit, entries, catalog, discovery.page, host?.documentationUrl),
  );
  const skills = new URL(`${PATHS.skills}/index.json`, base);
  if (entries.some(({ url }) => url?.includes(PATHS.skills)))
    await visit.check("skills", REPUBLISH, () => checkSkills(visit, skills));
  for (const entry of entries.filter(({ type }) => type.includes("openapi")).slice(0, 5))
    await checkApi(visit, entry, catalog.url, host?.documentationUrl);
  let wasLoaded = false;
  for (const entry of entries.filter(({ type }) => canonicalType(type) === MEDIA_TYPES.mcp).slice(0, 5))
    if (await checkMcp(visit, entry, catalog.url)) wasLoaded = true;
  if (!wasLoaded)
    await visit.check(
      `${AT_ONCE} calls at once`,
      "Exempt the files for agents from the host's rate limit or bot challenge.",
      async () => {
        const failed = (await Promise.all(Array.from({ length: AT_ONCE }, () => visit.fetch(catalog.url)))).filter(
          ({ status }) => status !== 200,
        );
        demand(!failed.length, `${failed.length} failed, with status ${failed[0]?.status}`);
        return "all succeed";
      },
    );
  return visit.rows;
}

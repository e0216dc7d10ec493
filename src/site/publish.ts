import fs from "node:fs";
import { WELL_KNOWN } from "../catalog/entry.ts";
import { toFileText } from "../catalog/write.ts";
import { ArdError } from "../util/errors.ts";
import { sweepFolder } from "../util/files.ts";
import { asStrings } from "../util/json.ts";
import { oneLine } from "../util/text.ts";
import { catalogOf, ownEntries, ownersEntries, serverCard } from "./documents/catalog.ts";
import type { Facts } from "./documents/facts.ts";
import { agentsGuide, articleIndex, headOf, llmsText } from "./documents/guides.ts";
import { openApi, operationsIn } from "./documents/openapi.ts";
import { writeSearchIndex } from "./documents/search-index.ts";
import { sectionsOf } from "./documents/sections.ts";
import { findSkills, writeSkills } from "./documents/skills.ts";
import { prepareHost } from "./hosts/host-files.ts";
import { setLines } from "./hosts/shared-files.ts";
import { Output } from "./output.ts";
import { pagesCopiedIn } from "./own-files.ts";
import { someOf } from "./pages/files.ts";
import { tag } from "./pages/html/own-tags.ts";
import type { Page } from "./pages/page-writer.ts";
import { publishPages } from "./pages/pages.ts";
import { seal } from "./seal.ts";
import { type PublishOptions, type Settings, settle } from "./settings.ts";
import { Library } from "./tools/library.ts";
import { PATHS, type Site } from "./tools/site.ts";
import { rowsOf, toolsOf } from "./tools/tools.ts";

const DEFAULT_CITATION = "When you use an article, name its title and link to its address.";
const CLOUDFLARE_FILES = 20_000;

type Places = ReturnType<typeof placesIn>;

/** Where the owner has a file of the usual name, ours goes into our own folder. */
function placesIn(output: Output, { host }: Settings) {
  const placeOf = (name: string) =>
    output.isFree(name) && (name !== "agents.md" || !fs.readdirSync(output.folder).includes("AGENTS.md"))
      ? name
      : `ard/${name}`;
  const copy = "ard/ai-catalog.json";
  return {
    openapi: placeOf("openapi.json"),
    guide: placeOf("agents.md"),
    catalogs: host.dropsDotFolders ? ([copy, copy] as const) : WELL_KNOWN,
  };
}

/** Paths from the root, so that the tags also work in a preview deployment. */
function sharedTags(prefix: string, { openapi, catalogs }: Places, originTrial: string | undefined): string {
  return [
    originTrial ? tag("meta", { "http-equiv": "origin-trial", content: originTrial }) : "",
    tag("link", { rel: "ard", type: "application/json", href: prefix + catalogs[0] }),
    tag("link", { rel: "ai-catalog", type: "application/json", href: prefix + catalogs[1] }),
    tag("link", { rel: "alternate", type: "application/vnd.oai.openapi+json", href: prefix + openapi }),
    tag("link", { rel: "describedby", type: "text/plain", href: `${prefix}llms.txt` }),
    tag("script", { defer: "", src: prefix + PATHS.script }),
  ].join("");
}

/** `own` is what the pages call the site, and say of it. */
function describe(settings: Settings, pages: Page[], own: { name?: string; motto?: string }) {
  const { url, license, citation = DEFAULT_CITATION } = settings;
  const home = pages.find(({ isHome }) => isHome);
  const name = oneLine(settings.name ?? own.name ?? home?.article.title ?? new URL(url).host);
  const terms = oneLine(`${license ? `Licence: ${license.replace(/\.$/, "")}.` : "No licence is stated."} ${citation}`);
  const site: Site = { name, url, terms, dataSets: settings.data.map((set) => set.name) };
  return {
    site,
    description: oneLine(
      settings.description ?? ((home ? home.article.description : own.motto) || `The articles of ${name}.`),
    ),
    license,
    citation,
  };
}

/** Gives the files that the owner already has, and which were kept. */
function writeDocuments(output: Output, facts: Facts, site: Site, places: Places): string[] {
  const script = fs.readFileSync(new URL("./site/page-script.js", import.meta.url), "utf8");
  const asciiJson = JSON.stringify(site).replace(
    /[^ -~]|</g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  const everything = facts.articles.flatMap(({ slug }) => [
    Buffer.from("\n---\n\n"),
    output.bytesOf(PATHS.article(slug)) ?? Buffer.alloc(0),
  ]);
  const files = {
    [PATHS.articles]: toFileText(articleIndex(facts)),
    [places.openapi]: seal(toFileText(openApi(facts))),
    [places.guide]: seal(agentsGuide(facts)),
    "llms.txt": seal(llmsText(facts)),
    "llms-full.txt": seal(headOf(facts), everything),
    ...(facts.hasScript && { [PATHS.script]: `(()=>{${script}ard.register(${asciiJson})})();\n` }),
    ...(facts.links.mcp && { [PATHS.serverCard]: toFileText(serverCard(facts)) }),
  };
  return Object.entries(files).flatMap(([path, content]) => (output.write(path, content) ? [] : path));
}

/** An edited `llms-full.txt` is not ours to replace, but it must not go on giving out a page that was withdrawn. */
function checkKeptFullText(output: Output, { articles }: Facts): void {
  const published = new Set(articles.map(({ url }) => url));
  const withdrawn = pagesCopiedIn(String(output.bytesOf("llms-full.txt"))).filter((url) => !published.has(url));
  if (withdrawn.length)
    throw new ArdError(
      `llms-full.txt was edited, so it was kept, and it still holds the text of ${someOf(withdrawn)}`,
      "Take that text out, or delete the file and publish again. All else was written.",
    );
}

function notesFor({ url, host, license }: Settings, files: number): string[] {
  const { origin, pathname } = new URL(url);
  const isCloudflare = host.function?.file.startsWith("functions/");
  return [
    pathname !== "/" &&
      `Agents look for robots.txt and .well-known at ${origin}/, which is not this site's. They will find it through its pages' links.`,
    pathname !== "/" && host.function && `Requests for ${url}${host.function.endpoint} must be routed to the function.`,
    isCloudflare &&
      files > CLOUDFLARE_FILES &&
      `The site has over ${CLOUDFLARE_FILES} files, the limit of Cloudflare's free plan.`,
    !license && "No licence is stated. Give one with --license.",
    host.note,
  ].filter((note) => typeof note === "string");
}

/** Makes a built site one that agents can discover, search and read. */
export async function publish(
  built: string,
  options: PublishOptions,
  warn: (message: string) => void,
  onProgress?: (done: number, total: number) => void,
) {
  const settings = await settle(built, options);
  const { url, host, folder } = settings;
  const prefix = new URL(url).pathname;
  const output = new Output(folder);
  const others = ownersEntries(output);
  const writeHostFiles = prepareHost(host, { ...settings, prefix });
  const skills = settings.skills ? await findSkills(settings.skills, folder, warn) : [];
  const places = placesIn(output, settings);
  sweepFolder(folder);
  const { pages, skipped, warnings, isMarkdownFolder, hasUnpublished, ...said } = publishPages(
    settings,
    output,
    sharedTags(prefix, places, settings.originTrial),
    onProgress,
  );
  warnings.forEach(warn);
  if (!pages.length && !output.wasPublished)
    throw new ArdError(
      `${built} has no page to publish${skipped.length ? `: ${skipped.length} were skipped` : ""}`,
      "Name the folder that the site is built into.",
    );
  writeSearchIndex(output, pages);
  const { site, ...described } = describe(settings, pages, said);
  const endpoint = host.function?.endpoint;
  const facts: Facts = {
    ...site,
    ...described,
    articles: pages.map(({ article }) => article),
    sections: sectionsOf(pages),
    listings: pages.flatMap(({ article, isListing }) => (isListing ? article : [])),
    queries: settings.queries,
    data: settings.data.map(({ name, value }) => ({ name, value, records: rowsOf(value).rows.length })),
    skills: writeSkills(output, url, skills, warn),
    tools: toolsOf(site, new Library(fetch, new Map())).map(({ name }) => name),
    hasScript: !isMarkdownFolder,
    links: {
      catalog: url + places.catalogs[0],
      openapi: url + places.openapi,
      guide: url + places.guide,
      mcp: endpoint && url + endpoint,
    },
  };
  for (const { name, text } of settings.data) output.write(PATHS.data(name), text);
  const kept = writeDocuments(output, facts, site, places);
  const own = ownEntries(
    facts,
    operationsIn(openApi(facts)).map(({ operation }) => String(operation.operationId)),
  );
  const catalog = toFileText(catalogOf(facts, own, others));
  const identifiers = own.map(({ identifier }) => identifier);
  output.claimEntries(identifiers);
  for (const path of WELL_KNOWN) output.edit(path, catalog);
  if (host.dropsDotFolders) output.write(places.catalogs[0], catalog);
  // Jekyll drops dot-folders, but a Markdown folder may rely on it to build its pages and to hold its drafts back.
  const mayNeedJekyll = isMarkdownFolder && (!host.dropsDotFolders || hasUnpublished || output.bytesOf("_config.yml"));
  const mayMeetJekyll = !host.hasHeadersFile && !host.config;
  if (mayMeetJekyll && !mayNeedJekyll && output.isFree(".nojekyll")) output.write(".nojekyll", "");
  setLines(output, "robots.txt", (owners) => [
    ...(owners.trim() ? [] : ["User-agent: *", "Allow: /"]),
    `Agentmap: ${url}${places.catalogs[1]}`,
  ]);
  const { projectFiles, removedProjectFiles, note } = writeHostFiles(output, site);
  const { written, removed } = output.finish({ site, endpoint, identifiers });
  if (kept.includes("llms-full.txt")) checkKeptFullText(output, facts);
  const notes = [...notesFor(settings, written + pages.length), ...asStrings([said.note, note])];
  return {
    url,
    articles: pages.length,
    skills: skills.length,
    dataSets: site.dataSets.length,
    mcp: facts.links.mcp,
    removed,
    skipped,
    kept,
    projectFiles,
    removedProjectFiles,
    notes,
  };
}

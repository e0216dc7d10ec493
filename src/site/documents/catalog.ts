import { isIP } from "node:net";
import { type Entry, MEDIA_TYPES, WELL_KNOWN } from "../../catalog/entry.ts";
import { DEFAULT_HOST, isRealDomain } from "../../catalog/identifier.ts";
import { type ParsedCatalog, parseCatalog, parseJson } from "../../catalog/parse.ts";
import { ArdError, reasonOf } from "../../util/errors.ts";
import { decodeText } from "../../util/files.ts";
import { unlessEmpty } from "../../util/json.ts";
import { firstSentence, shorten } from "../../util/text.ts";
import type { Output } from "../output.ts";
import { PATHS } from "../tools/site.ts";
import type { Facts } from "./facts.ts";
import { subjectsOf } from "./subjects.ts";

function publisherAt(url: string): string {
  const { hostname } = new URL(url);
  return /^[a-z0-9-]+(\.[a-z0-9-]+)+$/.test(hostname) && !isIP(hostname) ? hostname : DEFAULT_HOST;
}

/** Sites under sub-paths of one domain must not share identifiers. */
const nameAt = (url: string) =>
  new URL(url).pathname.replace(/[^A-Za-z0-9_-]+/g, ".").replace(/^\.|\.$/g, "") || "site";

export function ownEntries(facts: Facts, operationIds: string[]): Entry[] {
  const { name, description, url, articles, links } = facts;
  const publisher = publisherAt(url);
  const isHttps = url.startsWith("https:") && isRealDomain(publisher);
  const trustManifest = isHttps ? { identity: new URL(url).origin, identityType: "https" } : undefined;
  const { outline, tags, queries } = subjectsOf(facts);
  const about = `${description.replace(/(?<![.!?。…])$/, ".")} ${outline}`.trim();
  const shared = {
    tags: unlessEmpty(tags),
    representativeQueries: queries,
    updatedAt: articles[0]?.publishedAt,
    metadata: { articles: articles.length, license: facts.license, citation: facts.citation },
    trustManifest,
  };
  const identifier = (kind: string, last = nameAt(url)) => `urn:air:${publisher}:${kind}:${last}`;
  return [
    {
      identifier: identifier("api"),
      displayName: `${name} API`,
      type: "application/vnd.oai.openapi+json",
      url: links.openapi,
      description: `List and read the articles of ${name}, as JSON and Markdown. ${about}`,
      capabilities: operationIds,
      ...shared,
    },
    ...(links.mcp
      ? [
          {
            identifier: identifier("mcp"),
            displayName: `${name} MCP server`,
            type: MEDIA_TYPES.mcp,
            url: url + PATHS.serverCard,
            description: `Search and read ${name} over MCP. ${about}`,
            capabilities: facts.tools,
            ...shared,
          },
        ]
      : []),
    ...facts.skills.map((skill) => ({
      identifier: identifier("skill", skill.name),
      displayName: skill.name,
      type: MEDIA_TYPES.skill,
      url: skill.url,
      description: skill.description,
      representativeQueries: [
        shorten(firstSentence(skill.description), 200),
        `use the ${skill.name.replaceAll("-", " ")} skill`,
      ],
      trustManifest,
    })),
  ];
}

/** Entries that the owner put into the site's catalog, which stay beside ours. */
export function ownersEntries(output: Output): Entry[] {
  const catalogs = WELL_KNOWN.map((path): ParsedCatalog["entries"] => {
    const bytes = output.bytesOf(path);
    try {
      const { entries, warnings } = parseCatalog(bytes ? parseJson(decodeText(bytes)) : { entries: [] });
      if (warnings.length) throw new ArdError(warnings.join("; "));
      return entries;
    } catch (error) {
      throw new ArdError(
        `the site has its own ${path}, which cannot be read: ${reasonOf(error)}`,
        "Mend or remove it. Its entries would be kept.",
      );
    }
  });
  const byIdentifier = new Map(
    catalogs
      .reverse()
      .flat()
      .map((entry) => [entry.identifier, entry]),
  );
  return [...byIdentifier.values()].filter(({ identifier }) => !output.earlierIdentifiers.includes(identifier));
}

export function catalogOf({ name, url, links }: Facts, own: Entry[], others: Entry[]) {
  const publisher = publisherAt(url);
  const host = {
    displayName: name,
    identifier: isRealDomain(publisher) ? `did:web:${publisher}` : undefined,
    documentationUrl: links.guide,
  };
  return {
    specVersion: "1.0",
    host,
    entries: [...own, ...others.filter(({ identifier }) => !own.some((entry) => entry.identifier === identifier))],
  };
}

/** The current card's keys, and the older ones that scanners look for at this path. */
export function serverCard({ name, url, links }: Facts) {
  const version = "1.0.0";
  return {
    $schema: "https://static.modelcontextprotocol.io/schemas/v1/server-card.schema.json",
    name: `${publisherAt(url).split(".").reverse().join(".")}/${nameAt(url)}`,
    version,
    title: shorten(name, 100),
    description: shorten(`Search and read ${name}.`, 100),
    websiteUrl: url,
    remotes: [{ type: "streamable-http", url: links.mcp }],
    serverInfo: { name, version },
    transport: { type: "streamable-http", endpoint: links.mcp },
    capabilities: { tools: {} },
  };
}

import { type Entry, WELL_KNOWN } from "../../catalog/entry.ts";
import { publisherOf } from "../../catalog/identifier.ts";
import { parseCatalog } from "../../catalog/parse.ts";
import { baseOf, catalogIn, discover } from "../../net/discover.ts";
import { type Fetched, fetchWithin, shownUrl } from "../../net/fetch.ts";
import { isWithin } from "../../trust/verdict.ts";
import { ArdError, reasonOf } from "../../util/errors.ts";
import { asStrings, unique } from "../../util/json.ts";
import { LIMITS } from "../../util/limits.ts";
import { isHttp, parseUrl } from "../../util/url.ts";
import { foreignIdentifier } from "../public-entry.ts";
import { isTooDeep } from "../shapes.ts";

/** An entry that a site lists. */
export interface Claim {
  entry: Entry;
  /** The publisher's own domain served it. */
  isHosted: boolean;
  /** When this site first listed it. */
  since: number;
}

type Kept = Omit<Fetched, "url"> & { url: string };

/** What is known of one site. It outlives a restart. */
export interface Ingested {
  /** `Claim[]` as JSON, which passes between threads at no cost. */
  claims: string;
  entries: number;
  /** The last good reply from each address. */
  replies: Record<string, Kept>;
  /** The address is a catalog's own, and no site's. */
  isDirect?: boolean;
  /** The page and robots.txt, where they led to entries. */
  signposts?: string[];
  /** How many listed entries could not be used. */
  skipped?: number;
  lastSuccess?: string;
  error?: string;
}

const MOST_CATALOGS = 200;
const isNested = ({ type }: Entry) => /^application\/(ai-catalog|ard)\+json/i.test(type);
const isUsable = (entry: Entry) => foreignIdentifier(entry.identifier) !== undefined && !isTooDeep(entry);

/** A catalog that lists entries, and none that can be used, is broken rather than empty. */
function usableIn(reply: Fetched): { entries: Entry[]; skipped: number } {
  const { entries, warnings } = catalogIn(reply);
  if (warnings.length + entries.length > 0 && !entries.some((entry) => isUsable(entry) || isNested(entry)))
    throw new ArdError(`cannot read ${shownUrl(reply.url)}: none of its entries is valid`);
  return { entries, skipped: warnings.length };
}

class Crawl {
  readonly claims = new Map<string, Claim>();
  readonly replies: Ingested["replies"] = {};
  readonly problems: string[] = [];
  hasCatalog = false;
  skipped = 0;
  pageProblem: string | undefined;
  private readonly visited = new Set<string>();
  private readonly old: Ingested;
  private readonly named: string[];

  constructor(old: Ingested, named: string[]) {
    this.old = old;
    this.named = named;
  }

  /** Asks once in a crawl, and only for what has changed. */
  readonly get = async (url: URL): Promise<Fetched> => {
    const revived = (kept: Kept) => ({ ...kept, url: new URL(kept.url) });
    const [now, before] = [this.replies[url.href], this.old.replies[url.href]];
    if (now) return revived(now);
    const { etag, "last-modified": modified } = before?.headers ?? {};
    const headers = {
      accept: "*/*",
      ...(etag && { "if-none-match": etag }),
      ...(modified && { "if-modified-since": modified }),
    };
    const fresh = await fetchWithin(url, { named: this.named, headers });
    const reply = fresh.status === 304 && before ? revived(before) : fresh;
    if (reply.status >= 500 || reply.status === 429) throw new ArdError(`${shownUrl(url)} answers ${reply.status}`);
    const kept = {
      etag: reply.headers.etag,
      "last-modified": reply.headers["last-modified"],
      link: reply.headers.link,
    };
    if (reply.status === 200) this.replies[url.href] = { ...reply, headers: kept, url: reply.url.href };
    return reply;
  };

  /**
   * Gets the page or robots.txt. If it fails, the site may still have its catalog: one that led to entries counts as it
   * last was, and any other as empty. A robots.txt that is gone was taken away.
   */
  readonly getSignpost = async (url: URL): Promise<Fetched> => {
    const reply = await this.get(url).catch(reasonOf);
    const isAnswer = typeof reply !== "string";
    if (isAnswer && (reply.status === 200 || (reply.status === 404 && url.pathname === "/robots.txt"))) return reply;
    const problem = isAnswer ? `${shownUrl(url)} answers ${reply.status}` : reply;
    const before = this.old.signposts?.includes(url.href) && this.old.replies[url.href];
    if (!before) {
      if (url.pathname !== "/robots.txt") this.pageProblem = problem;
      return isAnswer ? reply : { url, status: 500, headers: {}, text: "" };
    }
    this.problems.push(problem);
    this.replies[url.href] = before;
    return this.get(url);
  };

  /** A catalog that is down or broken counts as it last was. A guess that leads nowhere is no fault. */
  async read(url: URL, depth: number, isGuess = false): Promise<void> {
    if (this.visited.has(url.href)) return;
    if (this.visited.add(url.href).size > MOST_CATALOGS)
      throw new ArdError(`it leads to over ${MOST_CATALOGS} catalogs`);
    let reply: Fetched | undefined;
    let catalog: ReturnType<typeof usableIn>;
    try {
      reply = await this.get(url);
      catalog = usableIn(reply);
    } catch (error) {
      const before = this.old.replies[url.href];
      delete this.replies[url.href];
      const looksLikeOne = reply?.status === 200 && /^\s*\{/.test(reply.text);
      if (isGuess && reply && (reply.status === 404 || !(before || looksLikeOne))) return;
      this.problems.push(reasonOf(error));
      if (!before) return;
      this.replies[url.href] = before;
      reply = await this.get(url);
      catalog = usableIn(reply);
    }
    this.hasCatalog = true;
    this.skipped += catalog.skipped;
    await this.take(catalog.entries, reply.url, depth);
  }

  async take(entries: Entry[], from: URL, depth: number): Promise<void> {
    const usable = entries.filter(isUsable);
    this.skipped += entries.length - usable.length;
    for (const entry of usable) {
      const identifier = foreignIdentifier(entry.identifier);
      const address = entry.url === undefined ? undefined : parseUrl(entry.url, from);
      const isHosted = isWithin(from.hostname, publisherOf(identifier ?? ""));
      // Neither may a nested catalog elsewhere displace what a publisher serves itself.
      if (identifier && Number(isHosted) > Number(this.claims.get(identifier)?.isHosted ?? -1))
        this.claims.set(identifier, {
          entry: { ...entry, identifier, url: address?.href },
          isHosted,
          since: Date.now(),
        });
    }
    for (const { url, data } of entries.filter(isNested)) {
      const address = parseUrl(url ?? "", from);
      if (depth >= LIMITS.nesting) this.problems.push(`catalogs are nested past the limit of ${LIMITS.nesting} levels`);
      else if (Array.isArray(data?.entries)) await this.take(parseCatalog(data).entries, from, depth + 1);
      else if (url && isHttp(address)) await this.read(address, depth + 1);
    }
  }
}

type Found = Pick<Ingested, "isDirect" | "signposts">;

async function readSite(crawl: Crawl, address: URL, old: Ingested): Promise<Found> {
  // When a catalog's own address fails, another catalog of that site is no stand-in.
  const found =
    old.isDirect || address.pathname.endsWith(".json") ? undefined : await discover(address, crawl.getSignpost);
  if (!found || found.routes[0]?.via === "address") {
    await crawl.read(address, 0);
    return { isDirect: true };
  }
  const { routes, embedded, page } = found;
  // The page may redirect, to a login or a language, while the catalog stays where it was named.
  for (const base of [baseOf(address), new URL("/", address)])
    for (const path of WELL_KNOWN) await crawl.read(new URL(path, base), 0, true);
  for (const { url, via } of routes) await crawl.read(url, 0, via === "well-known");
  await crawl.take(parseCatalog({ entries: embedded }).entries, page.url, 0);
  const has = (via: string) => routes.some((route) => route.via === via);
  const pageLeads = has("link tag") || has("Link header") || embedded.length > 0 || page.url.href !== address.href;
  return {
    signposts: asStrings([pageLeads && address.href, has("Agentmap") && new URL("/robots.txt", page.url).href]),
  };
}

/** Finds and reads a site's catalogs. If that fails, what was known stays. */
export async function ingest(address: string, named: string[], old: Ingested): Promise<Ingested> {
  const crawl = new Crawl(old, named);
  let found: Found;
  try {
    found = await readSite(crawl, new URL(address), old);
    if (!crawl.hasCatalog && !crawl.claims.size)
      throw new ArdError(crawl.problems[0] ?? ["no catalog was found", crawl.pageProblem ?? []].flat().join("; "));
  } catch (error) {
    if (!(error instanceof ArdError)) throw error;
    return { ...old, error: error.message };
  }
  const since = new Map((JSON.parse(old.claims) as Claim[]).map((claim) => [claim.entry.identifier, claim.since]));
  const claims = [...crawl.claims].map(([identifier, claim]) => ({
    ...claim,
    since: since.get(identifier) ?? claim.since,
  }));
  const error = unique(crawl.problems).slice(0, 3).join("; ") || undefined;
  return {
    claims: JSON.stringify(claims),
    entries: claims.length,
    replies: crawl.replies,
    lastSuccess: error ? old.lastSuccess : new Date().toISOString(),
    ...found,
    skipped: crawl.skipped || undefined,
    error,
  };
}

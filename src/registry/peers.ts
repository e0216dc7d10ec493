import { isIP } from "node:net";
import { ARD_CONTEXT, type Entry } from "../catalog/entry.ts";
import { DEFAULT_HOST } from "../catalog/identifier.ts";
import { parseEntry, parseJson, parseRecord } from "../catalog/parse.ts";
import { fetchWithin } from "../net/fetch.ts";
import { suspicionsOf } from "../trust/verdict.ts";
import { ArdError } from "../util/errors.ts";
import { asObject, asText } from "../util/json.ts";
import { LIMITS } from "../util/limits.ts";
import { passes } from "./fields.ts";
import { foreignIdentifier, inspectPath, onBase, publicEntry, publicRecord } from "./public-entry.ts";
import type { Search } from "./requests.ts";
import type { Settings } from "./settings.ts";
import { isTooDeep } from "./shapes.ts";

export interface Peer {
  base: string;
  name: string;
}

export type Result = Entry & { score: number; source: string };

/** A source's best rows, in its own order. A row that cannot be passed on keeps its place, as undefined. */
export interface Answer {
  rows: (Result | undefined)[];
  hasMore: boolean;
  /** It was down, slow or wrong before it had given all the rows that were asked for. */
  hasFailed?: boolean;
}

/** How deep into a peer's results paging goes. */
export const DEEPEST = 1000;
const REGISTRY_TYPE = "application/ai-registry+json";

/** The name in the identifier is ard-kit's, whose users may have stored it. */
export const ownEntry = (domain: string, base: string): Entry => ({
  "@context": ARD_CONTEXT,
  identifier: `urn:air:${domain}:registry:ard-kit`,
  displayName: "ARD registry",
  type: REGISTRY_TYPE,
  url: base,
  description: "Search the scripts, tasks, skills and MCP servers that this registry holds.",
  representativeQueries: ["find a tool for a job", "search this team's catalog"],
});

export function referralTo({ base }: Peer) {
  const { hostname, host, port, pathname } = new URL(base);
  const isDomain = /^[\w-]+(\.[\w-]+)+$/.test(hostname) && !isIP(hostname);
  const name = `ard-kit-${isDomain ? port : host}${pathname}`.replace(/[^A-Za-z0-9.]+/g, "-").replace(/-$/, "");
  return {
    identifier: `urn:air:${isDomain ? hostname.replaceAll("_", "-") : DEFAULT_HOST}:registry:${name}`,
    displayName: host,
    type: REGISTRY_TYPE,
    url: `${base}/search`,
  };
}

/** Nothing that a peer says is taken on trust: not its text, its score, its filtering or where it says a row is from. */
function vetted(row: unknown, { base, name }: Peer, { filters }: Search): Result | undefined {
  const listed = parseEntry(row);
  const identifier = typeof listed !== "string" && foreignIdentifier(listed.identifier);
  if (!identifier || isTooDeep(listed) || suspicionsOf(listed).length || listed.verdict === "SUSPECT") return undefined;
  const entry = { ...onBase(publicEntry({ ...listed, identifier }), base), repository: name };
  const claimed = typeof listed.score === "object" ? 0 : Number(listed.score);
  const score = Math.min(Math.max(Math.round(claimed) || 0, 0), 100);
  return passes(entry, filters) ? { ...entry, score, source: base } : undefined;
}

/** A peer's first `count` rows, or as many as it gave by the deadline. It is told not to ask onward, and gets no token. */
export async function askPeer(
  peer: Peer,
  search: Search,
  count: number,
  { named, peerTimeoutMs }: Settings,
): Promise<Answer> {
  const deadline = performance.now() + peerTimeoutMs;
  const rows: Answer["rows"] = [];
  const pageSize = Math.min(count, LIMITS.pageSize);
  // A repository's name is this registry's own, and means nothing to a peer.
  const { repository, ...filter } = asObject(search.query.filter);
  const query = repository === undefined ? search.query : { ...search.query, filter };
  let pageToken: string | undefined;
  try {
    do {
      const json = { query, federation: "none", pageSize, pageToken };
      const milliseconds = Math.max(deadline - performance.now(), 1);
      const { status, text } = await fetchWithin(new URL(`${peer.base}/search`), {
        json,
        named,
        milliseconds,
        limit: LIMITS.requestBytes,
      });
      const { results, ...reply } = asObject(parseJson(text));
      if (status !== 200 || !Array.isArray(results)) throw new ArdError(`it answers ${status}`);
      rows.push(...results.slice(0, pageSize).map((row) => vetted(row, peer, search)));
      pageToken = results.length ? (asText(reply.pageToken) ?? asText(reply.nextPageToken)) : undefined;
    } while (pageToken && rows.length < count);
  } catch (error) {
    if (!(error instanceof ArdError)) throw error;
    return { rows, hasMore: false, hasFailed: true };
  }
  return { rows, hasMore: pageToken !== undefined && rows.length < DEEPEST };
}

/** How to run a peer's entry, if the peer is of our kind and nothing in its answer is SUSPECT. */
export async function askPeerForRecord(peer: Peer, entry: Entry, { named, peerTimeoutMs }: Settings) {
  const url = new URL(`${peer.base}${inspectPath(entry.identifier)}&shell=posix`);
  try {
    const { status, text } = await fetchWithin(url, { named, milliseconds: peerTimeoutMs, limit: LIMITS.requestBytes });
    const given = status === 200 ? parseJson(text) : undefined;
    const record = isTooDeep(given) ? undefined : parseRecord(given);
    return record?.invoke && !suspicionsOf(entry, record).length ? publicRecord(entry, record) : undefined;
  } catch (error) {
    if (!(error instanceof ArdError)) throw error;
    return undefined;
  }
}

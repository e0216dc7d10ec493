import { canonicalType } from "../catalog/entry.ts";
import { resumeRanking } from "../finder/find.ts";
import type { Finder } from "../finder/finder.ts";
import { positionsOf, type Snapshot } from "../finder/snapshot.ts";
import { type Cursor, cursorsIn, depthFor, markOf, pageToken, resume, START } from "../search/paging.ts";
import { toPercent } from "../search/rank.ts";
import { asObject, asStrings } from "../util/json.ts";
import { compareText } from "../util/text.ts";
import { type Filter, REPOSITORY } from "./fields.ts";
import { type Answer, askPeer, DEEPEST, type Peer, type Result, referralTo } from "./peers.ts";
import { onBase } from "./public-entry.ts";
import type { readExplore, Search } from "./requests.ts";
import type { Settings } from "./settings.ts";
import { identifierAtPeer } from "./sources/identifiers.ts";
import type { RegistryView } from "./sources/sources.ts";
import { Table } from "./table.ts";

/** What one request is answered from. */
export interface Context {
  finder: Finder;
  view: RegistryView;
  /** The registry's address, as this client knows it. */
  base: string;
  settings: Settings;
}

/** One source's rows that no earlier page has shown, and how many of them this page has used. */
interface Queue extends Answer {
  used: number;
  /** The marks of rows on earlier pages, which no other source may repeat. */
  shown: string[];
  after(used: number): Cursor;
  isLost?: boolean;
}

/** Takes the best head of any queue until the page is full. Each source's own order is kept. */
function takePage(queues: Queue[], size: number): Result[] {
  const seen = new Set([markOf(undefined), ...queues.flatMap(({ shown }) => shown)]);
  const headOf = (queue: Queue) => {
    while (queue.used < queue.rows.length && seen.has(markOf(queue.rows[queue.used]?.identifier))) queue.used++;
    return queue.rows[queue.used];
  };
  const page: Result[] = [];
  for (;;) {
    const row = queues
      .map(headOf)
      .reduce((top, head) => ((head?.score ?? -1) > (top?.score ?? -1) ? head : top), undefined);
    if (!row || page.length === size) return page;
    page.push(row);
    seen.add(markOf(row.identifier));
  }
}

/** Clients such as hf-discover apply their filter again, and would drop a row whose type is spelled another way. */
function spelledAsAsked(row: Result, { query }: Search): Result {
  const asked = asStrings(asObject(query.filter).type);
  const type = asked.includes(row.type)
    ? undefined
    : asked.find((each) => canonicalType(each) === canonicalType(row.type));
  return type ? { ...row, type } : row;
}

/** What this registry lists itself, no peer speaks for. */
function apartFromOwn(row: Result | undefined, peer: Peer, snapshot: Snapshot): Result | undefined {
  const isOwn = (identifier: string) => positionsOf(snapshot, identifier).length > 0;
  if (!row || !isOwn(row.identifier)) return row;
  const identifier = identifierAtPeer(row.identifier, peer.name);
  return isOwn(identifier) ? undefined : { ...row, identifier };
}

/** A peer whose place is lost gives no rows, and keeps its cursor for the next page. */
async function resumePeer(peer: Peer, cursor: Cursor, request: Search, { view, settings }: Context): Promise<Queue> {
  const depth = Math.min(depthFor(cursor, request.size), DEEPEST);
  const { rows: given, hasMore, hasFailed } = await askPeer(peer, request, depth, settings);
  const rows = given.map((row) => apartFromOwn(row, peer, view.snapshot));
  const resumed = resume(cursor, rows, (row) => row?.identifier);
  return resumed
    ? { ...resumed, rows: resumed.rest, hasMore, hasFailed, used: 0 }
    : { rows: [], hasMore: false, hasFailed, used: 0, shown: cursor.marks, after: () => cursor, isLost: true };
}

const isRepository = ({ field }: Filter) => field.iri === REPOSITORY.iri && !field.path.length;

/** One page of a search, of this registry's rows and its peers'. */
export async function searchPage(context: Context, request: Search) {
  const { finder, view, base } = context;
  const { text, filters, mode, size } = request;
  const { snapshot } = view;
  const table = Table.of(snapshot);
  const isWanted = ({ name }: Peer) => filters.filter(isRepository).every(({ values }) => values.includes(name));
  const peers = mode === "auto" ? view.peers.filter(isWanted) : [];
  const query = [
    text,
    filters.map((filter) => JSON.stringify(filter)).sort(compareText),
    peers.map((peer) => peer.base),
  ];
  const [own = START, ...cursors] = cursorsIn(request.token, query, 1 + peers.length);

  const ranking = await finder.rank(snapshot, text, table.accepting(filters));
  const { rest, after } = resumeRanking(snapshot, ranking, own, size);
  const rows = rest.slice(0, size).map((position) => ({
    ...onBase(table.entryAt(position), base),
    score: toPercent(ranking.scores[position] ?? 0),
    source: base,
  }));
  const local = { rows, hasMore: rest.length > size, used: 0, shown: own.marks, after };
  const remote = await Promise.all(peers.map((peer, at) => resumePeer(peer, cursors[at] ?? START, request, context)));

  const queues = [local, ...remote];
  const results = takePage(queues, size);
  const goesOn = (queue: Queue | undefined) => queue?.hasMore || (queue?.used ?? 0) < (queue?.rows.length ?? 0);
  return {
    results,
    ranking,
    failed: peers.filter((_, index) => remote[index]?.hasFailed),
    unfinished: peers.filter((_, index) => goesOn(remote[index]) || remote[index]?.isLost),
    pageToken: queues.some(goesOn)
      ? pageToken(
          query,
          queues.map(({ after, used }) => after(used)),
        )
      : undefined,
  };
}

/** `POST /search`. */
export async function search(context: Context, request: Search) {
  const { results, unfinished, pageToken } = await searchPage(context, request);
  const wantsAll = request.mode === "referrals";
  return {
    results: results.map((row) => spelledAsAsked(row, request)),
    referrals: wantsAll || unfinished.length ? (wantsAll ? context.view.peers : unfinished).map(referralTo) : undefined,
    pageToken,
  };
}

/** `POST /explore`. It never asks a peer. */
export async function explore(finder: Finder, { text, filters, facets }: ReturnType<typeof readExplore>) {
  const { snapshot } = await finder.feed.current();
  const table = Table.of(snapshot);
  const accepts = table.accepting(filters);
  const among = text
    ? (await finder.rank(snapshot, text, accepts)).matches
    : table.positions.filter(accepts ?? (() => true));
  return {
    resultType: "facets",
    facets: Object.fromEntries(
      facets.map(({ name, field, limit, minCount }) => [name, table.facet(field, among, limit, minCount)]),
    ),
  };
}

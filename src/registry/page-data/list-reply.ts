import { positionsOf } from "../../finder/snapshot.ts";
import { checkQuery } from "../../util/limits.ts";
import { type Field, fieldOf, filterOf, REPOSITORY } from "../fields.ts";
import { orderedPage } from "../list.ts";
import { readSearch } from "../requests.ts";
import { type Context, searchPage } from "../search.ts";
import { Table } from "../table.ts";
import { type Bucket, FILTERS, type FilterName, type ListQuery, type ListReply } from "./replies.ts";
import { rowAt, rowOfPeer } from "./rows.ts";

const PAGE_SIZE = 30;
const FIRST_TAGS = 8;
/** A peer does not say whether its rows match well. About this score is a match on half of a query's words. */
const GOOD_SCORE = 40;
const FIELDS: Record<FilterName, Field> = { repository: REPOSITORY, kind: fieldOf("kind"), tag: fieldOf("tags") };

const textOf = ({ q }: ListQuery) => (q?.trim() ? checkQuery(q) : undefined);

/** The entries that match a query's words, and ways to narrow and count them. `known` spares a second ranking. */
async function matchesOf({ finder, view }: Context, query: ListQuery, known?: number[]) {
  const [table, text] = [Table.of(view.snapshot), textOf(query)];
  const all = known ?? (text ? (await finder.rank(view.snapshot, text)).matches : table.positions);
  function narrowed(except?: FilterName): number[] {
    const filters = FILTERS.flatMap((name) =>
      query[name] && name !== except ? filterOf(FIELDS[name], [query[name]]) : [],
    );
    return all.filter(table.accepting(filters) ?? (() => true));
  }
  const counted = (name: FilterName): Bucket[] => table.facet(FIELDS[name], narrowed(name), Infinity, 1).buckets;
  return { all, narrowed, counted };
}

async function searchedRows(context: Context, { q: text, repository, kind, tag: tags, pageToken }: ListQuery) {
  const table = Table.of(context.view.snapshot);
  const filter = Object.fromEntries(Object.entries({ repository, kind, tags }).filter(([, value]) => value));
  const request = readSearch({ query: { text, filter }, pageSize: PAGE_SIZE, pageToken });
  const { results, ranking, failed, pageToken: nextToken } = await searchPage(context, request);
  const rows = results.map((result) => {
    const [position] = positionsOf(table.snapshot, result.identifier);
    return position === undefined ? rowOfPeer(result) : rowAt(table, position, ranking.parts?.get(position));
  });
  const hasGoodPeerRow = results.some(({ score }, at) => rows[at]?.isFromPeer && score >= GOOD_SCORE);
  const isWeak = ranking.isWeak && !hasGoodPeerRow;
  return {
    page: { rows, pageToken: nextToken, isWeak, silentPeers: failed.map(({ name }) => name) },
    allMatches: request.filters.length ? undefined : ranking.matches,
  };
}

function listedRows(table: Table, query: ListQuery, select: () => number[]) {
  const filter = FILTERS.map((name) => query[name] ?? "");
  const request = { filter, orderBy: "displayName", size: PAGE_SIZE, pageToken: query.pageToken };
  const { positions, pageToken } = orderedPage(table, request, select);
  return { rows: positions.map((position) => rowAt(table, position)), pageToken, isWeak: false, silentPeers: [] };
}

/** A page of rows with all that stands around them, from one snapshot. */
export async function listReply(context: Context, query: ListQuery): Promise<ListReply> {
  const { snapshot, revision, peers } = context.view;
  const searched = textOf(query) ? await searchedRows(context, query) : undefined;
  const { all, narrowed, counted } = await matchesOf(context, query, searched?.allMatches);
  const tags = counted("tag");
  const counts = new Map(counted("repository").map(({ value, count }) => [value, count]));
  return {
    revision,
    ...(searched?.page ?? listedRows(Table.of(snapshot), query, narrowed)),
    total: narrowed().length,
    unfiltered: all.length,
    facets: {
      repository: [
        ...snapshot.repositories.map((value) => ({ value, count: counts.get(value) ?? 0 })),
        ...(searched ? peers.map(({ name }) => ({ value: name })) : []),
      ],
      kind: counted("kind"),
      tag: tags.slice(0, FIRST_TAGS),
    },
    otherTags: Math.max(tags.length - FIRST_TAGS, 0),
  };
}

export const tagsReply = async (context: Context, query: ListQuery) => ({
  revision: context.view.revision,
  tags: (await matchesOf(context, query)).counted("tag"),
});

import { jobRows } from "../../finder/jobs.ts";
import { repositoryOf } from "../../finder/repository.ts";
import { positionsOf, recordAt, type Snapshot } from "../../finder/snapshot.ts";
import { type Ranking, toPercent } from "../../search/rank.ts";
import { checkQuery } from "../../util/limits.ts";
import { type Field, fieldOf, filterOf, REPOSITORY } from "../fields.ts";
import { orderedPage } from "../list.ts";
import { withoutLocalPaths } from "../public-entry.ts";
import { readSearch } from "../requests.ts";
import { type Context, searchPage } from "../search.ts";
import { Table } from "../table.ts";
import { type Bucket, FILTERS, type FilterName, type ListQuery, type ListReply } from "./replies.ts";
import { rowAt, rowOfPeer } from "./rows.ts";

const PAGE_SIZE = 30;
const FIRST_TAGS = 8;
/** About this score is a match on half of a query's words. A peer's rows are judged by it alone. */
const GOOD_SCORE = 40;
/** A good match also has this share of the best one's score. */
const SHARE_OF_BEST = 2 / 3;
/** An exact name scores more than this, which must not make every other match look weak. */
const HIGHEST_COUNTED = 80;
/** Together these tell which of a snapshot's jobs a row shows. */
const JOB_KEYS = ["repository", "job", "cwd", "source"] as const;
const FIELDS: Record<FilterName, Field> = { repository: REPOSITORY, kind: fieldOf("kind"), tag: fieldOf("tags") };

const textOf = ({ q }: ListQuery) => (q?.trim() ? checkQuery(q) : undefined);

function goodMatches({ matches, scores, isWeak }: Ranking): number[] {
  if (isWeak) return [];
  const scoreAt = (position: number) => toPercent(scores[position] ?? 0);
  const top = matches.reduce((most, position) => Math.max(most, scoreAt(position)), 0);
  const least = Math.max(GOOD_SCORE, SHARE_OF_BEST * Math.min(top, HIGHEST_COUNTED));
  return matches.filter((position) => scoreAt(position) >= least);
}

/** The entries that match a query's words well, and ways to narrow and count them. `known` spares a second ranking. */
async function matchesOf({ finder, view }: Context, query: ListQuery, known?: Ranking) {
  const [table, text] = [Table.of(view.snapshot), textOf(query)];
  const all = text ? goodMatches(known ?? (await finder.rank(view.snapshot, text))) : table.positions;
  function narrowed(except?: FilterName): number[] {
    const filters = FILTERS.flatMap((name) =>
      query[name] && name !== except ? filterOf(FIELDS[name], [query[name]]) : [],
    );
    return all.filter(table.accepting(filters) ?? (() => true));
  }
  const counted = (name: FilterName): Bucket[] => table.facet(FIELDS[name], narrowed(name), Infinity, 1).buckets;
  return { all, narrowed, counted };
}

async function searchedRows(context: Context, query: ListQuery) {
  const { q: text, repository, kind, tag: tags, pageToken } = query;
  const table = Table.of(context.view.snapshot);
  const filter = Object.fromEntries(Object.entries({ repository, kind, tags }).filter(([, value]) => value));
  const request = readSearch({ query: { text, filter }, pageSize: PAGE_SIZE, pageToken });
  const { results, ranking, failed, pageToken: nextToken } = await searchPage(context, request);
  // What is good is judged with no filter, so that a filter's count is what choosing it gives.
  const matches = await matchesOf(context, query, request.filters.length ? undefined : ranking);
  const good = new Set(matches.all);
  const rows = results.map((result) => {
    const [position] = positionsOf(table.snapshot, result.identifier);
    if (position === undefined) return { ...rowOfPeer(result), isWeak: result.score < GOOD_SCORE };
    return { ...rowAt(table, position, ranking.parts?.get(position)), isWeak: !good.has(position) };
  });
  const isWeak = rows.every((row) => row.isWeak);
  return { page: { rows, pageToken: nextToken, isWeak, silentPeers: failed.map(({ name }) => name) }, matches };
}

/** A repository's own page opens with its jobs. */
function jobsFor(snapshot: Snapshot, query: ListQuery): ListReply["jobs"] {
  const { repositories, jobs, identifiers } = snapshot;
  const repository = query.repository || (repositories.length === 1 ? repositories[0] : undefined);
  const isNarrowed = textOf(query) || query.kind || query.tag || query.pageToken;
  if (!repository || !repositories.includes(repository) || isNarrowed) return undefined;
  const rows = jobRows(snapshot, { repository }).map((row) => {
    const listed = jobs.find((each) => JOB_KEYS.every((key) => each[key] === row[key]));
    if (!listed || listed.isKept) return row;
    const subcommands = recordAt(snapshot, listed.position)?.commands?.map(({ command }) => command.join(" "));
    const command = subcommands?.findLast((words) => `${row.run} `.includes(` ${words} `));
    return { ...row, identifier: identifiers[listed.position], command };
  });
  return { repository, rows: withoutLocalPaths(rows, repositoryOf(snapshot, repository).workspace, false) };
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
  const { all, narrowed, counted } = searched?.matches ?? (await matchesOf(context, query));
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
    jobs: jobsFor(snapshot, query),
  };
}

export const tagsReply = async (context: Context, query: ListQuery) => ({
  revision: context.view.revision,
  tags: (await matchesOf(context, query)).counted("tag"),
});

import { canonicalType, isKind, KINDS } from "../catalog/entry.ts";
import { type Cursor, cursorsIn, depthFor, pageToken, resume, START } from "../search/paging.ts";
import { best, type Ranking } from "../search/rank.ts";
import { usageError } from "../util/errors.ts";
import { checkRepository } from "./repository.ts";
import type { Snapshot } from "./snapshot.ts";

function checkList(value: unknown, name: string): string[] {
  const items = [value ?? []].flat();
  if (items.every((item) => typeof item === "string")) return items;
  throw usageError(`${name} must be a string or a list of strings`, "Leave it out to search everything.");
}

/** Each of these is as a client sent it. */
export type Narrowing = Partial<Record<"type" | "kind" | "repository", unknown>>;

/** Tells the entries of these media types and kinds, in this repository; undefined where none is given. */
export function groupFilter(snapshot: Snapshot, narrowing: Narrowing): ((position: number) => boolean) | undefined {
  const { groups, groupOf } = snapshot;
  const [types, kinds] = [checkList(narrowing.type, "type").map(canonicalType), checkList(narrowing.kind, "kind")];
  const repository = checkRepository(snapshot, narrowing.repository);
  const unknown = kinds.find((each) => !isKind(each));
  if (unknown !== undefined)
    throw usageError(`unknown kind ${JSON.stringify(unknown)}`, `Choose from: ${KINDS.join(", ")}.`);
  if (!types.length && !kinds.length && !repository) return undefined;
  const passes = groups.map(
    (group) =>
      (!types.length || types.includes(canonicalType(group.type))) &&
      (!repository || group.repository === repository) &&
      (!kinds.length || kinds.includes(group.kind ?? "")),
  );
  return (position) => passes[groupOf[position] ?? 0] === true;
}

export interface Page {
  positions: number[];
  /** Absent on the last page. */
  nextToken: string | undefined;
}

/** The best matches that `cursor` has not shown: a page of `size`, and at least one more if there is a next page. */
export function resumeRanking({ identifiers }: Snapshot, ranking: Ranking, cursor: Cursor, size: number) {
  const resumed = resume(cursor, best(ranking, depthFor(cursor, size + 1)), (position) => identifiers[position]);
  if (resumed) return resumed;
  throw usageError("the catalog has changed too much since this pageToken", "Start again, without pageToken.");
}

/** One page of a ranking. `query` is whatever a token must not be carried over from. */
export function rankedPage(snapshot: Snapshot, ranking: Ranking, query: unknown, size: number, token: unknown): Page {
  const [cursor = START] = cursorsIn(token, query, 1);
  const { rest, after } = resumeRanking(snapshot, ranking, cursor, size);
  return {
    positions: rest.slice(0, size),
    nextToken: rest.length > size ? pageToken(query, [after(size)]) : undefined,
  };
}

import { usageError } from "../util/errors.ts";
import { LIMITS } from "../util/limits.ts";

export function checkPageSize(value: unknown, fallback: number): number {
  if (value === undefined || value === null) return fallback;
  const size = typeof value === "string" && /^\d+$/.test(value) ? Number(value) : value;
  if (typeof size === "number" && Number.isInteger(size) && size >= 1 && size <= LIMITS.pageSize) return size;
  throw usageError(`pageSize must be a whole number from 1 to ${LIMITS.pageSize}`, `Leave it out to get ${fallback}.`);
}

/** FNV-1a: enough to tell one query from another, and the same in every runtime. */
export function fingerprint(value: unknown): string {
  let hash = 0x811c9dc5;
  const text = typeof value === "string" ? value : JSON.stringify(value);
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(36);
}

/** How many of the rows that were shown a cursor names one by one. */
const NAMED_ROWS = 100;
const CURSOR = /^\d{1,9}(\.[0-9a-z]{1,7}){1,1000}$/;

/**
 * What earlier pages have shown of one ranking, which may have changed since. The first `settled` rows are known by
 * a sum of their marks, and the later ones by a mark each, so they are passed over wherever they now rank.
 */
export interface Cursor {
  settled: number;
  sum: number;
  marks: string[];
}

export const markOf = (identifier: string | undefined) => fingerprint(identifier ?? "");
const plus = (sum: number, mark: string) => (sum + Number.parseInt(mark, 36)) >>> 0;

function remove(marks: string[], mark: string | undefined): boolean {
  const at = marks.indexOf(mark ?? "");
  return at !== -1 && marks.splice(at, 1).length > 0;
}

/** How many of the best rows hold a page of `size` that was not shown yet. */
export const depthFor = ({ settled, marks }: Cursor, size: number) => settled + marks.length + size;

/** The rows that were not shown yet, and the cursor after some of them. Undefined if the settled rows have changed. */
export function resume<Row>(cursor: Cursor, rows: Row[], identifierOf: (row: Row) => string | undefined) {
  const all = rows.map((row) => markOf(identifierOf(row)));
  const settled = all.slice(0, cursor.settled);
  if (settled.reduce(plus, 0) !== cursor.sum) return undefined;
  const unmet = [...cursor.marks];
  const rest = rows.filter((_, at) => at >= cursor.settled && !remove(unmet, all[at]));
  function after(used: number): Cursor {
    const next = {
      ...cursor,
      marks: [...cursor.marks, ...rest.slice(0, used).map((row) => markOf(identifierOf(row)))],
    };
    while (next.marks.length > NAMED_ROWS && remove(next.marks, all[next.settled]))
      next.sum = plus(next.sum, all[next.settled++] ?? "");
    return next;
  }
  return { rest, shown: [...settled, ...cursor.marks], after };
}

/** A token holds all that is needed to go on, a cursor for each source, so any server can take it. */
export const pageToken = (query: unknown, cursors: Cursor[]) =>
  [
    fingerprint(query),
    ...cursors.map(({ settled, sum, marks }) => [settled, sum.toString(36), ...marks].join(".")),
  ].join("~");

export const START: Cursor = { settled: 0, sum: 0, marks: [] };

export const foreignTokenError = () =>
  usageError("pageToken does not belong to this query", "Repeat the query unchanged, or leave pageToken out.");

/** The cursors in a token; none where there is no token. */
export function cursorsIn(token: unknown, query: unknown, sources: number): Cursor[] {
  if (!token) return [];
  const [asked, ...cursors] = String(token).split("~");
  if (asked !== fingerprint(query) || cursors.length !== sources || !cursors.every((cursor) => CURSOR.test(cursor)))
    throw foreignTokenError();
  return cursors.map((cursor) => {
    const [settled, sum = "", ...marks] = cursor.split(".");
    return { settled: Number(settled), sum: Number.parseInt(sum, 36), marks };
  });
}

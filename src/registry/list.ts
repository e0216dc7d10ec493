import type { Entry } from "../catalog/entry.ts";
import { checkPageSize, fingerprint, foreignTokenError } from "../search/paging.ts";
import { usageError } from "../util/errors.ts";
import { compareText } from "../util/text.ts";
import { fieldOf, filterOf } from "./fields.ts";
import { onBase } from "./public-entry.ts";
import { MOST_FIELDS } from "./requests.ts";
import { dateTimeOf } from "./shapes.ts";
import type { Table } from "./table.ts";

const EXAMPLE = "Example: type = 'a/b,c/d' AND updatedAfter > '2026-01-01'";
const CLAUSE =
  /\s*([\w@.:-]+?)\s*(>=?|==?)\s*((?:'[^']*'|"[^"]*")(?:\s*,\s*(?:'[^']*'|"[^"]*"))*|[^'"=<>\s].*?)(?:\s+AND\s+|\s*$)/iy;
/** In a bare value: another operator, or a second condition with no AND. A media type's parameter is neither. */
const STRAY = /\s(OR|NOT)\s|\sAND$|[()]|&&|\|\||[^;\s]\s+[\w@.:-]+\s*!?[=<>]/i;

const timeOf = (value: unknown) => Date.parse(dateTimeOf(value) ?? "") || 0;
/** The spec gives entries no date of creation, so where a publisher adds none, the last update stands in. */
const createdAt = (entry: Entry) => timeOf(entry.createdAt ?? entry.metadata?.createdAt ?? entry.updatedAt);
const DATES = new Map([
  ["createdAfter", createdAt],
  ["updatedAfter", (entry: Entry) => timeOf(entry.updatedAt)],
]);

function testOf(table: Table, key: string, operator: string, written: string): (position: number) => boolean {
  const quoted = /^['"]/.test(written)
    ? [...written.matchAll(/'([^']*)'|"([^"]*)"/g)].map(([, single, double]) => single ?? double ?? "")
    : undefined;
  if (!quoted && STRAY.test(written))
    throw usageError("the filter takes AND alone; a comma between values means OR", EXAMPLE);
  const values = (quoted ?? [written])
    .flatMap((value) => [value, ...value.split(",").map((part) => part.trim())])
    .filter(Boolean);
  const dateOf = DATES.get(key.replace(/At$/, operator.startsWith(">") ? "After" : "At"));
  if (dateOf) {
    const since = Date.parse(dateTimeOf(values[0]) ?? "");
    if (Number.isNaN(since)) throw usageError(`${key} takes a date`, EXAMPLE);
    return (position) => dateOf(table.entryAt(position)) > since - Number(operator === ">=");
  }
  if (operator.startsWith(">") || !values.length) throw usageError(`${key} takes = and a value`, EXAMPLE);
  if (key === "displayName")
    return (position) =>
      values.some((value) => table.entryAt(position).displayName.toLowerCase().includes(value.toLowerCase()));
  return table.accepting([filterOf(fieldOf(key), values)]) ?? (() => true);
}

function filtered(table: Table, filter: string): number[] {
  let positions = table.positions;
  for (let [at, clauses] = [0, 0]; at < filter.length; at = CLAUSE.lastIndex) {
    CLAUSE.lastIndex = at;
    const [, key, operator = "", written = ""] = CLAUSE.exec(filter) ?? [];
    if (!key || ++clauses > MOST_FIELDS)
      throw usageError(`cannot read the filter from character ${at + 1} on`, EXAMPLE);
    positions = positions.filter(testOf(table, key, operator, written));
  }
  return positions;
}

type Key = string | number;

/** A key goes into the cursor, so a text is cut. */
const ORDERS = new Map<string, (entry: Entry) => Key>([
  ["identifier", ({ identifier }) => identifier],
  ["displayname", ({ displayName }) => displayName.toLowerCase().slice(0, 100)],
  ["type", ({ type }) => type.slice(0, 100)],
  ["updatedat", ({ updatedAt }) => timeOf(updatedAt)],
  ["createdat", createdAt],
]);

/** A row's keys end in its identifier, so no two rows tie. */
function orderOf(table: Table, orderBy: string) {
  const terms = (orderBy ? orderBy.split(",", ORDERS.size) : []).map((term) => {
    const [, key = "", direction] = term.toLowerCase().match(/^\s*(\w+)(?:\s+(asc|desc))?\s*$/) ?? [];
    const keyOf = ORDERS.get(key.replace("_", "").replace(/^name$/, "displayname"));
    if (!keyOf)
      throw usageError("orderBy takes identifier, displayName, type, updatedAt or createdAt, then ASC or DESC");
    return { keyOf, sign: direction === "desc" ? -1 : 1 };
  });
  const keysAt = (position: number): Key[] => [
    ...terms.map(({ keyOf }) => keyOf(table.entryAt(position))),
    table.snapshot.identifiers[position] ?? "",
  ];
  function compare(a: Key[], b: Key[]): number {
    const index = a.findIndex((key, at) => key !== b[at]);
    const [one = "", other = ""] = [a[index], b[index]];
    const order = typeof one === "number" ? one - Number(other) : compareText(one, String(other));
    return order * (terms[index]?.sign ?? 1);
  }
  const sort = (positions: number[]) =>
    positions
      .map((position) => ({ position, keys: keysAt(position) }))
      .sort((a, b) => compare(a.keys, b.keys))
      .map(({ position }) => position);
  return { keysAt, compare, sort };
}

/** A cursor holds the last row's keys, so the next page starts in the right place even if that row is gone. */
const cursorOf = (query: unknown, keys: Key[]) =>
  [fingerprint(query), ...keys.map((key) => Buffer.from(JSON.stringify(key)).toString("base64url"))].join(".");

function keysIn(cursor: string, query: unknown): Key[] {
  const [asked, ...parts] = cursor.split(".");
  try {
    const keys: unknown[] = parts.map((part) => JSON.parse(Buffer.from(part, "base64url").toString()));
    const isKey = (key: unknown): key is Key => typeof key === "string" || typeof key === "number";
    if (asked === fingerprint(query) && keys.length && keys.every(isKey)) return keys;
  } catch {
    // It is no cursor of ours.
  }
  throw foreignTokenError();
}

interface PageRequest {
  /** Stands for what `select` gives. */
  filter: unknown;
  orderBy: string;
  size: number;
  pageToken: string | undefined;
}

/** One page of the selected entries. */
export function orderedPage(table: Table, { filter, orderBy, size, pageToken }: PageRequest, select: () => number[]) {
  const query = ["list", filter, orderBy];
  const { keysAt, compare, sort } = orderOf(table, orderBy);
  const all = table.once(query, () => sort(select()));
  const last = pageToken ? keysIn(pageToken, query) : undefined;
  const from = last ? all.findIndex((position) => compare(keysAt(position), last) > 0) : 0;
  const positions = from === -1 ? [] : all.slice(from, from + size);
  const end = positions.at(-1);
  const nextToken = end === undefined || end === all.at(-1) ? undefined : cursorOf(query, keysAt(end));
  return { positions, total: all.length, pageToken: nextToken };
}

/** `GET /agents`. */
export function listEntries(table: Table, parameters: Record<string, string>, base: string) {
  const { filter = "", orderBy = "", pageSize, pageToken, ...others } = parameters;
  const [unknown] = Object.keys(others);
  if (unknown)
    throw usageError(
      `unknown parameter ${JSON.stringify(unknown.slice(0, 60))}`,
      `Conditions go in filter. ${EXAMPLE}`,
    );
  if (filter.length > 2000) throw usageError("the filter is over the limit of 2000 characters");
  const select = () => filtered(table, filter.trim().replace(/^(["'])(.*)\1$/s, "$2"));
  const request = { filter: filter.trim(), orderBy, size: checkPageSize(pageSize, 20), pageToken };
  const { positions, ...page } = orderedPage(table, request, select);
  const items = positions.map((position) => ({
    ...onBase(table.entryAt(position), base),
    representativeQueries: undefined,
  }));
  return { items, ...page };
}

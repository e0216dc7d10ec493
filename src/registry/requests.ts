import { checkPageSize } from "../search/paging.ts";
import { usageError } from "../util/errors.ts";
import { isObject, type JsonObject } from "../util/json.ts";
import { checkQuery } from "../util/limits.ts";
import { nearest } from "../util/text.ts";
import { type Filter, fieldOf, filterOf } from "./fields.ts";
import { isTooDeep } from "./shapes.ts";

export const MOST_FIELDS = 16;
const MODES = ["auto", "referrals", "none"] as const;

/** A misspelt key would otherwise be a filter that is silently not applied. Null counts as left out. */
function checkObject(value: unknown, name: string, keys: string[]): JsonObject {
  if (!isObject(value)) throw usageError(`${name} must be a JSON object`);
  const given = Object.entries(value).filter(([, item]) => item !== null);
  const [unknown] = given.find(([key]) => !keys.includes(key)) ?? [];
  if (unknown === undefined) return Object.fromEntries(given);
  const near = nearest(unknown, keys);
  throw usageError(
    `${name} has an unknown key ${JSON.stringify(unknown.slice(0, 60))}`,
    near ? `Did you mean ${near}?` : `It takes: ${keys.join(", ")}.`,
  );
}

function readQuery(given: unknown): { written: JsonObject; filters: Filter[] } {
  const written = checkObject(given, "query", ["text", "filter", "@context"]);
  if (isTooDeep(written)) throw usageError("query is nested too deeply");
  const { filter = {} } = written;
  if (!isObject(filter) || Object.keys(filter).length > MOST_FIELDS)
    throw usageError(`query.filter must be an object of at most ${MOST_FIELDS} fields`);
  const filters = Object.entries(filter).map(([key, value]) => {
    const [field, values] = [fieldOf(key, written["@context"]), [value].flat()];
    if (values.length && values.every((each) => typeof each === "string")) return filterOf(field, values);
    throw usageError(`the filter on ${key} must be a string, or a list of one or more strings`);
  });
  return { written, filters };
}

export type Search = ReturnType<typeof readSearch>;

export function readSearch(body: unknown) {
  const {
    query,
    federation = "auto",
    pageSize,
    pageToken = "",
  } = checkObject(body, "the request", ["query", "federation", "pageSize", "pageToken"]);
  const { written, filters } = readQuery(query);
  const mode = MODES.find((each) => each === federation);
  if (!mode) throw usageError(`federation must be one of: ${MODES.join(", ")}`);
  if (typeof pageToken !== "string") throw usageError("pageToken must be a string");
  return {
    query: written,
    text: checkQuery(written.text),
    filters,
    mode,
    size: checkPageSize(pageSize, 10),
    token: pageToken,
  };
}

function checkCount(value: unknown, name: string, least: number): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= least) return value;
  throw usageError(`a facet's ${name} must be a whole number from ${least} up`);
}

export function readExplore(body: unknown) {
  const { query = {}, resultType } = checkObject(body, "the request", ["query", "resultType"]);
  const { written, filters } = readQuery(query);
  const facets = isObject(resultType) && resultType.facets;
  if (!Array.isArray(facets) || !facets.length || facets.length > MOST_FIELDS)
    throw usageError(
      `resultType.facets must list 1 to ${MOST_FIELDS} facets`,
      'Example: {"resultType": {"facets": [{"field": "type"}]}}',
    );
  const isBlank = written.text === undefined || (typeof written.text === "string" && !written.text.trim());
  return {
    text: isBlank ? undefined : checkQuery(written.text),
    filters,
    facets: facets.map((facet) => {
      const { field: name, limit = 20, minCount = 1 } = checkObject(facet, "a facet", ["field", "limit", "minCount"]);
      if (typeof name !== "string") throw usageError("a facet needs a field");
      return {
        name,
        field: fieldOf(name, written["@context"]),
        limit: checkCount(limit, "limit", 0),
        minCount: checkCount(minCount, "minCount", 0),
      };
    }),
  };
}

import { usageError } from "./errors.ts";

export const MIB = 1024 * 1024;

/** docs/reference.md states these to users. */
export const LIMITS = {
  sourceBytes: 2 * MIB,
  parseMilliseconds: 5000,
  catalogBytes: 256 * MIB,
  pageBytes: 16 * MIB,
  queryCharacters: 10_000,
  pageSize: 100,
  searchReplyCharacters: 4000,
  briefingCharacters: 1100,
  listReplyCharacters: 6000,
  inspectReplyCharacters: 12_000,
  requestBytes: MIB,
  requestMilliseconds: 10_000,
  manifestBytes: 16 * MIB,
  fetchMilliseconds: 10_000,
  redirects: 5,
  nesting: 4,
} as const;

/** Said wherever a query is asked for. A list of likely words finds the right command far more often than a sentence. */
export const GOOD_QUERY =
  'Give the words that the command\'s name or help would hold, with synonyms, as you would for grep: "backup dump database postgres".';

export const SIZE_LIMIT = `larger than the limit of ${LIMITS.sourceBytes / MIB} MiB`;

export function checkQuery(text: unknown): string {
  if (typeof text !== "string" || !text.trim()) {
    throw usageError("the search text is missing or blank", GOOD_QUERY);
  }
  if (text.length > LIMITS.queryCharacters) {
    throw usageError(`the search text is over the limit of ${LIMITS.queryCharacters} characters`, "Shorten it.");
  }
  return text;
}

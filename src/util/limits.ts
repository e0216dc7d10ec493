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
  briefingCharacters: 1200,
  listReplyCharacters: 6000,
  inspectReplyCharacters: 12_000,
  requestBytes: MIB,
  requestMilliseconds: 10_000,
  manifestBytes: 16 * MIB,
  fetchMilliseconds: 10_000,
  redirects: 5,
  nesting: 4,
} as const;

export const SIZE_LIMIT = `larger than the limit of ${LIMITS.sourceBytes / MIB} MiB`;

export function checkQuery(text: unknown): string {
  if (typeof text !== "string" || !text.trim()) {
    throw usageError(
      "the search text is missing or blank",
      'Describe the job in plain words, such as "back up the database".',
    );
  }
  if (text.length > LIMITS.queryCharacters) {
    throw usageError(`the search text is over the limit of ${LIMITS.queryCharacters} characters`, "Shorten it.");
  }
  return text;
}

// A file is often unreadable only for a while, as during a merge. Until then a server keeps its entries.
import type { Entry } from "../catalog/entry.ts";
import type { InspectRecord, Sidecar } from "../catalog/record.ts";
import { isUnread, type Warning } from "../scan/report.ts";
import { groupBy } from "../util/json.ts";
import { shorten } from "../util/text.ts";
import { entryAt, recordAt, type Snapshot } from "./snapshot.ts";

export interface Kept {
  entry: Entry;
  record: InspectRecord;
}

const MOST_NAMED = 3;

export const isFromAny = ({ source, otherSources = [] }: InspectRecord, paths: Set<string>) =>
  [source, ...otherSources].some((stamp) => stamp && paths.has(stamp.path));

/** A syntax error may be only our parser's, so it counts just where the file gives no entry. */
export const leavesGap = (warning: Warning, sidecar: Sidecar) =>
  isUnread(warning) ||
  warning.message.includes("merge conflict markers") ||
  (warning.message.includes("has a syntax error") &&
    !Object.values(sidecar).some(({ source }) => source?.path === warning.path));

/** The entries that were made from one of these files. */
export const entriesFrom = (snapshot: Snapshot, paths: Set<string>): Kept[] =>
  snapshot.identifiers.flatMap((_, position) => {
    const record = recordAt(snapshot, position);
    return record && isFromAny(record, paths) ? { entry: entryAt(snapshot, position), record } : [];
  });

/** A parser's message may quote the file, so an agent is told only the cause that we know. */
const causeOf = (warnings: Warning[]) =>
  warnings
    .map(({ message }) => message.match(/merge conflict markers|not (valid )?UTF-8|a syntax error/)?.[0])
    .find(Boolean);

export function noticeOfUnread(unread: Warning[], kept: Kept[]): string | undefined {
  const files = [...groupBy(unread, ({ path }) => path)].map(([path, warnings]) => {
    const isKept = kept.some(({ record }) => isFromAny(record, new Set([path])));
    const [name, cause] = [shorten(path.replace(/[^\p{L}\p{N}_./@-]/gu, "?"), 100), causeOf(warnings)];
    const loss = warnings.some(isUnread) ? "its commands are missing" : "its commands may be missing or wrong";
    const effect = isKept ? "its entries are the last good ones" : loss;
    return { isKept, text: `${name} cannot be read${cause ? ` (${cause})` : ""}, so ${effect}.` };
  });
  const named = files.toSorted((a, b) => Number(b.isKept) - Number(a.isKept)).slice(0, MOST_NAMED);
  const more = files.length > MOST_NAMED ? [`Nor can ${files.length - MOST_NAMED} more.`] : [];
  return [...named.map(({ text }) => text), ...more].join(" ") || undefined;
}

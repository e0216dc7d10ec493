import { resolve } from "node:path";
import { type Entry, listedIdentifierOf } from "../catalog/entry.ts";
import type { InspectRecord } from "../catalog/record.ts";
import { ArdError } from "../util/errors.ts";
import { asText } from "../util/json.ts";
import { resolveInside } from "../util/paths.ts";
import { type Checkout, RESCAN, reread } from "./reread.ts";
import { declaringFiles, hashSource } from "./sources.ts";

export const goneError = (reason: string) => new ArdError(reason, RESCAN, "not-found");

/**
 * The record as a scan would write it now, with an absolute `cwd`. A feed follows the files that were read. This also
 * sees a module that has come since, and an edit that no watch has reported yet.
 */
export async function freshRecord(
  entry: Entry,
  recorded: InspectRecord,
  checkout: Checkout | undefined,
): Promise<InspectRecord> {
  const { workspace } = recorded;
  if (!workspace) return recorded;
  const record = checkout?.options.workspace === workspace ? await refreshed(entry, recorded, checkout) : recorded;
  const cwd = resolve(workspace, record.cwd ?? ".");
  return { ...record, workspace, cwd: resolveInside(workspace, cwd) ? cwd : workspace };
}

async function refreshed(entry: Entry, record: InspectRecord, checkout: Checkout): Promise<InspectRecord> {
  const { source, dependencies, workspace } = record;
  if (!source) return record;
  const own = declaringFiles(entry, record).find(
    ({ path, hash }) => resolveInside(workspace, path) && hashSource(workspace, path) !== hash,
  );
  const changed =
    own?.path ??
    (dependencies && (await import("../scan/freshness/changes.ts")).changedDependency(checkout, dependencies));
  if (!changed) return record;
  const listed = { entry: { ...entry, identifier: listedIdentifierOf(entry) }, record, changed };
  const [outcome = listed] = (await reread(checkout, [listed])).outcomes;
  if ("gone" in outcome) throw goneError(outcome.gone);
  return { ...(outcome.record ?? record), stale: ("note" in outcome && outcome.note) || record.stale };
}

/** What can be told of an entry that has no record, as in most published catalogs. */
export function recordOfEntry({ description = "", metadata, url, type, capabilities }: Entry): InspectRecord {
  const invoke = asText(metadata?.invoke) ?? "";
  const note = invoke
    ? "The catalog has no record of its arguments."
    : `It is a resource of type ${type}${url ? ", at url" : ""}, and no command.`;
  const record = {
    invoke,
    description,
    workspace: asText(metadata?.workspace) ?? "",
    arguments: [],
    complete: false,
    note,
  };
  return Object.assign(record, { url, capabilities });
}

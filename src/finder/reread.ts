// What has become of a catalog's entries in the checkout. A whole scan tells, as an entry depends on more than its files.
import { join } from "node:path";
import { kindOf } from "../catalog/entry.ts";
import { withOwnersKeys } from "../catalog/merge.ts";
import { parseRecord } from "../catalog/parse.ts";
import type { InspectRecord } from "../catalog/record.ts";
import type { EarlierScan } from "../scan/freshness/earlier-scan.ts";
import { statOf } from "../util/files.ts";
import { unlessEmpty } from "../util/json.ts";
import { resolveInside } from "../util/paths.ts";
import { runOnThread } from "../util/thread.ts";
import type { Kept } from "./last-good.ts";
import type { Listed, Reread, RereadJob } from "./reread-worker.ts";
import { declaringFiles, hashSource } from "./sources.ts";

export const RESCAN = "Run ard-catalogize to bring the catalog up to date.";

/** The checkout that a catalog describes, and how it was scanned. Its place is `options.workspace`. */
export interface Checkout extends EarlierScan {
  /** A catalog that lies apart could name any folder, so text from there is never shown: its entries only lose what has gone. */
  holdsCatalog: boolean;
}

/** An entry as it is now, with a note if that is not as it is listed; or why it is there no more. */
export type Outcome = (Omit<Listed, "changed"> & { note?: string }) | { gone: string };

const howToCall = ({ invoke, cwd, description, arguments: all, commands }: InspectRecord) =>
  JSON.stringify([
    invoke,
    cwd,
    description,
    all.map(({ name, help }) => [name, help]),
    commands?.map((each) => each.command),
  ]);

export const isCalledAlike = (one: InspectRecord | undefined, other: InspectRecord | undefined) =>
  (one && howToCall(one)) === (other && howToCall(other));

function withoutWhatHasGone(listed: InspectRecord, fresh: InspectRecord): InspectRecord {
  const commands = new Set(fresh.commands?.map(({ command }) => command.join(" ")));
  const spell = ({ command = [], name }: InspectRecord["arguments"][number]) => [...command, name].join(" ");
  const names = new Set(fresh.arguments.map(spell));
  return {
    ...listed,
    commands: unlessEmpty(listed.commands?.filter(({ command }) => commands.has(command.join(" ")))),
    arguments: listed.arguments.filter((argument) => names.has(spell(argument))),
  };
}

function outcomeIfFound({ entry, record, changed }: Listed, found: Kept, { holdsCatalog }: Checkout): Outcome {
  // ard-kit's record holds as long as its file does.
  if (record && !record.source && !changed) return { entry, record };
  const fresh = parseRecord(found.record) ?? found.record;
  // A file that came or went beside a program mostly changes nothing.
  const isOwnFile = declaringFiles(entry, record).some(({ path }) => path === changed);
  const news = changed && (isOwnFile || !isCalledAlike(record, fresh)) ? `${changed} has changed since the scan` : "";
  if (!holdsCatalog) {
    const note = news && `${news}, so these arguments may be out of date. ${RESCAN}`;
    return { entry, record: record && withoutWhatHasGone(record, fresh), note };
  }
  return {
    entry: { ...withOwnersKeys(found.entry, entry), identifier: entry.identifier },
    record: fresh,
    note: news && `${news}, and was read again for this answer.`,
  };
}

function outcomeOfReread(listed: Listed, found: Kept | undefined, checkout: Checkout, reread: Reread): Outcome {
  const { entry, record, changed } = listed;
  const { workspace } = checkout.options;
  const own = declaringFiles(entry, record)[0]?.path ?? "";
  if (!resolveInside(workspace, own)) return { entry, record };
  if (!found && !statOf(join(workspace, own))) return { gone: `${own} no longer exists` };
  const isUnreadable = (path: string) =>
    reread.unread.some((warning) => warning.path === path) ||
    (statOf(join(workspace, path))?.isDirectory()
      ? path === own
      : statOf(join(workspace, path)) && !hashSource(workspace, path));
  if (changed && isUnreadable(changed))
    return { entry, record, note: `${changed} cannot be read now, so these arguments may be out of date.` };
  if (found) return outcomeIfFound(listed, found, checkout);

  const isMerelyUnseen = !changed && !(checkout.isScopeKnown && !reread.problem);
  const isAnyFileToArdKit = !record?.source && kindOf(entry) === "script";
  if (isMerelyUnseen || isAnyFileToArdKit) return { entry, record };
  return { gone: changed ? `${changed} has changed, and no longer holds this entry` : `a scan no longer lists ${own}` };
}

/** Scans the checkout on another thread, and gives an outcome for each listed entry. */
export async function reread(
  checkout: Checkout,
  listed: Listed[],
  { findsNew = false, signal }: { findsNew?: boolean; signal?: AbortSignal } = {},
): Promise<Reread & { outcomes: Outcome[] }> {
  const job: RereadJob = { ...checkout, listed, findsNew };
  const result = await runOnThread<Reread>("reread-worker", job, signal);
  return { ...result, outcomes: listed.map((each, at) => outcomeOfReread(each, result.found[at], checkout, result)) };
}

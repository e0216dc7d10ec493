import { type Entry, kindOf, segmentsOf } from "../catalog/entry.ts";
import type { InspectRecord } from "../catalog/record.ts";
import type { EarlierScan } from "../scan/freshness/earlier-scan.ts";
import type { Footprint } from "../scan/freshness/footprint.ts";
import { rescanFiles } from "../scan/freshness/rescan-files.ts";
import { isSample } from "../scan/judge/places.ts";
import { defaultSettings, type Settings, settle } from "../scan/options.ts";
import type { Warning } from "../scan/report.ts";
import { scan } from "../scan/scan.ts";
import { ArdError } from "../util/errors.ts";
import { serveJob } from "../util/thread.ts";
import { type Kept, leavesGap } from "./last-good.ts";

/** An entry of a catalog, and the first of its files that has changed since the scan. */
export interface Listed {
  entry: Entry;
  record: InspectRecord | undefined;
  changed: string | undefined;
}

export interface RereadJob extends EarlierScan {
  listed: Listed[];
  /** Also give what the catalog lacks. */
  findsNew: boolean;
}

export interface Reread {
  /** For each listed entry, what the checkout has in its place. */
  found: (Kept | undefined)[];
  added: Kept[];
  unread: Warning[];
  footprint: Footprint;
  /** Why the config could not be used. Nothing is added then, as it may hide entries. */
  problem?: string;
}

/** The same under any host. */
const localName = (identifier: string) => segmentsOf(identifier).join(":");

/** A script or a skill is its file, however ard-kit spelled the identifier. */
function fileName(entry: Entry): string[] {
  const kind = kindOf(entry);
  return kind === "script" || kind === "skill" ? [`${kind} ${entry.metadata?.path} ${entry.displayName}`] : [];
}

async function settingsFor({ options }: EarlierScan): Promise<{ settings: Settings; problem?: string }> {
  try {
    return { settings: await settle(options) };
  } catch (error) {
    if (!(error instanceof ArdError)) throw error;
    return { settings: { ...defaultSettings(options.workspace), baseUrl: options.baseUrl }, problem: error.message };
  }
}

void serveJob(async (job: RereadJob): Promise<Reread> => {
  const { settings, problem } = await settingsFor(job);
  const { workspace } = settings;
  const { catalog, sidecar, warnings, footprint } = await scan(settings);
  const unread = warnings.filter((warning) => leavesGap(warning, sidecar));
  const scanned = catalog.entries.flatMap((entry) => {
    const record = sidecar[entry.identifier];
    return record ? { entry, record: { ...record, workspace } } : [];
  });
  const byName = new Map<string, Kept>();
  for (const each of scanned)
    for (const name of [...fileName(each.entry), ...(each.record.answersTo ?? []).map(localName)])
      byName.set(name, each);
  for (const each of scanned) byName.set(localName(each.entry.identifier), each);

  async function find({ entry, record, changed }: Listed): Promise<Kept | undefined> {
    const twin = [localName(entry.identifier), ...fileName(entry)].map((name) => byName.get(name)).find(Boolean);
    if (twin || !changed || !record?.source || (job.isScopeKnown && !problem)) return twin;
    const alone = await rescanFiles(workspace, entry.identifier, record);
    unread.push(...alone.unread);
    return alone.record && { entry: { ...entry, description: alone.record.description }, record: alone.record };
  }
  const found: Reread["found"] = [];
  for (const each of job.listed) found.push(await find(each));
  const taken = new Set(found);
  const isWhole = job.findsNew && !problem;
  const isListed = (path: string) => job.listed.some(({ changed }) => changed === path);
  return {
    found,
    added: isWhole ? scanned.filter((each) => !taken.has(each)) : [],
    unread: unread.filter(({ path }) => isListed(path) || (isWhole && !isSample(path))),
    footprint: job.findsNew ? footprint() : { files: [], folders: [] },
    problem,
  };
});

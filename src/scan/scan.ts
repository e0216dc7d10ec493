import { writeCatalog } from "../catalog/write.ts";
import { restrainOptimiser } from "../util/tuning.ts";
import { ScanCache } from "./cache.ts";
import { type Footprint, footprintOf } from "./freshness/footprint.ts";
import { LastScan } from "./last-scan.ts";
import { type ScanOptions, type Settings, settle } from "./options.ts";
import type { JudgedScan, ScanResult } from "./phases.ts";
import { scanTree } from "./phases.ts";
import { Report } from "./report.ts";
import { isWanted } from "./summarise/summarise-file.ts";
import { type Tree, walk } from "./walk/walk.ts";
import { Workbench } from "./workbench.ts";
import type { Progress } from "./workers/pool.ts";

export type { ScanResult };

export interface CatalogizeResult extends ScanResult {
  /** The catalog's absolute path. */
  output: string;
  /** False when both files were already up to date, and were left alone. */
  changed: boolean;
  /** How many folders the scan started from. */
  directories: number;
}

/** Scans a repository without running any of it, and writes the catalog and its sidecar. */
export async function catalogize(options: ScanOptions = {}): Promise<CatalogizeResult> {
  const settings = await settle(options);
  restrainOptimiser();
  const { catalog, sidecar, warnings, skipped } = await scan(settings, options.onProgress);
  const changed = await writeCatalog(settings, { catalog, sidecar }, options);
  return {
    catalog,
    sidecar,
    warnings,
    skipped,
    output: settings.output,
    changed,
    directories: settings.dirs.length || 1,
  };
}

export interface Scan extends ScanResult {
  /** Only a watch needs it. */
  footprint(): Footprint;
}

export function prepare(settings: Settings, onProgress?: Progress, earlier?: ScanCache): [Tree, Workbench] {
  const { workspace, dirs, exclude, ignore, baseUrl } = settings;
  const report = new Report();
  const tree = walk(
    { workspace, dirs, exclude, useIgnoreFiles: ignore, keepEditorFiles: !baseUrl, wants: isWanted },
    report,
  );
  const cache = settings.cache ? new ScanCache(JSON.stringify([workspace, dirs]), earlier) : undefined;
  return [tree, new Workbench(settings, { report, cache, onProgress, walked: tree.files.keys() })];
}

/** The copies that saving a larger result takes would set the scan's peak memory. */
const MOST_KEPT_ENTRIES = 1000;

export async function scan(settings: Settings, onProgress?: Progress): Promise<Scan> {
  const [tree, bench] = prepare(settings, onProgress);
  // As JSON, which loads faster than the objects do.
  const last = bench.cache && new LastScan<string>("catalog", settings, tree, bench);
  const recalled = last?.recall(bench);
  const { named, ...known }: ScanResult & { named: string[] } = recalled ? JSON.parse(recalled) : await scanAnew();

  async function scanAnew() {
    const { catalog, sidecar, warnings, skipped, project } = await scanTree(settings, tree, bench);
    const result = { catalog, sidecar, warnings, skipped, named: project.namedPaths() };
    bench.cache?.save();
    // The next edit would outdate it before it had paid for its saving.
    if (!bench.cache?.isBeingEdited && catalog.entries.length <= MOST_KEPT_ENTRIES)
      last?.keep(JSON.stringify(result), bench);
    return result;
  }
  return { ...known, footprint: () => footprintOf(settings.workspace, tree, known.sidecar, named) };
}

/** Also gives every candidate, with the reasons for which it is in or out. */
export const scanWithReasons = (settings: Settings): Promise<JudgedScan> => scanTree(settings, ...prepare(settings));

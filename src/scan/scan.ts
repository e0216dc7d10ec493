import type { Catalog } from "../catalog/entry.ts";
import type { Sidecar } from "../catalog/record.ts";
import { writeCatalog } from "../catalog/write.ts";
import { restrainOptimiser } from "../util/tuning.ts";
import { assemble } from "./assemble/assemble.ts";
import { link } from "./assemble/links.ts";
import { Overrides } from "./assemble/overrides.ts";
import { type Listed, mergeWaysIn, withProgram } from "./assemble/programs.ts";
import { splitIntoTasks } from "./assemble/split.ts";
import { ScanCache } from "./cache.ts";
import { discover } from "./discover/discover.ts";
import { SummarisedProject } from "./discover/project.ts";
import { type Footprint, footprintOf } from "./freshness/footprint.ts";
import { withJobs } from "./jobs/jobs.ts";
import { type Candidate, judgeAll } from "./judge/candidates.ts";
import { judge } from "./judge/judge.ts";
import { LastScan } from "./last-scan.ts";
import { type ScanOptions, type Settings, settle } from "./options.ts";
import { read } from "./read/read.ts";
import { Report, type Skip, type Warning } from "./report.ts";
import type { StaleCommand } from "./stale/stale.ts";
import { summarise } from "./summarise/summarise.ts";
import { isWanted } from "./summarise/summarise-file.ts";
import { type Tree, walk } from "./walk/walk.ts";
import { Workbench } from "./workbench.ts";
import type { Progress } from "./workers/pool.ts";

export interface ScanResult {
  catalog: Catalog;
  sidecar: Sidecar;
  warnings: Warning[];
  skipped: Skip[];
}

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

export interface JudgedScan extends ScanResult {
  /** The files that were summarised beyond the walk. */
  named: string[];
  candidates: Candidate[];
  /** Finds what the docs and CI call and the project lacks. */
  staleCommands(): Promise<StaleCommand[]>;
}

function prepare(settings: Settings, onProgress?: Progress): [Tree, Workbench] {
  const { workspace, dirs, exclude, ignore, baseUrl } = settings;
  const report = new Report();
  const tree = walk(
    { workspace, dirs, exclude, useIgnoreFiles: ignore, keepEditorFiles: !baseUrl, wants: isWanted },
    report,
  );
  const cache = settings.cache ? new ScanCache(JSON.stringify([workspace, dirs])) : undefined;
  return [tree, new Workbench(settings, { report, cache, onProgress, walked: tree.files.keys() })];
}

/** The copies that saving a larger result takes would set the scan's peak memory. */
const MOST_KEPT_ENTRIES = 1000;

export async function scan(settings: Settings, onProgress?: Progress): Promise<Scan> {
  const [tree, bench] = prepare(settings, onProgress);
  const last = bench.cache && new LastScan<ScanResult & { named: string[] }>(settings, tree, bench);
  let result = last?.recall(bench);
  if (!result) {
    const { candidates, staleCommands, ...fresh } = await scanTree(settings, tree, bench);
    result = fresh;
    bench.cache?.save();
    // The next edit would outdate it before it had paid for its saving.
    if (!bench.cache?.isBeingEdited && fresh.catalog.entries.length <= MOST_KEPT_ENTRIES) last?.keep(fresh, bench);
  }
  const { named, ...known } = result;
  return { ...known, footprint: () => footprintOf(settings.workspace, tree, known.sidecar, named) };
}

/** Also gives every candidate, with the reasons for which it is in or out. */
export const scanWithReasons = (settings: Settings): Promise<JudgedScan> => scanTree(settings, ...prepare(settings));

const sourceOf = ({ declared, evidence }: Candidate) => (declared ? declared.program : { path: evidence.path });

/** The phases, in order. `packages` stands in for the manifests that a tree of a few files lacks. */
export async function scanTree(
  settings: Settings,
  tree: Tree,
  bench: Workbench,
  packages: Record<string, string> = {},
): Promise<JudgedScan> {
  try {
    const project = new SummarisedProject(settings, tree, await summarise(tree.files.values(), bench), bench);
    for (const [name, folder] of Object.entries(packages)) project.packages.set(name, folder);
    const discovered = await discover(project);
    const judged = await judgeAll(discovered, project, tree, settings);
    const programOf = await read(
      judged.flatMap((each) => (each.verdict.listed && sourceOf(each)) || []),
      project.packages,
      bench,
    );

    const candidates: Candidate[] = [];
    const listed: Listed[] = [];
    const hashes = new Map<string, string>();
    for (const first of judged) {
      const source = first.verdict.listed ? sourceOf(first) : undefined;
      const program = source && programOf(source);
      const candidate = program?.isFragment
        ? { ...first, verdict: judge({ ...first.evidence, isFragment: true }) }
        : first;
      candidates.push(candidate);
      if (source && program) hashes.set(source.path, program.sha256);
      const { verdict, evidence } = candidate;
      const made = verdict.listed ? await withProgram(candidate, program, project, discovered.projects) : undefined;
      if (made) listed.push(made);
      else if (verdict.skippedAs) bench.report.skip(evidence.path, verdict.skippedAs);
    }

    const programs = mergeWaysIn(listed);
    const overrides = new Overrides(settings, bench.report);
    const split = programs.flatMap(splitIntoTasks);
    const configured = overrides.apply(split.map(({ resource }) => resource));
    const linked = link(
      split.map((each, at) => ({ ...each, resource: configured[at] ?? each.resource })),
      discovered,
      project,
    );
    const { resources, defaults } = withJobs(linked, discovered, project);
    const all = [...resources, ...overrides.apply(defaults)];
    overrides.warnOfUnused();
    const { catalog, sidecar } = assemble(all, settings, (path) => hashes.get(path) ?? project.hashOf(path));
    return {
      catalog,
      sidecar,
      candidates,
      staleCommands: async () => (await import("./stale/stale.ts")).findStale(discovered, programs, project),
      named: project.namedPaths(),
      ...bench.report.finish(new Set(listed.map(({ resource }) => resource.path))),
    };
  } finally {
    bench.pool.close();
  }
}

import type { Catalog } from "../catalog/entry.ts";
import type { Sidecar } from "../catalog/record.ts";
import { VOCABULARY } from "../plugins/all.ts";
import type { ProgramSource, Resource } from "../plugins/resource.ts";
import { assemble } from "./assemble/assemble.ts";
import { type Linked, link } from "./assemble/links.ts";
import { Overrides } from "./assemble/overrides.ts";
import { type Listed, mergeWaysIn, withProgram } from "./assemble/programs.ts";
import { splitIntoTasks } from "./assemble/split.ts";
import { type Discovered, discover } from "./discover/discover.ts";
import { SummarisedProject } from "./discover/project.ts";
import { withJobs } from "./jobs/jobs.ts";
import { jobsOfName } from "./jobs/names.ts";
import { type Candidate, judgeAll } from "./judge/candidates.ts";
import { judge } from "./judge/judge.ts";
import type { Settings } from "./options.ts";
import type { Program } from "./read/program.ts";
import { read } from "./read/read.ts";
import { Report, type Skip, type Warning } from "./report.ts";
import { summarise } from "./summarise/summarise.ts";
import type { Tree } from "./walk/walk.ts";
import type { Workbench } from "./workbench.ts";

export interface ScanResult {
  catalog: Catalog;
  sidecar: Sidecar;
  warnings: Warning[];
  skipped: Skip[];
}

/** A scan's result, with what its phases found on the way. */
export interface JudgedScan extends ScanResult {
  project: SummarisedProject;
  discovered: Discovered;
  candidates: Candidate[];
  /** The listed programs, before those whose functions are tasks are split. */
  programs: Listed[];
  linked: Linked;
  /** In the order of `linked.entries`, and then the defaults. */
  resources: Resource[];
}

export interface PhaseOptions {
  /** Stands in for the manifests that a tree of a few files lacks. */
  packages?: Record<string, string>;
  /** Where many programs are still to be read, it is first given a result that is whole only in its jobs. */
  onJobs?(early: ScanResult): void;
}

/** Reading fewer programs than this takes about as long as putting an early result together. */
const FEWEST_PUT_OFF = 40;

type ProgramLookUp = (source: ProgramSource) => Program | undefined;

const sourceOf = ({ declared, evidence, verdict }: Candidate): ProgramSource | undefined => {
  if (!verdict.listed) return undefined;
  return declared ? declared.program : { path: evidence.path };
};

/** Whether a job may be this program, or run it. */
const bearsOnJobs = ({ declared, evidence, uses }: Candidate) =>
  Boolean(declared?.splitsInto) ||
  uses.some(({ by, audience, ban }) => by === "task" || audience || ban) ||
  jobsOfName(evidence.name).length > 0 ||
  Boolean(VOCABULARY.tools.find(evidence.path)?.[1].isProjectFile);

/** The phases after the reading of programs. */
async function finish(
  judged: Candidate[],
  programOf: ProgramLookUp,
  { project, discovered, settings }: Pick<JudgedScan, "project" | "discovered"> & { settings: Settings },
  report: Report,
): Promise<JudgedScan> {
  const candidates: Candidate[] = [];
  const listed: Listed[] = [];
  const hashes = new Map<string, string>();
  for (const first of judged) {
    const source = sourceOf(first);
    const program = source && programOf(source);
    const candidate = program?.isFragment
      ? { ...first, verdict: judge({ ...first.evidence, isFragment: true }) }
      : first;
    candidates.push(candidate);
    if (source && program) hashes.set(source.path, program.sha256);
    const { verdict, evidence } = candidate;
    const made = verdict.listed ? await withProgram(candidate, program, project, discovered.projects) : undefined;
    if (made) listed.push(made);
    else if (verdict.skippedAs) report.skip(evidence.path, verdict.skippedAs);
  }

  const programs = mergeWaysIn(listed);
  const overrides = new Overrides(settings, report);
  const split = programs.flatMap(splitIntoTasks);
  const configured = overrides.apply(split.map(({ resource }) => resource));
  const linked = link(
    split.map((each, at) => ({ ...each, resource: configured[at] ?? each.resource })),
    discovered,
    project,
  );
  const withRows = withJobs(linked, discovered, project);
  const resources = [...withRows.resources, ...overrides.apply(withRows.defaults)];
  overrides.warnOfUnused();
  return {
    ...assemble(resources, settings, (path) => hashes.get(path) ?? project.hashOf(path)),
    ...report.finish(new Set(listed.map(({ resource }) => resource.path))),
    ...{ project, discovered, candidates, programs, linked, resources },
  };
}

/** The phases, in order. */
export async function scanTree(
  settings: Settings,
  tree: Tree,
  bench: Workbench,
  options: PhaseOptions = {},
): Promise<JudgedScan> {
  try {
    const project = new SummarisedProject(settings, tree, await summarise(tree.files.values(), bench), bench);
    for (const [name, folder] of Object.entries(options.packages ?? {})) project.packages.set(name, folder);
    const discovered = await discover(project);
    const judged = await judgeAll(discovered, project, tree, settings);
    const known = { project, discovered, settings };
    const readAll = (some: Candidate[]) =>
      read(
        some.flatMap((each) => sourceOf(each) ?? []),
        project.packages,
        bench,
      );

    const putOff = new Set(
      options.onJobs && bench.cache?.isEmpty ? judged.filter((each) => sourceOf(each) && !bearsOnJobs(each)) : [],
    );
    if (putOff.size < FEWEST_PUT_OFF) return await finish(judged, await readAll(judged), known, bench.report);
    const first = judged.filter((each) => !putOff.has(each));
    const early = await readAll(first);
    options.onJobs?.(await finish(first, early, known, new Report()));
    const late = await readAll([...putOff]);
    return await finish(judged, (source) => early(source) ?? late(source), known, bench.report);
  } finally {
    bench.pool.close();
  }
}

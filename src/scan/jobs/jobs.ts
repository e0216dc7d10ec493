import { JOBS, type Job, type ProjectJob } from "../../catalog/record.ts";
import type { Resource } from "../../plugins/resource.ts";
import { groupBy, unique, unlessEmpty } from "../../util/json.ts";
import type { Linked, LinkedEntry } from "../assemble/links.ts";
import type { Discovered } from "../discover/discover.ts";
import type { SummarisedProject } from "../discover/project.ts";
import { Containers } from "./containers.ts";
import { JobContext } from "./context.ts";
import { defaultEntry, defaultWays } from "./defaults.ts";
import { waysOfDispatcher } from "./dispatchers.ts";
import { type OneTestWay, pickOneTest } from "./one-test.ts";
import { rankWays } from "./pick.ts";
import { shownBefore } from "./prerequisites.ts";
import { Projects, type RankedProject } from "./projects.ts";
import { waysOfCall } from "./shown-ways.ts";
import { invokeOf, waysOfEntry, waysOfTool } from "./task-ways.ts";
import type { Way } from "./way.ts";

/** Of a workspace's members, so many have a row for a job that its root does not do. */
const MOST_MEMBERS_SHOWN = 3;
/** Further projects' defaults are told only for a path. */
const MOST_PROJECTS_SHOWN = 8;

function taskFiles(entries: LinkedEntry[]): Map<string, string> {
  const tasks = entries.filter(({ resource }) => resource.recipe && !resource.line && !resource.toolWords);
  return new Map(tasks.toReversed().map(({ resource }) => [resource.record.cwd ?? ".", resource.path]));
}

function pickForProject(
  ways: Way[],
  resourceOf: (way: Way) => Resource | undefined,
  context: JobContext,
): OneTestWay[] {
  const byJob = groupBy(ways, ({ job }) => job);
  const ranked = (job: Job) => rankWays(byJob.get(job) ?? []);
  return JOBS.flatMap(
    (job) => ranked(job)[0] ?? (job === "test-one" && pickOneTest(ranked("test"), resourceOf, context)) ?? [],
  ).filter((way) => way !== false);
}

/** The picks that are told only for a path in their project. `picks` come in the order of their projects. */
function localPicks(picks: Way[]): Set<Way> {
  const shown: Way[] = [];
  for (const way of picks) {
    const { project, job } = way;
    const isFull = unique([...shown.map((each) => each.project), project]).length > MOST_PROJECTS_SHOWN;
    const earlier = shown.filter((each) => each.job === job);
    // A root's way that destroys data does not hide a member's that does not.
    const isAbove = ({ project: { folder, ecosystem }, effects }: Way) =>
      folder === project.partOf &&
      !effects.includes("destroys-data") &&
      (ecosystem === project.ecosystem ||
        ecosystem === "tasks" ||
        project.ecosystem === "tasks" ||
        project.ecosystem === "npm");
    const siblings = earlier.filter((each) => each.project.partOf === project.partOf);
    const isCovered = project.partOf !== undefined && (earlier.some(isAbove) || siblings.length >= MOST_MEMBERS_SHOWN);
    // Maven beside Gradle is a second way to build the same code, which counts less if only the other is documented.
    const isRival = ({ project: other }: Way) =>
      other.folder === project.folder &&
      other.shown > 0 &&
      !project.shown &&
      other.endings.some((ending) => project.endings.includes(ending));
    const isRepeated = earlier.some((each) => isRival(each) || (each.run === way.run && each.cwd === way.cwd));
    if (!project.isAside && !isFull && !isCovered && !isRepeated) shown.push(way);
  }
  return new Set(picks.filter((way) => !shown.includes(way)));
}

function toRow(way: OneTestWay, isLocal: boolean): ProjectJob {
  const { job, run, cwd, after, effects, source, variants, members } = way;
  const { folder, ecosystem, endings, rank, partOf } = way.project;
  return {
    job,
    run,
    cwd: cwd === "." ? undefined : cwd,
    after: unlessEmpty(after),
    effects: unlessEmpty(effects),
    source,
    reason: way.evidence,
    variants,
    members,
    project: { folder, ecosystem, endings, rank, isMember: partOf === undefined ? undefined : true },
    isLocal: isLocal || undefined,
  };
}

/** The last phase: picks each project's command for each everyday job, and notes it on the entry that it starts. */
export function withJobs(
  { entries, graph, tracer }: Linked,
  discovered: Discovered,
  files: SummarisedProject,
): { resources: Resource[]; defaults: Resource[] } {
  const listed = entries.filter(({ resource }) => !resource.isHidden);
  const projects = new Projects(files.isWhole ? discovered.projects : [], taskFiles(listed), discovered.calls, files);
  const context = new JobContext(projects, graph, tracer, files.exists);
  const byTarget = new Map(listed.map((entry) => [entry.target.resource, entry]));
  const calls = discovered.calls
    .filter(({ audience, callees }) => audience || callees.length)
    .map((call) => graph.linked(call));
  const ways = [
    ...listed.flatMap((entry) => [waysOfEntry, waysOfTool, waysOfDispatcher].flatMap((find) => find(entry, context))),
    ...calls.flatMap((call) => waysOfCall(call, byTarget, context)),
    ...projects.all.flatMap((project) => defaultWays(project, listed, context)),
  ];
  const byCommand = new Map(
    listed.map(({ resource }) => [`${resource.record.cwd ?? "."} ${invokeOf(resource)}`, resource]),
  );
  const resourceOf = ({ run, cwd, target }: Way) =>
    byCommand.get(`${cwd} ${run}`) ?? (target && byTarget.get(target.resource)?.resource);

  const byProject = groupBy(ways, ({ project }): RankedProject => project);
  const picks = projects.all
    .flatMap((project) => pickForProject(byProject.get(project) ?? [], resourceOf, context))
    .map((way) => ({
      ...way,
      after: unique([...(way.after ?? []), ...shownBefore(way, calls)]),
    }));
  const local = localPicks(picks);

  const made: Resource[] = [];
  const holders = new Map<Way, Resource | undefined>();
  for (const way of picks) {
    const isOneTest = way.job === "test-one" && way.evidence !== "the config names it";
    const test = isOneTest ? picks.find(({ job, project }) => job === "test" && project === way.project) : undefined;
    let holder = resourceOf(way) ?? (test && holders.get(test));
    if (!holder && !isOneTest && !local.has(way)) {
      holder = defaultEntry(way);
      made.push(holder);
      byCommand.set(`${way.cwd} ${way.run}`, holder);
    }
    holders.set(way, holder);
  }
  const byHolder = groupBy(picks, (way) => holders.get(way));
  const rowsOf = (holder?: Resource) => unlessEmpty(byHolder.get(holder)?.map((way) => toRow(way, local.has(way))));
  const keeper = [...holders.values()].find(Boolean) ?? listed[0]?.resource;
  const withRows = (resource: Resource) => {
    const jobs = rowsOf(resource);
    const otherJobs = resource === keeper ? rowsOf(undefined) : undefined;
    if (!jobs && !otherJobs) return resource;
    const after = resource.record.after ?? jobs?.find(({ run }) => run === invokeOf(resource))?.after;
    return { ...resource, record: { ...resource.record, jobs, otherJobs, after } };
  };
  const containers = new Containers(calls, context);
  const finish = (resource: Resource) => containers.entry(withRows(resource));
  return { resources: entries.map(({ resource }) => finish(resource)), defaults: made.map(finish) };
}

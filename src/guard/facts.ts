// What the guard needs of a scan. It is plain data, so it is kept for as long as the files stay the same.

import type { ProjectJob } from "../catalog/record.ts";
import { VOCABULARY } from "../plugins/all.ts";
import type { DeclaredProject } from "../plugins/declared-project.ts";
import type { Mention } from "../plugins/mention.ts";
import type { Resource } from "../plugins/resource.ts";
import { projectOfTool } from "../plugins/sources/shared/through-project.ts";
import type { GraphNode } from "../scan/assemble/call-graph.ts";
import type { Listed } from "../scan/assemble/programs.ts";
import { LastScan } from "../scan/last-scan.ts";
import { settle } from "../scan/options.ts";
import { type JudgedScan, scanTree } from "../scan/phases.ts";
import type { ProjectFiles } from "../scan/project-files.ts";
import { prepare } from "../scan/scan.ts";
import { ancestors } from "../util/paths.ts";
import { restrainOptimiser } from "../util/tuning.ts";
import { namedPackages } from "./managers.ts";

export interface GuardedProject extends Omit<DeclaredProject, "start"> {
  /** The words that start each tool which only its own environment has, typed in its folder. */
  starts: Record<string, string[]>;
  /** Its manager has no lock file, or its docs or CI also install it with another. */
  hasOtherInstalls: boolean;
}

export interface GuardedEntry extends GraphNode {
  jobs: ProjectJob[];
  /** It imports what only its project's environment has. */
  needsEnvironment: boolean;
}

export interface Facts {
  declared: Resource[];
  entries: GuardedEntry[];
  /** The listed programs whose functions are tasks. */
  taskFiles: Resource[];
  packages: Map<string, string>;
  /** The commands that the docs give or ban. */
  shown: Mention[];
  projects: GuardedProject[];
  jobs: ProjectJob[];
}

/** The programs that a project's own docs or CI install it with. */
function installersUsed(project: DeclaredProject, { discovered: { projects, calls } }: JudgedScan): string[] {
  return calls.flatMap(({ invocation: { tool, args }, folder = ".", audience, by, ban }) => {
    if (tool?.job !== "install" || ban || projectOfTool(tool, folder, projects) !== project) return [];
    // Docs for users install the published package, unless they name the checkout.
    const namesCheckout = by === "docs" && args.some((word) => /^\.(\[|$)/.test(word));
    // `npm install -g x` and `pip install uv` fetch a tool, and say nothing of how the project is installed.
    const installsProject = !namedPackages(tool).length;
    return installsProject && (audience || by === "ci" || namesCheckout) ? (tool.words[0] ?? []) : [];
  });
}

function guardedProjects(scan: JudgedScan): GuardedProject[] {
  return scan.discovered.projects.map((project) => {
    const { start, manager, ...plain } = project;
    const used = installersUsed(project, scan);
    const tools = project.isolates ? VOCABULARY.tools.installedBy(project.ecosystem) : [];
    const starts = tools.flatMap(([name, { packages = [] }]) => {
      const words = start?.(name, packages, project.folder);
      return words ? [[name, words]] : [];
    });
    const rivals = manager?.rivals.filter((rival) => !used.includes(rival)) ?? [];
    const isOnlyManager = rivals.length === manager?.rivals.length;
    return {
      ...plain,
      manager: manager && { ...manager, rivals },
      starts: Object.fromEntries(starts),
      hasOtherInstalls: project.environment !== undefined && !isOnlyManager,
    };
  });
}

function needsEnvironment({ candidate: { evidence, declared } }: Listed, { discovered, project }: JudgedScan): boolean {
  const folders = [...ancestors(evidence.folder)];
  const owners = discovered.projects.filter(({ isolates, folder }) => isolates && folders.includes(folder));
  const imported = evidence.script?.imports?.map((name) => name.split(".")[0]?.replaceAll("_", "-") ?? "") ?? [];
  return owners.some(
    ({ ecosystem, folder, start }) =>
      declared?.kind === "cli" ||
      imported.some(
        (name) => start?.(name, [], folder) || project.packages.has(`${ecosystem}:${name.replaceAll("-", "_")}`),
      ),
  );
}

function factsOf(scan: JudgedScan): Facts {
  const { discovered, linked, resources, programs, project } = scan;
  const adopted = new Set(discovered.adopted);
  return {
    declared: discovered.declared.filter((resource) => !adopted.has(resource)),
    entries: linked.entries.map(({ target }, at) => ({
      resource: target.resource,
      program: target.program && { steps: target.program.steps },
      candidate: { declared: target.candidate.declared },
      jobs: resources[at]?.record.jobs ?? [],
      needsEnvironment: needsEnvironment(target, scan),
    })),
    taskFiles: programs.flatMap(({ resource }) => (resource.splitsInto ? resource : [])),
    packages: project.packages,
    shown: discovered.calls.flatMap(({ invocation, callees, caller, ...mention }) =>
      mention.by === "docs" && (mention.ban || mention.audience) ? mention : [],
    ),
    projects: guardedProjects(scan),
    jobs: resources.flatMap(({ record }) => [...(record.jobs ?? []), ...(record.otherJobs ?? [])]),
  };
}

/** The facts of the files as they are now. With `needsCache` there are none where a whole scan would be needed. */
export async function currentFacts(
  workspace: string,
  needsCache = false,
): Promise<{ facts: Facts; files: ProjectFiles } | undefined> {
  const settings = await settle({ workspace });
  const [tree, bench] = prepare(settings);
  const last = new LastScan<Facts>("guard", settings, tree, bench);
  const recalled = last.recall(bench);
  if (recalled) return { facts: recalled, files: bench.files };
  if (needsCache && bench.cache?.isEmpty) return undefined;
  restrainOptimiser();
  const facts = factsOf(await scanTree(settings, tree, bench));
  bench.cache?.save();
  last.keep(facts, bench);
  return { facts, files: bench.files };
}

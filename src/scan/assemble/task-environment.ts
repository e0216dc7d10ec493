// Make and its like run a step in the caller's environment, so a bare `pytest` in a recipe needs `uv run` before `make`.

import { join } from "shlex";
import { VOCABULARY } from "../../plugins/all.ts";
import type { DeclaredProject } from "../../plugins/declared-project.ts";
import type { Resource } from "../../plugins/resource.ts";
import { projectOfTool, startForAll, worksOn } from "../../plugins/sources/shared/through-project.ts";
import { isSourcing } from "../../shell/step.ts";
import { type CallGraph, type LinkedCall, reachedFrom } from "./call-graph.ts";

function callsReached(task: Resource, graph: CallGraph): LinkedCall[] {
  const inSameFile = (caller: Resource) => graph.calleesOf(caller).filter(({ path }) => path === task.path);
  return reachedFrom(task, inSameFile).flatMap((each) => graph.callsOfTask(each));
}

/** The words that start the environment of a tool which the call names bare, and which only that environment has. */
function startNeededBy({ invocation, targets }: LinkedCall, cwd: string, projects: DeclaredProject[]) {
  const { step, wrappers, tool } = invocation;
  const first = wrappers[0] ?? tool;
  const project = first && projectOfTool(first, cwd, projects);
  if (!first || !project?.isolates || !project.environment || step.argv[0] !== first.words[0]) return undefined;
  // An interpreter needs it only for the project's own code, or for a tool that the project installs.
  if (first.action.interprets && !targets.length && !tool?.tool.installedBy) return undefined;
  const needed = first.action.interprets && tool?.tool.installedBy && !targets.length ? tool : first;
  const words = project.start?.(needed.words[0] ?? "", needed.tool.packages ?? [], cwd)?.slice(0, -1);
  return words && { project, words };
}

/** Whether the call enters an environment, or makes one without the project's manager. The task then looks after that. */
function managesEnvironment({ invocation: { tool, callee } }: LinkedCall, project: DeclaredProject): boolean {
  const isInstall = tool && worksOn(project, tool) && (tool.action.isSetUp || tool.jobs.includes("install"));
  return (Boolean(isInstall) && callee !== project.environment?.[0]) || isSourcing(callee);
}

/** The record's fields with which a task starts on a fresh checkout, where those differ from its own. */
export function startInEnvironment(task: Resource, graph: CallGraph, projects: DeclaredProject[]) {
  const { argv = [], invoke, cwd = "." } = task.record;
  // A command from the docs, which has its line, is offered as they spell it.
  if (task.line || !VOCABULARY.tools.find(argv[0] ?? "")?.[1].inheritsEnvironment) return undefined;
  if (!projects.some(({ isolates, environment }) => isolates && environment)) return undefined;
  const calls = callsReached(task, graph);
  const needs = calls.flatMap((call) => startNeededBy(call, cwd, projects) ?? []);
  const project = needs[0]?.project;
  if (!project?.environment || calls.some((call) => managesEnvironment(call, project))) return undefined;
  const words = startForAll(
    project.environment,
    needs.map((each) => each.words),
  );
  return { argv: [...words, ...argv], invoke: invoke && `${join(words)} ${invoke}` };
}

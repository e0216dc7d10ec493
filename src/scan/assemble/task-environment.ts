// Make and its like run a step in the caller's environment, so a bare `pytest` in a recipe needs `uv run` before `make`.

import { join } from "shlex";
import { VOCABULARY } from "../../plugins/all.ts";
import type { DeclaredProject } from "../../plugins/declared-project.ts";
import type { Resource } from "../../plugins/resource.ts";
import { projectOfTool, worksOn } from "../../plugins/sources/shared/through-project.ts";
import type { CallGraph, LinkedCall } from "./call-graph.ts";

const MOST_TASKS = 200;

function callsReached(task: Resource, graph: CallGraph): LinkedCall[] {
  const reached = new Set([task]);
  for (const each of reached)
    if (reached.size < MOST_TASKS)
      for (const callee of graph.calleesOf(each)) if (callee.path === task.path) reached.add(callee);
  return [...reached].flatMap((each) => graph.callsOfTask(each));
}

/** The words that start the environment of a tool which the call names bare, and which only that environment has. */
function environmentOf({ invocation, targets }: LinkedCall, cwd: string, projects: DeclaredProject[]) {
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

/** Whether the call makes the environment or enters it, so that the task looks after that itself. */
function managesEnvironment({ invocation: { tool, callee } }: LinkedCall, project: DeclaredProject): boolean {
  const isInstall = tool && worksOn(project, tool) && (tool.action.isSetUp || tool.jobs.includes("install"));
  return Boolean(isInstall) || callee === "source" || callee === ".";
}

/** The task as it starts on a fresh checkout. `linked` is the same task, with all else that it has learnt. */
export function inEnvironment(task: Resource, linked: Resource, graph: CallGraph, projects: DeclaredProject[]) {
  const { argv = [], invoke, cwd = "." } = linked.record;
  if (task.line || !VOCABULARY.tools.find(argv[0] ?? "")?.[1].inheritsEnvironment) return linked;
  if (!projects.some(({ isolates, environment }) => isolates && environment)) return linked;
  const calls = callsReached(task, graph);
  // The longest start names the extra or the group that a tool needs.
  const [needed] = calls
    .flatMap((call) => environmentOf(call, cwd, projects) ?? [])
    .sort((a, b) => b.words.length - a.words.length);
  if (!needed || calls.some((call) => managesEnvironment(call, needed.project))) return linked;
  const started = { argv: [...needed.words, ...argv], invoke: invoke && `${join(needed.words)} ${invoke}` };
  return { ...linked, record: { ...linked.record, ...started } };
}

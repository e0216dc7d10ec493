import { condenseEffects, effectNames } from "../../catalog/effects.ts";
import type { Effect } from "../../catalog/record.ts";
import type { Resource } from "../../plugins/resource.ts";
import { unique, unlessEmpty } from "../../util/json.ts";
import type { Discovered } from "../discover/discover.ts";
import type { SummarisedProject } from "../discover/project.ts";
import { Bans } from "./bans.ts";
import { borrow } from "./borrow.ts";
import type { LinkedCall } from "./call-graph.ts";
import { CallGraph, reachedFrom } from "./call-graph.ts";
import { describeScript, describeTask, toolPurposes } from "./describe-task.ts";
import { EffectTracer } from "./effects.ts";
import { interfaceAfter } from "./fixed-words.ts";
import type { Listed } from "./programs.ts";
import { startInEnvironment } from "./task-environment.ts";
import { withUses } from "./uses.ts";

/** A task that is handed words pastes them if one that it may hand them to does. */
function pastesWords(start: Resource, graph: CallGraph): boolean {
  const reached = reachedFrom(start, (caller) => (caller.recipe?.forwards ? graph.calleesOf(caller) : []));
  return reached.some(({ record }) => record.pasted);
}

function withEffects(listed: Listed, tracer: EffectTracer): Resource {
  const { resource } = listed;
  const subcommands = resource.record.commands?.map((each) => ({
    ...each,
    effects: tracer.effectsOfEntry(listed, each.command),
  }));
  // What one subcommand does, the program can do. It keeps running, or is forbidden, only by itself.
  const ofSubcommands = (subcommands ?? [])
    .flatMap(({ effects }) => effects)
    .filter(({ effect }) => effect !== "keeps-running" && effect !== "forbidden");
  const effects = condenseEffects([...tracer.effectsOfEntry(listed), ...ofSubcommands]);
  const names = (all: Effect[]) => effectNames(all).sort().join();
  const commands = subcommands?.map((each) =>
    names(each.effects) === names(effects) ? { ...each, effects: undefined } : each,
  );
  return { ...resource, record: { ...resource.record, effects: unlessEmpty(effects), commands } };
}

/** The flags that a task takes from its caller, and that reach no program which would heed them. */
function lostFlags(task: Resource, graph: CallGraph, depth = 0): string[] {
  const calls =
    task.recipe?.forwards && depth < 5
      ? graph.callsOfTask(task).filter(({ step }) => !step.readBy?.includes(step.text))
      : [];
  const last = calls.at(-1);
  if (!last) return [];
  const { task: called, tool } = last.invocation;
  if (called?.keepsFlags || (calls.length > 1 && tool?.tool.isPlumbing)) return ["-*"];
  const flagsTaken = ({ targets }: LinkedCall) =>
    targets.flatMap(({ resource }) => resource.record.arguments ?? []).flatMap(({ flags = [] }) => flags);
  // A runner adds the words to its last command alone, unless a template says where they go.
  const isAppended = !calls.some(({ step }) => /\{.*args/i.test(step.text));
  const ofEarlierSteps = isAppended ? calls.slice(0, -1).flatMap(flagsTaken) : [];
  const further = last.targets.flatMap(({ resource }) =>
    resource.recipe
      ? lostFlags(resource, graph, depth + 1)
      : (interfaceAfter(resource, last.invocation.args).unheededFlags ?? []),
  );
  return [...ofEarlierSteps, ...(isAppended ? further : [])];
}

/** A task takes from the tasks and programs that it calls. */
function linkTask(task: Resource, graph: CallGraph, finished: Map<Resource, Resource>): Resource {
  const calls = graph.callsOfTask(task);
  const [only] = task.recipe?.steps.length === 1 && calls.length === 1 && !task.line ? calls : [];
  const [target] = only && !only.invocation.task?.packages ? only.targets : [];
  const program = target?.resource.program && finished.get(target.resource);
  const whole = only && program ? borrow(task, only.invocation, program) : task;
  // An author's own words may not say what its tools do.
  const purposes = task.description && !task.line ? unique(toolPurposes(calls)) : [];
  return {
    ...whole,
    description: whole.description ?? describeTask(task, graph),
    queries: purposes.length ? [...(whole.queries ?? []), purposes.join(". ")] : whole.queries,
    record: {
      ...whole.record,
      pasted: pastesWords(task, graph) || undefined,
      unheededFlags: unlessEmpty(unique([...(whole.record.unheededFlags ?? []), ...lostFlags(task, graph)])),
    },
  };
}

/** An entry as the call graph knows it, and as it will be written. */
export interface LinkedEntry {
  target: Listed;
  resource: Resource;
}

export interface Linked {
  entries: LinkedEntry[];
  graph: CallGraph;
  tracer: EffectTracer;
}

/** Gives each entry what its callers say of it, its effects, and what it takes from that which it calls. */
export function link(listed: Listed[], discovered: Discovered, project: SummarisedProject): Linked {
  const all = listed.map((each) => ({ ...each, resource: withUses(each.resource, each.uses, project) }));
  const graph = new CallGraph(all, discovered.resolver);
  const tracer = new EffectTracer(graph, new Bans(discovered.calls, graph));
  const finished = new Map(all.map((each) => [each.resource, withEffects(each, tracer)]));
  const entries = all.map((target) => {
    const resource = finished.get(target.resource) ?? target.resource;
    if (resource.recipe) {
      const task = linkTask(resource, graph, finished);
      const start = startInEnvironment(resource, graph, discovered.projects);
      return { target, resource: { ...task, record: { ...task.record, ...start } } };
    }
    const script = resource.description ? undefined : target.program?.wholeScript;
    const shown = script && describeScript(resource, script, graph);
    return {
      target,
      resource: { ...resource, description: resource.description ?? (shown || resource.fallbackDescription) },
    };
  });
  return { entries, graph, tracer };
}

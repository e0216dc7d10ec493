import type { InspectRecord, Subcommand } from "../../catalog/record.ts";
import { startsWith } from "../../inspect/scope.ts";
import type { Resource } from "../../plugins/resource.ts";
import type { Invocation } from "../../shell/invocation.ts";
import type { Step } from "../../shell/step.ts";
import { groupBy } from "../../util/json.ts";
import type { Callee } from "../discover/callees.ts";
import type { ResolvedCall, Resolver } from "../discover/resolver.ts";
import type { Program } from "../read/program.ts";

/** The listed entries and the hidden tasks, and what each of them calls. */
export class CallGraph {
  private readonly resolver: Resolver;
  /** By what a call resolves to: a declared resource, or a file's path. */
  private readonly entries = new Map<Callee, Target>();
  private readonly functionTasks: Map<string, Target[]>;

  constructor(all: GraphNode[], resolver: Resolver) {
    this.resolver = resolver;
    for (const listed of all) {
      const { candidate, resource } = listed;
      for (const { path, kind } of resource.replaces ?? []) if (kind === "script") this.entries.set(path, listed);
      if (resource.program) this.entries.set(resource.path, listed);
      if (candidate.declared) this.entries.set(candidate.declared, listed);
    }
    this.functionTasks = groupBy(all, ({ resource }) => `${resource.path} ${resource.name}`);
  }

  /** A hidden task has no entry, and stands for itself. */
  private target(callee: Callee, name: string): Target[] {
    if (typeof callee === "object" && callee.splitsInto) return this.functionTasks.get(`${callee.path} ${name}`) ?? [];
    const listed = this.entries.get(callee);
    if (listed) return [listed];
    return typeof callee === "object" ? [{ resource: callee }] : [];
  }

  private withTargets(call: ResolvedCall): LinkedCall {
    return { ...call, targets: call.callees.flatMap((callee) => this.target(callee, call.invocation.callee)) };
  }

  /** What a task's steps call. */
  callsOfTask(task: Resource): LinkedCall[] {
    return this.resolver.callsOfTask(task).map((call) => this.withTargets(call));
  }

  /** What some steps of a program call. A script may mean its own folder, or any above it. */
  callsOfSteps(steps: Step[], { path }: Resource): LinkedCall[] {
    return steps.flatMap((step) =>
      this.resolver.resolve({ step, path, by: "docs" }).map((call) => this.withTargets(call)),
    );
  }

  /** What a command calls that is typed in a folder. */
  callsInFolder(step: Step, folder: string): LinkedCall[] {
    return this.resolver
      .resolve({ step, path: `${folder}/-`, by: "task", folder })
      .map((call) => this.withTargets(call));
  }

  neededBy(task: Resource): Target[] {
    return this.resolver.neededBy(task).flatMap((needed) => this.target(needed, needed.name));
  }

  /** The tasks that it needs, and then what its steps call. */
  calleesOf(task: Resource): Resource[] {
    return [...this.neededBy(task), ...this.callsOfTask(task).flatMap(({ targets }) => targets)].map(
      ({ resource }) => resource,
    );
  }

  linked(call: ResolvedCall): LinkedCall {
    return this.withTargets(call);
  }
}

export interface Target {
  resource: Resource;
  program?: Pick<Program, "steps" | "wholeScript" | "jobsByCommand">;
}

/** A listed entry, with the declaration that calls of it resolve to. */
export interface GraphNode extends Target {
  candidate: { declared?: Resource };
}

export interface LinkedCall extends ResolvedCall {
  targets: Target[];
}

const MOST_REACHED = 200;

/** An entry, and all that `next` leads to from it, each once. */
export function reachedFrom(start: Resource, next: (caller: Resource) => Resource[]): Resource[] {
  const reached = new Set([start]);
  for (const caller of reached) if (reached.size < MOST_REACHED) for (const callee of next(caller)) reached.add(callee);
  return [...reached];
}

/** The subcommand that these words choose. */
export function chosenSubcommand({ commands = [] }: Partial<InspectRecord>, words: string[]): Subcommand | undefined {
  let chosen: Subcommand | undefined;
  for (const word of commands.length ? words : []) {
    const path = chosen?.command ?? [];
    const isNext = ({ command, aliases = [] }: Subcommand) =>
      command.length === path.length + 1 &&
      startsWith(command, path) &&
      (command.at(-1) === word || aliases.includes(word));
    chosen = commands.find(isNext) ?? chosen;
  }
  return chosen;
}

/** The words that a call gives its callee. A console's command has had its own name taken off. */
export const wordsGiven = ({ calledAs }: Resource, { args }: Invocation) => (calledAs ? args.slice(1) : args);

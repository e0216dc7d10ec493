import { posix } from "node:path";
import { VOCABULARY } from "../../plugins/all.ts";
import type { Call, Mention } from "../../plugins/mention.ts";
import type { Recipe, Resource } from "../../plugins/resource.ts";
import type { Invocation } from "../../shell/invocation.ts";
import { remembered } from "../../util/memo.ts";
import { ancestors, tidy } from "../../util/paths.ts";
import type { Callee, Callees } from "./callees.ts";

/** A call, with what it runs in the project. That is several tasks for `make a b`, and nothing for an outside tool. */
export interface ResolvedCall extends Call {
  callees: Callee[];
}

/** Takes mentions apart, and finds what they call. */
export class Resolver {
  readonly callees: Callees;
  private readonly ofTasks = new Map<Recipe, ResolvedCall[]>();

  constructor(callees: Callees) {
    this.callees = callees;
  }

  resolve(mention: Mention, caller?: Resource): ResolvedCall[] {
    const start = mention.folder ?? posix.dirname(mention.path);
    const find = (invocation: Invocation) => {
      // Task runners look upwards for their file, and a doc may mean any folder above its own.
      const folders = mention.by === "docs" || invocation.kind === "task" ? [...ancestors(start)] : [start];
      const found = this.callees.find(invocation, folders, {
        isExact: mention.by === "task",
        prefix: caller?.recipe?.prefix,
      });
      return invocation.task?.packages ? found.filter((callee) => callee !== caller) : found;
    };
    return VOCABULARY.invocations(mention.step).map((invocation) => {
      const call = { ...mention, caller, invocation, callees: find(invocation) };
      if (call.callees.length || invocation.kind !== "task") return call;
      // `pdm run pytest` names no task, but a program.
      const program = VOCABULARY.invocation(invocation.step, { skipsTasks: true });
      if (!program || program.programAt <= invocation.programAt) return call;
      const callees = find(program);
      const isTool = program.tool !== undefined && !invocation.task?.needed;
      return callees.length || isTool ? { ...call, invocation: program, callees } : call;
    });
  }

  /** What a task's own steps call. */
  callsOfTask(task: Resource): ResolvedCall[] {
    const { path, recipe, record } = task;
    if (!recipe) return [];
    const base = recipe.folder ?? record.cwd ?? ".";
    return remembered(this.ofTasks, recipe, () =>
      recipe.steps.flatMap((step) => {
        const folder = step.cwd && /^[\w.][\w./-]*$/.test(step.cwd) ? tidy(posix.join(base, step.cwd)) : base;
        return this.resolve({ step, path, by: "task", folder }, task);
      }),
    );
  }

  /** The tasks that its runner does before a task. */
  neededBy({ recipe, record }: Resource): Resource[] {
    const { runner = "", needs = [], prefix } = recipe ?? {};
    return needs.flatMap((name) => this.callees.tasksNamed(runner, name, record.cwd ?? ".", prefix));
  }
}

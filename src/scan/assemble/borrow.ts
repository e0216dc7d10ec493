import { join } from "shlex";
import { condenseEffects } from "../../catalog/effects.ts";
import type { Subcommand } from "../../catalog/record.ts";
import { pluginNamed } from "../../plugins/all.ts";
import type { Resource } from "../../plugins/resource.ts";
import type { Invocation } from "../../shell/invocation.ts";
import { REDACTED } from "../../trust/placeholders.ts";
import { unique, unlessEmpty } from "../../util/json.ts";
import { wordsGiven } from "./call-graph.ts";
import { interfaceAfter } from "./fixed-words.ts";

/** Where a task puts the caller's words. */
const CALLERS_WORDS = /^(\$[({]\w*args\w*[)}]|\{\{.*args.*\}\}|\{(pos)?args(:.*)?\}|\$@)$/i;
const TEMPLATE_WORD = /^(\$[({]\w+[)}]|\{\{.*\}\})$/;

/**
 * The call of its program, for a task whose runner cannot hand words on: a command line with arguments then calls the
 * program as the task does. That must drop nothing, such as a default that makes the task a dry run.
 */
function directCall({ recipe, record }: Resource, { step }: Invocation): string[] | undefined {
  const own = record.arguments ?? [];
  const isParameter = (word: string) => TEMPLATE_WORD.test(word) && own.some(({ name }) => word.includes(name));
  const words = step.argv.slice(0, step.argv.findLastIndex((word) => !isParameter(word)) + 1);
  const isPlain = !step.env && !step.redirects && !step.cwd && !step.isConditional;
  // The step's words have the runner's variables filled in, which the caller's environment could have changed.
  const written = own.reduce((text, { name }) => text.replaceAll(`$(${name})`, ""), step.text);
  const losesNothing =
    !written.includes("$") &&
    own.every(
      ({ required, hasComputedDefault, default: fallback = "" }) => !required && !hasComputedDefault && fallback === "",
    ) &&
    !words.some((word) => /[$`*?<>~]|\{\{/.test(word) || word.includes(REDACTED));
  return isPlain && losesNothing && !recipe?.doesMore && recipe?.folder === record.cwd ? words : undefined;
}

/** A task that only calls one listed program is that program under another name. It keeps its own parameters. */
export function borrow(task: Resource, invocation: Invocation, program: Resource): Resource {
  const { forwards, runner } = task.recipe ?? {};
  const own = task.record.arguments ?? [];
  const direct = forwards ? undefined : directCall(task, invocation);
  const dropped = direct ? invocation.step.argv.length - direct.length : 0;
  const all = wordsGiven(program, invocation).slice((program.toolWords?.length ?? 1) - 1);
  const given = all.slice(0, all.length - dropped);
  const callersAt = given.findIndex((word) => CALLERS_WORDS.test(word));
  const { description, ...borrowed } =
    callersAt === -1
      ? interfaceAfter(program, given)
      : interfaceAfter(program, given.slice(0, callersAt), given.slice(callersAt + 1));
  const env = unlessEmpty(unique([...(task.record.env ?? []), ...(program.record.env ?? [])]).sort());
  const taken = {
    ...borrowed,
    arguments: [
      ...own.map((argument) => ({ ...argument, ofRunner: true })),
      ...borrowed.arguments.filter(({ key }) => !own.some((each) => each.key === key)),
    ],
    commands: borrowed.commands?.map((each) => withEffectsOfTask(each, task, program)),
    runnerDialect: own.length ? pluginNamed(runner)?.dialect : undefined,
    dependencies: program.record.dependencies,
    directInvoke: direct && join(direct),
  };
  const lends = forwards || (direct && borrowed.arguments.length > 0);
  return {
    ...task,
    description: task.description ?? description,
    runs: program,
    otherPaths: [...(task.otherPaths ?? []), program.path, ...(program.otherPaths ?? [])],
    record: { ...task.record, env, unheededFlags: borrowed.unheededFlags, ...(lends && taken) },
  };
}

/** A subcommand's own effects stand in its program's file, and the task's own come on top. */
function withEffectsOfTask(subcommand: Subcommand, task: Resource, program: Resource): Subcommand {
  const own = subcommand.effects?.map((each) => ({ ...each, path: each.path ?? program.path }));
  const ofTask = task.record.effects?.filter(({ path }) => path !== program.path) ?? [];
  return { ...subcommand, effects: own && condenseEffects([...own, ...ofTask]) };
}

import { join } from "shlex";
import { pluginNamed } from "../../plugins/all.ts";
import type { Resource } from "../../plugins/resource.ts";
import { unique, unlessEmpty } from "../../util/json.ts";
import type { Call } from "../discover/calls.ts";
import { interfaceAfter } from "./fixed-words.ts";

/** Where a task puts the caller's words, or the values of its own parameters. */
const PLACEHOLDER = /^(\$[({]\w+[)}]|\{\{.*\}\}|\{(pos)?args(:.*)?\}|\$@)$/;

/** A task that only calls one listed program is that program under another name. It keeps its own parameters. */
export function borrow(task: Resource, call: Call, script: Resource): Resource {
  const { doesMore, forwards, runner } = task.recipe ?? {};
  const own = task.record.arguments ?? [];
  // `{{ .CLI_ARGS }}` was split into three words.
  const words = [...call.start, ...call.rest]
    .join("\0")
    .replace(/\{\{.*?\}\}/g, (template) => template.replaceAll("\0", ""))
    .split("\0");
  const isOwn = (word: string) =>
    PLACEHOLDER.test(word) && (/args|\$@/i.test(word) || own.some(({ name }) => word.includes(name)));
  const kept = words.filter((word) => !isOwn(word));
  const given = words.slice(call.start.length + (script.calledAs ? 1 : 0));
  const callersAt = given.findIndex((word) => PLACEHOLDER.test(word) && /args|\$@/i.test(word));
  const { description, ...borrowed } = !forwards
    ? interfaceAfter(
        script,
        given.filter((word) => !isOwn(word)),
      )
    : callersAt === -1
      ? interfaceAfter(script, given)
      : interfaceAfter(script, given.slice(0, callersAt), given.slice(callersAt + 1));
  const record = {
    ...task.record,
    env: unlessEmpty(unique([...(task.record.env ?? []), ...(script.record.env ?? [])]).sort()),
  };

  // A runner that cannot hand words on intact is passed over: a command line with arguments calls the program as the
  // task does. That must drop nothing, such as a default that makes the task a dry run.
  const isSelfContained =
    !doesMore &&
    task.recipe?.folder === record.cwd &&
    !kept.some((word) => /[$`*?<>~]|\{\{|^\w+=|REDACTED/.test(word)) &&
    own.every((argument) => !argument.required && [undefined, ""].includes(argument.default as string | undefined)) &&
    words.filter(isOwn).every((word) => own.some(({ name }) => word.includes(name))) &&
    own.every(({ hasComputedDefault }) => !hasComputedDefault) &&
    !words
      .slice(
        0,
        words.findLastIndex((word) => !isOwn(word)),
      )
      .some(isOwn);
  const lends = forwards || (isSelfContained && borrowed.arguments.length > 0);
  const taken = {
    ...borrowed,
    arguments: [
      ...own.map((argument) => ({ ...argument, ofRunner: true })),
      ...borrowed.arguments.filter(({ key }) => !own.some((each) => each.key === key)),
    ],
    runnerDialect: own.length ? pluginNamed(runner)?.dialect : undefined,
    dependencies: script.record.dependencies,
    directInvoke: forwards ? undefined : join(kept),
  };
  return {
    ...task,
    description: task.description ?? description,
    runs: script,
    otherPaths: [...(task.otherPaths ?? []), script.path, ...(script.otherPaths ?? [])],
    record: lends ? { ...record, ...taken } : record,
  };
}

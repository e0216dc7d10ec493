import { join } from "shlex";
import type { Interface } from "../../catalog/record.ts";
import { pluginNamed } from "../../plugins/all.ts";
import type { Resource } from "../../plugins/resource.ts";
import { unique, unlessEmpty } from "../../util/json.ts";
import type { Call } from "../discover/calls.ts";

/** What is left of a script's interface after the words that a task always gives it. */
export function interfaceAfter(
  { record, description }: Resource,
  fixed: string[],
): Interface & { description: string | undefined } {
  let path: string[] = [];
  let remaining = (record.arguments ?? []).map((argument) => ({ ...argument }));
  const isAt = (command: string[] = [], place = path) =>
    command.length === place.length && command.every((name, index) => name === place[index]);
  const isAlong = (command: string[] = []) => isAt(command, path.slice(0, command.length));
  const isBelow = (command: string[] = []) => isAt(command.slice(0, path.length));
  for (let at = 0; at < fixed.length; at++) {
    const word = fixed[at] ?? "";
    const option = remaining.find(
      ({ flags, command }) => isAlong(command) && flags?.includes(word.split("=")[0] ?? ""),
    );
    const positional = remaining.find(({ kind, command }) => kind === "positional" && isAt(command));
    if (option) {
      // It may still be given again, but no longer has to be.
      Object.assign(option, { required: false, default: undefined });
      if (option.takesValue && !word.includes("=")) at++;
    } else if (word.startsWith("-")) continue;
    else if (record.commands?.some(({ command }) => isAt(command, [...path, word]))) path = [...path, word];
    else if (positional?.nargs === "+" || positional?.nargs === "*")
      Object.assign(positional, { required: false, nargs: "*" });
    else remaining = remaining.filter((argument) => argument !== positional);
  }
  const chosen = record.commands?.find(({ command }) => isAt(command));
  const below = record.commands?.filter(({ command }) => command.length > path.length && isBelow(command)) ?? [];
  return {
    description: chosen?.description || description,
    arguments: remaining
      .filter(({ command }) => isBelow(command))
      .map((argument) => ({ ...argument, command: unlessEmpty(argument.command?.slice(path.length)) })),
    commands: unlessEmpty(below.map((sub) => ({ ...sub, command: sub.command.slice(path.length) }))),
    needsCommand: (chosen ?? record).needsCommand,
    parser: record.parser,
    complete: chosen?.complete ?? record.complete,
    doubleDash: record.doubleDash,
    usageText: record.usageText,
  };
}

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
  const { description, ...borrowed } = interfaceAfter(
    script,
    kept.slice(call.start.length + (script.calledAs ? 1 : 0)),
  );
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

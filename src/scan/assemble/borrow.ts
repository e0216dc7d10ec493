import { join } from "shlex";
import type { Interface } from "../../catalog/record.ts";
import type { Resource } from "../../plugins/resource.ts";
import { unique, unlessEmpty } from "../../util/json.ts";
import type { Call } from "../discover/calls.ts";

/** What is left of a script's interface after the words that a task always gives it. */
function borrowInterface(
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

/** A task that only calls one listed program is that program under another name. */
export function borrow(task: Resource, call: Call, script: Resource): Resource {
  const { doesMore, forwards } = task.recipe ?? {};
  const rest = script.calledAs ? call.rest.slice(1) : call.rest;
  const fixed = rest.filter((word) => !/^(\$[({]\w*ARGS[)}]|\{\{.*(ARGS|args|flags|FLAGS).*\}\}|\$@)$/.test(word));
  const { description, ...borrowed } = borrowInterface(script, fixed);
  const record = {
    ...task.record,
    env: unlessEmpty(unique([...(task.record.env ?? []), ...(script.record.env ?? [])]).sort()),
    effects: unlessEmpty([
      ...(task.record.effects ?? []),
      ...(script.record.effects ?? []).map((effect) => ({ ...effect, path: effect.path ?? script.path })),
    ]),
  };
  // A runner that cannot hand words on intact is passed over: a command line with arguments calls the script as the task does.
  const words = [...call.start, ...call.rest.slice(0, call.rest.length - rest.length), ...fixed];
  const isSelfContained = !doesMore && !words.some((word) => /[$`*?<>~]|\{\{|^\w+=|REDACTED/.test(word));
  const lends = forwards ? !record.arguments?.length : isSelfContained && borrowed.arguments.length > 0;
  const taken = {
    ...borrowed,
    dependencies: script.record.dependencies,
    directInvoke: forwards ? undefined : join(words),
  };
  return {
    ...task,
    description: task.description ?? description,
    runs: script,
    otherPaths: [...(task.otherPaths ?? []), script.path, ...(script.otherPaths ?? [])],
    record: lends ? { ...record, ...taken } : record,
  };
}

import type { Interface } from "../../catalog/record.ts";
import { unlessEmpty } from "../../util/json.ts";
import type { Resource } from "../plugin.ts";

/** What is left of a script's interface after the words that a task always gives it. */
export function borrowInterface(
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
    complete: record.complete,
    doubleDash: record.doubleDash,
    usageText: record.usageText,
  };
}

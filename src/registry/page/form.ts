// From what was typed into a form to a command line, with the code that `ard_inspect` uses.
import { split } from "shlex";
import type { InspectRecord } from "../../catalog/record.ts";
import { buildCommandLine } from "../../inspect/command-line.ts";
import { type Problem, problemWith, ValuesError } from "../../inspect/problems.ts";
import { byKey, isList, isShown, type Keyed, type Scope, wordsArgument } from "../../inspect/scope.ts";
import { reasonOf } from "../../util/errors.ts";

export type Control = "checkbox" | "on-off" | "words" | "lines" | "choice" | "text";

export interface Field {
  /** A parent's argument keeps its text below that parent. Two subcommands' `--force` are two arguments, and share nothing. */
  id: string;
  argument: Keyed;
  control: Control;
}

function controlFor(argument: Keyed): Control {
  const { takesValue, negation, choices, type, key, kind } = argument;
  if (takesValue === false && type !== "count") return negation || argument.default === true ? "on-off" : "checkbox";
  if (isList(argument)) return key === "args" && kind === "positional" ? "words" : "lines";
  return choices ? "choice" : "text";
}

export const mayStandAlone = ({ kind, takesValue, nargs }: Keyed) =>
  kind === "option" && (takesValue === undefined || nargs === "?");

export function fieldsOf(scope: Scope, canRun: boolean): Field[] {
  const keyed = byKey(scope);
  const takesWords = canRun && scope.complete !== true && !keyed.has("args");
  return [...keyed.values(), ...(takesWords ? [wordsArgument(scope)] : [])].filter(isShown).map((argument) => {
    const control = controlFor(argument);
    const isSwitch = control === "checkbox" || control === "on-off";
    return {
      id: [isSwitch ? "switch" : "value", ...(argument.command ?? []), argument.name].join("\t"),
      argument,
      control,
    };
  });
}

/** The names of what was entered for other subcommands, and is no part of this one's line. */
export const unusedIn = (texts: Record<string, string>, fields: Field[]) =>
  Object.keys(texts)
    .filter((id) => texts[id] && !fields.some((field) => field.id === id))
    .map((id) => id.split("\t").slice(1).join(" "));

/** What a task's own words give an option: its value, or "on" for a switch. The last one counts. */
export function passedValue({ flags, takesValue, negation }: Keyed, words: string[]): string | undefined {
  const at = words.findLastIndex((word) => flags.includes(word.split("=")[0] ?? ""));
  const word = words[at];
  if (word === undefined) return undefined;
  if (word.includes("=")) return word.slice(word.indexOf("=") + 1);
  if (takesValue) return words[at + 1];
  return word === negation ? "off" : "on";
}

function valueIn(text: string, { control, argument }: Field): unknown {
  if (control === "checkbox" || control === "on-off") return text === "true";
  if (control === "words") return split(text);
  if (control === "lines") return text.split("\n").filter(Boolean);
  return (mayStandAlone(argument) && text === "true") || text;
}

export function lineOf(record: InspectRecord, scope: Scope, fields: Field[], texts: Record<string, string>) {
  const problems: Problem[] = [];
  const values = fields.flatMap((field) => {
    try {
      const text = texts[field.id];
      return text ? [[field.argument.key, valueIn(text, field)]] : [];
    } catch {
      problems.push(problemWith(field.argument, "has a quote or a backslash that is not closed"));
      return [];
    }
  });
  try {
    const { commandLine } = buildCommandLine(record, scope, Object.fromEntries(values));
    return { line: problems.length ? undefined : commandLine, problems };
  } catch (error) {
    const found = error instanceof ValuesError ? error.problems : [{ text: reasonOf(error), keys: [] }];
    return { problems: [...problems, ...found] };
  }
}

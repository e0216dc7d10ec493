import type { Argument, Interface, Subcommand } from "../catalog/record.ts";
import { usageError } from "../util/errors.ts";
import { nearest } from "../util/text.ts";

/** An argument with what records from other scanners leave out filled in. */
export type Keyed = Argument & {
  key: string;
  flags: string[];
  /** Its words are the caller's own, and may be flags. */
  isVerbatim?: boolean;
  expands?: Interface["expands"];
};

/** One subcommand of a program, or the program itself, with all that may be given to it. */
export interface Scope {
  path: string[];
  /** Those of the program and of each subcommand on the path, outermost first. */
  arguments: Keyed[];
  /** The subcommands right below it. */
  children: Subcommand[];
  needsCommand: boolean;
  complete: boolean | undefined;
  /** What may happen to any word on its way to the program. */
  hazards: Pick<Interface, "pasted" | "expands">;
  unheededFlags: string[];
  description: string | undefined;
}

export const startsWith = (path: string[], start: string[]) => start.every((name, index) => path[index] === name);
export const appliesTo = (path: string[], { command = [], notInherited }: Argument) =>
  startsWith(path, command) && !(notInherited && path.length > command.length);
export const depthOf = ({ command }: Argument) => command?.length ?? 0;
/** A flag that the program's help hides is shown all the same where no line can be built without it or its group. */
export const isShown = ({ hidden, required, oneOf }: Argument) => !hidden || required === true || oneOf !== undefined;
export const isList = ({ nargs, repeats, takesValue }: Argument) =>
  takesValue !== false && (repeats === true || (nargs !== undefined && nargs !== "?"));

function keyed(argument: Argument): Keyed {
  const { name, kind } = argument;
  return {
    ...argument,
    key: argument.key ?? name.replace(/^-+/, ""),
    flags: argument.flags ?? (kind === "option" ? [name] : []),
  };
}

/** `command` is a subcommand's path, as a list or as words in one string. Aliases count. */
export function scopeOf(program: Interface, command?: unknown): Scope {
  const given = typeof command === "string" ? [command] : (command ?? []);
  if (!Array.isArray(given) || !given.every((word) => typeof word === "string")) {
    throw usageError("command must be a list of subcommand names", 'Example: ["db", "migrate"]');
  }
  const childrenOf = (path: string[]) =>
    (program.commands ?? []).filter((sub) => sub.command.length === path.length + 1 && startsWith(sub.command, path));
  const find = (path: string[], word: string) =>
    childrenOf(path).find((sub) => sub.command.at(-1) === word) ??
    childrenOf(path).find((sub) => sub.aliases?.includes(word));
  let current: Subcommand | undefined;
  for (const written of given) {
    for (const word of find(current?.command ?? [], written) ? [written] : (written.match(/\S+/g) ?? [])) {
      const path = current?.command ?? [];
      current = find(path, word);
      if (!current) throw unknownCommand(word, childrenOf(path));
    }
  }
  const path = current?.command ?? [];
  const own = program.arguments.filter((argument) => appliesTo(path, argument));
  const { pasted, expands } = program;
  const hazards = { ...(pasted && { pasted }), ...(expands && { expands }) };
  return {
    path,
    hazards,
    arguments: own
      .map((argument) => keyed(argument.ofRunner ? argument : { ...argument, ...hazards }))
      .sort((a, b) => depthOf(a) - depthOf(b)),
    children: childrenOf(path),
    needsCommand: (current ?? program).needsCommand === true,
    complete: current?.complete ?? program.complete,
    unheededFlags: program.unheededFlags ?? [],
    description: current?.description,
  };
}

export const namesOf = (commands: Subcommand[]) => commands.map(({ command }) => command.at(-1) ?? "");

function unknownCommand(word: string, known: Subcommand[]) {
  const names = namesOf(known);
  const near = nearest(word, names);
  const hint = near
    ? `Did you mean ${JSON.stringify(near)}?`
    : names.length
      ? `Choose from: ${names.slice(0, 80).join(", ")}.`
      : "There is no subcommand at that place.";
  return usageError(`unknown subcommand ${JSON.stringify(word.slice(0, 100))}`, hint);
}

/** Stands for the further words of a program that was read only in part, such as a package script. */
export function wordsArgument(scope: Scope): Keyed {
  return {
    name: "args",
    kind: "positional",
    help: "Further words, passed on as they are.",
    key: "args",
    flags: [],
    command: scope.path,
    required: false,
    nargs: "*",
    isVerbatim: true,
    ...scope.hazards,
  };
}

/** By key. Where a subcommand and its parent share a key, the subcommand has it. */
export const byKey = (scope: Scope) => new Map(scope.arguments.map((argument) => [argument.key, argument]));

/** How many of these positionals the program has to be given before an option. */
export function operandsBefore({ afterOperands = 0 }: Argument, positionals: Argument[]): number {
  const list = positionals.findIndex(({ nargs }) => nargs === "*" || nargs === "+");
  const single = list === -1 ? positionals.length : list;
  return afterOperands === "all" ? single : Math.min(afterOperands, single);
}

import type { Dialect } from "../../catalog/record.ts";
import { unique } from "../../util/json.ts";
import type { Machine } from "../evaluate/machine.ts";
import { lookUp } from "../evaluate/methods.ts";
import {
  type Args,
  type Closure,
  type Handle,
  isScalar,
  scalarOf,
  scalarsOf,
  Unknown,
  type Value,
} from "../evaluate/values.ts";
import type { UsageText } from "../text/usage.ts";
import type { Command, Draft } from "./command.ts";

/** How most parsers are spoken to, and how those are that guess what a flag takes. */
export const POSIX: Dialect = { equals: true, glues: true, takesAnyWord: true, doubleDash: true };
export const LOOSE: Dialect = { equals: true, operandsFirst: true, negates: true };

/** A thin description of one command-line library, on top of the evaluator. */
export interface Library {
  language: "python" | "javascript";
  /** Matches an import of it. */
  modules?: RegExp;
  /** Matches a file that may use it. */
  mentions: RegExp;
  /** Matches code that declares or parses arguments with it. */
  markers: RegExp;
  /** Called once for each run of a program. */
  describe(reading: Reading): Description;
}

export interface Description {
  /** What an imported dotted name stands for. */
  resolve(path: string): Value | undefined;
  /** What an unknown object must be, given a method that is called on it. */
  adopt?(method: string, first: Value | undefined): Value | undefined;
  /** What a class of the project stands for, if it is a copy of one of the library's. */
  copyOf?(className: string): Value | undefined;
  /** For a program that the library itself starts: does so, given what the entry point names. */
  start?(target: Value): void;
  /** Called when the source has been read. */
  finish?(): void;
}

/** What a library is given while one program is read. */
export interface Reading {
  readonly machine: Machine;
  /** The source of the modules that use a library, and the same with its strings and comments blanked. */
  readonly text: string;
  readonly code: string;
  readonly usage: UsageText | undefined;
  readonly env: Set<string>;
  /** The words after the program's name. The first of them may pick a subcommand. */
  readonly words: Handle;
  /** The commands that have parsed, in order. */
  readonly parsers: readonly Command[];
  newCommand(parser: string): Command;
  /** The program parses its arguments here. After a `final` parse nothing more is declared, so reading stops. */
  parse(command: Command, how?: "final" | "partly"): void;
  /** Calls a function, and gives the parser that it reaches. Reading then goes on. */
  parserIn(body: Closure, values: Value[]): Command | undefined;
  /** Reads another file of the project as a program of its own. */
  readProgram(path: string): Command | undefined;
}

/** A library object whose methods are described by a table. */
export function objectWith<Subject>(
  subject: Subject,
  methods: Record<string, (args: Args) => Value | undefined>,
  extra?: Partial<Handle>,
): Handle<Subject> {
  return {
    ...extra,
    subject,
    get(name) {
      const method = lookUp(methods, name);
      return method ? (args) => method(args) ?? null : extra?.get?.(name);
    },
  };
}

/** A library object for chained calls: a method that is not in the table, or returns nothing, gives the object back. */
export function chainable<Subject>(
  subject: Subject,
  methods: Record<string, ((args: Args) => Value | undefined) | ((args: Args) => void)>,
  extra?: Partial<Handle>,
): Handle<Subject> {
  const self: Handle<Subject> = {
    ...extra,
    subject,
    get: (name) => extra?.get?.(name) ?? ((args) => lookUp(methods, name)?.(args) ?? self),
  };
  return self;
}

/** What becomes a gap only if the command parses once more. */
export const lateEscapes = new WeakMap<Command, () => void>();

/** Marks the command as partly read if it reaches code that we cannot follow before it parses. */
export const guard = (command: Command, what: "arguments" | "children" = "arguments"): Pick<Handle, "escaped"> => ({
  escaped(to) {
    const reason = `its parser is handed to ${to ?? "code that was not found"}`;
    const mark = () => (what === "children" ? command.missChildren(reason) : command.miss(reason));
    if (!command.parses) mark();
    else if (command.parses === "partly") lateEscapes.set(command, mark);
  },
});

/** A default that the source spells out, or nothing. */
export const defaultOf = (value: Value | undefined): Draft["default"] =>
  Array.isArray(value) ? scalarsOf(value) : scalarOf(value);

/** The choices that the source spells out. Others leave the command partly read. */
export function choicesOf(value: Value | undefined, command: Command): Draft["choices"] {
  if (value === undefined) return undefined;
  const choices = scalarsOf(value);
  if (!choices) command.miss("the choices of an argument are worked out as it runs");
  return choices && unique(choices);
}

/** A setting that is off unless the source plainly turns it on. One that depends on the run leaves the command partly read. */
export function isOn(value: Value | undefined, command: Command): boolean {
  if (value instanceof Unknown) command.miss("whether an argument is required is worked out as it runs");
  return isScalar(value) && Boolean(value);
}

export const flagFor = (key: string) => (key.length === 1 ? `-${key}` : `--${key}`);

export const COMPUTED = "the name or settings of an argument are worked out as it runs";
export const FOREIGN_PARSER = "its parser is made in code that was not found";

/** A parser that is given a filtered copy of the command line does not know all that the program takes. */
export function checkWords(words: Value | undefined, command: Command): void {
  if (Array.isArray(words) && words.some((word) => word instanceof Unknown && word.constructor === Unknown))
    command.miss("it takes words off the command line before it parses the rest");
}

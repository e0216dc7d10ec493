import type { LoadedFile } from "../host.ts";
import type { Machine } from "./machine.ts";
import type { Module } from "./module.ts";
import type { ModuleSource } from "./syntax.ts";
import type { Args, Native, Value } from "./values.ts";

export type Builtin = (args: Args, machine: Machine) => Value;

/** Where Python and JavaScript differ. */
export interface Semantics {
  /** Python passes the receiver as the first parameter, and binds a name locally by assigning it. */
  isPython: boolean;
  /** The value of a name that the module does not define. */
  global(name: string, module: Module, machine: Machine): Value;
  /** A built-in function, by its dotted name. */
  builtin(path: string, machine: Machine): Native | undefined;
  /** A method or property of a string, list, dictionary or path. */
  member(object: Value, name: string, machine: Machine): Value | undefined;
  operate?(operator: string, a: Value, b: Value): Value | undefined;
  /** Whether a dotted name comes with the language. */
  isStandard(path: string): boolean;

  parse(file: LoadedFile): ModuleSource;
  /** The project's file, or folder of modules, that an import in the file `from` means. */
  resolve(specifier: string, from: string, machine: Machine): string | undefined;
  /** The project's files that are run because this one is, found without parsing it. */
  importsOf(file: LoadedFile, machine: Machine): string[];
  /** What an import of the module gives. */
  valueOf(module: Module): Value;
  /** What another module gets under this name. */
  exported(module: Module, name: string, machine: Machine): Value | undefined;
  /** Functions that import a module by a computed name. */
  importers: string[];
}

/** What the command-line libraries add to the language. */
export interface Libraries {
  /** Matches the code in this file that may declare arguments. Other code runs only when a value is needed from it. */
  markersOf(file: LoadedFile): RegExp | undefined;
  /** Whether an import is of a library that we describe, even where the project holds its source. */
  isLibrary(specifier: string): boolean;
  /** What an imported dotted name stands for. */
  resolve(path: string): Value | undefined;
  /** What an unknown object in this file must be, given a method that is called on it. */
  adopt(method: string, first: Value | undefined, file: LoadedFile): Value | undefined;
  /** What a class of the project stands for, if it is a copy of a library's. */
  copyOf(className: string): Value | undefined;
  /** How far the program has come with its command line. */
  readonly stage: "before" | "declaring" | "parsed";
}

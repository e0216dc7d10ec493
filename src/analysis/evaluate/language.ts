import type { Machine } from "./machine.ts";
import type { Native, Value } from "./values.ts";

/** Where Python and JavaScript differ. */
export interface Language {
  /** Python passes the receiver as the first parameter, and binds a name locally by assigning it. */
  isPython: boolean;
  /** The value of a name that the file does not define. */
  global(name: string, machine: Machine): Value;
  /** A built-in function, by its dotted name. */
  builtin(path: string, machine: Machine): Native | undefined;
  /** A method or property of a string, list or dictionary. */
  member(object: Value, name: string, machine: Machine): Value | undefined;
  operate?(operator: string, a: Value, b: Value): Value | undefined;
}

/** What the libraries that a file uses add to the language. */
export interface Libraries {
  /** Matches code that may declare arguments. Other code runs only when a value is needed from it. */
  markers: RegExp;
  /** What an imported dotted name stands for. */
  resolve(path: string): Value | undefined;
  /** What an unknown object must be, given a method that is called on it. */
  adopt(method: string, first: Value | undefined): Value | undefined;
}

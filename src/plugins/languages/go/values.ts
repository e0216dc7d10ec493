import type { Command } from "../../../analysis/command/command.ts";
import type { SyntaxNode } from "../shared/tree-sitter.ts";
import type { GoFile } from "./packages.ts";

export interface Scope {
  file: GoFile;
  variables: Map<string, Value>;
  returned?: Value;
}

/** A `cobra.Command`. Its fields may be set at any time, so they are read last. */
export interface Cobra {
  is: "cobra";
  command: Command;
  fields: Map<string, Value>;
  children: Cobra[];
}

export interface FlagSet {
  is: "flags";
  command: Command;
  /** pflag, in place of the standard library's flag. */
  isPosix: boolean;
  /** A cobra command's own flags, which its subcommands do not take. */
  isLocal?: boolean;
}

/** Undefined is whatever could not be worked out. */
export type Value =
  | undefined
  | string
  | number
  | boolean
  | Value[]
  | Cobra
  | FlagSet
  | { is: "struct"; folder?: string; type: string; fields: Map<string, Value> }
  | { is: "function"; node: SyntaxNode; scope: Scope }
  /** A name from another module, such as `github.com/spf13/cobra.ExactArgs`, with the arguments of its call. */
  | { is: "foreign"; path: string; args?: Value[] };

type Tagged = Extract<Value, { is: string }>;

export const as = <Kind extends Tagged["is"]>(kind: Kind, value: Value) =>
  typeof value === "object" && "is" in value && value.is === kind
    ? (value as Extract<Tagged, { is: Kind }>)
    : undefined;

export const textOf = (value: Value) => (typeof value === "string" ? value : undefined);

export const fieldsOf = (value: Value) => (as("struct", value) ?? as("cobra", value))?.fields;

/** The command to which whoever holds this value can add flags. */
export const commandOf = (value: Value) => (as("cobra", value) ?? as("flags", value))?.command;

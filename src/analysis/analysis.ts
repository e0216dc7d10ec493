import type { Effect } from "../catalog/record.ts";
import type { Command } from "./command/command.ts";
import type { Declared } from "./command/read-interface.ts";
import type { Passage } from "./text/passages.ts";
import type { UsageText } from "./text/usage.ts";

/** What one language's reader finds in a file. Nothing in it is redacted yet. */
export interface Analysis {
  /** The source with its strings and comments blanked, so that offsets still hold. */
  code: string;
  passages: Passage[];
  docstring?: string;
  /** That of the function which starts it. */
  mainDocstring?: string;
  usage?: UsageText;
  /** The command line, where one was found. */
  root?: Command;
  /** How the evaluator fared, in a language that has one. */
  declared?: Declared;
  doubleDash?: boolean;
  /** Why it may take arguments even if no command line was found. */
  gap?: string;
  /** The programs that it calls, with their subcommands and long flags. */
  calls?: string[];
  env: string[];
  effects: Effect[];
}

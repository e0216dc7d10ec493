import type { Effect } from "../catalog/record.ts";
import type { Command } from "./command/command.ts";
import type { Passage } from "./text/passages.ts";
import type { UsageText } from "./text/usage.ts";

/** What one language's reader finds in a file. Nothing in it is redacted yet. */
export interface Analysis {
  /** The source with its strings and comments blanked, so that offsets still hold. */
  code: string;
  passages: Passage[];
  docstring?: string;
  usage?: UsageText;
  /** The command line, where one was found. */
  root?: Command;
  /** It was declared to a library, which marks the file as a program. */
  isDeclared?: boolean;
  /** It only adds to a parser that another module makes and runs. */
  isFragment?: boolean;
  doubleDash?: boolean;
  entryPoints?: Map<string, Command>;
  hasMainGuard?: boolean;
  /** Running the file does something. */
  starts: boolean;
  /** It reads its command line in some way, so an empty interface is not the whole truth. */
  readsArguments: boolean;
  /** Modules of its own project that it may import. */
  imports?: string[];
  /** The programs that it calls, with their subcommands and long flags. */
  calls?: string[];
  env: string[];
  effects: Effect[];
}

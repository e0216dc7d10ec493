import type { Effect, Job } from "../catalog/record.ts";
import type { Step } from "../shell/step.ts";
import type { Command } from "./command/command.ts";
import type { Declared } from "./command/read-interface.ts";
import type { Passage } from "./text/passages.ts";
import type { UsageText } from "./text/usage.ts";

/** What some code does: its own effects, and the commands that it starts, which may be the project's own. */
export interface Behaviour {
  effects: Effect[];
  steps: Step[];
  /** In a shell script: the calls of known tools that do an everyday job. */
  toolCalls?: Step[];
  /** The jobs of those, and of the tools that it hands to a helper function. */
  jobs?: Job[];
}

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
  /** For a short script: all that it runs, which describes it if nothing else does. */
  wholeScript?: Step[];
  env: string[];
  behaviour: Behaviour;
  /** That of each subcommand whose own code is known. */
  behaviourByCommand?: Map<Command, Behaviour>;
}

import type { EffectName, Job } from "../catalog/record.ts";

/** Flags that change what a tool does, as `--watch` and `--check` do. */
export interface Mode {
  /** Flags or operands, any of which selects it. A `*` stands for anything. */
  when?: string[];
  /** Only where the flag is the call's one word. */
  isAlone?: boolean;
  /** The pattern of an operand after the first, such as the address that a copy goes to. */
  whenTarget?: string;
  /** Patterns of paths. It holds where there are operands, and each fits one. */
  whenEachOperand?: string[];
  /** Flags with which it does not hold after all. */
  unless?: string[];
  /** Phrases in any word or in its input, whatever their case, as in SQL. */
  whenText?: string[];
  purpose?: string;
  /** Null says that it then does no everyday job. */
  job?: Job | null;
  /** It rewrites the code that it finds fault with, so it also serves to format. */
  fixes?: boolean;
  adds?: EffectName[];
  cancels?: EffectName[];
}

/** A tool that starts the command which its last words make, as `sudo` and `uv run` do. */
export interface Wrapping {
  /** How many operands of its own come first, such as a container's name. */
  operands?: number;
  /** The command starts after one of these words. */
  after?: string[];
  /** The command runs in a container or on another machine. */
  isElsewhere?: boolean;
  /** It takes only some programs by name, so a file of the project is given to this one. */
  startsFilesWith?: string;
  /** Flags that name the folder in which the command runs. */
  folderFlags?: string[];
}

/** A tool that is given shell code in its words, as `sh -c` is. */
export interface CodeWords {
  /** The value of these flags is code. */
  flags?: string[];
  operands?: "first" | "each" | "joined";
  /** Its operands are code only with this flag. */
  onlyWith?: string;
  /** How many operands come before the code, such as a host. */
  skip?: number;
  /** Where its words hold no code, it runs what it is given to read, such as a here-document. */
  readsInput?: boolean;
  /** What a prefix of an operand stands for. */
  shorthands?: Record<string, string>;
}

export interface Interpreter {
  /** With one of these flags it runs no file. */
  inlineFlags: string[];
  moduleFlag?: string;
}

export interface Secrets {
  /** Flags whose value is a secret, in the next word or joined to the flag. */
  flags?: string[];
  /** Flags that take a secret only in the same word, as MySQL's `-p` does. */
  joinedFlags?: string[];
  lastOperand?: true | { onlyWith: string };
  /** Flags that are no secret's here, though they would be elsewhere. */
  harmlessFlags?: string[];
}

/** What a tool, or one of its subcommands, does. */
export interface Action {
  /** A sentence without its full stop. It has to be true however the project has configured the tool. */
  purpose?: string;
  job?: Job;
  effects?: EffectName[];
  modes?: Mode[];
  /** What follows it to name one test, with the blanks of a `TestCommand`. */
  oneTest?: string;
  /** It is the server that runs the project's app in production. */
  servesApp?: boolean;
  /** It watches only where the variable `CI` is not set. */
  endsInCi?: boolean;
  /** It starts the databases and other services that the project needs. */
  startsServices?: boolean;
  /** It is a package manager's command that installs or changes a project's dependencies. */
  changesDependencies?: "add" | "remove" | "update";
  /** It only prepares a checkout. */
  isSetUp?: boolean;
  /** Flags that take the next word as their value. */
  valued?: string[];
  secrets?: Secrets;
  wraps?: Wrapping;
  runsCode?: CodeWords;
  interprets?: Interpreter;
}

/** One row of the table. Its own action holds unless a subcommand or a verb is found. Its flags hold for them too. */
export interface Tool extends Action {
  aliases?: string[];
  /** By their words. The key "" is the tool with no operand at all. */
  commands?: Record<string, Action>;
  /** Words that count wherever they stand among the operands, as a build's goals do. A `*` stands for anything. */
  verbs?: Record<string, Action>;
  /** The subcommands that a project's entry for it lists, each with its main arguments in `draftOf`'s shorthand. */
  offers?: Record<string, string>;
  /** Effects that all its subcommands have. */
  sharedEffects?: EffectName[];
  /** The files without one of which it cannot work. */
  manifests?: string[];
  /** The ecosystem whose projects install it. The machine has any other tool. */
  installedBy?: string;
  /** The packages that bring it, where they have other names. */
  packages?: string[];
  /** Projects keep it among their own files, as they do `manage.py`. */
  isProjectFile?: boolean;
  /** It is this tool only where an interpreter runs it as a module. */
  isModule?: boolean;
  /** It runs a project's tasks, so an unknown word after it is a task that is gone. */
  runsTasks?: boolean;
  /** Its tasks run in the caller's environment, and it adds no project's tools to that. */
  inheritsEnvironment?: boolean;
  /** Its operands are goals, which may come from plugins that we cannot read. So any that the docs give is an entry. */
  takesGoals?: boolean;
  /** Flags that pick the modules or the profile for which its goals run. */
  selectingFlags?: string[];
  /** It reads some word as code or as a pattern, however well that is quoted. */
  evaluatesWords?: boolean;
  /** As an interpreter it finds a file that is named without its ending. */
  addsEnding?: boolean;
  /** It prints what it fetches. */
  downloads?: boolean;
  /** It is part of any script, and says nothing of what that is for. */
  isPlumbing?: boolean;
}

/** By the program's name. */
export type Tools = Record<string, Tool>;

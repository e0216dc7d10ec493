import type { Analysis } from "../analysis/analysis.ts";
import type { Library } from "../analysis/command/library.ts";
import type { Files } from "../analysis/host.ts";
import type { Dialect, InspectRecord } from "../catalog/record.ts";
import type { Glance, Job } from "./language.ts";
import type { Resource } from "./resource.ts";

/**
 * How the scan came to a file.
 * - `found`: by walking the whole workspace.
 * - `asked`: under a `--dir`.
 * - `context`: outside every `--dir`, but where a project describes itself: the root's own files, configs and docs.
 * - `named`: another file names it.
 */
export type Reach = "found" | "asked" | "context" | "named";

export interface FoundFile {
  /** Relative to the workspace, with forward slashes. */
  path: string;
  name: string;
  reach: Reach;
  /** The plugin whose file names it, as an include does. */
  namedBy?: string;
}

export interface SourceFile extends FoundFile {
  /** With `\n` line ends and no byte order mark. */
  text: string;
  warn(message: string): void;
}

export interface Summarised<Facts> {
  path: string;
  facts: Facts;
}

/** What one cheap look tells of a file in a scripting language. */
export interface Script extends Glance {
  language: string;
  interpreter: string[];
  hasShebang?: boolean;
  /** Its path rules it out, so only its name was looked at. `scriptAt` opens it. */
  isUnopened?: boolean;
  isExecutable?: boolean;
  /** It seems to declare arguments to a library. */
  usesLibrary?: boolean;
}

/** A command that a file shows or runs. */
export interface Mention {
  text: string;
  path: string;
  line: number;
  by: "docs" | "ci" | "task";
  /** The folder that it runs in, where that is known. */
  folder?: string;
  /** The words around it, for search. */
  words: string;
  /** What the file says it is for. */
  purpose?: string;
  /** From 1 up, where it is an instruction to contributors: the more, the more it was written for them. */
  weight?: number;
  /** Whom it is for, where that is known: somebody in this checkout, or nobody, as in a warning against it. */
  meant?: "here" | "never";
  /** A `cd` or its step says where it runs. */
  isPlaced?: boolean;
  /** Set-up wrote it from an earlier scan, so it is no evidence. It can go stale all the same. */
  isEcho?: boolean;
  /** The variables that its step sets. */
  env?: string[];
}

export interface Discovery {
  resources?: Resource[];
  mentions?: Mention[];
  /** The folder of each of the workspace's packages, by `python:NAME` or `npm:NAME`. */
  packages?: [name: string, folder: string][];
}

/** The rest of the repository, for what one file cannot tell. */
export interface Project extends Files {
  /** Every script that the walk found, by its path. */
  readonly scripts: ReadonlyMap<string, Script>;
  /** The catalog is for other machines too, so it must not depend on what is installed in this checkout. */
  readonly isPortable: boolean;
  /** The sorted names in a folder. */
  list(folder: string): string[];
  /** Whether it is on the disk, even if git ignores it. */
  exists(path: string): boolean;
  /** What a plugin makes of a file; undefined for one that is missing or that the scan leaves out. */
  factsOf<Facts>(plugin: Plugin<Facts>, path: string): Promise<Facts | undefined>;
  scriptAt(path: string): Promise<Script | undefined>;
  /** The paths of the links that lead to a file. */
  linksTo(path: string): string[];
  warn(path: string, message: string): void;
}

export type Launch = Pick<InspectRecord, "argv" | "cwd" | "note">;

/** The start of a command that calls a task. */
export interface TaskCall {
  task: string;
  /** How many words that takes. */
  length: number;
  /** The folder that a flag such as `-C` names. */
  folder?: string;
  /** The workspace's packages that it is run in: names or `./folders`, which may hold a `*`. */
  packages?: string[];
  /** The words that can be nothing but its tasks, and would fail without them. */
  needed?: string[];
  /** The runner reads one folder's tasks, and none of a folder above it. */
  readsOneFolder?: boolean;
}

/** A mention of something that is not listed, taken apart. */
export interface OpenCall extends Mention {
  /** From the program's own name on. */
  program: string[];
  /** The words before that, which set variables or start it in an environment. */
  before: string[];
  /** A task that the project does not have. */
  isTask: boolean;
}

/**
 * All that the scanner knows of one library, runner or kind of file. Every part but the first two is optional.
 * The core walks, caches, judges and reports.
 */
export interface Plugin<Facts = unknown> {
  /** Also the `parser` of the records, and the `runner` of the tasks, that it gives. */
  name: string;
  /** Its row in the table of docs/catalog.md. */
  about: {
    group: "Python" | "JavaScript" | "Shell" | "Other languages" | "Tasks" | "Project";
    title: string;
    reads: string;
  };
  /** How a program that it parses for has to be spoken to. */
  dialect?: Dialect;
  library?: Library;

  wants?(file: FoundFile): boolean;
  /** It can make do with the start of a file that is past the size limit. */
  readsHeader?: boolean;
  /** This file only adds to other entries, so it is not worth a warning if it cannot be read. */
  isOptional?(file: FoundFile): boolean;
  /**
   * Sees one file and nothing else, so that its result can be cached. That result is plain JSON, and holds
   * no secret. Throw an `ArdError` for a bad file; return undefined for one with nothing to tell.
   */
  summarise?(file: SourceFile): Facts | undefined | Promise<Facts | undefined>;
  /** Turns the facts of all its files, sorted by path, into candidates and evidence. */
  discover?(files: Summarised<Facts>[], project: Project): Discovery | Promise<Discovery>;

  /** Makes entries of the calls that lead to none. */
  adopt?(calls: OpenCall[], project: Project): Resource[];
  /** Reads a program that names it as its `starter`, in a language that is not evaluated. */
  read?(job: Job): Promise<Analysis>;
  /** The language whose scripts `read` is given too. */
  readsLanguage?: string;

  /** The command that starts a script in its project's environment. `from` is the folder that a task starts it in. */
  launch?(path: string, script: Script, project: Project, from: string | undefined): Promise<Launch | undefined>;
  /** Which of its tasks these words call. */
  taskCall?(words: string[]): TaskCall | undefined;
  /** How many of these words only start the others, as `uv run` does. */
  wrapperLength?(words: string[]): number;
  /** What it wraps runs somewhere else, as in a container, which a record has to show. */
  wrapsElsewhere?: boolean;
}

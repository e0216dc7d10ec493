// A plugin is all that the scanner knows of one library, runner, language or kind of file. It fills one of four roles,
// or several at once, as nox is a runner whose file is read like a library's. The core walks, caches, redacts and judges.

import type { Library } from "../analysis/command/library.ts";
import type { Files } from "../analysis/host.ts";
import type { Dialect } from "../catalog/record.ts";
import type { TaskSyntax } from "../shell/invocation.ts";
import type { Tools } from "../tools/tool.ts";
import type { DeclaredProject } from "./declared-project.ts";
import type { Language, Script } from "./language.ts";
import type { Call, Mention } from "./mention.ts";
import type { Resource } from "./resource.ts";

export interface Plugin {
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
  /** Its rows in the table of tools. */
  tools?: Tools;
}

/** A command-line library of a language that is evaluated. */
export interface LibraryPlugin extends Plugin {
  library: Library;
}

/** Files that declare things to run, or that show how to run them. */
export interface SourcePlugin<Facts = unknown> extends Plugin {
  wants(file: FoundFile): boolean;
  /** It can make do with the start of a file that is past the size limit. */
  readsHeader?: boolean;
  /** This file is only looked at in passing, so it is not worth a warning if it cannot be read. */
  isOptional?(file: FoundFile): boolean;
  /**
   * Sees one file and nothing else, so that its result can be cached. That result is plain JSON. Throw an `ArdError`
   * for a bad file; return undefined for one with nothing to tell.
   */
  summarise(file: SourceFile): Facts | undefined | Promise<Facts | undefined>;
  /** Turns the facts of all its files, sorted by path, into candidates and evidence. */
  discover(files: Summarised<Facts>[], project: Project): Discovery | Promise<Discovery>;
  /** Makes entries of the calls that lead to none. */
  adopt?(calls: Call[], project: Project, projects: DeclaredProject[]): Resource[];
}

/** A source of tasks, which also knows how a command calls them. */
export interface RunnerPlugin<Facts = unknown> extends SourcePlugin<Facts>, TaskSyntax {}

export interface LanguagePlugin extends Plugin {
  language: Language;
}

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

export interface Discovery {
  resources?: Resource[];
  mentions?: Mention[];
  projects?: DeclaredProject[];
  /** The folder of each of the workspace's packages, by `python:NAME` or `npm:NAME`. */
  packages?: [name: string, folder: string][];
}

/** The rest of the repository, for what one file cannot tell. */
export interface Project extends Files {
  /** Every script that the walk found, by its path. */
  readonly scripts: ReadonlyMap<string, Script>;
  /** The catalog is for other machines too, so it must not depend on what is installed in this checkout. */
  readonly isPortable: boolean;
  /** What the repository is called: by its folder, its remotes and its packages. */
  names(): string[];
  /** The sorted names in a folder. */
  list(folder: string): string[];
  /** Whether it is on the disk, even if git ignores it. */
  exists(path: string): boolean;
  /** Whether the ending of a file's name is a scripting language's. */
  hasScriptEnding(name: string): boolean;
  /** What a plugin makes of a file; undefined for one that is missing or that the scan leaves out. */
  factsOf<Facts>(plugin: Pick<SourcePlugin<Facts>, "name" | "summarise">, path: string): Promise<Facts | undefined>;
  scriptAt(path: string): Promise<Script | undefined>;
  /** The paths of the links that lead to a file. */
  linksTo(path: string): string[];
  warn(path: string, message: string): void;
}

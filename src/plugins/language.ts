import type { Analysis } from "../analysis/analysis.ts";
import type { Library } from "../analysis/command/library.ts";
import type { Files, Host, LoadedFile } from "../analysis/host.ts";
import type { InspectRecord } from "../catalog/record.ts";
import type { Vocabulary } from "../shell/invocation.ts";
import type { Project } from "./plugin.ts";

/** What one cheap look at a file tells. Nothing is parsed for it, so it errs towards "it does something". */
export interface ScriptSummary {
  /** Its top level does more than define things. */
  acts: boolean;
  /** It asks whether it is the program. `main` says that it then calls something named like one. */
  guard?: "main" | "other";
  /** Its top level reads the words of its command line. */
  readsArguments?: boolean;
  /** It does nothing but start code in another file. */
  isLauncher?: boolean;
  /** What it imports or sources, as written. The language's own modules are left out. */
  imports?: string[];
  /** It names its own dependencies, as in PEP 723. */
  hasInlineDependencies?: boolean;
  /** It is the file that runs its package, or the one that is loaded with it. */
  packageRole?: "main" | "init";
}

export interface Script extends ScriptSummary {
  language: string;
  interpreter: string[];
  hasShebang?: boolean;
  /** Its path rules it out, so only its name was looked at. `scriptAt` opens it. */
  isUnopened?: boolean;
  isExecutable?: boolean;
  /** It seems to declare arguments to a library. */
  usesLibrary?: boolean;
}

export type Launch = Pick<InspectRecord, "argv" | "cwd" | "note">;

/** One program to read. */
export interface ReadRequest {
  file: LoadedFile;
  host: Host;
  vocabulary: Vocabulary;
  /** The dotted name of what is called, where the file is not run as a script. */
  entry?: string;
  libraries: Library[];
  /** The one of them that starts the program, as Django starts a management command. */
  starter?: Library;
  warn(message: string): void;
}

/** How the files of a language that an interpreter runs are told apart and started. */
export interface Scripting {
  /** For each ending, the interpreter of a file that has no shebang. */
  extensions: Record<string, string[]>;
  /** Matches the name of one of its interpreters. */
  interpreters: RegExp;
  /** Programs in a shebang that set an environment up, and then start this language's interpreter by default. */
  launchers?: string[];
  /** Under a `--dir`, every file with this ending is listed. */
  listedEnding?: string;
  /** Its files are sourced, not imported, so only one that is meant to be run is executable. */
  isSourced?: boolean;
  /** Its files in a folder of examples are run as they are. */
  runsExamples?: boolean;
  summarise(text: string, name: string): ScriptSummary;
  /** The project's file that an import in the file `from` means. */
  resolve?(specifier: string, from: string, files: Files): string | undefined;
  /** The last part of an import, where imports are not spelled as paths. */
  importedName?(specifier: string): string;
  /** The files, from the current folder, that the interpreter would run for a module's name. */
  moduleFiles?(name: string): string[];
  /** The command that starts a script in its project's environment. `from` is the folder that its callers start it in. */
  launch?(path: string, script: Script, project: Project, from: string | undefined): Promise<Launch | undefined>;
}

export interface Language {
  /** Absent for a language whose programs a manifest declares. */
  scripting?: Scripting;
  /** Loads its parser, which only the first file that needs it waits for. */
  read(request: ReadRequest): Promise<Analysis>;
}

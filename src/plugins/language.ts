import type { Analysis } from "../analysis/analysis.ts";
import type { Library } from "../analysis/command/library.ts";
import type { Files, Host, LoadedFile } from "../analysis/host.ts";

/** What one cheap look at a file tells. Nothing is parsed for it, so it errs towards "it does something". */
export interface Glance {
  /** Its top level does more than define things. */
  acts: boolean;
  /** It asks whether it is the program. `main` says that it then calls something named like one. */
  guard?: "main" | "other";
  /** It does nothing but start code in another file. */
  isLauncher?: boolean;
  /** What it imports or sources, as written. The language's own modules are left out. */
  imports?: string[];
  /** It names its own dependencies, as in PEP 723. */
  hasInlineDependencies?: boolean;
}

/** One program to read. */
export interface Job {
  file: LoadedFile;
  host: Host;
  /** The dotted name of what is called, where the file is not run as a script. */
  entry?: string;
  libraries: Library[];
  /** The one of them that starts the program, as Django starts a management command. */
  starter?: Library;
  warn(message: string): void;
}

export interface Language {
  name: string;
  /** For each ending, the interpreter of a file that has no shebang. */
  extensions: Record<string, string[]>;
  /** Matches the name of one of its interpreters. */
  interpreters: RegExp;
  glance?(text: string): Glance;
  /** The project's file that an import in the file `from` means. */
  resolve?(specifier: string, from: string, files: Files): string | undefined;
  /** Loads its parser, which only the first file that needs it waits for. */
  analyse?(job: Job): Promise<Analysis>;
}

/** A file of the project. Within one scan the same object stands for it, so what is parsed from it can be shared. */
export interface LoadedFile {
  /** Relative to the workspace, with forward slashes. */
  path: string;
  /** With `\n` line ends and no byte order mark. */
  text: string;
}

/** Where a project's files are. Dependencies, ignored files and whatever lies outside the workspace do not exist. */
export interface Files {
  kindOf(path: string): "file" | "folder" | undefined;
  /** The folder of one of the workspace's own packages, by the name that other packages import it under. */
  packageFolder(name: string): string | undefined;
}

/** A reader's only way to the rest of the project. The scan notes each answer, and reads again when one changes. */
export interface Host extends Files {
  load(path: string): LoadedFile | undefined;
  /** The sorted names in a folder. */
  list(folder: string): string[];
  /** For work that depends only on its key and on where files are: it is done once, for all programs. */
  shared<Result>(key: string, work: () => Result): Result;
}

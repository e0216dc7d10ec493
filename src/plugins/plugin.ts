import type { Kind } from "../catalog/entry.ts";
import type { InspectRecord } from "../catalog/record.ts";
import type { JsonObject } from "../util/json.ts";

/**
 * How the scan came to a file.
 * - `found`: by walking the whole workspace.
 * - `asked`: under a `--dir`.
 * - `context`: outside every `--dir`, but where a project describes itself: the root's own files, configs and docs.
 * - `named`: another file names it as a program.
 */
export type Reach = "found" | "asked" | "context" | "named";

export interface FoundFile {
  /** Relative to the workspace, with forward slashes. */
  path: string;
  name: string;
  reach: Reach;
}

export interface SourceFile extends FoundFile {
  /** With `\n` line ends and no byte order mark. */
  text: string;
  /** The file is past the size limit, and `text` is only its start. */
  truncated: boolean;
  warn(message: string): void;
}

/** A line of shell code in some file. */
export interface CommandAt {
  text: string;
  line: number;
}

export interface Read<Facts> {
  path: string;
  facts: Facts;
}

/** What a source lists: one future entry with its sidecar record. */
export interface Resource {
  kind: Kind;
  /** The identifier's parts after the kind, as they are really spelled. */
  segments: string[];
  /** The true path or name; its hash goes into an identifier that the segments cannot spell. */
  trueName: string;
  /** Something else has the better claim to these segments. */
  contested?: boolean;
  name: string;
  description?: string;
  path: string;
  /** Further files that it was made from. */
  otherPaths?: string[];
  /** A remote address, in place of the file's. */
  url?: string;
  tags?: string[];
  aliases?: string[];
  capabilities?: string[];
  queries?: string[];
  metadata?: JsonObject;
  record: Partial<InspectRecord>;
  /** Resources of earlier sources that this one stands in for. */
  replaces?: Resource[];
  /** Further last segments under which inspect finds it. */
  otherNames?: string[];
  /** The script that a task calls. */
  runs?: Resource;
  /** A task's own commands. */
  calls?: CommandAt[];
}

/** The rest of the repository, for what one file cannot tell. */
export interface Project {
  /** What earlier sources listed. */
  readonly resources: readonly Resource[];
  exists(path: string): boolean;
  /** What a source makes of a file; undefined for one that is missing or that the scan leaves out. */
  read<Facts>(source: Source<Facts>, path: string): Promise<Facts | undefined>;
  /** The paths of the links that lead to a file. */
  linksTo(path: string): string[];
  warn(path: string, message: string): void;
}

/** One kind of source. The core walks, caches, redacts and reports. */
export interface Source<Facts> {
  name: string;
  wants(file: FoundFile): boolean | "if-shebang";
  /** It can make do with the start of a file that is past the size limit. */
  readsHeader?: boolean;
  /** Its files only add to other entries, so one that cannot be read is not worth a warning. */
  isOptional?: boolean;
  /**
   * Sees one file and nothing else, so that its result can be cached. That result is plain JSON, and holds
   * no secret. Throw an `ArdError` for a bad file; return undefined for one with nothing to list.
   */
  read(file: SourceFile): Facts | undefined | Promise<Facts | undefined>;
  /** Turns the facts of all its files, sorted by path, into resources. */
  list(files: Read<Facts>[], project: Project): Resource[] | Promise<Resource[]>;
}

/** The folders above a file, as identifier segments. */
export const foldersOf = (path: string) => path.split("/").slice(0, -1);

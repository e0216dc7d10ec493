import { posix } from "node:path";
import type { Kind } from "../catalog/entry.ts";
import type { EffectName, InspectRecord, Job } from "../catalog/record.ts";
import type { Step } from "../shell/step.ts";
import type { JsonObject } from "../util/json.ts";
import type { Project } from "./plugin.ts";

/** A line of shell code in some file. */
export interface CommandAt {
  text: string;
  line: number;
}

/** Where a program's command line is to be read. */
export interface ProgramSource {
  path: string;
  /** The dotted name of what is called, where the file is not run as a script. */
  entry?: string;
  /** The plugin that starts it, where its language does not. */
  starter?: string;
}

/** What a task does. */
export interface Recipe {
  runner: string;
  steps: Step[];
  /** The tasks that the runner does first. */
  needs?: string[];
  /** Every name that its runner takes in its folder, where all are known. One may hold a `*`. */
  knownNames?: string[];
  /** Its namespace, in which the tasks that it calls are looked for first. */
  prefix?: string;
  /** Where its commands run. */
  folder?: string;
  /** It runs other tasks too, or changes the folder or environment of its commands. */
  doesMore?: boolean;
  /** The runner adds the caller's words to its command. */
  forwards?: boolean;
}

/** A candidate for one entry with its sidecar record. */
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
  /** For when neither it, its program nor its callers give one. */
  fallbackDescription?: string;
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
  /** The manifest or convention that makes it a command, as in "pyproject.toml declares it". */
  declaredBy?: string;
  /** Few contributors will want it. */
  isMinor?: boolean;
  /** The everyday job that it does, where its plugin knows that better than its name and its steps tell. Null rules all out. */
  job?: Job | null;
  /** A group of the tool's commands that this project has not installed. */
  lacks?: string;
  /** The jobs that a configured tool does when it is given these further words. */
  doesWith?: { job: Job; words: string[] }[];
  /** The config's word on its effects, which holds in place of what is read. */
  configuredEffects?: EffectName[];
  /** The config names it for this job. */
  configuredJob?: Job;
  /** It gets no entry, but what it does counts for the tasks that call it. */
  isHidden?: boolean;
  /** If it is listed, this is read for its description and arguments. */
  program?: ProgramSource;
  /** It is started through another file, as in `manage.py reindex`. */
  calledAs?: { path: string; word: string };
  /** The command that starts this program in a folder without naming it, as `cargo run` does. */
  startedUnnamed?: { by: string; folder: string };
  /** It is an installed tool, which a command that starts with these words calls. */
  toolWords?: string[];
  recipe?: Recipe;
  /** Each subcommand of its program is a task, started by these words and its name. It has no entry itself. */
  splitsInto?: { runner: string; argv: string[]; passThrough?: string };
  /** For a command that a doc shows. */
  line?: number;
  /** Other ways into the same program, which this one stands in for. */
  replaces?: Resource[];
  /** Further last segments under which inspect finds it. */
  otherNames?: string[];
  /** The script that a task calls. */
  runs?: Resource;
}

/** The folders above a file, as identifier segments. */
export const foldersOf = (path: string) => path.split("/").slice(0, -1);

/** The entry of a file that is itself the program. */
export function scriptResource(path: string, project: Pick<Project, "exists" | "hasScriptEnding">): Resource {
  const file = posix.basename(path);
  const folders = foldersOf(path);
  const stem = project.hasScriptEnding(file) ? posix.parse(file).name : file;
  const isNamedByFolder = /^(__main__|__init__|index)$/.test(stem) && folders.length > 0;
  return {
    kind: "script",
    segments: [...folders, file.replace(/(?<=.)\.py$/, "")],
    trueName: path,
    contested: !file.endsWith(".py") && project.exists(`${path}.py`),
    name: isNamedByFolder ? (folders.at(-1) ?? stem) : stem,
    path,
    aliases: [file],
    program: { path },
    record: {},
  };
}

/** A path that no interpreter takes for a flag. */
export const asOperand = (path: string) => (/^[-+]/.test(path) ? `./${path}` : path);

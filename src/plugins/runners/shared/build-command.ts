import { posix } from "node:path";
import { join } from "shlex";
import type { Draft } from "../../../analysis/command/command.ts";
import type { EffectName } from "../../../catalog/record.ts";
import { ToolTable } from "../../../tools/table.ts";
import type { Tools } from "../../../tools/tool.ts";
import { unique, unlessEmpty } from "../../../util/json.ts";
import { remembered } from "../../../util/memo.ts";
import { ancestors } from "../../../util/paths.ts";
import type { DeclaredProject, DefaultCommand } from "../../declared-project.ts";
import type { Plugin, Project } from "../../plugin.ts";
import type { Resource } from "../../resource.ts";
import { taskResource } from "./task-resource.ts";
import { finishTask, type Task } from "./tasks.ts";

/** A command that a build tool takes because of what the project's files hold. */
export interface BuildCommand
  extends Pick<Resource, "name" | "path" | "aliases" | "otherNames" | "isMinor" | "isHidden"> {
  argv: string[];
  /** Without one, the tool's row describes it. */
  description?: string;
  /** Only on the one command that does this job for the whole build. Null rules all jobs out. */
  job?: DefaultCommand["job"] | null;
  /** Beyond those of the tool's row. */
  effects?: EffectName[];
  after?: string[];
  arguments?: Draft[];
  /** Where the project defines it. Its steps then say what it does, and the tool's row does not. */
  task?: Task;
  line?: number;
  otherPaths?: string[];
}

/** The folder that the commands are typed in, and the file that the tool finds there. */
export interface BuildRoot {
  folder: string;
  manifest: string;
}

const tables = new Map<Tools, ToolTable>();

/** What a plugin's own rows say of a command. */
export const lookUpCommand = (tools: Tools, argv: string[]) =>
  remembered(tables, tools, () => new ToolTable([tools])).lookUp(argv);

export function commandResource(
  command: BuildCommand,
  root: BuildRoot,
  plugin: Pick<Plugin, "name" | "tools">,
): Resource {
  const { name, path, argv, aliases, isHidden, line = 1 } = command;
  const use = plugin.tools && !command.task ? lookUpCommand(plugin.tools, argv) : undefined;
  const purposes = use?.purposes.map((purpose) => `${purpose}.`).join(" ") || undefined;
  const task = command.task ?? finishTask({ name, commands: [], arguments: command.arguments });
  const description = command.description ?? task.description ?? purposes;
  const { record, ...resource } = taskResource({ ...task, name, description, aliases, isHidden, path }, plugin, {
    argv,
    cwd: root.folder,
  });
  const effects = unique([...(use?.effects ?? []), ...(command.effects ?? [])]).map((effect) => ({ effect, line }));
  return {
    ...resource,
    job: command.job,
    isMinor: command.isMinor,
    otherNames: command.otherNames,
    otherPaths: unique([root.manifest, ...(command.otherPaths ?? [])]).filter((other) => other !== path),
    queries: purposes && purposes !== description ? [purposes] : undefined,
    record: {
      ...record,
      // An empty list says that it is known to have none, so none is guessed from its name.
      effects: command.task ? unlessEmpty(effects) : effects,
      after: unlessEmpty(command.after),
      // A build tool has flags of its own for every command.
      complete: false,
    },
  };
}

/** The commands that do a job, as a project's defaults. */
export const defaultCommands = (commands: BuildCommand[]): DefaultCommand[] =>
  commands.flatMap(({ job, argv, after }) => (job ? { job, argv, after: unlessEmpty(after) } : []));

/** Leaves each name to the first command that has it, and each job too. */
export function withoutRepeats(commands: BuildCommand[]): BuildCommand[] {
  const byName = new Map<string, BuildCommand>();
  const jobs = new Set<BuildCommand["job"]>();
  for (const command of commands) {
    if (byName.has(command.name)) continue;
    byName.set(command.name, command.job && jobs.has(command.job) ? { ...command, job: undefined } : command);
    jobs.add(command.job);
  }
  return [...byName.values()];
}

/** The word that starts a tool in `cwd`: the nearest wrapper at or above the build's folder, or else the machine's program. */
export function launcher(program: string, wrapper: string, folder: string, project: Project, cwd = folder): string {
  const found = [...ancestors(folder)]
    .map((each) => posix.join(each, wrapper))
    .find((path) => project.kindOf(path) === "file");
  if (!found) return program;
  const path = posix.relative(cwd, found);
  return path.startsWith("../") ? path : `./${path}`;
}

/** A project's `start`, for a tool that may have a wrapper. */
export const startsThroughWrapper =
  (program: string, wrapper: string, folder: string, project: Project): DeclaredProject["start"] =>
  (tool, _packages, cwd) =>
    tool === program ? [launcher(program, wrapper, folder, project, cwd)] : undefined;

export const commandLine = (...words: string[]) => join(words);

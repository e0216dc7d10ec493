import { posix } from "node:path";
import picomatch from "picomatch";
import { Command, type Draft, toInterface } from "../../analysis/command/command.ts";
import { findCommandEffects } from "../../analysis/text/effects.ts";
import type { Effect, InspectRecord } from "../../catalog/record.ts";
import { REDACTED, redactText } from "../../trust/redact.ts";
import { unique, unlessEmpty } from "../../util/json.ts";
import { oneLine, shorten } from "../../util/text.ts";
import type { Plugin, Project, Summarised } from "../plugin.ts";
import { type CommandAt, foldersOf, type Resource } from "../resource.ts";

/** A task as its file declares it. */
export interface DeclaredTask {
  name: string;
  description?: string;
  aliases?: string[];
  commands: CommandAt[];
  arguments?: Draft[];
  /** The tasks that the runner does first. */
  needs?: string[];
  /** It runs other tasks too, or changes the folder or environment of its commands. */
  doesMore?: boolean;
  /** The runner adds the caller's words to the end of its command, after this word if it needs one. */
  forwards?: { after?: string };
}

/** The same with no secret in it. */
export interface Task extends Omit<DeclaredTask, "arguments"> {
  arguments: InspectRecord["arguments"];
}

export interface TaskFile {
  tasks: Task[];
  /** Files whose tasks count as this one's, each name after the prefix. */
  includes?: { path: string; prefix: string }[];
}

const MOST_COMMANDS = 60;

export function finishTask({ arguments: drafts = [], description, commands, ...rest }: DeclaredTask): Task {
  const command = new Command("make");
  for (const draft of drafts) command.add(draft);
  return {
    ...rest,
    description: description && redactText(oneLine(description)),
    needs: rest.needs?.map((name) => redactText(name)),
    commands: commands
      .slice(0, MOST_COMMANDS)
      .map(({ text, line }) => ({ text: redactText(oneLine(text).slice(0, 2000), { isCommand: true }), line })),
    arguments: toInterface(command).arguments,
  };
}

export interface Runner {
  /** `$NAME` is the runner's own variable, and `$$NAME` the shell's. */
  doublesDollar?: boolean;
  /** Whether a file is one that the runner finds by itself, and not only an included one. */
  isMain(path: string): boolean;
  argvOf(task: string, folder: string, project: Project): string[] | Promise<string[]>;
}

async function tasksOf(
  file: Summarised<TaskFile>,
  source: Plugin<TaskFile>,
  project: Project,
  known: string[],
  above: string[] = [],
): Promise<(Task & { path: string })[]> {
  const tasks = file.facts.tasks.map((task) => ({ ...task, path: file.path }));
  const includes = (above.length < 4 ? (file.facts.includes ?? []) : []).flatMap(({ path: written, prefix }) => {
    const path = posix.join(posix.dirname(file.path), written);
    if (!written.includes("*")) return { path, prefix };
    // Only the main file's patterns count, or files that each include `*.mk` would multiply.
    const matches = picomatch(path);
    return above.length ? [] : known.filter((each) => matches(each)).map((each) => ({ path: each, prefix }));
  });
  for (const { path, prefix } of includes) {
    const facts = above.includes(path) || path === file.path ? undefined : await project.factsOf(source, path);
    const included = facts ? await tasksOf({ path, facts }, source, project, known, [...above, file.path]) : [];
    tasks.push(...included.map((task) => ({ ...task, name: prefix + task.name, aliases: prefix ? [] : task.aliases })));
  }
  return tasks;
}

/** The tasks of a runner's files, with those that they include. */
export async function listTasks(
  runner: Runner,
  source: Plugin<TaskFile>,
  files: Summarised<TaskFile>[],
  project: Project,
): Promise<Resource[]> {
  const resources: Resource[] = [];
  const main = files.filter(({ path }) => runner.isMain(path));
  const known = files.map(({ path }) => path).sort();
  for (const file of main) {
    const cwd = posix.dirname(file.path);
    const seen = new Set<string>();
    for (const task of await tasksOf(file, source, project, known)) {
      if (seen.has(task.name)) continue;
      seen.add(task.name);
      const segments = [...foldersOf(file.path), source.name, task.name];
      const text = task.commands.map((command) => command.text).join("\n");
      const resource: Resource = {
        kind: "task",
        segments,
        trueName: segments.join("/"),
        name: task.name,
        description: task.description,
        path: task.path,
        otherPaths: task.path === file.path ? [] : [file.path],
        tags: [source.name, ...foldersOf(file.path).slice(-1)],
        aliases: task.aliases,
        metadata: { runner: source.name },
        declaredBy: `${posix.basename(task.path)} declares it as a task`,
        recipe: {
          runner: source.name,
          commands: task.commands,
          needs: task.needs,
          doesMore: task.doesMore,
          forwards: task.forwards !== undefined,
        },
        record: {
          argv: await runner.argvOf(task.name, cwd, project),
          cwd,
          arguments: task.arguments,
          parser: source.name,
          passThrough: task.forwards?.after,
          complete: !task.forwards,
          env: unlessEmpty(
            unique(
              [...text.matchAll(/(?:\$\$|(?<![\w$])\$(?!\())\{?([A-Z][A-Z0-9_]+)/g)].flatMap(([whole, name = ""]) =>
                runner.doublesDollar && !whole.startsWith("$$") ? [] : name,
              ),
            ).sort(),
          ),
          effects: unlessEmpty(effectsOf(task.commands)),
          terms: shorten(text.replaceAll(REDACTED, ""), 1000),
        },
      };
      resource.fallbackDescription = task.commands.length
        ? `Runs: ${shorten(task.commands.map((command) => command.text).join("; "), 200)}`
        : task.needs?.length
          ? `Runs the tasks: ${shorten(task.needs.join(", "), 200)}`
          : undefined;
      resources.push(resource);
    }
  }
  return resources;
}

function effectsOf(commands: CommandAt[]): Effect[] {
  const all = commands.flatMap(({ text, line }) =>
    findCommandEffects(text.replace(/"[^"]*"|'[^']*'/g, '""')).map(({ effect }) => ({ effect, line })),
  );
  return all.filter((each, index) => all.findIndex(({ effect }) => effect === each.effect) === index);
}

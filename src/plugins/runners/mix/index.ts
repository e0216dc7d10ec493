import { posix } from "node:path";
import type { TaskCall } from "../../../shell/invocation.ts";
import type { Action } from "../../../tools/tool.ts";
import { ancestors } from "../../../util/paths.ts";
import type { DeclaredProject } from "../../declared-project.ts";
import type { Project, RunnerPlugin, Summarised } from "../../plugin.ts";
import type { Resource } from "../../resource.ts";
import {
  type BuildCommand,
  commandResource,
  defaultCommands,
  lookUpCommand,
  withoutRepeats,
} from "../shared/build-command.ts";
import { afterFlags } from "../shared/call-syntax.ts";
import { showScript } from "../shared/task-resource.ts";
import { type MixProject, readProject, readTaskModules, type TaskModules } from "./files.ts";
import { DEPENDENCY_TASKS, MIX_TOOLS, STANDARD_TASKS } from "./tools.ts";

type Facts = MixProject | TaskModules;

const MIGRATION_NAME = { name: "name", required: true, help: "The migration's name." };
const SEEDS = "priv/repo/seeds.exs";

function taskCall(words: string[]): TaskCall | undefined {
  const [, first] = words;
  if (first === "run") {
    const at = afterFlags(words, 2, ["-e", "--eval", "-r"]);
    return words[at] ? { task: `run ${words[at]}`, length: at + 1 } : undefined;
  }
  if (!first || first === "cmd" || first.startsWith("-") || words.includes("--check-formatted")) return undefined;
  if (first !== "do") return { task: first, length: 2 };
  const [task, ...others] = words
    .slice(2)
    .join(" ")
    .split(/, | \+ /)
    .map((part) => part.split(" ")[0] ?? "");
  return task ? { task, others, length: words.length } : undefined;
}

/** `apps` are an umbrella's, whose dependencies and tasks are the umbrella's too. */
function listCommands(
  root: Summarised<MixProject>,
  apps: Summarised<MixProject>[],
  modules: Summarised<Facts>[],
  project: Project,
): BuildCommand[] {
  const known = (path: string, tasks: Record<string, Action> = {}): BuildCommand[] =>
    Object.entries(tasks).map(([name, { job }]) => ({
      name,
      path,
      argv: ["mix", name],
      arguments: name === "ecto.gen.migration" ? [MIGRATION_NAME] : undefined,
      job: job === "test-one" ? undefined : job,
    }));
  const standard = [
    ...known(root.path, STANDARD_TASKS),
    ...[root, ...apps].flatMap(({ path, facts }) =>
      Object.entries(DEPENDENCY_TASKS).flatMap(([name, tasks]) =>
        facts.dependencies.includes(name) ? known(path, tasks) : [],
      ),
    ),
  ].filter(({ name }) => isUsable(name, [root, ...apps], project));
  const own = [root, ...modules].flatMap(({ path, facts }) =>
    facts.tasks.map((task) => {
      const { name, script, steps } = task;
      // An alias that calls a task of its own name adds steps to that task.
      const wrapped = steps.some(({ argv }) => argv[1] === name)
        ? standard.find((each) => each.name === name)
        : undefined;
      const purpose = wrapped && lookUpCommand(MIX_TOOLS, wrapped.argv)?.purposes[0];
      return {
        name,
        path,
        task,
        argv: ["mix", name],
        job: wrapped?.job,
        description: purpose && `${purpose}. ${showScript(script)}`,
      };
    }),
  );
  const seeds = project.kindOf(posix.join(root.path, "..", SEEDS))
    ? [{ name: `run ${SEEDS}`, path: root.path, argv: ["mix", "run", SEEDS], description: "Seed the database." }]
    : [];
  return withoutRepeats([...own, ...standard, ...seeds]);
}

/** A library may depend on Phoenix or Ecto without having a server or a database of its own. */
function isUsable(task: string, manifests: Summarised<MixProject>[], project: Project): boolean {
  const has = (path: string) => manifests.some((manifest) => project.kindOf(posix.join(manifest.path, "..", path)));
  if (task.startsWith("phx.")) return has("config/dev.exs") || has("config/runtime.exs");
  if (task.startsWith("ecto.")) return has("config/config.exs") && has("priv");
  return task !== "format" || has(".formatter.exs");
}

export const mix: RunnerPlugin<Facts> = {
  name: "mix",
  about: {
    group: "Tasks",
    title: "Mix",
    reads:
      "Aliases with what they call, the project's own tasks with their switches, and the tasks of well-known dependencies",
  },
  programs: ["mix"],
  taskCall,
  tools: MIX_TOOLS,
  wants: ({ name, path }) => name === "mix.exs" || (name.endsWith(".ex") && /(^|\/)(mix|(mix_)?tasks)\//.test(path)),
  summarise: ({ name, text }) => (name === "mix.exs" ? readProject(text) : readTaskModules(text)),

  discover(files, project) {
    const manifests = new Map(
      files.flatMap(({ path, facts }) => (facts.kind === "project" ? [[posix.dirname(path), { path, facts }]] : [])),
    );
    const findOwner = (path: string) => [...ancestors(posix.dirname(path))].find((folder) => manifests.has(folder));
    const findUmbrella = (folder: string) =>
      [...manifests].find(
        ([other, { facts }]) =>
          facts.appsPath && posix.join(other, facts.appsPath) === posix.dirname(folder) && other !== folder,
      )?.[0];
    const resources: Resource[] = [];
    const projects: DeclaredProject[] = [];
    for (const [folder, root] of manifests) {
      const partOf = findUmbrella(folder);
      const apps = [...manifests].flatMap(([other, app]) =>
        root.facts.appsPath && findUmbrella(other) === folder ? app : [],
      );
      const owners = new Set([root, ...apps].map(({ path }) => posix.dirname(path)));
      const modules = partOf
        ? []
        : files.filter(({ path, facts }) => facts.kind === "tasks" && owners.has(findOwner(path) ?? ""));
      const commands = listCommands(root, apps, modules, project);
      // The umbrella's commands cover an application, which adds only its aliases.
      const listed = partOf
        ? commands.filter(({ task }) => task).map((command) => ({ ...command, job: undefined }))
        : commands;
      resources.push(...listed.map((command) => commandResource(command, { folder, manifest: root.path }, mix)));
      projects.push({
        ecosystem: "mix",
        manifest: root.path,
        folder,
        partOf,
        tools: ["mix", "iex"],
        endings: [".ex", ".exs", ".heex", ".eex"],
        defaults: defaultCommands(commands),
        testOne: { run: "mix test <file>" },
      });
    }
    return { resources, projects };
  },
};

import type { Action } from "../../../tools/tool.ts";
import { groupBy } from "../../../util/json.ts";
import { type BuildCommand, withoutRepeats } from "../shared/build-command.ts";
import { type Build, type Module, taskPath, taskWords } from "./builds.ts";
import { ANDROID, ANDROID_APP, JVM, KNOWN_PLUGINS, MULTIPLATFORM, STANDARD_TASKS } from "./tools.ts";
import { debugVariants, hasAny } from "./variants.ts";

/** A task that more modules have is listed once, for all of them. */
const MOST_TWINS = 3;
const MOST_PROGRAMS = 12;

const wholeJob = ({ job }: Action) => (job === "test-one" ? undefined : job);

/** The files that show which plugins a module has. */
const sourcePaths = ({ scripts, evidence }: Module) => [...scripts.map(({ path }) => path), ...evidence];

function moduleCommand(module: Module, task: string, build: Build): BuildCommand {
  const name = taskPath(module, task);
  return {
    name,
    argv: [build.launcher, ...taskWords(module, task)],
    aliases: module.projectPath ? [name.slice(1), task] : undefined,
    path: module.scripts[0]?.path ?? build.manifest,
  };
}

function registeredCommands(build: Build): BuildCommand[] {
  const all = build.modules.flatMap((module) =>
    module.scripts.flatMap(({ path, facts }) =>
      facts.tasks.map((task) => {
        const needs = task.needs?.map((name) => (name.startsWith(":") ? name : taskPath(module, name)));
        const place = task.isShared
          ? { name: task.name, argv: [build.launcher, task.name] }
          : moduleCommand(module, task.name, build);
        return {
          ...place,
          path,
          task: { ...task, needs },
          otherPaths: module.scripts.slice(0, 1).map((script) => script.path),
        };
      }),
    ),
  );
  return [...groupBy(all, ({ task }) => task.name)].flatMap(([name, twins]): BuildCommand[] => {
    const [first] = twins;
    if (!first || twins.length <= MOST_TWINS) return twins;
    const others = twins.filter((twin) => twin.name !== name);
    const otherNames = others.map((twin) => twin.name);
    return [
      {
        ...first,
        name,
        argv: [build.launcher, name],
        aliases: undefined,
        otherNames,
        task: { ...first.task, needs: [...(first.task.needs ?? []), ...otherNames] },
        otherPaths: others.slice(0, MOST_TWINS + 1).map(({ path }) => path),
      },
      ...others.map((twin) => ({ ...twin, isHidden: true })),
    ];
  });
}

/** A convention plugin's task without a description is one of its inner steps. */
function conventionCommands(build: Build): BuildCommand[] {
  return build.modules.flatMap((module) =>
    module.conventions.flatMap(({ path, facts }) =>
      facts.tasks
        .filter(({ description }) => description)
        .map((task) => ({
          name: task.name,
          argv: [build.launcher, task.name],
          path,
          task,
          otherPaths: sourcePaths(module),
        })),
    ),
  );
}

function standardCommands({ launcher, manifest, modules, shared }: Build): BuildCommand[] {
  const plugins = new Set([...shared.plugins, ...modules.flatMap((module) => [...module.plugins])]);
  const hasTest = hasAny(plugins, [...JVM, ...ANDROID]);
  const isMultiplatform = plugins.has(MULTIPLATFORM);
  // The plugins may come from outside the repository.
  const seemsJvm = modules.some(({ scripts }) => scripts.some(({ facts }) => facts.mentionsJvm));
  if (!hasTest && !isMultiplatform && !seemsJvm) return [];
  return Object.entries(STANDARD_TASKS)
    .filter(([name]) => name !== "test" || hasTest || !isMultiplatform)
    .map(([name, action]) => ({ name, argv: [launcher, name], job: wholeJob(action), path: manifest }));
}

function pluginCommands(build: Build): BuildCommand[] {
  return KNOWN_PLUGINS.flatMap(({ ids, tasks = {}, moduleTasks = {} }) => {
    const users = build.modules.filter(({ plugins, isOptional }) => !isOptional && hasAny(plugins, ids));
    const source = users[0] ?? (hasAny(build.shared.plugins, ids) ? build.modules[0] : undefined);
    if (!source) return [];
    const atRoot = Object.entries(tasks).map(([name, action]) => ({
      name,
      argv: [build.launcher, name],
      job: wholeJob(action),
      path: source.scripts[0]?.path ?? build.manifest,
      otherPaths: [...sourcePaths(source), ...build.shared.evidence],
    }));
    const inModules = Object.entries(moduleTasks).flatMap(([task, action]) =>
      users.slice(0, MOST_PROGRAMS).map((module) => ({
        ...moduleCommand(module, task, build),
        description: module.projectPath ? `${action.purpose} of ${module.projectPath}.` : `${action.purpose}.`,
        effects: action.effects,
        job: users.length === 1 ? wholeJob(action) : undefined,
        otherPaths: sourcePaths(module),
      })),
    );
    return [...atRoot, ...inModules];
  });
}

function appCommands(build: Build): BuildCommand[] {
  const apps = build.modules.filter(({ plugins }) => plugins.has(ANDROID_APP)).slice(0, MOST_PROGRAMS);
  return apps.flatMap((app) =>
    debugVariants(app, build).flatMap((variant) => {
      const what = `the ${variant} variant of ${app.projectPath || "the app"}`;
      const common = { job: null, otherPaths: sourcePaths(app) };
      return [
        { ...moduleCommand(app, `assemble${variant}`, build), ...common, description: `Build the APK of ${what}.` },
        {
          ...moduleCommand(app, `install${variant}`, build),
          ...common,
          description: `Install ${what} on a connected device or emulator.`,
        },
      ];
    }),
  );
}

export const listCommands = (build: Build) =>
  withoutRepeats([
    ...registeredCommands(build),
    ...standardCommands(build),
    ...conventionCommands(build),
    ...pluginCommands(build),
    ...appCommands(build),
  ]);

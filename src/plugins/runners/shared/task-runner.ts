import { posix } from "node:path";
import picomatch from "picomatch";
import { lookUp } from "../../../analysis/evaluate/methods.ts";
import type { InspectRecord } from "../../../catalog/record.ts";
import { fillVariables } from "../../../shell/parse.ts";
import { groupBy, unique } from "../../../util/json.ts";
import type { Project, SourcePlugin, Summarised } from "../../plugin.ts";
import type { Resource } from "../../resource.ts";
import { taskResource, withKnownNames } from "./task-resource.ts";
import type { Include, Task, TaskFile } from "./tasks.ts";

export interface Runner<File extends TaskFile = TaskFile> {
  /** The variables that name a program without being set. */
  builtInVariables?: Record<string, string>;
  /** Text that it expands in a value. */
  expands?: InspectRecord["expands"];
  /** Which `--` it keeps from the words that it hands on. */
  dropsDashes?: InspectRecord["dropsDashes"];
  /** What it makes of several tasks with one name, if it does not take the first. */
  merge?(namesakes: Placed[]): Placed;
  /** Whether a file is one that the runner finds by itself, and not only an included one. */
  isMain(path: string, project: Project): boolean;
  /** Whether it takes no name in this folder but those that its files declare. */
  listsAll?(folder: string, project: Project): boolean;
  /** The folder that it is typed in for this main file, if not the file's own. */
  folderOf?(path: string): string;
  argvOf(task: string, folder: string, project: Project): string[] | Promise<string[]>;
  /** An include's path in the workspace. `chain` leads from the main file to the including one. */
  locate?(path: string, chain: Summarised<File>[], project: Project): string | undefined;
  /** A task as it is among the files that include it. */
  inContext?(task: Task, chain: Summarised<File>[], through: Include[]): Task;
  /** The same among all the files that the main one reaches, for a runner whose variables are global. */
  inWhole?(reached: Reached<File>): (task: Placed) => Placed;
}

const DEEPEST_INCLUDE = 8;
/** For one main file, as files that each include several others would multiply. */
const MOST_INCLUDES = 500;

/** The system that command lines are for. A catalog that is published is for Linux. */
export const platformOf = ({ isPortable }: Project) => (isPortable ? "linux" : process.platform);

export type Placed = Task & {
  path: string;
  prefix: string;
  /** How many includes lead to its file. */
  depth: number;
};

export interface Reached<File> {
  /** The main file, and then those that it includes. */
  files: Summarised<File>[];
  /** An include could not be followed. */
  hasGap: boolean;
}

function filesMatching(pattern: string, project: Project): string[] {
  if (!pattern.includes("*")) return project.kindOf(pattern) === "file" ? [pattern] : [];
  const step = (folders: string[], part: string) =>
    folders.flatMap((folder) =>
      (part.includes("*") ? project.list(folder).filter((name) => picomatch.isMatch(name, part)) : [part]).map((name) =>
        posix.join(folder, name),
      ),
    );
  return pattern
    .split("/")
    .reduce(step, ["."])
    .filter((path) => project.kindOf(path) === "file");
}

async function tasksOf<File extends TaskFile>(
  runner: Runner<File>,
  source: SourcePlugin<File>,
  chain: Summarised<File>[],
  project: Project,
  reached: Reached<File>,
  through: Include[] = [],
): Promise<Placed[]> {
  const { path: own, facts } = chain.at(-1) as Summarised<File>;
  const tasks = facts.tasks.map(
    (task): Placed => ({
      ...(runner.inContext?.(task, chain, through) ?? task),
      path: own,
      prefix: "",
      depth: through.length,
    }),
  );
  for (const include of facts.includes ?? []) {
    const { path: written, otherwise = [], prefix, isOptional, excludes = [] } = include;
    const places = [written, ...otherwise].flatMap(
      (each) => (runner.locate ? runner.locate(each, chain, project) : posix.join(own, "..", each)) ?? [],
    );
    const paths = places.map((place) => filesMatching(place, project)).find(({ length }) => length) ?? [];
    const isTooMuch = chain.length > DEEPEST_INCLUDE || reached.files.length > MOST_INCLUDES;
    if (isTooMuch || (!paths.length && !isOptional && !places.some((place) => place.includes("*")))) {
      project.warn(own, `the include ${JSON.stringify(written)} could not be followed, so its tasks are missing`);
      reached.hasGap = true;
    }
    for (const path of isTooMuch ? [] : paths.filter((each) => !chain.some((above) => above.path === each))) {
      const inner = await project.factsOf(source, path);
      reached.hasGap ||= !inner;
      if (!inner) continue;
      const file = { path, facts: inner };
      reached.files.push(file);
      const dir = include.keepsFolder ? posix.relative(posix.dirname(own), posix.dirname(path)) : include.dir;
      for (const task of await tasksOf(runner, source, [...chain, file], project, reached, [...through, include])) {
        const aliases = task.aliases?.map((alias) => prefix + alias);
        if (!excludes.includes(task.name))
          tasks.push({
            ...task,
            name: prefix + task.name,
            prefix: prefix + task.prefix,
            aliases,
            isHidden: task.isHidden || include.isHidden,
            dir: dir ? posix.join(dir, task.dir ?? ".") : task.dir,
          });
      }
    }
  }
  return tasks;
}

/** A namespace is a name too: it stands for its default task. */
const declaredNames = (tasks: Placed[], { files }: Reached<TaskFile>) =>
  unique([
    ...tasks.flatMap(({ name, aliases = [], prefix }) => [
      name.replace("%", "*"),
      ...aliases,
      prefix.replace(/:.*/, ""),
    ]),
    ...files.flatMap(({ facts }) => facts.otherNames ?? []),
  ]).filter(Boolean);

/** The tasks of a runner's files, with those that they include. */
export async function listTasks<File extends TaskFile>(
  runner: Runner<File>,
  source: SourcePlugin<File>,
  files: Summarised<File>[],
  project: Project,
): Promise<Resource[]> {
  const listed: { main: string; resources: Resource[] }[] = [];
  const included = new Set<string>();
  for (const file of files.filter(({ path }) => runner.isMain(path, project))) {
    const cwd = runner.folderOf?.(file.path) ?? posix.dirname(file.path);
    const reached = { files: [file], hasGap: false };
    const declared = await tasksOf(runner, source, [file], project, reached);
    const knownNames =
      !reached.hasGap && runner.listsAll?.(cwd, project) ? declaredNames(declared, reached) : undefined;
    const all = declared.filter(({ platforms }) => !platforms || platforms.includes(platformOf(project)));
    const resources: Resource[] = [];
    const distinct = [...groupBy(all, ({ name }) => name).values()].map(
      (namesakes) => runner.merge?.(namesakes) ?? (namesakes[0] as Placed),
    );
    const inWhole = runner.inWhole?.(reached);
    const variables: Record<string, string> = Object.assign(
      { ...runner.builtInVariables },
      ...reached.files.map(({ facts }) => facts.commandVariables).reverse(),
    );
    const { expands, dropsDashes } = runner;
    for (const task of distinct.map((each) => inWhole?.(each) ?? each)) {
      const argv = await runner.argvOf(task.pattern ? task.prefix + task.pattern : task.name, cwd, project);
      const steps = task.steps.map((step) => fillVariables(step, (name) => lookUp(variables, name)));
      resources.push(taskResource({ ...task, steps }, source, { argv, cwd, main: file.path, expands, dropsDashes }));
    }
    listed.push({ main: file.path, resources: resources.map((each) => withKnownNames(each, knownNames)) });
    for (const { path } of reached.files.slice(1))
      if (path.startsWith(cwd === "." ? "" : `${cwd}/`) && posix.dirname(path) !== cwd) included.add(path);
  }
  // A file that one above includes is run from there. Inspect still answers to the names that it has by itself.
  const kept = listed.filter(({ main }) => !included.has(main)).flatMap(({ resources }) => resources);
  const byPath = groupBy(included.size ? kept : [], ({ path }) => path);
  for (const own of listed.filter(({ main }) => included.has(main)).flatMap(({ resources }) => resources)) {
    const outer = byPath.get(own.path)?.find(({ name }) => name === own.name || name.endsWith(`:${own.name}`));
    if (outer) outer.replaces = [...(outer.replaces ?? []), own];
  }
  return kept;
}

import { posix } from "node:path";
import picomatch from "picomatch";
import { Command, type Draft, toInterface } from "../../analysis/command/command.ts";
import { commandsIn, wordsOf } from "../../analysis/text/command-line.ts";
import { findCommandEffects } from "../../analysis/text/effects.ts";
import { takesWordsSafely } from "../../analysis/text/quoting.ts";
import type { Effect, InspectRecord } from "../../catalog/record.ts";
import { REDACTED, redactText } from "../../trust/redact.ts";
import { groupBy, unique, unlessEmpty } from "../../util/json.ts";
import { remembered } from "../../util/memo.ts";
import { lineAt, oneLine, shorten } from "../../util/text.ts";
import type { Plugin, Project, Summarised } from "../plugin.ts";
import type { CommandAt, Resource } from "../resource.ts";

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
  forwards?: {
    after?: string;
    /** They are pasted into shell code. Unless it is said, that is judged from the command. */
    pasted?: boolean;
  };
  /** The folder that its commands run in, from the runner's own. */
  dir?: string;
  /** Its name has a part that the caller chooses, which stands here as `<…>`. */
  pattern?: string;
  /** The systems that it is for, as Node calls them. None means all. */
  platforms?: string[];
  /** It gets no entry, but what it does counts for the tasks that call it. */
  isHidden?: boolean;
}

/** The same with no secret in it. */
export interface Task extends Omit<DeclaredTask, "arguments"> {
  arguments: InspectRecord["arguments"];
  /** Those of the hidden tasks that it calls. */
  hiddenEffects?: Effect[];
}

/** A file whose tasks count as those of the one that includes it. */
export interface Include {
  /** From the including file's folder. It may hold a `*`. */
  path: string;
  /** Other places where it may be, in order. */
  otherwise?: string[];
  /** Goes before each task's name. */
  prefix: string;
  isOptional?: boolean;
  excludes?: string[];
  dir?: string;
  /** Its tasks run in its own folder, wherever it is found. */
  keepsFolder?: boolean;
  isHidden?: boolean;
}

export interface TaskFile {
  tasks: Task[];
  /** What else its runner may be asked for, such as a file to build. One may hold a `*`. */
  otherNames?: string[];
  includes?: Include[];
}

const MOST_COMMANDS = 60;
const ONLY_A_LINK = /^((for )?(more )?(info\w*|details|docs)[,:]? )?(see:? )?https?:\/\/\S+$/i;

/** On one line, but for the spaces inside quotes, which belong to a value. */
const withPlainSpaces = (command: string) =>
  command.trim().replace(/("[^"\n]*"|'[^'\n]*')|\s+/g, (_, quoted = " ") => quoted);

export function finishTask({ arguments: drafts = [], description, commands, ...rest }: DeclaredTask): Task {
  const command = new Command("make");
  for (const draft of drafts) command.add(draft);
  const { forwards } = rest;
  const isPasted = forwards && (forwards.pasted ?? !takesWordsSafely(commands.at(-1)?.text ?? "x"));
  return {
    ...rest,
    forwards: forwards && { after: forwards.after, pasted: isPasted || undefined },
    description: description && !ONLY_A_LINK.test(description) ? redactText(oneLine(description)) : undefined,
    needs: rest.needs?.map((name) => redactText(name)),
    commands: commands.slice(0, MOST_COMMANDS).map(({ text, line }) => ({
      text: redactText(withPlainSpaces(text.slice(0, 4000)).slice(0, 2000), { isCommand: true }),
      line,
    })),
    arguments: toInterface(command).arguments,
  };
}

export interface Runner<File extends TaskFile = TaskFile> {
  /** `$NAME` is the runner's own variable, and `$$NAME` the shell's. */
  doublesDollar?: boolean;
  /** Text that it expands in a value. */
  expands?: string;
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
const MOST_HIDDEN = 100;

/** The system that command lines are for. A catalog that is published is for Linux. */
export const platformOf = ({ isPortable }: Project) => (isPortable ? "linux" : process.platform);

export type Placed = Task & { path: string; prefix: string };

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
  source: Plugin<File>,
  chain: Summarised<File>[],
  project: Project,
  reached: Reached<File>,
  through: Include[] = [],
): Promise<Placed[]> {
  const { path: own, facts } = chain.at(-1) as Summarised<File>;
  const tasks = facts.tasks.map(
    (task): Placed => ({ ...(runner.inContext?.(task, chain, through) ?? task), path: own, prefix: "" }),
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

/** Leaves the hidden tasks out. One that calls them takes over their effects, and needs what they call. */
export function withoutHidden<Each extends Task & { path: string; prefix?: string }>(
  tasks: Each[],
  { taskCall }: Pick<Plugin, "taskCall">,
): Each[] {
  if (!tasks.some(({ isHidden }) => isHidden)) return tasks;
  const byName = new Map(tasks.map((task) => [task.name, task]));
  const calleesOf = ({ needs = [], commands, prefix = "" }: Each) =>
    [
      ...needs,
      ...commands
        .flatMap(({ text }) => commandsIn(text))
        .flatMap((each) => taskCall?.(wordsOf(each) ?? [])?.task ?? []),
    ].flatMap((name) => byName.get(prefix + name) ?? byName.get(name.replace(/^:/, "")) ?? []);
  const callees = new Map(tasks.map((task) => [task, calleesOf(task)]));
  const hiddenCalleesOf = (task: Each) => callees.get(task)?.filter(({ isHidden }) => isHidden) ?? [];
  const effects = new Map<Each, Effect[]>();
  return tasks
    .filter(({ isHidden }) => !isHidden)
    .map((task) => {
      const reached = new Set(hiddenCalleesOf(task));
      for (const each of reached)
        if (reached.size < MOST_HIDDEN) for (const callee of hiddenCalleesOf(each)) reached.add(callee);
      if (!reached.size) return task;
      const beyond = [...reached].flatMap((each) => callees.get(each) ?? []).filter(({ isHidden }) => !isHidden);
      return {
        ...task,
        needs: unique([...(task.needs ?? []), ...beyond.map(({ name }) => name)]),
        hiddenEffects: [...reached].flatMap((each) =>
          remembered(effects, each, () => effectsOf(each.commands)).map((effect) =>
            each.path === task.path ? effect : { ...effect, path: each.path },
          ),
        ),
      };
    });
}

/** The entry of one task, which is started with `argv` in `cwd`. `main` is the file that the runner finds by itself. */
export function taskResource(
  task: Task & { path: string; prefix?: string },
  source: Pick<Plugin, "name" | "dialect">,
  {
    argv,
    cwd,
    main = task.path,
    doublesDollar,
    expands,
  }: { argv: string[]; cwd: string; main?: string } & Pick<Runner, "doublesDollar" | "expands">,
): Resource {
  const { name, commands, forwards, needs, prefix = "" } = task;
  const folders = cwd === "." ? [] : cwd.split("/");
  const segments = [...folders, source.name, name];
  const text = commands.map((command) => command.text).join("\n");
  const variables = [...text.matchAll(/(?:\$\$|(?<![\w$])\$(?!\())\{?([A-Z][A-Z0-9_]+)/g)];
  const runs = `Runs: ${shorten(text.replaceAll("\n", "; "), 200)}`;
  return {
    kind: "task",
    segments,
    trueName: segments.join("/"),
    name,
    description: task.description,
    fallbackDescription: text ? runs : needs?.length ? `Runs the tasks: ${shorten(needs.join(", "), 200)}` : undefined,
    path: task.path,
    otherPaths: task.path === main ? [] : [main],
    tags: [source.name, ...folders.slice(-1)],
    aliases: task.aliases,
    metadata: { runner: source.name },
    declaredBy: `${posix.basename(task.path)} declares it as a task`,
    recipe: {
      runner: source.name,
      commands,
      needs,
      prefix,
      folder: posix.join(cwd, task.dir ?? "."),
      doesMore: task.doesMore,
      forwards: forwards !== undefined,
    },
    record: {
      argv,
      cwd,
      // Its own arguments stand before the words that it hands on.
      arguments: forwards ? task.arguments.map((argument) => ({ ...argument, ofRunner: true })) : task.arguments,
      runnerDialect: forwards && task.arguments.length ? source.dialect : undefined,
      parser: source.dialect && source.name,
      passThrough: forwards?.after,
      pasted: forwards?.pasted,
      expands: forwards && expands,
      complete: !forwards,
      env: unlessEmpty(
        unique(
          variables.flatMap(([whole, variable = ""]) => (doublesDollar && !whole.startsWith("$$") ? [] : variable)),
        ).sort(),
      ),
      effects: unlessEmpty(effectsOf(commands, task.hiddenEffects)),
      terms: shorten(text.replaceAll(REDACTED, ""), 1000),
    },
  };
}

export const withRoster = (resource: Resource, roster: string[] | undefined): Resource =>
  resource.recipe ? { ...resource, recipe: { ...resource.recipe, roster } } : resource;

/** A namespace is a name too: it stands for its default task. */
const rosterOf = (tasks: Placed[], { files }: Reached<TaskFile>) =>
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
  source: Plugin<File>,
  files: Summarised<File>[],
  project: Project,
): Promise<Resource[]> {
  const listed: { main: string; resources: Resource[] }[] = [];
  const included = new Set<string>();
  for (const file of files.filter(({ path }) => runner.isMain(path, project))) {
    const cwd = runner.folderOf?.(file.path) ?? posix.dirname(file.path);
    const reached = { files: [file], hasGap: false };
    const declared = await tasksOf(runner, source, [file], project, reached);
    const roster = !reached.hasGap && runner.listsAll?.(cwd, project) ? rosterOf(declared, reached) : undefined;
    const all = declared.filter(({ platforms }) => !platforms || platforms.includes(platformOf(project)));
    const resources: Resource[] = [];
    const distinct = [...groupBy(all, ({ name }) => name).values()].map(
      (namesakes) => runner.merge?.(namesakes) ?? (namesakes[0] as Placed),
    );
    const inWhole = runner.inWhole?.(reached);
    for (const task of withoutHidden(distinct, source).map((each) => inWhole?.(each) ?? each)) {
      const argv = await runner.argvOf(task.pattern ? task.prefix + task.pattern : task.name, cwd, project);
      resources.push(
        taskResource(task, source, {
          argv,
          cwd,
          main: file.path,
          doublesDollar: runner.doublesDollar,
          expands: runner.expands,
        }),
      );
    }
    listed.push({ main: file.path, resources: resources.map((each) => withRoster(each, roster)) });
    for (const { path } of reached.files.slice(1))
      if (path.startsWith(cwd === "." ? "" : `${cwd}/`) && posix.dirname(path) !== cwd) included.add(path);
  }
  // A file that one above includes is run from there. Inspect still answers to the names that it has by itself.
  const kept = listed.filter(({ main }) => !included.has(main)).flatMap(({ resources }) => resources);
  const byPath = groupBy(included.size ? kept : [], ({ path }) => path);
  for (const own of listed.filter(({ main }) => included.has(main)).flatMap(({ resources }) => resources)) {
    const heir = byPath.get(own.path)?.find(({ name }) => name === own.name || name.endsWith(`:${own.name}`));
    if (heir) heir.replaces = [...(heir.replaces ?? []), own];
  }
  return kept;
}

/** The argument for the part of a task's name that the caller chooses. */
export const patternArgument = (name: string): Draft => ({
  name,
  required: true,
  fills: `<${name}>`,
  pasted: true,
  help: "Part of the task's name.",
});

/** Finds the lines of things that come in the order of their text, without going through it again for each. */
export function lineFinder(text: string): (...needles: string[]) => number {
  let [offset, line] = [0, 1];
  return (...needles) => {
    for (const needle of needles) {
      const ahead = text.indexOf(needle, offset);
      const found = ahead === -1 ? text.indexOf(needle) : ahead;
      if (found === -1) continue;
      line = found < offset ? lineAt(text, found) : line + lineAt(text.slice(offset, found), found - offset) - 1;
      offset = found;
    }
    return line;
  };
}

/** A script's lines as commands, with their continuations joined. */
export const stepsOf = (script: string, first: number): CommandAt[] =>
  script
    .replace(
      /^(?:.*\\\n)+.*/gm,
      (joined) => joined.replace(/\s*\\\n\s*/g, " ") + "\n".repeat(joined.split("\n").length - 1),
    )
    .split("\n")
    .flatMap((text, offset) => (/^\s*(#|$)/.test(text) ? [] : { text: text.trim(), line: first + offset }));

/** What stands in quotes is a message, unless a shell is told to run it. */
const withoutQuotedText = (command: string) =>
  command.replace(/(\b(?:ba|z)?sh -\w*c )?("[^"]*"|'[^']*')/g, (_, shell, quoted) =>
    shell ? `${shell}${/^"\$+\(/.test(quoted) ? "" : "; "}${quoted.slice(1, -1)};` : '""',
  );

function effectsOf(commands: CommandAt[], further: Effect[] = []): Effect[] {
  const own = commands.flatMap(({ text, line }) =>
    findCommandEffects(withoutQuotedText(text)).map(({ effect }) => ({ effect, line })),
  );
  const all = [...own, ...further];
  return all.filter((each, index) => all.findIndex(({ effect }) => effect === each.effect) === index);
}

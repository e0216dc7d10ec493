import { posix } from "node:path";
import type { Draft } from "../../../analysis/command/command.ts";
import { parameterStaysText } from "../../../shell/safety.ts";
import { parseConfig } from "../../../util/config-formats.ts";
import { asObject, asStrings, asText, groupBy, isObject, type JsonObject, unlessEmpty } from "../../../util/json.ts";
import type { Project, RunnerPlugin, SourceFile } from "../../plugin.ts";
import type { Resource } from "../../resource.ts";
import { taskSyntax } from "../shared/call-syntax.ts";
import { lineFinder, scriptAt } from "../shared/task-lines.ts";
import { taskResource, withKnownNames } from "../shared/task-resource.ts";
import { type DeclaredTask, finishTask, type Task, type TaskFile } from "../shared/tasks.ts";

import { argumentsOfTemplates, argumentsOfUsage } from "./usage.ts";

const CONFIG = /(^|\/)(\.config\/)?(\.?mise(\.local)?\.toml|\.?mise\/(config|conf\.d\/[^/]+)\.toml)$/;
const TASK_FOLDERS = ["mise-tasks", ".mise-tasks", ".mise/tasks", "mise/tasks", ".config/mise/tasks"];
const HEADER = /^(?:#|\/\/|::) ?(?:\[(MISE|USAGE)\]|(MISE|USAGE)|(mise)(?= \w+=)) ?(.*)/gm;
const HEREDOC = /^[^#\n]*<<-? *\\?["']?([A-Za-z_]\w*)[\s\S]*?^[ \t]*\1$/gm;
const DEEPEST_FOLDER = 5;

interface Facts extends TaskFile {
  /** The files and folders that hold further tasks, where the config names its own. */
  places?: string[];
  /** Of a file task: it declares no arguments, so those of the script are its own. */
  isPlain?: boolean;
}

/** Values come in variables, and a list as one string. Templates paste them. */
function markPasted(drafts: Draft[], script: string): Draft[] {
  const isSafe = !/\{\{ *(usage|arg|option)\b/.test(script) && parameterStaysText(script, /\$\{?usage_\w+/g, '"');
  return drafts.map((draft) =>
    draft.takesValue !== false && (!isSafe || draft.repeats || /[*+]/.test(String(draft.nargs)))
      ? { ...draft, pasted: true }
      : draft,
  );
}

function taskOf(name: string, settings: JsonObject, line: number, spec = asText(settings.usage)): DeclaredTask {
  const steps = [settings.run ?? settings.file ?? []].flat();
  const script = steps
    .flatMap(
      (step) =>
        asText(step) ?? asStrings(asObject(step).task ?? asObject(step).tasks).map((each) => `mise run ${each}`),
    )
    .join("\n");
  const declared = spec === undefined ? unlessEmpty(argumentsOfTemplates(script)) : argumentsOfUsage(spec);
  const dir = asText(settings.dir)?.replace(/^\{\{ *config_root *\}\}/, ".");
  return {
    name,
    isHidden: settings.hide === true || undefined,
    description: asText(settings.description),
    aliases: asStrings(settings.alias),
    commands: scriptAt(script, line),
    arguments: markPasted(declared ?? [], script),
    needs: [...asStrings(settings.depends), ...asStrings(settings.depends_post)].map(
      (each) => each.split(" ")[0] ?? "",
    ),
    dir: dir?.includes("{") ? undefined : dir,
    doesMore: true,
    forwards: declared || !script ? undefined : {},
  };
}

function readToml({ path, text, namedBy }: SourceFile): Facts {
  const [document, lineOf] = [parseConfig(path, text), lineFinder(text)];
  const tasks = Object.entries(namedBy && !CONFIG.test(path) ? document : asObject(document.tasks)).map(
    ([name, given]) => {
      const settings = isObject(given) ? given : { run: given };
      lineOf(name);
      return finishTask(taskOf(name, settings, lineOf(asStrings(settings.run)[0]?.trim().split("\n")[0] ?? "")));
    },
  );
  const { includes } = asObject(document.task_config);
  return { tasks, places: includes === undefined ? undefined : asStrings(includes) };
}

function readFileTask({ text }: SourceFile): Facts {
  // A script that writes other tasks has their headers in it too.
  const lines = [...text.replace(HEREDOC, "").matchAll(HEADER)].map(([, first, second, third, rest = ""]) => ({
    isUsage: (first ?? second ?? third) === "USAGE",
    rest,
  }));
  const block = (isUsage: boolean) => lines.flatMap((line) => (line.isUsage === isUsage ? line.rest : [])).join("\n");
  const [settings, spec] = [parseConfig("header.toml", block(false)), block(true)];
  const drafts = spec ? argumentsOfUsage(spec) : undefined;
  const task = {
    ...taskOf("", settings, 1, undefined),
    arguments: markPasted(drafts ?? [], text.replace(/^[ \t]*#.*/gm, "")),
  };
  return { tasks: [finishTask(task)], isPlain: !drafts };
}

function* filesUnder(folder: string, project: Project, depth = 0): Generator<string> {
  for (const name of depth < DEEPEST_FOLDER ? project.list(folder) : []) {
    const path = posix.join(folder, name);
    if (name.startsWith(".")) continue;
    if (project.kindOf(path) === "file") yield path;
    else yield* filesUnder(path, project, depth + 1);
  }
}

type Found = Task & { path: string; main: string | undefined; file?: { isPlain?: boolean } };

function resourceOf({ main, file, ...task }: Found, cwd: string): Resource {
  const resource = taskResource(task, mise, { argv: ["mise", "run", task.name], cwd, main });
  // Before a `--`, mise keeps `-h`, `--help` and `:::` for itself.
  const start = { argv: resource.record.argv, cwd, passThrough: "--" };
  if (!file) return { ...resource, record: { ...resource.record, ...start } };
  // A file task is the script under mise's name for it, which also runs its dependencies.
  const { arguments: own, parser } = resource.record;
  const record = file.isPlain
    ? start
    : { ...start, arguments: own, parser, complete: true, commands: undefined, needsCommand: undefined };
  return { ...resource, program: { path: task.path }, record };
}

async function tasksAt(path: string, folder: string, main: string | undefined, project: Project): Promise<Found[]> {
  const isToml = path.endsWith(".toml");
  const facts = isToml || (await project.scriptAt(path))?.isExecutable ? await project.factsOf(mise, path) : undefined;
  const name = posix
    .relative(folder, path)
    .replace(/\.[^./]+$/, "")
    .replace(/\/_default$/, "")
    .replaceAll("/", ":");
  const asScript = isToml ? {} : { name, file: { isPlain: facts?.isPlain } };
  return (facts?.tasks ?? []).map((task) => ({ ...task, path, main, ...asScript }));
}

/** A config's task replaces its namesake. Where that is a script, or it has no command, it only adds its settings. */
function overlay(below: Found | undefined, above: Found): Found {
  if (!below || (above.script && !below.file)) return above;
  return {
    ...below,
    description: above.description ?? below.description,
    aliases: [...(below.aliases ?? []), ...(above.aliases ?? [])],
    needs: [...(below.needs ?? []), ...(above.needs ?? [])],
    isHidden: above.isHidden ?? below.isHidden,
  };
}

async function tasksIn(cwd: string, configs: { path: string; facts: Facts }[], project: Project): Promise<Resource[]> {
  const found = new Map<string, Found>();
  let hasGap = false;
  const naming = configs.findLast(({ facts }) => facts.places);
  for (const place of naming?.facts.places ?? TASK_FOLDERS) {
    const path = posix.join(cwd, place);
    const kind = project.kindOf(path);
    hasGap ||= !kind && naming !== undefined;
    if (!kind && naming)
      project.warn(naming.path, `the include ${JSON.stringify(place)} could not be followed, so its tasks are missing`);
    for (const file of kind === "file" ? [path] : kind ? filesUnder(path, project) : [])
      for (const task of await tasksAt(file, path, naming?.path, project)) found.set(task.name, task);
  }
  const isLocal = ({ path }: { path: string }) => Number(path.endsWith(".local.toml"));
  for (const { path, facts } of configs.toSorted((a, b) => isLocal(a) - isLocal(b)))
    for (const task of facts.tasks) found.set(task.name, overlay(found.get(task.name), { ...task, path, main: path }));
  const knownNames = hasGap ? undefined : [...found.values()].flatMap(({ name, aliases = [] }) => [name, ...aliases]);
  return [...found.values()].map((task) => withKnownNames(resourceOf(task, cwd), knownNames));
}

export const mise: RunnerPlugin<Facts> = {
  name: "mise",
  about: { group: "Tasks", title: "mise", reads: "Tasks in TOML and in files, with their `usage` arguments" },
  // It takes an option's value for a flag if it looks like one, even after `=`.
  dialect: { doubleDash: true },
  programs: ["mise"],
  taskCall: taskSyntax({
    verbs: ["run", "r"],
    isTaskOnly: (_, hasVerb) => hasVerb,
    ownCommands: [
      "x",
      "exec",
      "i",
      "install",
      "use",
      "u",
      "trust",
      "activate",
      "doctor",
      "settings",
      "ls",
      "set",
      "env",
      "upgrade",
      "task",
      "tasks",
      "watch",
    ],
    valued: ["-j", "--jobs", "-E", "--env"],
    folderFlags: ["-C", "--cd"],
  }),
  wants: ({ name, path, namedBy }) => namedBy === "mise" || (name.endsWith(".toml") && CONFIG.test(path)),
  summarise: (file) => (file.name.endsWith(".toml") ? readToml(file) : readFileTask(file)),

  async discover(files, project) {
    const byFolder = groupBy(files, ({ path }) => path.replace(CONFIG, "") || ".");
    // A folder of tasks needs no config beside it.
    if (!byFolder.has(".")) byFolder.set(".", []);
    const resources: Resource[] = [];
    for (const [cwd, configs] of byFolder) resources.push(...(await tasksIn(cwd, configs, project)));
    return { resources };
  },
};

import { posix } from "node:path";
import type { Command } from "../../analysis/command/command.ts";
import { type Description, defaultOf, objectWith, type Reading } from "../../analysis/command/library.ts";
import { findMember } from "../../analysis/evaluate/objects.ts";
import {
  Args,
  Closure,
  type Handle,
  listOf,
  Namespace,
  type Native,
  stringOf,
  subjectOf,
  textOf,
  Unknown,
  type Value,
} from "../../analysis/evaluate/values.ts";
import type { Step } from "../../shell/step.ts";
import { namesOf } from "../languages/python/reflection.ts";
import { signatureOf } from "../libraries/shared/signature.ts";
import type { LibraryPlugin, RunnerPlugin } from "../plugin.ts";
import { taskSyntax } from "./shared/call-syntax.ts";
import { functionTasks, stepsIn } from "./shared/function-tasks.ts";
import { pythonTool } from "./shared/python-tool.ts";

class Task {
  readonly body: Closure;
  readonly settings: Args;

  constructor(body: Closure, settings: Args) {
    this.body = body;
    this.settings = settings;
  }

  get name(): string {
    return stringOf(this.settings.get("name")) ?? this.body.node.name;
  }
}

class Collection {
  name: string | undefined;
  readonly members: [name: string | undefined, member: Value][] = [];
}

const DEEPEST_COLLECTION = 6;
const DEEPEST_NEED = 3;
const dashed = (name: string) => name.replace(/(?<=[^_.])_(?=[^_.])/g, "-");

/** With those of the tasks that come before and after it. */
function stepsOf({ body, settings }: Task, depth = 0): Step[] {
  const stepsOfAll = (values: Value[]) =>
    values.flatMap((value) => {
      const other = depth < DEEPEST_NEED ? subjectOf(value, Task) : undefined;
      return other ? stepsOf(other, depth + 1) : [];
    });
  return [
    ...stepsOfAll([...settings.values, ...listOf(settings.get("pre"))]),
    ...stepsIn(body),
    ...stepsOfAll(listOf(settings.get("post"))),
  ];
}

function commandOf(task: Task, reading: Reading): Command {
  const { body, settings } = task;
  const command = reading.newCommand("invoke");
  const { description, fields = [] } = signatureOf(body, reading.machine) ?? {};
  const helps = Args.fromObject(settings.get("help"));
  const isIn = (list: string, name: string) => listOf(settings.get(list)).includes(name);
  // The first parameter is the context.
  for (const { name, fallback, hasDefault, help, rest } of fields.slice(1)) {
    if (rest) continue;
    const flag = dashed(name.replace(/^_+|_+$/g, ""));
    const isSwitch = (typeof fallback === "boolean" && !isIn("optional", name)) || isIn("incrementable", name);
    const negation = fallback === true && isSwitch ? `--no-${flag}` : undefined;
    command.add({
      flags: [flag.length === 1 ? `-${flag}` : `--${flag}`, ...(negation ? [negation] : [])],
      negation,
      help: textOf(helps.get(name) ?? helps.get(flag)) ?? help,
      takesValue: !isSwitch,
      type: isIn("incrementable", name)
        ? "count"
        : isSwitch
          ? "boolean"
          : Number.isInteger(fallback)
            ? "integer"
            : "string",
      default: defaultOf(fallback),
      required: !hasDefault && !isIn("iterable", name),
      repeats: isIn("iterable", name) || isIn("incrementable", name) || undefined,
      // What a task does with a value is mostly to put it into a command's text.
      pasted: !isSwitch || undefined,
    });
  }
  const aliases = listOf(settings.get("aliases")).flatMap((alias) => stringOf(alias) ?? []);
  return Object.assign(command, { description, aliases, steps: stepsOf(task) });
}

function describe(reading: Reading): Description {
  const { machine } = reading;
  const made = (body: Value | undefined, settings: Args) =>
    body instanceof Closure ? objectWith(new Task(body.original, settings), {}) : new Unknown();
  const task: Native = (args) =>
    args.values[0] instanceof Closure ? made(args.values[0], args) : ({ values }) => made(values[0], args);

  /** A module's own collection, or else all its tasks. */
  function ofModule(module: Namespace): Collection {
    const [names, collection] = [namesOf(module) ?? [], new Collection()];
    const member = (name: string) => (names.includes(name) ? findMember(module, name, machine) : undefined);
    const own = subjectOf(member("ns"), Collection) ?? subjectOf(member("namespace"), Collection);
    collection.name = own?.name ?? posix.basename(module.module.path.replace(/(\/__init__)?\.py$/, ""));
    const tasks = () => names.map((name) => member(name) ?? null).filter((value) => subjectOf(value, Task));
    collection.members.push(...(own?.members ?? tasks().map((value): [undefined, Value] => [undefined, value])));
    return collection;
  }

  function handleOf(collection: Collection): Handle {
    const add: Native = (args) => collection.members.push([stringOf(args.get("name", 1)), args.values[0] ?? null]);
    return objectWith(collection, { add_task: add, add_collection: add, configure: () => null });
  }

  const create: Native = ({ values, named }) => {
    const collection = new Collection();
    collection.name = stringOf(values[0]);
    for (const value of values.slice(collection.name ? 1 : 0)) collection.members.push([undefined, value]);
    for (const [name, value] of named.entries)
      if (typeof value === "object") collection.members.push([String(name), value]);
    return handleOf(collection);
  };
  const fromModule: Native = (args) => {
    const [module] = args.values;
    if (!(module instanceof Namespace)) return new Unknown();
    const collection = ofModule(module);
    return handleOf(Object.assign(collection, { name: stringOf(args.get("name", 1)) ?? collection.name }));
  };

  function addAll(root: Command, { members }: Collection, prefix: string, depth: number): void {
    for (const [name, value] of depth < DEEPEST_COLLECTION ? members : []) {
      const [own, inner] = [
        subjectOf(value, Task),
        value instanceof Namespace ? ofModule(value) : subjectOf(value, Collection),
      ];
      if (own) root.attach(commandOf(own, reading), dashed(prefix + (name ?? own.name)));
      else if (inner) addAll(root, inner, `${prefix}${name ?? inner.name}.`, depth + 1);
      else root.missChildren("one of its tasks was not found");
    }
  }

  return {
    resolve(path) {
      if (/^invoke\.(tasks\.)?(task|Task)$/.test(path)) return task;
      return /^invoke\.(collection\.)?Collection$/.test(path)
        ? objectWith(undefined, { from_module: fromModule }, { call: create })
        : undefined;
    },
    start(module) {
      const root = reading.newCommand("invoke");
      if (module instanceof Namespace) addAll(root, ofModule(module), "", 0);
      reading.parse(root);
    },
  };
}

export const invoke: RunnerPlugin & LibraryPlugin = {
  name: "invoke",
  about: { group: "Tasks", title: "invoke", reads: "Tasks with their parameters, and collections across modules" },
  dialect: { equals: true },
  library: {
    language: "python",
    modules: /^invoke(\.|$)/,
    mentions: /\b(import|from) +invoke\b/,
    markers: /\bCollection\b|\.add_(?:task|collection)\(/,
    describe,
  },
  programs: ["invoke"],
  taskCall: taskSyntax({ valued: ["-c", "--collection", "-f", "--config"], folderFlags: ["-r", "--search-root"] }),

  wants: ({ name, path }) => name === "tasks.py" || (name === "__init__.py" && /(^|\/)tasks\/__init__\.py$/.test(path)),
  // Celery's tasks live in files of the same name.
  summarise: ({ text }) => /^(import|from) +invoke\b/m.test(text) || undefined,
  async discover(files, project) {
    const resources = files.map(async ({ path }) => {
      const cwd = posix.dirname(path.replace(/\/__init__\.py$/, ""));
      return functionTasks(path, cwd, { runner: "invoke", argv: await pythonTool("invoke", cwd, project) });
    });
    return { resources: await Promise.all(resources) };
  },
};

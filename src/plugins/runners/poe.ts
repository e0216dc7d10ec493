import type { Draft } from "../../analysis/command/command.ts";
import { parameterStaysText } from "../../shell/safety.ts";
import { parseConfig } from "../../util/config-formats.ts";
import { asArray, asObject, asStrings, asText, isObject, type JsonObject, unlessEmpty } from "../../util/json.ts";
import { escapeRegExp, oneLine } from "../../util/text.ts";
import type { RunnerPlugin } from "../plugin.ts";
import { taskSyntax } from "./shared/call-syntax.ts";
import { pythonTool } from "./shared/python-tool.ts";
import { lineFinder, scriptAt } from "./shared/task-lines.ts";
import { listTasks, type Runner } from "./shared/task-runner.ts";
import { finishTask, type TaskFile } from "./shared/tasks.ts";

const TYPES: Record<string, Draft["type"]> = {
  string: "string",
  integer: "integer",
  float: "number",
  boolean: "boolean",
};

function argumentsOf({ args, cmd, shell, script }: JsonObject): Draft[] {
  const all = isObject(args)
    ? Object.entries(args).map(([name, given]) => ({ name, ...asObject(given) }))
    : asArray(args).map((given) => (isObject(given) ? given : { name: given }));
  return all.map((given: JsonObject): Draft => {
    const name = String(given.name).replace(/^-+/, "");
    const type = TYPES[String(given.type)] ?? "string";
    const variable = new RegExp(`\\$\\{?${escapeRegExp(name.replaceAll("-", "_"))}\\b`, "g");
    const code = asText(cmd) ?? asText(shell);
    const isScalar = typeof given.default !== "object";
    const common: Draft = {
      type,
      help: asText(given.help),
      default: isScalar ? (given.default as Draft["default"]) : undefined,
      choices: unlessEmpty(asStrings(given.choices)),
      required: given.required === true,
      // A list is joined by spaces, and a value that is handed to another task is parsed again.
      pasted:
        (type === "string" &&
          script === undefined &&
          (given.multiple !== undefined || !code || !parameterStaysText(code, variable, '"'))) ||
        undefined,
    };
    const nargs =
      typeof given.multiple === "number" ? given.multiple : given.multiple ? (common.required ? "+" : "*") : undefined;
    if (given.positional) return { ...common, name, nargs: nargs ?? (common.required ? undefined : "?") };
    return {
      ...common,
      flags: unlessEmpty(asStrings(given.options)) ?? [`--${name}`],
      takesValue: type !== "boolean",
      nargs,
    };
  });
}

function scriptsOf(given: unknown, isStep = false): string[] {
  if (typeof given === "string") return [isStep ? `poe ${given}` : given];
  const task = Array.isArray(given) ? asObject({ sequence: given }) : asObject(given);
  const isReference = (task.default_item_type ?? "ref") === "ref";
  const steps = asArray(task.sequence ?? task.parallel).flatMap((step) => scriptsOf(step, isReference));
  return [...asStrings(task.cmd ?? task.shell), ...asStrings(task.ref).map((name) => `poe ${name}`), ...steps];
}

const runner: Runner = {
  isMain: (path) => /(^|\/)(pyproject|poe_tasks)\.toml$/.test(path),
  listsAll: () => true,
  argvOf: async (task, folder, project) => [...(await pythonTool("poe", folder, project, "poethepoet")), task],
};

export const poe: RunnerPlugin<TaskFile> = {
  name: "poe",
  about: { group: "Tasks", title: "poe", reads: "Tasks with their `args`, includes" },
  dialect: { equals: true, knowsNegativeNumbers: true },
  programs: ["poe"],
  taskCall: taskSyntax({ folderFlags: ["-C", "--directory", "--root"] }),
  wants: ({ name, namedBy }) => name === "pyproject.toml" || name === "poe_tasks.toml" || namedBy === "poe",

  summarise({ path, name: file, text }) {
    if (file === "pyproject.toml" && !text.includes("tool.poe.") && !text.includes("tool.poe]")) return undefined;
    const [document, lineOf] = [parseConfig(path, text), lineFinder(text)];
    const settings = asObject(asObject(document.tool).poe ?? (file === "pyproject.toml" ? {} : document));
    const groups = Object.values(asObject(settings.groups)).map((group) => asObject(group).tasks);
    const all = [settings.tasks, ...groups].flatMap((table) => Object.entries(asObject(table)));
    const tasks = all.map(([name, given]) => {
      const task = isObject(given) ? given : asObject(typeof given === "string" ? { cmd: given } : { sequence: given });
      const [drafts, script] = [argumentsOf(task), scriptsOf(task).join("\n")];
      return finishTask({
        name,
        isHidden: name.startsWith("_") || undefined,
        description: asText(task.help) ?? (asText(task.script) && `Calls ${task.script}`),
        commands: scriptAt(task.cmd ? oneLine(script.replace(/^[ \t]*#.*/gm, "")) : script, lineOf(name)),
        arguments: drafts,
        needs: [...asStrings(task.deps), ...asStrings(Object.values(asObject(task.uses)))].map(
          (each) => each.split(" ")[0] ?? "",
        ),
        dir: asText(task.cwd),
        doesMore: true,
        forwards:
          (task.cmd || task.ref || task.script) && !drafts.length ? { pasted: task.ref ? true : undefined } : undefined,
      });
    });
    const includes = [settings.include ?? []]
      .flat()
      .flatMap((each) => asText(each) ?? asText(asObject(each).path) ?? []);
    return { tasks, includes: includes.map((each) => ({ path: each, prefix: "" })) };
  },

  discover: async (files, project) => ({ resources: await listTasks(runner, poe, files, project) }),
};

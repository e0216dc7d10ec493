import { posix } from "node:path";
import type { Draft } from "../analysis/command/command.ts";
import { ArdError } from "../util/errors.ts";
import { asArray, asObject, asStrings, asText, isObject, type JsonObject, unlessEmpty } from "../util/json.ts";
import { lineAt } from "../util/text.ts";
import type { Plugin } from "./plugin.ts";
import { taskCallOf } from "./shared/call-syntax.ts";
import { finishTask, listTasks, type Runner, type TaskFile } from "./shared/tasks.ts";

const MAIN = /^[Tt]askfile(\.dist)?\.ya?ml$/;

/** Task sets these itself. */
const BUILT_IN =
  /^(CLI_\w+|TASK\w*|ROOT_\w+|USER_WORKING_DIR|ALIAS|MATCH|ITEM|KEY|CHECKSUM|TIMESTAMP|EXIT_CODE|HOME|PATH|PWD|USER)$/;

/**
 * Variables that a task demands, those that it fills in with `default`, and those that it uses but that only
 * the caller can set. All are given as `NAME=value`. `shared` holds the variables of the whole file.
 */
function variablesOf(task: JsonObject, commands: string, shared: JsonObject | undefined): Draft[] {
  const variable = (name: string, known: Draft): Draft => ({
    flags: [name],
    takesValue: true,
    type: "string",
    joined: true,
    pasted: true,
    ...known,
  });
  const demanded = asArray(asObject(task.requires).vars).flatMap((each) => {
    const name = asText(each) ?? asText(asObject(each).name);
    return name ? variable(name, { required: true, choices: unlessEmpty(asStrings(asObject(each).enum)) }) : [];
  });
  const own = asObject(task.vars);
  const loopsOver = asArray(task.cmds).map((step) => asObject(asObject(step).for).as);
  const used = [...commands.matchAll(/\{\{-? *\.(\w+)/g)]
    .map(([, name = ""]) => name)
    .filter((name) => shared && !Object.hasOwn(own, name) && !loopsOver.includes(name));
  const unset = used.filter((name) => shared && !Object.hasOwn(shared, name)).map((name) => variable(name, {}));
  const templates = [...asStrings([...Object.values(own), ...used.map((name) => shared?.[name])]), commands].join("\n");
  const optional = [
    ...templates.matchAll(/\{\{ *(?:\.(\w+) *\| *default +"?([^"}]*?)"?|default +"([^"]*)" +\.(\w+)) *\}\}/g),
  ].map(([, first, after, before, last]) =>
    variable(first ?? last ?? "", { default: after?.startsWith(".") ? undefined : (after ?? before) }),
  );
  const byName = new Map([...unset, ...optional, ...demanded].map((draft) => [draft.flags?.[0] ?? "", draft]));
  return [...byName].flatMap(([name, draft]) => (BUILT_IN.test(name) ? [] : draft));
}

function includesOf(document: JsonObject): TaskFile["includes"] {
  return Object.entries(asObject(document.includes)).flatMap(([name, given]) => {
    const settings = isObject(given) ? given : { taskfile: given };
    const path = asText(settings.taskfile);
    // A Taskfile under its usual name is listed from its own folder.
    if (!path || !/\.ya?ml$/.test(path) || MAIN.test(posix.basename(path)) || settings.internal === true) return [];
    return [{ path, prefix: settings.flatten === true ? "" : `${name}:` }];
  });
}

const runner: Runner = {
  isMain: (path) => MAIN.test(posix.basename(path)),
  argvOf: (task) => ["task", task],
};

export const task: Plugin<TaskFile> = {
  name: "task",
  about: { group: "Tasks", title: "Taskfiles", reads: "Tasks with their variables and `CLI_ARGS`, includes" },
  dialect: {},
  taskCall: taskCallOf({ program: /^(go-)?task$/, valued: /^(-t|--taskfile|-C|-o)$/, folderFlag: /^(-d|--dir)$/ }),
  wants: ({ name, reach }) => MAIN.test(name) || (reach === "named" && /\.ya?ml$/.test(name)),

  async summarise({ text }) {
    const { isNode, parseDocument } = await import("yaml");
    const parsed = parseDocument(text, { merge: true, uniqueKeys: false, logLevel: "error" });
    const [broken] = parsed.errors;
    if (broken) throw new ArdError(`not valid YAML (line ${lineAt(text, broken.pos[0])})`);
    const document = asObject(parsed.toJS());
    const tasks = Object.entries(asObject(document.tasks)).flatMap(([name, given]) => {
      const task = isObject(given) ? given : { cmds: [given].flat() };
      if (task.internal === true || /^-|\*/.test(name)) return [];
      const steps = task.cmd ? [task.cmd] : asArray(task.cmds);
      const commands = steps.flatMap((step, index) => {
        const node = [["cmds", index], ["cmd"], [index], []]
          .map((path) => parsed.getIn(["tasks", name, ...path], true))
          .find(isNode);
        const start = node?.range?.[0] ?? 0;
        const first = lineAt(text, start) + Number(/[|>]/.test(text.charAt(start)));
        const written =
          asText(step) ??
          asText(asObject(step).cmd) ??
          (asText(asObject(step).task) ? `task ${asObject(step).task}` : "");
        return written
          .split("\n")
          .flatMap((command, offset) => (command.trim() ? { text: command, line: first + offset } : []));
      });
      const script = commands.map((command) => command.text).join("\n");
      const takesWords = /\{\{ *\.CLI_ARGS *\}\}/.test(script);
      // Variables go before the `--` and words after it. Where a task takes words, only its own variables count.
      const variables = variablesOf(
        task,
        script,
        takesWords ? undefined : { ...asObject(document.env), ...asObject(document.vars) },
      );
      return finishTask({
        name,
        description: asText(task.desc) ?? asText(task.summary)?.split(/\n\s*\n/)[0],
        aliases: asStrings(task.aliases),
        commands,
        arguments: variables,
        needs: asArray(task.deps).flatMap((each) => asText(each) ?? asText(asObject(each).task) ?? []),
        doesMore: ["deps", "dir", "env", "dotenv", "preconditions", "prompt"].some(
          (key) => key in task || key in document,
        ),
        forwards: takesWords && !variables.length ? { after: "--" } : undefined,
      });
    });
    return { tasks, includes: includesOf(document) };
  },

  discover: async (files, project) => ({ resources: await listTasks(runner, task, files, project) }),
};

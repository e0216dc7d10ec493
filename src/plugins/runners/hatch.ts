import { staysText } from "../../shell/safety.ts";
import { parseConfig } from "../../util/config-formats.ts";
import type { JsonObject } from "../../util/json.ts";
import { asObject, asStrings } from "../../util/json.ts";
import type { RunnerPlugin } from "../plugin.ts";
import { looksLikeATask, taskSyntax } from "./shared/call-syntax.ts";
import { lineFinder, scriptAt } from "./shared/task-lines.ts";
import { listTasks, type Runner } from "./shared/task-runner.ts";
import { finishTask, type TaskFile } from "./shared/tasks.ts";

const runner: Runner = {
  expands: ["{", "}"],
  dropsDashes: "first",
  isMain: () => true,
  argvOf: (task) => ["hatch", "run", task],
};

const ARGS = /\{args\b(?:[^{}]|\{[^{}]*\})*\}/g;
const DEEPEST_REFERENCE = 8;

/** A script's commands. One that starts with another script's name stands for that script's, with its own words added. */
function expandScript(name: string, scripts: JsonObject, depth = 0): string[] {
  return asStrings(scripts[name]).flatMap((written) => {
    const command = written.replace(/^- /, "");
    const [first = "", ...rest] = command.split(" ");
    if (first === name || !Object.hasOwn(scripts, first) || depth > DEEPEST_REFERENCE) return command;
    return expandScript(first, scripts, depth + 1)
      .slice(0, 20)
      .map((inner) => [inner, ...rest].join(" "));
  });
}

export const hatch: RunnerPlugin<TaskFile> = {
  name: "hatch",
  about: { group: "Tasks", title: "Hatch", reads: "Each environment's scripts" },
  programs: ["hatch"],
  taskCall: taskSyntax({ verbs: ["run"], needsVerb: true, valued: ["-e", "--env"], isTaskOnly: looksLikeATask }),
  wants: ({ name }) => name === "pyproject.toml" || name === "hatch.toml",

  summarise({ path, name: file, text }) {
    if (!/\benvs\b/.test(text)) return undefined;
    const [document, lineOf] = [parseConfig(path, text), lineFinder(text)];
    const { envs } = file === "hatch.toml" ? document : asObject(asObject(document.tool).hatch);
    const tasks = Object.entries(asObject(envs)).flatMap(([environment, settings]) => {
      const scripts = { ...asObject(asObject(settings).scripts), ...asObject(asObject(settings)["extra-scripts"]) };
      const prefix = environment === "default" ? "" : `${environment}:`;
      return Object.keys(scripts).map((name) => {
        const script = expandScript(name, scripts).join("\n");
        return finishTask({
          name: prefix + name,
          isHidden: name.startsWith("_") || undefined,
          commands: scriptAt(script, lineOf(`envs.${environment}`, name)),
          // Its commands need the environment that Hatch makes.
          doesMore: true,
          // Without `{args}`, Hatch drops the caller's words.
          forwards: script.match(ARGS) ? { pasted: !staysText(script, ARGS, "") } : undefined,
        });
      });
    });
    return { tasks };
  },

  discover: async (files, project) => ({ resources: await listTasks(runner, hatch, files, project) }),
};

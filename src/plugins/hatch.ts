import { parseConfig } from "../util/config-formats.ts";
import { asObject, asStrings } from "../util/json.ts";
import type { Plugin } from "./plugin.ts";
import { taskCallOf } from "./shared/call-syntax.ts";
import { lineFinder, stepsOf } from "./shared/task-lines.ts";
import { listTasks, type Runner } from "./shared/task-runner.ts";
import { finishTask, type TaskFile } from "./shared/tasks.ts";

const runner: Runner = { isMain: () => true, argvOf: (task) => ["hatch", "run", task] };

export const hatch: Plugin<TaskFile> = {
  name: "hatch",
  about: { group: "Tasks", title: "Hatch", reads: "Each environment's scripts" },
  taskCall: taskCallOf({ program: /^hatch$/, verb: /^run$/, ownCommand: /^/, valued: /^(-e|--env)$/ }),
  wants: ({ name }) => name === "pyproject.toml" || name === "hatch.toml",

  summarise({ path, name: file, text }) {
    if (!/\benvs\b/.test(text)) return undefined;
    const [document, lineOf] = [parseConfig(path, text), lineFinder(text)];
    const { envs } = file === "hatch.toml" ? document : asObject(asObject(document.tool).hatch);
    const tasks = Object.entries(asObject(envs)).flatMap(([environment, settings]) => {
      const scripts = { ...asObject(asObject(settings).scripts), ...asObject(asObject(settings)["extra-scripts"]) };
      const prefix = environment === "default" ? "" : `${environment}:`;
      return Object.entries(scripts).map(([name, given]) => {
        // A step may name another script of its environment.
        const steps = asStrings(given)
          .map((step) => step.replace(/^- /, ""))
          .map((step) =>
            Object.hasOwn(scripts, step.split(" ")[0] ?? "") && step.split(" ")[0] !== name
              ? `hatch run ${prefix}${step}`
              : step,
          );
        const takesWords = steps.length === 1 || steps.some((step) => step.includes("{args"));
        return finishTask({
          name: prefix + name,
          isHidden: name.startsWith("_") || undefined,
          commands: stepsOf(steps.join("\n"), lineOf(`envs.${environment}`, name)),
          forwards: takesWords ? { pasted: true } : undefined,
        });
      });
    });
    return { tasks };
  },

  discover: async (files, project) => ({ resources: await listTasks(runner, hatch, files, project) }),
};

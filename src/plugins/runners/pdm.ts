import { staysText } from "../../shell/safety.ts";
import { joinRedacted } from "../../trust/redact.ts";
import { parseConfig } from "../../util/config-formats.ts";
import { asObject, asStrings, asText, isObject } from "../../util/json.ts";
import type { Plugin } from "../plugin.ts";
import { LOOKS_LIKE_A_TASK, taskCallOf } from "./shared/call-syntax.ts";
import { lineFinder, stepsOf } from "./shared/task-lines.ts";
import { listTasks, type Runner } from "./shared/task-runner.ts";
import { finishTask, type TaskFile } from "./shared/tasks.ts";

const HOOK = /^(pre|post)_/;

const ARGS = /\{args(?::[^}]*)?\}/g;

const runner: Runner = {
  expands: "${",
  dropsDashes: "leading",
  isMain: () => true,
  listsAll: () => true,
  argvOf: (task) => ["pdm", "run", task],
};

export const pdm: Plugin<TaskFile> = {
  name: "pdm",
  about: { group: "Tasks", title: "PDM", reads: "`[tool.pdm.scripts]`" },
  taskCall: taskCallOf({
    program: /^pdm$/,
    verb: /^run$/,
    isTaskOnly: (task, hasVerb) => hasVerb && LOOKS_LIKE_A_TASK.test(task),
    ownCommand: /^(install|sync|add|lock|build|update|publish|venv|use)$/,
    folderFlag: /^(-p|--project)$/,
  }),
  wants: ({ name }) => name === "pyproject.toml",

  summarise({ path, text }) {
    if (!text.includes("tool.pdm")) return undefined;
    const lineOf = lineFinder(text);
    lineOf("tool.pdm.scripts");
    const scripts = Object.entries(asObject(asObject(asObject(parseConfig(path, text).tool).pdm).scripts));
    const tasks = scripts
      .filter(([name]) => name !== "_")
      .map(([name, given]) => {
        const { cmd, shell, call, composite, help, working_dir } = isObject(given) ? given : asObject({ cmd: given });
        const line = lineOf(name);
        const script =
          asText(shell) ??
          (joinRedacted(asStrings(cmd)) ||
            asStrings(composite)
              .map((step) => `pdm run ${step}`)
              .join("\n"));
        return finishTask({
          name,
          isHidden: HOOK.test(name) || undefined,
          needs: [`pre_${name}`, `post_${name}`].filter((hook) => scripts.some(([other]) => other === hook)),
          description: asText(help) ?? (asText(call) && `Calls ${call}`),
          commands: stepsOf(script, line),
          dir: asText(working_dir),
          forwards: { pasted: script.match(ARGS) ? !staysText(script, ARGS, "") : undefined },
        });
      });
    return { tasks };
  },

  discover: async (files, project) => ({ resources: await listTasks(runner, pdm, files, project) }),
};

import { staysText } from "../../shell/safety.ts";
import { parseConfig } from "../../util/config-formats.ts";
import { asObject, asStrings, asText, isObject } from "../../util/json.ts";
import type { RunnerPlugin } from "../plugin.ts";
import { looksLikeATask, taskSyntax } from "./shared/call-syntax.ts";
import { commandText, lineFinder, scriptAt } from "./shared/task-lines.ts";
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

export const pdm: RunnerPlugin<TaskFile> = {
  name: "pdm",
  about: { group: "Tasks", title: "PDM", reads: "`[tool.pdm.scripts]`" },
  programs: ["pdm"],
  taskCall: taskSyntax({
    verbs: ["run"],
    isTaskOnly: (task, hasVerb) => hasVerb && looksLikeATask(task),
    ownCommands: ["install", "sync", "add", "lock", "build", "update", "publish", "venv", "use"],
    folderFlags: ["-p", "--project"],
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
          (commandText(cmd) ||
            asStrings(composite)
              .map((step) => `pdm run ${step}`)
              .join("\n"));
        return finishTask({
          name,
          isHidden: HOOK.test(name) || undefined,
          needs: [`pre_${name}`, `post_${name}`].filter((hook) => scripts.some(([other]) => other === hook)),
          description: asText(help) ?? (asText(call) && `Calls ${call}`),
          commands: scriptAt(script, line),
          dir: asText(working_dir),
          forwards: { pasted: script.match(ARGS) ? !staysText(script, ARGS, "") : undefined },
        });
      });
    return { tasks };
  },

  discover: async (files, project) => ({ resources: await listTasks(runner, pdm, files, project) }),
};

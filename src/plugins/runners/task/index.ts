import { posix } from "node:path";
import type { RunnerPlugin } from "../../plugin.ts";
import { taskSyntax } from "../shared/call-syntax.ts";
import { listTasks, platformOf, type Runner } from "../shared/task-runner.ts";
import { FILE_NAMES, readTaskfile, type TaskfileFacts, type TaskfileInclude, WITH_DEFAULT } from "./taskfile.ts";

const runner: Runner<TaskfileFacts> = {
  expands: "{{",
  listsAll: () => true,
  isMain: (path, project) =>
    FILE_NAMES.find((name) => project.kindOf(posix.join(path, "..", name))) === posix.basename(path),
  argvOf: (task) => ["task", task],

  locate(written, chain, project) {
    const [main, own] = [chain[0]?.path ?? "", chain.at(-1)?.path ?? ""];
    const known = new Map<string, string | null>([
      ...chain.flatMap(({ facts }) =>
        Object.entries(facts.variables).map(([name, value]) => [`.${name}`, value] as const),
      ),
      ["OS", platformOf(project).replace("win32", "windows")],
      ["ARCH", project.isPortable || process.arch === "x64" ? "amd64" : process.arch],
      [".TASKFILE_DIR", "."],
      [".ROOT_DIR", posix.relative(posix.dirname(own), posix.dirname(main)) || "."],
    ]);
    const path = written
      .replace(WITH_DEFAULT, (_, first, after, before, last) =>
        known.has(`.${first ?? last}`) ? `{{.${first ?? last}}}` : (after ?? before),
      )
      .replace(/\{\{ *([\w.]+) *\}\}/g, (whole, name) => known.get(name) ?? whole);
    return /\{\{|^[/~$]|:\/\//.test(path) ? undefined : posix.join(own, "..", path);
  },
  inContext(task, chain, through: TaskfileInclude[]) {
    // Where an include is written as a mapping, its variables and its file's win over the command line.
    const fixed = through.flatMap(({ sets }, at) => (sets ? [...sets, ...(chain[at + 1]?.facts.fixed ?? [])] : []));
    const isShared = task.forwards && chain.some(({ facts }) => facts.sharesWords);
    return {
      ...task,
      arguments: task.arguments.filter(({ name, fills }) => fills || !fixed.includes(name)),
      forwards: isShared ? { ...task.forwards, pasted: true } : task.forwards,
    };
  },
};

export const task: RunnerPlugin<TaskfileFacts> = {
  name: "task",
  about: {
    group: "Tasks",
    title: "Taskfiles",
    reads: "Tasks with their variables, `CLI_ARGS` and wildcards; includes with their namespaces",
  },
  dialect: {},
  programs: ["task"],
  taskCall: taskSyntax({
    valued: ["-t", "--taskfile", "-C", "-o"],
    folderFlags: ["-d", "--dir"],
    takesSeveral: true,
    readsOneFolder: true,
  }),
  wants: ({ name, namedBy }) => FILE_NAMES.includes(name) || namedBy === "task",
  summarise: ({ text }) => readTaskfile(text),
  discover: async (files, project) => ({ resources: await listTasks(runner, task, files, project) }),
};

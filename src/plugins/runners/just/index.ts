import { posix } from "node:path";
import type { RunnerPlugin } from "../../plugin.ts";
import { taskSyntax } from "../shared/call-syntax.ts";
import { listTasks, type Runner } from "../shared/task-runner.ts";
import type { TaskFile } from "../shared/tasks.ts";
import { readJustfile } from "./justfile.ts";

const MAIN = /^\.?justfile$/i;

const runner: Runner = {
  isMain: (path) => MAIN.test(posix.basename(path)),
  listsAll: () => true,
  // The recipe that the fewest imports lead to wins, and of those the one that is imported first.
  merge: (namesakes) => namesakes.reduce((best, each) => (each.depth < best.depth ? each : best)),
  argvOf: (task) => ["just", task],
};

export const just: RunnerPlugin<TaskFile> = {
  name: "just",
  about: {
    group: "Tasks",
    title: "justfiles",
    reads: "Recipes for this system with their parameters, imports and modules",
  },
  dialect: { equals: true, doubleDash: true, mayReadByPlace: true },
  programs: ["just"],
  taskCall: taskSyntax({
    valued: ["-f", "--justfile", "--set", "--shell"],
    folderFlags: ["-d", "--working-directory"],
  }),
  wants: ({ name, namedBy }) => MAIN.test(name) || namedBy === "just",
  summarise: ({ text }) => readJustfile(text),
  discover: async (files, project) => ({ resources: await listTasks(runner, just, files, project) }),
};

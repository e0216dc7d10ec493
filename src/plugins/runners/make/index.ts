import { posix } from "node:path";
import type { RunnerPlugin } from "../../plugin.ts";
import { taskSyntax } from "../shared/call-syntax.ts";
import { listTasks, type Placed, type Runner } from "../shared/task-runner.ts";
import { type MakeFacts, readMakefile } from "./makefile.ts";
import { evaluatePath, WORKSPACE } from "./paths.ts";

/** Make takes the first of these that it finds. */
const MAIN = ["GNUmakefile", "makefile", "Makefile"];

const runner: Runner<MakeFacts> = {
  builtInVariables: { RM: "rm -f", MAKE: "make" },
  listsAll: () => true,
  isMain: (path, project) => MAIN.find((name) => project.kindOf(posix.join(path, "..", name))) === posix.basename(path),
  argvOf: (task) => ["make", task],

  // Every include is counted from the folder that make runs in.
  locate(written, chain) {
    const folders = new Map(chain.flatMap(({ facts }) => Object.entries(facts.folders)));
    const path = evaluatePath(
      written.replace(/\$[({]([\w.-]+)[)}]/g, (whole, name) => folders.get(name) ?? whole),
      chain.at(-1)?.path ?? "",
    );
    if (path.startsWith(`${WORKSPACE}/`)) return posix.normalize(path.slice(WORKSPACE.length + 1));
    return /\$|^\//.test(path) ? undefined : posix.join(chain[0]?.path ?? "", "..", path);
  },

  // Rules for one target add up, and the last recipe counts.
  merge: (rules) => ({
    ...(rules.findLast(({ script }) => script) ?? (rules[0] as Placed)),
    description: rules.find(({ description }) => description)?.description,
    needs: rules.flatMap(({ needs = [] }) => needs),
    doesMore: rules.some(({ doesMore }) => doesMore),
    isHidden: rules.every(({ isHidden }) => isHidden),
  }),

  inWhole({ files, hasGap }) {
    const fixed = new Set(files.flatMap(({ facts }) => facts.fixed));
    const settings = new Map(
      files
        .flatMap(({ facts }) => facts.settings)
        .reverse()
        .map((each) => [each.name, each]),
    );
    // A variable that no file sets is the caller's to give, unless a file that was not read may set it.
    return (task) => ({
      ...task,
      arguments: task.arguments.flatMap((argument) => {
        if (argument.fills) return argument;
        const setting = settings.get(argument.name);
        if (!setting) return hasGap || fixed.has(argument.name) ? [] : argument;
        const isEmpty = setting.default === undefined && !setting.hasComputedDefault;
        return { ...setting, required: isEmpty && argument.required };
      }),
    });
  },
};

export const make: RunnerPlugin<MakeFacts> = {
  name: "make",
  about: {
    group: "Tasks",
    title: "Makefiles",
    reads: "Targets with their `##` comments, documented patterns, variables that the caller may set, includes",
  },
  dialect: {},
  programs: ["make"],
  taskCall: taskSyntax({
    valued: ["-f", "--file", "-I", "-o"],
    folderFlags: ["-C", "--directory"],
    takesSeveral: true,
    readsOneFolder: true,
    looksOnlyHere: true,
  }),
  wants: ({ name, namedBy }) => MAIN.includes(name) || namedBy === "make",
  summarise: ({ path, text }) => readMakefile(path, text),
  discover: async (files, project) => ({ resources: await listTasks(runner, make, files, project) }),
};

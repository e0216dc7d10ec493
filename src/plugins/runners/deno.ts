import { posix } from "node:path";
import { parseConfig } from "../../util/config-formats.ts";
import { asObject, asStrings, asText, isObject } from "../../util/json.ts";
import { ancestors } from "../../util/paths.ts";
import type { DeclaredProject, DefaultCommand } from "../declared-project.ts";
import type { Launch, Script } from "../language.ts";
import type { Project, RunnerPlugin } from "../plugin.ts";
import { asOperand } from "../resource.ts";
import { NODE_ENDINGS } from "./npm/projects.ts";
import { taskSyntax } from "./shared/call-syntax.ts";
import { lineFinder } from "./shared/task-lines.ts";
import { listTasks, type Runner } from "./shared/task-runner.ts";
import { finishTask, type TaskFile } from "./shared/tasks.ts";

const MAIN = ["deno.json", "deno.jsonc"];

const runner: Runner = {
  // It puts each word in double quotes, and leaves a backslash as it is.
  expands: "\\",
  isMain: (path, project) => MAIN.find((name) => project.kindOf(posix.join(path, "..", name))) === posix.basename(path),
  // It runs the scripts of a package.json too.
  listsAll: (folder, project) => !project.exists(`${folder}/package.json`),
  argvOf: (task) => ["deno", "task", task],
};

export const deno: RunnerPlugin<TaskFile> = {
  name: "deno",
  about: { group: "Tasks", title: "`deno.json`", reads: "Tasks with their descriptions and dependencies" },
  programs: ["deno"],
  taskCall: taskSyntax({
    verbs: ["task"],
    needsVerb: true,
    valued: ["-c", "--config", "-f", "--filter"],
    folderFlags: ["--cwd"],
  }),
  wants: ({ name }) => MAIN.includes(name),

  summarise({ path, text }) {
    const lineOf = lineFinder(text);
    lineOf('"tasks"');
    const tasks = Object.entries(asObject(parseConfig(path, text).tasks)).map(([name, given]) => {
      const { command, description, dependencies } = isObject(given)
        ? given
        : { command: given, description: undefined, dependencies: undefined };
      const [script, needs] = [asText(command), asStrings(dependencies)];
      const line = lineOf(JSON.stringify(name));
      return finishTask({
        name,
        description: asText(description),
        commands: script ? [{ text: script, line }] : [],
        needs,
        forwards: script ? {} : undefined,
      });
    });
    return { tasks };
  },

  discover: async (files, project) => ({
    resources: await listTasks(runner, deno, files, project),
    projects: denoProjects(files.map(({ path }) => path)),
  }),
};

/** Deno's own commands cover the folders below too. */
function denoProjects(manifests: string[]): DeclaredProject[] {
  const folders = new Set(manifests.map((path) => posix.dirname(path)));
  return manifests.map((manifest) => {
    const folder = posix.dirname(manifest);
    const partOf = [...ancestors(folder)].slice(1).findLast((above) => folders.has(above));
    const defaults: DefaultCommand[] = [
      { job: "install", argv: ["deno", "install"] },
      { job: "test", argv: ["deno", "test"] },
      { job: "lint", argv: ["deno", "lint"] },
      { job: "format", argv: ["deno", "fmt"] },
      { job: "typecheck", argv: ["deno", "check"] },
    ];
    return {
      ecosystem: "deno",
      manifest,
      folder,
      partOf,
      tools: ["deno"],
      endings: NODE_ENDINGS,
      defaults: partOf ? [] : defaults,
    };
  });
}

export function launchWithDeno(path: string, { interpreter }: Script, project: Project): Launch | undefined {
  if (!/\.[cm]?tsx?$/.test(path) || interpreter.join() !== "node") return undefined;
  const has = (folder: string, names: string[]) => names.some((name) => project.exists(posix.join(folder, name)));
  const cwd = [...ancestors(posix.dirname(path))].find((folder) => has(folder, [...MAIN, "package.json"]));
  if (cwd === undefined || !has(cwd, MAIN)) return undefined;
  return { argv: ["deno", "run", asOperand(posix.relative(cwd, path))], cwd };
}

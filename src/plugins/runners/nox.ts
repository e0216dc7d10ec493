import { posix } from "node:path";
import type { Command } from "../../analysis/command/command.ts";
import { type Description, objectWith, type Reading } from "../../analysis/command/library.ts";
import { identity } from "../../analysis/evaluate/methods.ts";
import { type Args, Closure, type Native, stringOf, type Value } from "../../analysis/evaluate/values.ts";
import { ARGPARSE } from "../libraries/argparse.ts";
import type { LibraryPlugin, RunnerPlugin } from "../plugin.ts";
import { functionTasks, stepsIn } from "./shared/function-tasks.ts";
import { pythonTool } from "./shared/python-tool.ts";

function describe(reading: Reading): Description {
  const { machine } = reading;
  const sessions = new Map<string, Closure>();
  const register = (settings: Args, body: Value = null) => {
    if (body instanceof Closure) sessions.set(stringOf(settings.get("name")) ?? body.original.node.name, body.original);
    return body;
  };
  const session: Native = (args) =>
    args.values[0] instanceof Closure ? register(args, args.values[0]) : ({ values }) => register(args, values[0]);

  /** The words after `--` are the session's to read, with a parser of its own or none. */
  function commandOf(body: Closure): Command {
    const { code, doc } = body.node;
    const parser =
      code.includes("posargs") && body.scope.module.isRelevant(code)
        ? reading.parserIn(body, [
            objectWith(undefined, {}, { get: (name) => (name === "posargs" ? reading.words : undefined) }),
          ])
        : undefined;
    const command = parser ?? reading.newCommand("nox");
    if (!parser && /\bposargs\b|\w\(session\b/.test(code.replace(/^.*/, ""))) command.miss("it hands its words on");
    return Object.assign(command, { description: doc ?? command.description, steps: stepsIn(body) });
  }

  return {
    resolve: (path) =>
      /^nox(_poetry|_uv)?\.session$/.test(path) ? session : path === "nox.parametrize" ? () => identity : undefined,
    start() {
      machine.registrations.runUsersOf(["session"], "marker");
      const root = reading.newCommand("nox");
      for (const [name, body] of sessions) root.attach(commandOf(body), name);
      reading.parse(root);
    },
  };
}

export const nox: RunnerPlugin & LibraryPlugin = {
  name: "nox",
  about: { group: "Tasks", title: "nox", reads: "Sessions, with the parsers that they give `posargs` to" },
  dialect: ARGPARSE,
  library: {
    language: "python",
    modules: /^nox(_poetry|_uv)?$/,
    mentions: /\b(import|from) +nox(_\w+)?\b/,
    markers: /@(?:nox\w*\.)?session\b/,
    describe,
  },

  programs: ["nox"],
  taskCall(words) {
    const at = words.findIndex((word) => /^(-s|-e|--sessions?)$/.test(word));
    const task = at === -1 ? undefined : words[at + 1];
    // One session for each Python is called `test-3.12`.
    const name = task?.replace(/-(\d\.\d+t?|pypy[\d.]*)$|\(.*/, "");
    return name ? { task: name, length: at + 2, needed: words.includes("-f") ? undefined : [name] } : undefined;
  },

  wants: ({ name }) => name === "noxfile.py",
  summarise: () => true,
  async discover(files, project) {
    const resources = files.map(async ({ path }) => {
      const cwd = posix.dirname(path);
      return functionTasks(path, cwd, {
        runner: "nox",
        argv: [...(await pythonTool("nox", cwd, project)), "-s"],
        passThrough: "--",
      });
    });
    return { resources: await Promise.all(resources) };
  },
};

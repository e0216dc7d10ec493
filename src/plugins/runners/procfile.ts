import { posix } from "node:path";
import type { SourcePlugin } from "../plugin.ts";
import { shellCommand } from "../sources/shared/shell-command.ts";
import { commandResource } from "./shared/build-command.ts";
import { finishTask, type TaskFile } from "./shared/tasks.ts";

const FILE = /^Procfile(?:\.([\w-]+))?$/;
const PROCESS = /^([\w-]+):\s*(\S.*)/;
const FOR_DEVELOPMENT = new Set(["dev", "development", "local"]);
/** A platform runs these once, when it deploys. */
const ENDING_PROCESSES = new Set(["release", "postdeploy", "migrate"]);
/** Only a platform's buildpack has these programs. */
const OF_BUILDPACK = /\bheroku-php-|\bbin\/start-(nginx|pgbouncer|stunnel)/;

export const procfile: SourcePlugin<TaskFile> = {
  name: "procfile",
  about: { group: "Tasks", title: "Procfile", reads: "Each process, as the command that it runs" },
  wants: ({ name }) => name.startsWith("Procfile") && FILE.test(name),

  summarise: ({ text }) => ({
    tasks: text.split("\n").flatMap((written, at) => {
      const [, name, command] = written.match(PROCESS) ?? [];
      if (!name || !command || OF_BUILDPACK.test(command)) return [];
      return finishTask({ name, commands: [{ text: command, line: at + 1 }], doesMore: true });
    }),
  }),

  discover: (files) => ({
    resources: files.flatMap(({ path, facts }) => {
      const variant = posix.basename(path).match(FILE)?.[1];
      return facts.tasks.map((task) => {
        const { record, ...resource } = commandResource(
          {
            name: variant ? `${variant}:${task.name}` : task.name,
            path,
            task,
            argv: [],
            line: task.steps[0]?.line,
            effects: ENDING_PROCESSES.has(task.name) ? [] : ["keeps-running"],
            // One process is only a part of the application, and a plain Procfile's is production's.
            job: null,
            isMinor: !FOR_DEVELOPMENT.has(variant ?? ""),
          },
          { folder: posix.dirname(path), manifest: path },
          procfile,
        );
        return { ...resource, record: { ...record, ...shellCommand(task.script) } };
      });
    }),
  }),
};

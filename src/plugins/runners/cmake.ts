import { posix } from "node:path";
import { ancestors } from "../../util/paths.ts";
import { oneLine } from "../../util/text.ts";
import type { RunnerPlugin } from "../plugin.ts";
import { lineFinder } from "./shared/task-lines.ts";
import { taskResource } from "./shared/task-resource.ts";
import { finishTask, type TaskFile } from "./shared/tasks.ts";

const TARGET = /^[ \t]*add_custom_target\s*\(\s*"?([\w.+-]+)"?(?=[\s)])((?:"[^"]*"|[^()"]|\([^()]*\)){0,3000})\)/gim;
const KEYWORD =
  /\s(?=(?:ALL|COMMAND|DEPENDS|BYPRODUCTS|WORKING_DIRECTORY|COMMENT|JOB_POOL|VERBATIM|USES_TERMINAL|COMMAND_EXPAND_LISTS|SOURCES)\b)/;

export const cmake: RunnerPlugin<TaskFile> = {
  name: "cmake",
  about: { group: "Tasks", title: "CMake", reads: "Custom targets with their comments" },
  wants: ({ name, path }) => name === "CMakeLists.txt" || (name.endsWith(".cmake") && /(^|\/)cmake\//i.test(path)),

  programs: ["cmake"],
  taskCall(words) {
    const at = words.includes("--build") ? words.findIndex((word) => /^(-t|--target)$/.test(word)) : -1;
    const task = at === -1 ? undefined : words[at + 1];
    return task ? { task, length: at + 2 } : undefined;
  },

  summarise({ text: written }) {
    if (!/add_custom_target/i.test(written)) return undefined;
    const text = written.replace(/^[ \t]*#.*/gm, "");
    const lineOf = lineFinder(text);
    const tasks = [...text.matchAll(TARGET)].flatMap(([whole, name = "", body = ""]) => {
      const parts = body.split(KEYWORD).map(oneLine);
      const after = (keyword: string) =>
        parts.flatMap((part) => (part.startsWith(`${keyword} `) ? part.slice(keyword.length + 1) : []));
      const line = lineOf(whole.trim());
      const commands = [parts[0] ?? "", ...after("COMMAND")]
        .filter(Boolean)
        .map((command) => ({ text: command, line }));
      // One that is part of every build is no job to ask for.
      if (parts.some((part) => /^ALL\b/.test(part))) return [];
      return finishTask({
        name,
        description: after("COMMENT")[0]?.replace(/^"|"$/g, ""),
        commands,
        needs: after("DEPENDS")[0]?.match(/(?<!\S)[\w-]+(?!\S)/g) ?? [],
        doesMore: true,
      });
    });
    return { tasks };
  },

  discover(files, project) {
    const resources = files.flatMap(({ path, facts }) => {
      const cwd = [...ancestors(posix.dirname(path))].findLast((folder) =>
        project.kindOf(posix.join(folder, "CMakeLists.txt")),
      );
      return facts.tasks.flatMap((task) =>
        cwd === undefined
          ? []
          : taskResource({ ...task, path }, cmake, { argv: ["cmake", "--build", "build", "--target", task.name], cwd }),
      );
    });
    for (const { record } of resources) record.note = "Configure first: cmake -S . -B build";
    return { resources: [...new Map(resources.map((resource) => [resource.trueName, resource])).values()] };
  },
};

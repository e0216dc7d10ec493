import { findNodeAtLocation, parseTree } from "jsonc-parser";
import { parseConfig } from "../../util/config-formats.ts";
import { asObject, asText } from "../../util/json.ts";
import { lineAt } from "../../util/text.ts";
import type { Source } from "../plugin.ts";
import { finishTask, listTasks, type Runner, type TaskFile } from "../shared/tasks.ts";
import { packageManagerIn } from "./manifest.ts";

/** The package manager runs these by itself. */
const LIFECYCLE =
  /^((pre|post)?(install|uninstall|prepare)|(pre|post)(pack|publish|publishOnly|version)|dependencies)$/;

const runner: Runner = {
  name: "npm",
  isMain: () => true,
  argvOf: async (task, folder, project) => [await packageManagerIn(folder, project), "run", task],
};

export const packageScripts: Source<TaskFile> = {
  name: "package-scripts",
  wants: ({ name }) => name === "package.json",

  read({ path, text }) {
    const manifest = parseConfig(path, text);
    const scripts = asObject(manifest.scripts);
    const tree = parseTree(text);
    const told = {
      ...asObject(asObject(manifest.ntl).descriptions),
      ...asObject(manifest.scriptsComments),
      ...asObject(manifest["scripts-info"]),
    };
    const tasks = Object.entries(scripts).flatMap(([name, command]) => {
      const isHook = LIFECYCLE.test(name) || Object.hasOwn(scripts, name.match(/^(?:pre|post)(.+)/)?.[1] ?? "");
      // Keys such as "//" and "--- build ---" are comments.
      if (isHook || !asText(command) || !/^[\p{L}\p{N}_@.]/u.test(name)) return [];
      const line = lineAt(text, (tree && findNodeAtLocation(tree, ["scripts", name])?.offset) ?? 0);
      return finishTask({
        name,
        description: asText(told[name]),
        commands: [{ text: String(command), line }],
        forwards: { after: "--" },
      });
    });
    return tasks.length ? { tasks } : undefined;
  },

  async list(files, project) {
    const resources = await listTasks(runner, packageScripts, files, project);
    // Only npm needs the `--`; the others would hand it on to the script.
    for (const { record } of resources) if (record.argv?.[0] !== "npm") record.passThrough = undefined;
    return resources;
  },
};

import { EFFECTS, JOBS } from "../../catalog/record.ts";
import { CONFIG_FILE } from "../../config/config.ts";
import { logicalLines } from "../../shell/parse.ts";
import { asObject, asStrings, asText, isObject } from "../../util/json.ts";
import { tidy } from "../../util/paths.ts";
import { parseYaml } from "../../util/yaml.ts";
import type { SourcePlugin } from "../plugin.ts";
import type { Resource } from "../resource.ts";
import { lineFinder } from "../runners/shared/task-lines.ts";
import { taskResource } from "../runners/shared/task-resource.ts";
import type { Task } from "../runners/shared/tasks.ts";
import { finishTask } from "../runners/shared/tasks.ts";
import { shellCommand } from "./shared/shell-command.ts";

type Configured = Task & Pick<Resource, "configuredJob" | "configuredEffects">;

export const config: SourcePlugin<{ tasks: Configured[] }> = {
  name: "config",
  about: { group: "Project", title: "`ard.config.yaml`", reads: "Its `commands`, for what no file declares" },
  wants: ({ path }) => path === CONFIG_FILE,
  // Its mistakes are reported when it is loaded, before any scan.
  isOptional: () => true,

  async summarise({ text }) {
    const lineOf = lineFinder(text);
    lineOf("commands:");
    const tasks = Object.entries(asObject((await parseYaml(text)).commands)).map(([name, given]) => {
      const { run, cwd, description, job, effects } = isObject(given) ? given : asObject({ run: given });
      const script = logicalLines(String(run))
        .flatMap(({ text: line }) => (/^\s*#/.test(line) ? [] : line.trim()))
        .join(" && ");
      const task = finishTask({
        name,
        description: asText(description),
        commands: [{ text: script, line: lineOf(name) }],
        dir: asText(cwd),
        doesMore: true,
      });
      const configuredEffects =
        effects === undefined ? undefined : EFFECTS.filter((each) => asStrings(effects).includes(each));
      return { ...task, configuredJob: JOBS.find((each) => each === job), configuredEffects };
    });
    return { tasks };
  },

  discover: (files) => ({
    resources: files.flatMap(({ path, facts }) =>
      facts.tasks.map(({ dir = ".", configuredJob, configuredEffects, ...task }) => {
        const cwd = tidy(dir);
        const { record, ...resource } = taskResource({ ...task, path }, config, { argv: [], cwd });
        return { ...resource, configuredJob, configuredEffects, record: { ...record, ...shellCommand(task.script) } };
      }),
    ),
  }),
};

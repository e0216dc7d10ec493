import { posix } from "node:path";
import type { Effect } from "../../catalog/record.ts";
import type { TaskCall } from "../../shell/invocation.ts";
import { flagValue } from "../../shell/invocation.ts";
import { COMPOSE_VALUED } from "../../tools/rows/containers.ts";
import { redactCommand } from "../../trust/redact.ts";
import { asArray, asObject, asText } from "../../util/json.ts";
import { parseYaml } from "../../util/yaml.ts";
import type { RunnerPlugin } from "../plugin.ts";
import { asOperand } from "../resource.ts";
import { afterFlags } from "./shared/call-syntax.ts";
import { commandText } from "./shared/task-lines.ts";
import { taskResource } from "./shared/task-resource.ts";
import { finishTask, type TaskFile } from "./shared/tasks.ts";

const FILE = /^(docker-)?compose([.-][\w.-]+)?\.ya?ml$/;
/** In the order that Compose looks for them. */
const MAIN = ["compose.yaml", "compose.yml", "docker-compose.yml", "docker-compose.yaml"];

function taskCall(words: string[]): TaskCall | undefined {
  if (words[0] === "docker" && words[1] !== "compose") return undefined;
  const verb = afterFlags(words, words[0] === "docker" ? 2 : 1, COMPOSE_VALUED);
  const at = words[verb] === "up" ? afterFlags(words, verb + 1) : -1;
  const folder = posix.dirname(flagValue(words.slice(0, verb), ["-f", "--file"]) ?? ".");
  return words[at] ? { task: words[at], length: at + 1, folder } : undefined;
}

export const compose: RunnerPlugin<TaskFile> = {
  name: "compose",
  about: { group: "Tasks", title: "Compose", reads: "Services; and that the docs run a command through one" },

  wants: ({ name }) => FILE.test(name) && !name.includes("override"),

  programs: ["docker", "docker-compose"],
  taskCall,
  async summarise({ text }) {
    const services = Object.entries(asObject((await parseYaml(text)).services));
    const tasks = services.map(([name, given]) => {
      const { image, build, ports, command } = asObject(given);
      const port = asArray(ports)
        .map(String)
        .find((each) => /^[\d.:]+$/.test(each))
        ?.split(":")
        .at(-2);
      const details = [
        build ? "built here" : asText(image)?.replace(/@.*|\$\{[^}]*\}/g, ""),
        port && `on port ${port}`,
      ].filter(Boolean);
      const runs = redactCommand(commandText(command)).slice(0, 100);
      return finishTask({
        name,
        description: `Start the ${name} service in a container${details.length ? ` (${details.join(", ")})` : ""}${runs ? `: ${runs}` : "."}`,
        commands: [],
      });
    });
    return { tasks };
  },

  discover(files, project) {
    const resources = files.flatMap(({ path, facts }) => {
      const [cwd, file] = [posix.dirname(path), posix.basename(path)];
      const main = MAIN.find((name) => project.kindOf(posix.join(cwd, name)));
      const variant = file === main ? "" : `${file.match(FILE)?.[2]?.slice(1) ?? file}:`;
      // An editor starts a development container, and nobody else does.
      if (/(^|\/)\.devcontainer\//.test(path)) return [];
      return facts.tasks.map((task) => {
        const argv = ["docker", "compose", ...(variant ? ["-f", asOperand(file)] : []), "up", task.name];
        const { record, ...resource } = taskResource({ ...task, name: variant + task.name, path }, compose, {
          argv,
          cwd,
        });
        const effects: Effect[] = [{ effect: "keeps-running", line: 1 }];
        return { ...resource, isMinor: true, record: { ...record, effects, complete: false } };
      });
    });
    return { resources };
  },
};

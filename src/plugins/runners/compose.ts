import { posix } from "node:path";
import { joinRedacted, redactText } from "../../trust/redact.ts";
import { asArray, asObject, asStrings, asText } from "../../util/json.ts";
import { parseYaml } from "../../util/yaml.ts";
import type { Plugin } from "../plugin.ts";
import { asOperand } from "../resource.ts";
import { afterFlags, valueOfFlag } from "./shared/call-syntax.ts";
import { taskResource } from "./shared/task-resource.ts";
import { finishTask, type TaskFile } from "./shared/tasks.ts";

const FILE = /^(docker-)?compose([.-][\w.-]+)?\.ya?ml$/;
/** In the order that Compose looks for them. */
const MAIN = ["compose.yaml", "compose.yml", "docker-compose.yml", "docker-compose.yaml"];
const VALUED =
  /^(-[fpeuvwl]|--(file|project-name|profile|env-file|project-directory|env|user|volume|workdir|entrypoint|name|publish|network))$/;

/** The place of the verb in `docker compose [FLAGS] VERB`. */
function verbAt(words: string[]): number | undefined {
  const length = /^(docker|podman)-compose$/.test(words[0] ?? "")
    ? 1
    : /^(docker|podman)$/.test(words[0] ?? "") && words[1] === "compose"
      ? 2
      : 0;
  return length ? afterFlags(words, length, VALUED) : undefined;
}

export const compose: Plugin<TaskFile> = {
  name: "compose",
  about: { group: "Tasks", title: "Compose", reads: "Services; and that the docs run a command through one" },
  wrapsElsewhere: true,
  wants: ({ name }) => FILE.test(name) && !name.includes("override"),

  taskCall(words) {
    const verb = verbAt(words);
    const at = verb !== undefined && words[verb] === "up" ? afterFlags(words, verb + 1) : -1;
    return words[at]
      ? {
          task: words[at],
          length: at + 1,
          folder: posix.dirname(valueOfFlag(words.slice(0, verb), /^(-f|--file)$/) ?? "."),
        }
      : undefined;
  },

  wrapperLength(words) {
    const verb = verbAt(words) ?? (/^(docker|podman)$/.test(words[0] ?? "") && words[1] === "exec" ? 1 : -1);
    const length = /^(run|exec)$/.test(words[verb] ?? "") ? afterFlags(words, verb + 1, VALUED) + 1 : 0;
    return length < words.length ? length : 0;
  },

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
      const runs = redactText(joinRedacted(asStrings(command)), { isCommand: true }).slice(0, 100);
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
        return { ...resource, isMinor: true, record: { ...record, complete: false } };
      });
    });
    return { resources };
  },
};

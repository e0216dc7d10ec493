import { posix } from "node:path";
import { staysText } from "../../shell/safety.ts";
import { isSecretName } from "../../trust/secret-names.ts";
import { parseConfig } from "../../util/config-formats.ts";
import { parseIni } from "../../util/ini.ts";
import { asArray, asObject, asStrings, asText, type JsonObject, unique } from "../../util/json.ts";
import type { RunnerPlugin, SourceFile } from "../plugin.ts";
import { pythonTool } from "./shared/python-tool.ts";
import { lineFinder, scriptAt } from "./shared/task-lines.ts";
import { listTasks, type Runner } from "./shared/task-runner.ts";
import { finishTask, type TaskFile } from "./shared/tasks.ts";

/** In the order that tox looks for them. */
const FILES = ["tox.ini", "setup.cfg", "pyproject.toml", "tox.toml"];
const POSARGS = /\{posargs\b(?:[^{}]|\{[^{}]*\})*\}?|\[\]/g;
const MOST_ENVIRONMENTS = 60;

interface Environment {
  name: string;
  description: string | undefined;
  script: string;
}

/** `py{311,312}-unit` is two names, and so is `py3{11-12}`. */
function expand(name: string, depth = 0): string[] {
  const [, before = "", inner, after = ""] = name.match(/^([^{]*)\{([^{}]*)\}(.*)$/) ?? [];
  if (inner === undefined || depth > 5) return [name];
  const parts = inner.split(",").flatMap((part) => {
    const [, from, to] = part.trim().match(/^(\d{1,3})-(\d{1,3})$/) ?? [];
    return from
      ? Array.from({ length: Math.abs(Number(to) - Number(from)) + 1 }, (_, at) =>
          String(Math.min(Number(from), Number(to)) + at),
        )
      : part.trim();
  });
  const tails = expand(after, depth + 1);
  return parts.flatMap((part) => tails.map((tail) => before + part + tail)).slice(0, 10 * MOST_ENVIRONMENTS);
}

const namesIn = (list: string) =>
  (list.replace(/\s#.*/g, "").match(/(?:\{[^{}]*\}|[^\s,{}])+/g) ?? []).flatMap((name) => expand(name));

/** The lines of a setting that hold for an environment, as `lint,!docs: flake8` does for some. */
function linesFor(name: string, value = ""): string {
  const factors = new Set(name.split("-"));
  const holds = (condition: string) =>
    condition.split("-").every((factor) => factors.has(factor.replace(/^!/, "")) !== factor.startsWith("!"));
  const lines = value
    .replace(/\\\n/g, " ")
    .split("\n")
    .flatMap((line) => {
      const [, conditions, rest = ""] = line.match(/^([\w{},.!-]+): +(.*)/) ?? [];
      return conditions ? (namesIn(conditions).some(holds) ? rest : []) : line;
    });
  return lines.join("\n");
}

function fromIni(text: string, main: string): Environment[] {
  const sections = parseIni(text.replace(/^\w+(?= *[=:])/gm, (key) => key.toLowerCase()));
  const own = new Map(
    [...sections].flatMap(([title, section]) =>
      title.startsWith("testenv:") ? namesIn(title.slice(8)).map((name) => [name, section] as const) : [],
    ),
  );
  const listed = namesIn(sections.get(main)?.get("env_list") ?? sections.get(main)?.get("envlist") ?? "");
  const names = unique([...listed, ...own.keys()]);
  return (names.length || !sections.has("testenv") ? names : ["py"]).map((name) => {
    const setting = (key: string) =>
      linesFor(
        name,
        (own.get(name)?.get(key) ?? sections.get("testenv")?.get(key))?.replace(
          /\{\[([^\]]+)\](\w+)\}/g,
          (whole, title, other) => (isSecretName(other) ? whole : (sections.get(title)?.get(other) ?? whole)),
        ),
      );
    return { name, description: asText(setting("description")), script: setting("commands") };
  });
}

function fromToml(settings: JsonObject): Environment[] {
  // Inside a string, they all become one word.
  const wordOf = (word: unknown) =>
    asText(word)?.replace(/.*\{posargs.*/, "'$&'") ?? (asObject(word).replace === "posargs" ? "{posargs}" : "");
  return unique([...asStrings(settings.env_list), ...Object.keys(asObject(settings.env))]).map((name) => {
    const own = { ...asObject(settings.env_run_base), ...asObject(asObject(settings.env)[name]) };
    return {
      name,
      description: asText(own.description),
      script: asArray(own.commands)
        .map((words) => asArray(words).map(wordOf).join(" "))
        .join("\n"),
    };
  });
}

function environmentsOf({ path, name, text }: SourceFile): Environment[] {
  if (name === "tox.ini" || name === "setup.cfg") return fromIni(text, name === "tox.ini" ? "tox" : "tox:tox");
  const document = parseConfig(path, text);
  const settings = name === "tox.toml" ? document : asObject(asObject(document.tool).tox);
  return typeof settings.legacy_tox_ini === "string"
    ? fromIni(
        settings.legacy_tox_ini.replace(/^ {4}/gm, (indent) =>
          /^ {4}\[/m.test(String(settings.legacy_tox_ini)) ? "" : indent,
        ),
        "tox",
      )
    : fromToml(settings);
}

export const tox: RunnerPlugin<TaskFile> = {
  name: "tox",
  about: { group: "Tasks", title: "tox", reads: "Environments from INI and TOML, with their factors" },
  wants: ({ name }) => FILES.includes(name),

  programs: ["tox"],
  taskCall(words) {
    const at = words.findIndex((word) => word.startsWith("-e"));
    const [task, ...others] = at === -1 ? [] : (words[at]?.slice(2) || (words[at + 1] ?? "")).split(",");
    return task ? { task, others, length: at + (words[at] === "-e" ? 2 : 1) } : undefined;
  },
  summarise(file) {
    if (!file.name.startsWith("tox.") && !/^\[(tool\.tox|tox:tox)/m.test(file.text)) return undefined;
    const lineOf = lineFinder(file.text);
    // A name with a dot in front is one that builds the package.
    const all = environmentsOf(file).filter(({ name }) => /^\w/.test(name));
    const tasks = all.slice(-MOST_ENVIRONMENTS).map(({ name, description, script }) =>
      finishTask({
        name,
        description: description?.replace(/\{env_?name\}|\{base_?python\}/g, name),
        commands: scriptAt(script.replace(/^[-!] */gm, ""), lineOf(script.split("\n")[0] ?? "")),
        doesMore: true,
        // It quotes them, puts them in, and then splits the line into words.
        forwards: script.match(POSARGS) ? { after: "--", pasted: !staysText(script, POSARGS, "") } : undefined,
      }),
    );
    return tasks.length ? { tasks } : undefined;
  },

  async discover(files, project) {
    const paths = new Set(files.map(({ path }) => path));
    const runner: Runner = {
      isMain: (path) => FILES.find((name) => paths.has(posix.join(path, "..", name))) === posix.basename(path),
      argvOf: async (task, folder) => [...(await pythonTool("tox", folder, project)), "-e", task],
    };
    return { resources: await listTasks(runner, tox, files, project) };
  },
};

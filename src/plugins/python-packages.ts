import { posix } from "node:path";
import type { Launch } from "../scan/launch.ts";
import { redactText } from "../trust/redact.ts";
import { parseConfig } from "../util/config-formats.ts";
import { asArray, asObject, asStrings, asText, unique } from "../util/json.ts";
import { ancestors } from "../util/paths.ts";
import { oneLine } from "../util/text.ts";
import type { Project, Resource, Source } from "./plugin.ts";
import { firstProgram, mergeNames, packageCommand } from "./shared/package-command.ts";

interface Facts {
  name: string | undefined;
  description: string | undefined;
  version: string | undefined;
  /** Each with its `module:function`. */
  commands: [name: string, entryPoint: string][];
  /** The folders that hold its top-level modules. */
  roots: string[];
  usesPoetry: boolean;
}

const LOCK_FILES = { "uv.lock": "uv", "poetry.lock": "poetry", "pdm.lock": "pdm" };

/** The scripts of each pyproject.toml. */
export const pythonPackages: Source<Facts> = {
  name: "python-packages",
  wants: ({ name }) => name === "pyproject.toml",

  read({ path, text, warn }) {
    const document = parseConfig(path, text);
    const { poetry, setuptools } = asObject(document.tool);
    const project = { ...asObject(poetry), ...asObject(document.project) };
    const declared = {
      ...asObject(asObject(poetry).scripts),
      ...asObject(project["gui-scripts"]),
      ...asObject(project.scripts),
    };
    const commands = Object.entries(declared).flatMap(([name, value]): Facts["commands"] => {
      const entryPoint = (
        asText(value) ??
        asText(asObject(value).callable) ??
        asText(asObject(value).reference)
      )?.replace(/\s|\[.*/g, "");
      if (entryPoint && /^[^-.][^/]*$/.test(name) && /^[\p{L}\p{N}_][\p{L}\p{N}_.:-]*$/u.test(entryPoint))
        return [[name, entryPoint]];
      warn(`skipped the command ${JSON.stringify(name)}: it is not of the form name = "module:function"`);
      return [];
    });
    const roots = [
      ...asStrings(asObject(asObject(setuptools)["package-dir"])[""]),
      ...asStrings(asObject(asObject(asObject(setuptools).packages).find).where),
      ...asArray(asObject(poetry).packages).flatMap((included) => asStrings(asObject(included).from)),
    ];
    const description = asText(project.description);
    return {
      name: asText(project.name),
      description: description && redactText(oneLine(description)),
      version: asText(project.version),
      commands,
      roots: unique([...roots, ".", "src", "lib", "python"]),
      usesPoetry: asObject(poetry).scripts !== undefined,
    };
  },

  async list(files, project) {
    const resources: Resource[] = [];
    for (const { path: manifest, facts } of files) {
      const folder = posix.dirname(manifest);
      const filesOf = (module: string, from = manifest) => {
        const dots = module.match(/^\.*/)?.[0].length ?? 0;
        const bases = dots
          ? [posix.join(from, "../".repeat(dots))]
          : facts.roots.map((root) => posix.join(folder, root));
        const stems = bases.map((base) => posix.join(base, module.slice(dots).replaceAll(".", "/")));
        return stems.flatMap((stem) => [`${stem}.py`, `${stem}/__init__.py`]);
      };
      const commands = mergeNames(facts.commands, facts.name);
      for (const { name, target, aliases } of commands) {
        const [module = "", entry] = target.split(":");
        const source = await firstProgram(filesOf(module), project);
        // Several commands may enter one module, each with its own parser.
        const own =
          entry === undefined
            ? undefined
            : source?.facts.entryPoints?.find((point) => point.name === entry.split(".")[0]);
        const command = await packageCommand(
          {
            name,
            manifest,
            distribution: facts.name,
            description: facts.description,
            isOnlyCommand: commands.length === 1,
            source:
              source && own
                ? {
                    ...source,
                    facts: {
                      ...source.facts,
                      description: own.description ?? source.facts.description,
                      details: { ...source.facts.details, ...own.interface },
                    },
                  }
                : source,
            filesOf,
            launch: launchCommand(name, folder, facts, project),
            aliases,
            metadata: { entryPoint: target, version: facts.version },
          },
          project,
        );
        resources.push(command);
      }
    }
    return resources;
  },
};

function launchCommand(name: string, cwd: string, { usesPoetry }: Facts, project: Project): Launch {
  const locks = [...ancestors(cwd)].flatMap((folder) =>
    Object.entries(LOCK_FILES).filter(([file]) => project.exists(posix.join(folder, file))),
  );
  const runner = locks[0]?.[1] ?? (usesPoetry ? "poetry" : undefined);
  return runner
    ? { argv: [runner, "run", name], cwd }
    : { argv: [name], cwd, note: "It needs its package installed: pip install -e ." };
}

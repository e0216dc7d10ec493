import { parseConfig } from "../../../util/config-formats.ts";
import { asArray, asObject, asStrings, asText, unique, unlessEmpty } from "../../../util/json.ts";
import { oneLine } from "../../../util/text.ts";
import type { SourceFile, SourcePlugin } from "../../plugin.ts";
import type { Requirements } from "./requirements.ts";
import { packageNames, requirementsOfPyproject } from "./requirements.ts";

export interface Manifest {
  name: string | undefined;
  description: string | undefined;
  version: string | undefined;
  /** Each with its `module:function`. */
  commands: [name: string, entryPoint: string][];
  /** The folders that hold its top-level modules. */
  roots: string[];
  /** The tool that its settings show it to be managed by. */
  manager?: string;
  requirements?: Requirements;
  /** It can be installed, and does not only hold the settings of tools. */
  isPackage?: boolean;
  /** It takes packages from other requirements files. */
  includesLists?: boolean;
  /** The tools that it has settings for. */
  configures?: string[];
  /** The patterns of its workspace's members. */
  members?: string[];
}

const BUILD_LIBRARY = /setuptools|distutils|skbuild/;
const USUAL_ROOTS = [".", "src", "lib", "python"];

function commandsOf(declared: [string, string | undefined][], warn: SourceFile["warn"]): Manifest["commands"] {
  return declared.flatMap(([name, written]): Manifest["commands"] => {
    const entryPoint = written?.replace(/\s|\[.*/g, "");
    if (entryPoint && /^[^-.][^/]*$/.test(name) && /^[\p{L}\p{N}_][\p{L}\p{N}_.:-]*$/u.test(entryPoint))
      return [[name, entryPoint]];
    warn(`skipped the command ${JSON.stringify(name)}: it is not of the form name = "module:function"`);
    return [];
  });
}

/** PDM's and uv's tables are also used by projects that only build with them, but not with these keys. */
const MANAGING_KEYS = {
  pdm: ["scripts"],
  uv: ["workspace", "sources", "package", "default-groups", "dev-dependencies"],
};

function managerOf(tool: Record<string, unknown>): string | undefined {
  if (tool.poetry) return "poetry";
  return Object.entries(MANAGING_KEYS).find(([name, keys]) => keys.some((key) => key in asObject(tool[name])))?.[0];
}

function readPyproject({ path, text, warn }: SourceFile): Manifest {
  const document = parseConfig(path, text);
  const tool = asObject(document.tool);
  const [poetry, setuptools] = [asObject(tool.poetry), asObject(tool.setuptools)];
  const project = { ...poetry, ...asObject(document.project) };
  const declared = { ...asObject(poetry.scripts), ...asObject(project["gui-scripts"]), ...asObject(project.scripts) };
  const wheel = asObject(asObject(asObject(asObject(tool.hatch).build).targets).wheel);
  const roots = [
    ...asStrings(asObject(setuptools["package-dir"])[""]),
    ...asStrings(asObject(asObject(setuptools.packages).find).where),
    ...asArray(poetry.packages).flatMap((included) => asStrings(asObject(included).from)),
    ...asStrings(wheel.sources),
    ...asStrings(wheel.packages).map((folder) => folder.replace(/\/?[^/]+\/?$/, "") || "."),
  ];
  const description = asText(project.description);
  const targetOf = (value: unknown) =>
    asText(value) ?? asText(asObject(value).callable) ?? asText(asObject(value).reference);
  return {
    name: asText(project.name),
    description: description && oneLine(description),
    version: asText(project.version),
    commands: commandsOf(
      Object.entries(declared).map(([name, value]) => [name, targetOf(value)]),
      warn,
    ),
    roots: unique([...roots, ...USUAL_ROOTS]),
    requirements: requirementsOfPyproject(document, asText(project.name)),
    isPackage: Boolean(project.name),
    configures: [
      ...Object.keys(tool),
      ...(asObject(tool.ruff).format ? ["ruff.format"] : []),
      ...(asObject(tool.mypy).files || asObject(tool.mypy).packages ? ["mypy.files"] : []),
    ],
    members: unlessEmpty(asStrings(asObject(asObject(tool.uv).workspace).members)),
    manager: managerOf(tool),
  };
}

/** `setup.py` and `setup.cfg` spell their commands alike, and neither is run for them. */
function readSetup({ text, warn }: SourceFile): Manifest {
  const field = (key: string) =>
    text
      .match(new RegExp(String.raw`^[ \t]*${key} *= *(?:"([^"\n]*)"|'([^'\n]*)'|([^"'(\n]*[^,\s])$)`, "m"))
      ?.slice(1)
      .find(Boolean);
  const block = text.match(/console_scripts\W{0,4}\s*[=:\]]\s*(?:[[(]([^\])]{0,20000})|((?:.+\n?)(?:[ \t]+.+\n?)*))/);
  const declared = [
    ...(block?.[1] ?? block?.[2] ?? "").replace(/#.*/g, "").matchAll(/([\w.-]{1,100}) *= *([\w.]+ *: *[\w.]+)/g),
  ];
  const description = field("description");
  return {
    name: field("name"),
    description: description?.includes(" ") ? description : undefined,
    version: undefined,
    commands: commandsOf(
      declared.map(([, name = "", target]) => [name, target]),
      warn,
    ),
    roots: USUAL_ROOTS,
    // A web app may have a `setup.py` with a view called `setup`.
    isPackage: /^\[(metadata|options)\]/m.test(text) || (/\bsetup\(/.test(text) && BUILD_LIBRARY.test(text)),
  };
}

const REQUIREMENTS_FILE = /^([\w]+[-_])?requirements([-_.][\w-]+)?\.txt$/;

/** A requirements file or a Pipfile, which list packages and nothing else. */
function readList({ text }: SourceFile): Manifest {
  const requirements = { always: packageNames(text.split("\n")), extras: {}, groups: {} };
  const includesLists = /^(-r|--requirement)\b/m.test(text) || undefined;
  return {
    name: undefined,
    description: undefined,
    version: undefined,
    commands: [],
    roots: [],
    requirements,
    includesLists,
  };
}

const READERS: Record<string, (file: SourceFile) => Manifest> = {
  "pyproject.toml": readPyproject,
  "setup.cfg": readSetup,
  "setup.py": readSetup,
  Pipfile: readList,
};

/** The part of the plugin that others may ask for facts. */
export const manifests = {
  name: "python-packages",
  about: {
    group: "Project",
    title: "`pyproject.toml`, `setup.cfg`, `setup.py`, `Pipfile`, requirements files",
    reads: "A package's commands, and its environment: uv, Poetry, PDM, Pipenv or `.venv`",
  },
  wants: ({ name }) => Object.hasOwn(READERS, name) || (name.endsWith(".txt") && REQUIREMENTS_FILE.test(name)),
  isOptional: ({ name }) => name.endsWith(".txt"),
  summarise: (file) => (READERS[file.name] ?? readList)(file),
} satisfies Omit<SourcePlugin<Manifest>, "discover">;

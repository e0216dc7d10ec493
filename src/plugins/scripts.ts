import { posix } from "node:path";
import { isScriptName, languageOfName } from "../languages/languages.ts";
import { launchOf } from "../scan/launch.ts";
import { type Program, readProgram } from "../scan/read/program.ts";
import { foldersOf, type Project, type Resource, type Source } from "./plugin.ts";

const SCRIPT_FOLDERS = new Set(["scripts", "script", "bin", "tools"]);

export const scripts: Source<Program> = {
  name: "scripts",
  readsHeader: true,

  wants({ name, reach }) {
    if (reach === "context" || !isScriptName(name)) return false;
    return languageOfName(name) ? true : "if-shebang";
  },

  read(file) {
    const { name, path, reach } = file;
    const isAsked = reach === "asked" && /\.(py|sh)$/.test(name);
    // A leading underscore marks a helper.
    const isInScriptFolder = SCRIPT_FOLDERS.has(posix.basename(posix.dirname(path))) && !name.startsWith("_");
    return readProgram(file, reach === "named" || (name !== "__init__.py" && (isAsked || isInScriptFolder)));
  },

  async list(files, project) {
    const resources: Resource[] = [];
    for (const { path, facts } of files) resources.push(await scriptResource(path, facts, project));
    return resources;
  },
};

export async function scriptResource(path: string, program: Program, project: Project): Promise<Resource> {
  const file = posix.basename(path);
  const folders = foldersOf(path);
  const stem = languageOfName(file) ? posix.parse(file).name : file;
  const isNamedByFolder = /^(__main__|__init__|index)$/.test(stem) && folders.length > 0;
  const links = project.linksTo(path).map((link) => posix.basename(link));
  return {
    kind: "script",
    segments: [...folders, file.replace(/(?<=.)\.py$/, "")],
    trueName: path,
    contested: !file.endsWith(".py") && project.exists(`${path}.py`),
    name: isNamedByFolder ? (folders.at(-1) ?? stem) : stem,
    description: program.description,
    path,
    aliases: [file, ...links],
    record: { ...program.details, ...(await launchOf(path, program, project)) },
  };
}

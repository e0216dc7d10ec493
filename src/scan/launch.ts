import { posix } from "node:path";
import type { InspectRecord } from "../catalog/record.ts";
import { typeScriptRunnerIn } from "../plugins/npm/manifest.ts";
import type { Project } from "../plugins/plugin.ts";
import { ancestors } from "../util/paths.ts";
import type { Program } from "./read/program.ts";

export type Launch = Pick<InspectRecord, "argv" | "cwd" | "note">;

/** A path that no interpreter takes for a flag. */
const asOperand = (path: string) => (/^[-+]/.test(path) ? `./${path}` : path);

/** The command that really starts a script. */
export async function launchOf(path: string, program: Program, project: Project): Promise<Launch> {
  const django = path.match(/\/management\/commands\/(\w+)\.py$/)?.[1];
  const site =
    django && [...ancestors(posix.dirname(path))].find((folder) => project.exists(posix.join(folder, "manage.py")));
  if (django && site) return { argv: ["python3", "manage.py", django], cwd: site };

  if (!program.starts && program.declaresInterface) {
    return {
      note: "It declares a command line but has no known way to start: it is a module that other code imports.",
    };
  }
  const note = program.starts ? undefined : "It seems to be a library: running it only defines things.";
  return { note, ...(await commandOf(path, program, project)) };
}

async function commandOf(path: string, program: Program, project: Project): Promise<Launch> {
  const { interpreter } = program;
  if (program.hasInlineDependencies && interpreter[0] !== "uv") {
    return { argv: ["uv", "run", ...(path.endsWith(".py") ? [] : ["--script"]), asOperand(path)] };
  }
  if (/\.[cm]?tsx?$/.test(path) && interpreter.length === 1 && /^(node|tsx|ts-node)$/.test(interpreter[0] ?? "")) {
    const runner = await typeScriptRunnerIn(posix.dirname(path), project);
    if (runner) return { argv: [...runner.words, asOperand(posix.relative(runner.cwd, path))], cwd: runner.cwd };
    if (program.hasShebang && interpreter[0] === "node") return { argv: ["node", asOperand(path)] };
    return {
      argv: ["npx", "tsx", asOperand(path)],
      note: "The project has no TypeScript runner, so npx will fetch tsx.",
    };
  }
  const module = /^python/.test(interpreter[0] ?? "") ? pythonModuleOf(path, program, project) : undefined;
  if (module) return { argv: [...interpreter, "-m", module.name], cwd: module.cwd };
  return { argv: [...interpreter, asOperand(path)] };
}

/** A file that imports from its own package works only when it is run as a module of that package. */
function pythonModuleOf(
  path: string,
  { imports = [] }: Program,
  project: Project,
): { name: string; cwd: string } | undefined {
  if (!path.endsWith(".py") || !path.includes("/")) return undefined;
  if (!imports.some((name) => path.includes(`${name.split(".")[0]}/`))) return undefined;
  const folders = [...ancestors(posix.dirname(path))].slice(0, -1);
  const imported = new Set(imports.map((name) => name.split(".")[0]));
  const outside = folders.findIndex((folder) => !project.exists(`${folder}/__init__.py`));
  const relativeTop = imported.has("") ? folders.at(outside === -1 ? -1 : Math.max(outside - 1, 0)) : undefined;
  const isOwn = (folder: string) => {
    const name = posix.basename(folder);
    const beside = posix.join(posix.dirname(path), name);
    return (
      imported.has(name) &&
      !project.exists(beside) &&
      !project.exists(`${beside}.py`) &&
      !project.exists(`${folder}/${name}`) &&
      !project.exists(`${folder}/src/${name}`)
    );
  };
  const top = folders.find(isOwn) ?? relativeTop;
  if (!top) return undefined;
  const cwd = posix.dirname(top);
  const parts = posix
    .relative(cwd, path)
    .replace(/(\/__main__)?\.py$/, "")
    .split("/");
  return parts.every((part) => /^[\p{L}\p{N}_][\p{L}\p{N}_-]*$/u.test(part))
    ? { name: parts.join("."), cwd }
    : undefined;
}

import { posix } from "node:path";
import { remembered } from "../../../util/memo.ts";
import { ancestors } from "../../../util/paths.ts";
import type { Launch, Script } from "../../language.ts";
import { isPackageFolder } from "../../languages/python/imports.ts";
import type { Project } from "../../plugin.ts";
import { asOperand } from "../../resource.ts";
import { type Manifest, manifests } from "./manifest.ts";

const LOCK_FILES = { "uv.lock": "uv", "poetry.lock": "poetry", "pdm.lock": "pdm", Pipfile: "pipenv" };
export const SYSTEM_PYTHON = process.platform === "win32" ? "python" : "python3";
const PROGRAMS = process.platform === "win32" ? "Scripts" : "bin";

export interface Environment {
  /** The folder of the project that it belongs to. */
  folder: string;
  /** The words that run a command in it, if it has a manager. */
  wrapper: string[];
  /** Its manager's lock file, where there is no other manager's. */
  lockFile?: string;
  /** Where its programs are, if it is a plain virtual environment. */
  programs?: string;
}

const environments = new WeakMap<Project, Map<string, Promise<Environment | undefined>>>();

/** The environment of the nearest project that has one. */
export function environmentOf(start: string, project: Project): Promise<Environment | undefined> {
  const known = remembered(environments, project, () => new Map());
  return remembered(known, start, () => findEnvironment(start, project));
}

async function findEnvironment(start: string, project: Project): Promise<Environment | undefined> {
  for (const folder of ancestors(start)) {
    const has = (name: string) => project.exists(posix.join(folder, name));
    const [lock, otherLock] = Object.entries(LOCK_FILES).filter(([file]) => has(file));
    const manager =
      lock?.[1] ??
      (has("pyproject.toml")
        ? (await project.factsOf<Manifest>(manifests, posix.join(folder, "pyproject.toml")))?.manager
        : undefined);
    if (manager)
      return {
        folder,
        wrapper: [manager, "run"],
        lockFile: lock && !otherLock ? posix.join(folder, lock[0]) : undefined,
      };
    const virtual = project.isPortable ? undefined : [".venv", "venv"].find((name) => has(`${name}/pyvenv.cfg`));
    if (virtual) return { folder, wrapper: [], programs: posix.join(folder, virtual, PROGRAMS) };
  }
  return undefined;
}

/** The words that start one of an environment's programs, typed in `cwd`. */
export const programIn = ({ wrapper, programs }: Environment, name: string, cwd: string) =>
  programs ? [posix.relative(cwd, `${programs}/${name}`)] : [...wrapper, name];

/** The words that start the interpreter for code in the folder `start`, typed in `cwd`. */
export async function pythonIn(start: string, cwd: string, project: Project, shebang?: string[]): Promise<string[]> {
  const environment = await environmentOf(start, project);
  if (environment) return programIn(environment, "python", cwd);
  return shebang?.[0]?.startsWith("python") ? shebang : [SYSTEM_PYTHON];
}

/** The folder above a file's package, where the file works only as a module of that package. */
function packageRootOf(path: string, { imports = [] }: Script, project: Project): string | undefined {
  if (!path.endsWith(".py") || !path.includes("/")) return undefined;
  const folders = [...ancestors(posix.dirname(path))].slice(0, -1);
  const imported = new Set(imports.map((name) => name.split(".")[0]));
  const isOwn = (folder: string) => {
    const name = posix.basename(folder);
    const beside = posix.join(posix.dirname(path), name);
    // A plain folder may only share its name with an installed package, as `examples/datasets` does.
    const isInside = (module: string) => {
      const [top, inner] = module.split(".");
      return (
        top === name && inner && [`${folder}/${inner}`, `${folder}/${inner}.py`].some((each) => project.exists(each))
      );
    };
    return (
      imported.has(name) &&
      (isPackageFolder(folder, project) || imports.some(isInside)) &&
      ![beside, `${beside}.py`, `${folder}/${name}`, `${folder}/src/${name}`].some((each) => project.exists(each))
    );
  };
  const own = folders.find(isOwn);
  if (own || !(imported.has("") || path.endsWith("/__main__.py"))) return own && posix.dirname(own);
  // A folder without `__init__.py` may lie inside a package.
  const top = folders.findLast(
    (folder, at) =>
      isPackageFolder(folder, project) &&
      folders.slice(0, at).filter((each) => !isPackageFolder(each, project)).length < 2,
  );
  return posix.dirname(top ?? posix.dirname(path));
}

export async function launchPython(
  path: string,
  script: Script,
  project: Project,
  from: string | undefined,
): Promise<Launch | undefined> {
  const { interpreter, hasInlineDependencies } = script;

  if (hasInlineDependencies && interpreter[0] !== "uv")
    return { argv: ["uv", "run", ...(path.endsWith(".py") ? [] : ["--script"]), asOperand(path)] };
  if (!/^python/.test(interpreter[0] ?? "")) return undefined;

  const environment = interpreter[0]?.startsWith("python2")
    ? undefined
    : await environmentOf(posix.dirname(path), project);
  const pythonFor = (cwd: string) =>
    environment ? [...programIn(environment, "python", cwd), ...interpreter.slice(1)] : interpreter;
  const root = packageRootOf(path, script, project);
  const parts =
    root === undefined
      ? []
      : posix
          .relative(root, path)
          .replace(/(\/__main__|\/__init__)?\.py$/, "")
          .split("/");
  const isModule =
    parts.length > 0 &&
    !path.endsWith("__init__.py") &&
    parts.every((part) => /^[\p{L}\p{N}_][\p{L}\p{N}_-]*$/u.test(part));
  if (root !== undefined && isModule) {
    // A manager installs the project, so that a package in `src` is found from the project's own folder.
    const isInstalled =
      environment?.wrapper.length &&
      environment.wrapper[0] !== "pipenv" &&
      root === posix.join(environment.folder, "src");
    const cwd = isInstalled ? environment.folder : root;
    return { argv: [...pythonFor(cwd), "-m", parts.join(".")], cwd };
  }
  const isInside = (folder: string) => !environment || !posix.relative(environment.folder, folder).startsWith("..");
  const own = posix.basename(path) === "manage.py" ? posix.dirname(path) : from;
  const cwd = own !== undefined && isInside(own) ? own : (environment?.folder ?? ".");
  return { argv: [...pythonFor(cwd), asOperand(posix.relative(cwd, path))], cwd };
}

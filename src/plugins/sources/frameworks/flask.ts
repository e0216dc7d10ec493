import { posix } from "node:path";
import { ancestors } from "../../../util/paths.ts";
import { isPackageFolder } from "../../languages/python/imports.ts";
import type { Project, SourcePlugin, Summarised } from "../../plugin.ts";
import { type Resource, scriptResource } from "../../resource.ts";
import { pythonTool } from "../../runners/shared/python-tool.ts";
import { toolResource } from "../../runners/shared/tool.ts";

interface Facts {
  /** It makes the app, or has the function that does. */
  hasApp?: boolean;
  /** The words between `flask` and the names of its commands. */
  group?: string[];
  /** The variable that holds the blueprint with those commands. */
  blueprint?: string;
  /** The groups that it gives the blueprints which it registers, by their variables. They replace the blueprints' own. */
  registered?: Record<string, string[]>;
}

const MAKES_APP = /^(app|application) *= *(Flask|create_app)\(|^def (create|make)_app\(/m;
const USUAL_FILES = new Set(
  ["app", "wsgi", "cli", "commands", "__init__", "main", "manage", "server", "factory"].map((name) => `${name}.py`),
);
const FOUND_BY_FLASK = ["app.py", "wsgi.py", ".flaskenv"];
const MANIFESTS = ["pyproject.toml", "requirements.txt", "setup.py", "Pipfile", ".flaskenv"];

/** The group that a call's arguments name with `cli_group`. */
function namedGroup(callArguments = ""): string[] | undefined {
  const named = callArguments.match(/cli_group *= *(?:None|["']([\w-]+)["'])/);
  return named ? [named[1] ?? []].flat() : undefined;
}

function registeredGroups(text: string): Facts["registered"] {
  const calls = [...text.matchAll(/\bregister_blueprint\(\s*(?:\w+\.)*(\w+)([^)]*)/g)];
  const named = calls.flatMap(([, blueprint = "", rest]) => {
    const group = namedGroup(rest);
    return group ? [[blueprint, group] as const] : [];
  });
  return named.length ? Object.fromEntries(named) : undefined;
}

/** A blueprint's commands stand under its name. That is known only where the same file makes it. */
function groupOfCommands(text: string, owner: string): string[] | undefined {
  const made = text.match(new RegExp(String.raw`^${owner} *= *Blueprint\(\s*["'](\w+)["']([^)]*)`, "m"));
  if (!made) return owner === "app" ? [] : undefined;
  return namedGroup(made[2]) ?? [made[1] ?? ""];
}

/** The folder that `flask` is typed in, and the flag that it needs there to find the app. */
function locateApp(path: string, project: Project): { cwd: string; flags: string[] } {
  const has = (folder: string, names: string[]) => names.some((name) => project.exists(posix.join(folder, name)));
  const folders = [...ancestors(posix.dirname(path))];
  const cwd =
    folders.find((folder) => has(folder, MANIFESTS)) ??
    folders.find((folder) => !isPackageFolder(folder, project)) ??
    ".";
  const module = posix.relative(cwd, path).replace(/^src\/|(\/__init__)?\.py$/g, "");
  const isFound = has(cwd, FOUND_BY_FLASK) || module === "app";
  return { cwd, flags: isFound ? [] : ["--app", module.replaceAll("/", ".")] };
}

async function resourcesOfApp(path: string, files: Summarised<Facts>[], project: Project): Promise<Resource[]> {
  const { cwd, flags } = locateApp(path, project);
  const argv = [...(await pythonTool("flask", cwd, project)), ...flags];
  const description = "Run one of Flask's commands on the app.";
  const registered = new Map(files.flatMap(({ facts }) => Object.entries(facts.registered ?? {})));
  const own = files.flatMap((file): Resource | [] =>
    file.facts.group && (cwd === "." || file.path.startsWith(`${cwd}/`))
      ? {
          ...scriptResource(file.path, project),
          kind: "task",
          declaredBy: "it adds commands to flask",
          splitsInto: {
            runner: "flask",
            argv: [...argv, ...(registered.get(file.facts.blueprint ?? "") ?? file.facts.group)],
          },
          record: { cwd },
        }
      : [],
  );
  const tool = toolResource(
    { name: "flask", description, path, cwd, argv, toolWords: ["flask"], arguments: [] },
    flask,
  );
  const migrates = project.exists(posix.join(cwd, "migrations/env.py"));
  return [{ ...tool, lacks: migrates ? undefined : "db" }, ...own];
}

export const flask: SourcePlugin<Facts> = {
  name: "flask",
  about: { group: "Python", title: "Flask", reads: "The app's own commands, and Flask's and Flask-Migrate's" },
  wants: ({ name, reach }) => reach !== "context" && USUAL_FILES.has(name),
  isOptional: () => true,
  summarise({ text }) {
    const hasApp = (/\bflask\b/.test(text) && MAKES_APP.test(text)) || undefined;
    const blueprint = text.includes(".cli.") ? text.match(/^[ \t]*@(\w+)\.cli\.(?:command|group)\(/m)?.[1] : undefined;
    const group = blueprint ? groupOfCommands(text, blueprint) : undefined;
    const registered = text.includes("cli_group") ? registeredGroups(text) : undefined;
    return hasApp || group || registered ? { hasApp, group, blueprint, registered } : undefined;
  },
  async discover(files, project) {
    const apps = files.filter(({ facts }) => facts.hasApp).sort((a, b) => a.path.length - b.path.length);
    const firstOfEach = new Map(apps.toReversed().map(({ path }) => [locateApp(path, project).cwd, path]));
    const resources: Resource[] = [];
    for (const path of firstOfEach.values()) resources.push(...(await resourcesOfApp(path, files, project)));
    return { resources };
  },
};

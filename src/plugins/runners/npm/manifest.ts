import { posix } from "node:path";
import { parseConfig } from "../../../util/config-formats.ts";
import { asObject, asText, type JsonObject } from "../../../util/json.ts";
import { remembered } from "../../../util/memo.ts";
import { ancestors } from "../../../util/paths.ts";
import { oneLine } from "../../../util/text.ts";
import type { Launch, Script } from "../../language.ts";
import type { Project, SourcePlugin } from "../../plugin.ts";
import { asOperand } from "../../resource.ts";
import type { TaskFile } from "../shared/tasks.ts";
import { scriptsOf } from "./scripts.ts";

export interface NodeManifest extends TaskFile {
  name: string | undefined;
  description: string | undefined;
  version: string | undefined;
  bin: [name: string, target: string][];
  packageManager: string | undefined;
  typeScriptRunner: string | undefined;
}

const TYPESCRIPT_RUNNERS = ["tsx", "ts-node", "vite-node", "jiti", "esno", "bun"];

/** Its name, and for Yarn its major version too, as in `yarn@4`. */
function packageManagerOf({ packageManager, devEngines }: JsonObject): string | undefined {
  const { name, version } = asObject([asObject(devEngines).packageManager].flat()[0]);
  const written = asText(packageManager) ?? `${asText(name)}@${asText(version)?.replace(/^\D+/, "")}`;
  return written.match(/^(yarn@\d+|npm|pnpm|yarn|bun)\b/)?.[0];
}

/** The part of the plugin that others may ask for facts. */
export const nodeManifests: Omit<SourcePlugin<NodeManifest>, "discover"> = {
  name: "npm",
  about: {
    group: "Tasks",
    title: "`package.json`",
    reads: "Scripts and `bin` commands, with the project's package manager and TypeScript runner",
  },
  wants: ({ name }) => name === "package.json",

  summarise({ path, text }) {
    const manifest = parseConfig(path, text);
    const name = asText(manifest.name);
    const description = asText(manifest.description);
    const declared = typeof manifest.bin === "string" ? { [name ?? ""]: manifest.bin } : asObject(manifest.bin);
    const dependencies = { ...asObject(manifest.dependencies), ...asObject(manifest.devDependencies) };
    return {
      tasks: scriptsOf(manifest, text),
      name,
      description: description && oneLine(description),
      version: asText(manifest.version),
      bin: Object.entries(declared).flatMap(([key, target]): NodeManifest["bin"] => {
        // npm drops a scope from a command's name.
        const command = posix.basename(key);
        return /^\.{0,2}$/.test(command) || !asText(target) ? [] : [[command, posix.normalize(String(target))]];
      }),
      packageManager: packageManagerOf(manifest),
      typeScriptRunner: TYPESCRIPT_RUNNERS.find((runner) => runner in dependencies),
    };
  },
};

const LOCK_FILES = {
  "pnpm-lock.yaml": "pnpm",
  "pnpm-workspace.yaml": "pnpm",
  "yarn.lock": "yarn",
  "bun.lock": "bun",
  "bun.lockb": "bun",
  "package-lock.json": "npm",
};

/** `dropsDashes` says which `--` it keeps from a script. */
export const packageManagerIn = (start: string, project: Project) =>
  remembered(
    remembered(managers, project, () => new Map()),
    start,
    () => findPackageManager(start, project),
  ) as ReturnType<typeof findPackageManager>;

const managers = new WeakMap<Project, Map<string, unknown>>();

async function findPackageManager(
  start: string,
  project: Project,
): Promise<{ name: string; dropsDashes?: "first" | "leading" }> {
  for (const folder of ancestors(start)) {
    const declared = (await project.factsOf(nodeManifests, posix.join(folder, "package.json")))?.packageManager;
    const found =
      declared ?? Object.entries(LOCK_FILES).find(([file]) => project.exists(posix.join(folder, file)))?.[1];
    if (!found) continue;
    const isClassic = found === "yarn@1" || (found === "yarn" && !project.exists(posix.join(folder, ".yarnrc.yml")));
    return {
      name: found.replace(/@.*/, ""),
      dropsDashes: isClassic ? "first" : found === "bun" ? "leading" : undefined,
    };
  }
  return { name: "npm" };
}

const EXECUTORS: Record<string, string[]> = { npm: ["npx"], pnpm: ["pnpm", "exec"], yarn: ["yarn", "run"] };

/** What the nearest package has for running TypeScript, and the folder where that is installed. */
async function typeScriptRunnerIn(
  start: string,
  project: Project,
): Promise<{ words: string[]; cwd: string } | undefined> {
  const { name: manager } = await packageManagerIn(start, project);
  for (const cwd of ancestors(start)) {
    const runner = (await project.factsOf(nodeManifests, posix.join(cwd, "package.json")))?.typeScriptRunner;
    if (runner) return { words: [...(EXECUTORS[manager] ?? ["bun", "x"]), runner], cwd };
  }
  return manager === "bun" ? { words: ["bun"], cwd: "." } : undefined;
}

export async function launchTypeScript(
  path: string,
  { interpreter, hasShebang }: Script,
  project: Project,
): Promise<Launch | undefined> {
  if (!/\.[cm]?tsx?$/.test(path) || interpreter.length > 1 || !/^(node|tsx|ts-node)$/.test(interpreter[0] ?? ""))
    return undefined;
  const runner = await typeScriptRunnerIn(posix.dirname(path), project);
  if (runner) return { argv: [...runner.words, asOperand(posix.relative(runner.cwd, path))], cwd: runner.cwd };
  if (hasShebang && interpreter[0] === "node") return undefined;
  return {
    argv: ["npx", "tsx", asOperand(path)],
    note: "The project has no TypeScript runner, so npx will fetch tsx.",
  };
}

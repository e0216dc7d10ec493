import { posix } from "node:path";
import { ancestors } from "../../../util/paths.ts";
import type { Launch, Script } from "../../language.ts";
import type { Project } from "../../plugin.ts";
import { asOperand } from "../../resource.ts";
import { MANAGERS, packageManagerIn } from "./managers.ts";
import { nodeManifests } from "./manifest.ts";

const TYPESCRIPT_RUNNERS = ["tsx", "ts-node", "vite-node", "jiti", "esno", "bun"];

/** What the nearest package has for running TypeScript, and the folder where that is installed. */
async function typeScriptRunnerIn(
  start: string,
  project: Project,
): Promise<{ words: string[]; cwd: string } | undefined> {
  const { name: manager } = await packageManagerIn(start, project);
  if (manager === "deno") return { words: ["deno", "run"], cwd: "." };
  for (const cwd of ancestors(start)) {
    const { dependencies = [] } = (await project.factsOf(nodeManifests, posix.join(cwd, "package.json"))) ?? {};
    const runner = TYPESCRIPT_RUNNERS.find((each) => dependencies.includes(each));
    if (runner) return { words: [...MANAGERS[manager].runsTool, runner], cwd };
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

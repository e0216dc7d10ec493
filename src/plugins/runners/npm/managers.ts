import { posix } from "node:path";
import type { InspectRecord } from "../../../catalog/record.ts";
import { remembered } from "../../../util/memo.ts";
import { ancestors } from "../../../util/paths.ts";
import type { Project } from "../../plugin.ts";
import { nodeManifests } from "./manifest.ts";

export const MANAGERS = {
  npm: { runsScript: ["npm", "run"], runsTool: ["npx"] },
  pnpm: { runsScript: ["pnpm", "run"], runsTool: ["pnpm", "exec"] },
  yarn: { runsScript: ["yarn", "run"], runsTool: ["yarn", "run"] },
  bun: { runsScript: ["bun", "run"], runsTool: ["bun", "x"] },
  deno: { runsScript: ["deno", "task"], runsTool: ["deno", "task", "--eval"] },
};
type ManagerName = keyof typeof MANAGERS;

const LOCK_FILES: Record<string, ManagerName> = {
  "pnpm-lock.yaml": "pnpm",
  "pnpm-workspace.yaml": "pnpm",
  "yarn.lock": "yarn",
  "bun.lock": "bun",
  "bun.lockb": "bun",
  "package-lock.json": "npm",
  "deno.lock": "deno",
};

export interface PackageManager extends Pick<InspectRecord, "dropsDashes"> {
  name: ManagerName;
  /** The file that shows it to be the project's, unless others show another. */
  evidence?: string;
}

const managers = new WeakMap<Project, Map<string, Promise<PackageManager>>>();

export function packageManagerIn(start: string, project: Project): Promise<PackageManager> {
  const known = remembered(managers, project, () => new Map());
  return remembered(known, start, () => findPackageManager(start, project));
}

async function findPackageManager(start: string, project: Project): Promise<PackageManager> {
  for (const folder of ancestors(start)) {
    const has = (file: string) => project.exists(posix.join(folder, file));
    const declared = (await project.factsOf(nodeManifests, posix.join(folder, "package.json")))?.packageManager;
    const locks = Object.entries(LOCK_FILES).filter(([file]) => has(file));
    const [lockFile = "", locked] = locks[0] ?? [];
    const name = (declared?.replace(/@.*/, "") as ManagerName | undefined) ?? locked;
    if (!name) continue;
    const isClassic = declared === "yarn@1" || (name === "yarn" && !declared?.includes("@") && !has(".yarnrc.yml"));
    const isSure = declared || locks.every(([, each]) => each === name);
    return {
      name,
      dropsDashes: isClassic ? "first" : name === "bun" ? "leading" : undefined,
      evidence: isSure ? posix.join(folder, declared ? "package.json" : lockFile) : undefined,
    };
  }
  return { name: "npm" };
}

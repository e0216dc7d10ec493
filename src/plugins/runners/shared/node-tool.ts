import type { Project } from "../../plugin.ts";
import { packageManagerIn } from "../npm/managers.ts";

const EXECUTORS: Record<string, string[]> = { npm: ["npx"], pnpm: ["pnpm", "exec"], yarn: ["yarn"], bun: ["bun", "x"] };

/** The words that start a tool which a Node project installs. */
export async function nodeTool(name: string, folder: string, project: Project): Promise<string[]> {
  const manager = await packageManagerIn(folder, project);
  return [...(EXECUTORS[manager.name] ?? ["npx"]), name];
}

import { join } from "node:path";
import { ArdError, reasonOf } from "../util/errors.ts";
import { readText, statOf } from "../util/files.ts";
import { LIMITS } from "../util/limits.ts";
import { resolveInside } from "../util/paths.ts";
import type { Config } from "./keys.ts";

export type { Config } from "./keys.ts";

export const CONFIG_FILE = "ard.config.yaml";

/** The workspace's config; empty where it has none. */
export async function loadConfig(workspace: string): Promise<Config> {
  const path = join(workspace, CONFIG_FILE);
  if (!statOf(path)) return {};
  let text: string;
  try {
    if (!resolveInside(workspace, path)) throw new ArdError("the link leads out of the workspace");
    text = readText(path, LIMITS.sourceBytes);
  } catch (error) {
    throw new ArdError(`cannot read ${CONFIG_FILE}: ${reasonOf(error)}`);
  }
  // Most repositories have no config, and need not load its parsers.
  return (await import("./parse.ts")).parseConfigFile(CONFIG_FILE, text, workspace);
}

import { basename, dirname, resolve } from "node:path";
import { DEFAULT_CATALOG } from "../catalog/entry.ts";
import { checkHost, DEFAULT_HOST } from "../catalog/identifier.ts";
import { type Config, loadConfig } from "../config/config.ts";
import { ArdError } from "../util/errors.ts";
import { statOf } from "../util/files.ts";
import { unique } from "../util/json.ts";
import { expandHome, realPath, resolveWorkspace } from "../util/paths.ts";
import { checkBaseUrl } from "../util/url.ts";
import type { Progress } from "./workers/pool.ts";

export interface ScanOptions {
  /** The repository, and the base of relative paths. Default: the current folder. */
  workspace?: string;
  /** Scan only these folders, and list every `.py` and `.sh` file in them. Default: the whole workspace. */
  dirs?: string[];
  /** The catalog's file. Default: `ai-catalog.json`. */
  output?: string;
  /** The publisher's domain in identifiers. Default: `agent.localhost`. */
  host?: string;
  /** Globs to leave out. */
  exclude?: string[];
  /** False lists git-ignored files too. */
  ignore?: boolean;
  /** Entries point here in place of `file://`, and neither file holds an absolute path. */
  baseUrl?: string;
  /** False parses every file again. */
  cache?: boolean;
  onProgress?: Progress;
  /** Called once if another scan keeps this one from writing for more than a moment. */
  onWait?: (message: string) => void;
}

/** Options that were checked, with defaults filled in and paths made absolute. */
export interface Settings extends Required<Omit<ScanOptions, "baseUrl" | "onProgress" | "onWait">> {
  baseUrl: string | undefined;
  entries: Config["entries"];
}

export function defaultSettings(workspace: string): Settings {
  const output = resolve(workspace, DEFAULT_CATALOG);
  return {
    workspace,
    dirs: [],
    output,
    host: DEFAULT_HOST,
    exclude: [],
    ignore: true,
    baseUrl: undefined,
    cache: true,
    entries: undefined,
  };
}

/** Checks the options. Each wins over the same setting in the workspace's config. */
export async function settle(options: ScanOptions): Promise<Settings> {
  const workspace = resolveWorkspace(options.workspace);
  const config = await loadConfig(workspace);
  const defaults = defaultSettings(workspace);
  const dirs = (options.dirs ?? config.dirs ?? []).map((dir) => {
    const folder = resolve(workspace, expandHome(dir));
    if (statOf(folder)?.isDirectory()) return realPath(folder);
    throw new ArdError(`--dir ${dir} is not a folder`, `It is looked for in the workspace, ${workspace}.`);
  });
  const output = resolve(workspace, expandHome(options.output ?? config.output ?? defaults.output));
  const baseUrl = options.baseUrl ?? config.baseUrl;
  return {
    workspace,
    dirs: unique(dirs),
    output: resolve(realPath(dirname(output)), basename(output)),
    host: checkHost(options.host ?? config.host ?? defaults.host),
    exclude: options.exclude ?? config.exclude ?? defaults.exclude,
    ignore: options.ignore ?? config.ignore ?? defaults.ignore,
    baseUrl: baseUrl === undefined ? undefined : checkBaseUrl(baseUrl, "--base-url"),
    cache: options.cache ?? defaults.cache,
    entries: config.entries,
  };
}

import { dirname, join, posix } from "node:path";
import { IgnorePatterns } from "../../scan/walk/ignore-patterns.ts";
import { parseConfig } from "../../util/config-formats.ts";
import { readText, statOf } from "../../util/files.ts";
import type { JsonObject } from "../../util/json.ts";
import { LIMITS } from "../../util/limits.ts";
import { ancestors, isInside, relativePath } from "../../util/paths.ts";
import { type AccessRule, type Deployment, notDeployed, opaqueRule } from "./rule.ts";

export interface ConfigFile {
  /** As it is shown to the owner. */
  name: string;
  /** The absolute folder that it lies in. */
  folder: string;
  text: string;
}

/** The rules in a file, if it exists. One that we cannot read may protect anything. */
export function readRules(
  deployment: Deployment,
  path: string,
  parse: (file: ConfigFile) => AccessRule[],
): AccessRule[] {
  if (!statOf(path)?.isFile()) return [];
  const name = deployment.show(path);
  try {
    return parse({ name, folder: dirname(path), text: readText(path, LIMITS.manifestBytes) });
  } catch {
    return [opaqueRule(name)];
  }
}

/** The rules in each file of these names, in any folder that may be the project's. */
export function readProjectRules(
  deployment: Deployment,
  names: string[],
  parse: (file: ConfigFile) => AccessRule[],
): AccessRule[] {
  return deployment.roots.flatMap((root) => names.flatMap((name) => readRules(deployment, join(root, name), parse)));
}

export const parseDocument = ({ name, text }: ConfigFile): JsonObject => parseConfig(name, text);

/** For patterns in the format of `.gitignore`, which name what is not uploaded. */
export function ignoreFileRules({ output }: Deployment, { name, folder, text }: ConfigFile): AccessRule[] {
  if (!isInside(folder, output.folder)) return [];
  const patterns = new IgnorePatterns(text);
  const base = relativePath(folder, output.folder);
  const isIgnored = (path: string) => {
    // Of a page's addresses, only the one with an ending is its file's name.
    if (!posix.extname(path)) return false;
    const file = posix.join(base, path.slice(1));
    const folders = [...ancestors(posix.dirname(file))].filter((each) => each !== ".");
    return folders.some((each) => patterns.ignores(each, true)) || patterns.ignores(file, false) === true;
  };
  return [notDeployed(name, isIgnored)];
}

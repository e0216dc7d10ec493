import { delimiter, isAbsolute, join } from "node:path";
import { fileURLToPath } from "node:url";
import { statOf } from "../util/files.ts";
import { isInside, realPath } from "../util/paths.ts";

const ENDINGS = process.platform === "win32" ? [".exe", ".cmd"] : [""];

const candidatesFor = (program: string) =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .filter(isAbsolute)
    .flatMap((folder) => ENDINGS.map((ending) => join(folder, program.replace(/\.(exe|cmd)$/, "") + ending)));

export const findOnPath = (program: string) => candidatesFor(program).find((path) => statOf(path)?.isFile());

/** Whether an editor will find one of our commands. It has no folder that npm adds, and ard-kit has no `ard`. */
export function isInstalled(name: string, workspace: string): boolean {
  const found = candidatesFor(name).find((path) => !/node_modules/.test(path) && statOf(path)?.isFile());
  return (
    found !== undefined &&
    !isInside(workspace, found) &&
    statOf(found.replace(/ard-\w+(?=(\.\w+)?$)/, "ard")) !== undefined
  );
}

/** A link on the PATH, such as Homebrew's, outlives an upgrade of Node. One that is made for each shell does not. */
const nodePath = () =>
  candidatesFor("node").find(
    (path) => realPath(path) === realPath(process.execPath) && !/multishell|\/(te?mp|run|node_modules)\//.test(path),
  ) ?? process.execPath;

/** The words that start one of our commands from any folder, with any PATH. */
export const commandFor = (name: string) => [nodePath(), fileURLToPath(new URL(`../bin/${name}`, import.meta.url))];

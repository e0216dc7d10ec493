import { delimiter, isAbsolute, join } from "node:path";
import { fileURLToPath } from "node:url";
import { statOf } from "../util/files.ts";
import { realPath } from "../util/paths.ts";

const candidatesFor = (program: string) =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .filter(isAbsolute)
    .map((folder) => join(folder, program));

export const findOnPath = (program: string) => candidatesFor(program).find((path) => statOf(path)?.isFile());

/** A link on the PATH, such as Homebrew's, outlives an upgrade of Node. One that is made for each shell does not. */
const nodePath = () =>
  candidatesFor("node").find(
    (path) => realPath(path) === realPath(process.execPath) && !/multishell|\/(te?mp|run|node_modules)\//.test(path),
  ) ?? process.execPath;

/** The words that start one of our commands from any folder, with any PATH. */
export const commandFor = (name: string) => [nodePath(), fileURLToPath(new URL(`../bin/${name}`, import.meta.url))];

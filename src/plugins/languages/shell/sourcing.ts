import { posix } from "node:path";
import type { Files } from "../../../analysis/host.ts";
import { ancestors } from "../../../util/paths.ts";

/** The last word that reads like a file, less the variables and commands that lead to its folder. */
export const sourcedFile = (words: string) =>
  words
    .replace(/\s+(#|\|\||&&|2?>).*|;.*/, "")
    .replace(/["']/g, "")
    .replace(/^.*(?:[)}`]|\$\w+)\/?/, "")
    .match(/^[\w./@+-]+/)?.[0];

/** The variable in front of the path may hold the script's folder, or any above it. */
export const resolveSourced = (specifier: string, from: string, files: Files) =>
  [...ancestors(posix.dirname(from))]
    .map((folder) => posix.join(folder, specifier))
    .find((path) => files.kindOf(path) === "file");

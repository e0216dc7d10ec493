import { buildCommandLine } from "../../src/inspect/command-line.ts";
import { scopeOf } from "../../src/inspect/scope.ts";
import { brief, scanOf } from "./plugins.js";

/** The words that we build for these values. */
export const argvOf = (record, values, command) => buildCommandLine(record, scopeOf(record, command), values).argv;

/** Each entry by its command: its description, then its arguments, then "…" if it is read only in part. */
export async function interfacesOf(files) {
  const { records } = await scanOf(files);
  return Object.fromEntries(
    Object.values(records).map(({ invoke, cwd, description, arguments: all, complete }) => [
      cwd === "." ? invoke : `${invoke} @${cwd}`,
      [description, ...all.filter(({ common }) => !common).map(brief), ...(complete ? [] : ["…"])],
    ]),
  );
}

/** The same for a single entry, without its description. */
export async function argumentsOf(files, invoke) {
  return (await interfacesOf(files))[invoke]?.slice(1);
}

import { posix } from "node:path";
import type { Machine } from "./machine.ts";
import { AroundWord, Place, Unknown, type Value, Word } from "./values.ts";

/** Joins the parts of a path. Only one that starts in the project is known. */
export function joinPlace([first, ...rest]: Value[]): Value {
  if (!(first instanceof Place)) return new Unknown();
  if (rest.every((part) => typeof part === "string")) return new Place(posix.join(first.location, ...rest));
  return new Unknown();
}

/** The names in a folder of the project, or a list that may hold anything. */
export const namesIn = (folder: Value | undefined, machine: Machine): string[] | undefined =>
  folder instanceof Place && machine.host.kindOf(folder.location) === "folder"
    ? machine.host.list(folder.location)
    : undefined;

/** Applies a function of paths to a place, or to a bare name from a listing. */
export function ofPath(path: Value | undefined, change: (path: string) => Value): Value {
  const text = path instanceof Place ? path.location : path;
  return typeof text === "string" ? change(text) : new Unknown();
}

export const parentOf = (path: Value | undefined) =>
  path instanceof Place ? new Place(posix.join(path.location, "..")) : new Unknown();

/**
 * An import whose name is not known. Where it is the first word of the command line, each module in the folder
 * that the name starts with is a subcommand.
 */
export function importUnknown(
  name: Value | undefined,
  folderOf: (start: string) => string | undefined,
  machine: Machine,
): Value {
  const folder = name instanceof AroundWord ? folderOf(name.before) : undefined;
  if (name instanceof AroundWord && folder !== undefined)
    name.word.offer(
      machine.host.list(folder).flatMap((file) => file.match(/^(?!index\.)([^.]+)(\.(py|[cm]?[jt]s))?$/)?.[1] ?? []),
    );
  else if (!(name instanceof Word)) machine.modules.lost.push("a module by a computed name");
  return new Unknown();
}

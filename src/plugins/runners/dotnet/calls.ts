import { posix } from "node:path";
import { flagValue, type TaskCall } from "../../../shell/invocation.ts";
import { operandPlaces } from "../../../tools/table.ts";
import { tidy } from "../../../util/paths.ts";
import { isProjectFile, isSolution } from "./files.ts";
import { VALUED_FLAGS } from "./tools.ts";

const WHOLE_BUILD = new Set(["restore", "build", "test", "format"]);

/** A command for one project has that project's folder in its name. */
export const taskName = (verb: string, folder = ".") => (folder === "." ? verb : `${verb} ${folder}`);

export function dotnetCall(words: string[]): TaskCall | undefined {
  const own = words.includes("--") ? words.slice(0, words.indexOf("--")) : words;
  const [verb = "", ...operands] = operandPlaces(own, 1, VALUED_FLAGS).map((at) => own[at] ?? "");
  if (verb === "tool" && operands[0] === "restore") return { task: "tool restore", length: words.length };
  const named = flagValue(own, ["--project", "--solution"]);
  const target = (WHOLE_BUILD.has(verb) ? (named ?? operands[0]) : named)?.replaceAll("\\", "/") ?? ".";
  const folder = tidy(isProjectFile(target) || isSolution(target) ? posix.dirname(target) : target);
  if (verb === "run") return { task: taskName(verb, folder), length: Math.min(own.length + 1, words.length) };
  if (verb === "ef") return { task: taskName(`ef ${operands.slice(0, 2).join(" ")}`, folder), length: words.length };
  // A check of the formatting is no call of the formatter's entry.
  return WHOLE_BUILD.has(verb) && !own.includes("--verify-no-changes") ? { task: verb, folder, length: 2 } : undefined;
}

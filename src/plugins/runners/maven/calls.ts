import { posix } from "node:path";
import { flagValue, type TaskCall } from "../../../shell/invocation.ts";
import { operandPlaces } from "../../../tools/table.ts";
import { VALUED_FLAGS } from "./tools.ts";

/** A goal in some modules, or with a profile, is another task than the plain goal. */
export const taskName = (goal: string, modules?: string, profile?: string) =>
  [goal, modules && `-pl ${modules}`, profile && `-P${profile}`].filter(Boolean).join(" ");

export function mavenCall(words: string[]): TaskCall | undefined {
  const places = operandPlaces(words, 1, VALUED_FLAGS);
  const goals = places.map((at) => words[at] ?? "");
  const modules = flagValue(words, ["-pl", "--projects"]);
  const profile =
    flagValue(words, ["-P", "--activate-profiles"]) ?? words.find((word) => word.startsWith("-P"))?.slice(2);
  const [task, ...others] = goals
    .filter((goal) => goal !== "clean" || goals.length === 1)
    .map((goal) => taskName(goal, modules, profile));
  const file = flagValue(words, ["-f", "--file"]);
  const folder = file?.endsWith(".xml") ? posix.dirname(file) : file;
  return task ? { task, others, length: (places.at(-1) ?? 0) + 1, folder } : undefined;
}

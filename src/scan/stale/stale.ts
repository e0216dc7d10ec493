import type { Call } from "../../plugins/mention.ts";
import { groupBy } from "../../util/json.ts";
import { compareText } from "../../util/text.ts";
import { isExample, isSample } from "../judge/places.ts";
import type { JudgedScan } from "../phases.ts";
import type { Fault } from "./fault.ts";
import { KnownNames, missingScript } from "./names.ts";
import { faultInCall } from "./words.ts";

/** A command in a doc or in CI that names what the project does not have. */
export interface StaleCommand extends Fault {
  path: string;
  line: number;
  command: string;
}

const SILENCER = /(#|<!--|\/\*|\.\.) *ard-ignore\b/;
/** These tell of other versions than this one. */
const IS_HISTORY = /migrat|upgrad|(^|\/)(proposals?|rfcs?|adrs?|plans?|design|archive)\//i;

/** The comment may stand on its line, on the one above, or above its block of code. */
function isSilenced(lines: string[], line: number): boolean {
  const above = (at: number) => lines.slice(0, at).findLast((text) => text.trim()) ?? "";
  const fences = lines.slice(0, line - 1).flatMap((text, at) => (/^\s*(```|~~~)/.test(text) ? at : []));
  const leads = [above(line - 1), fences.length % 2 ? above(fences.at(-1) ?? 0) : ""];
  return SILENCER.test(lines[line - 1] ?? "") || leads.some((text) => text.trim().search(SILENCER) === 0);
}

/** It speaks only where the reading is complete: of all of a runner's tasks, or of all of a command's words. */
export function findStale({ discovered: { calls, resolver }, programs, project }: JudgedScan): StaleCommand[] {
  const knownNames = new KnownNames(
    programs.map(({ resource }) => resource),
    resolver.callees,
  );
  const found = new Map<string, StaleCommand>();
  const check = (call: Call, find: () => Fault | undefined) => {
    const { path, step, by, ban, isForThisCheckout } = call;
    if (by === "task" || ban || isForThisCheckout === false || isSample(path) || IS_HISTORY.test(path)) return;
    const fault = find();
    if (fault) found.set(`${path}:${step.line} ${fault.name}`, { path, line: step.line, command: step.text, ...fault });
  };
  const checkTask = (call: Call) => {
    const { kind, task } = call.invocation;
    return kind === "task" && task && call.isForThisCheckout && !isExample(call.path)
      ? knownNames.faultIn(call, task)
      : undefined;
  };
  for (const call of calls)
    check(call, () => checkTask(call) ?? (call.callees.length ? undefined : missingScript(call, project)));
  for (const { resource, uses } of programs)
    for (const use of uses) if (use.isCall) check(use, () => faultInCall(resource, use.invocation));
  return [...groupBy(found.values(), ({ path }) => path)]
    .flatMap(([path, own]) => {
      const lines = project.linesOf(path);
      return own.filter(({ line }) => !isSilenced(lines, line));
    })
    .sort((a, b) => compareText(a.path, b.path) || a.line - b.line);
}

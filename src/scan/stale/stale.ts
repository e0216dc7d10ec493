import { resolve } from "node:path";
import type { Mention, Project } from "../../plugins/plugin.ts";
import { groupBy } from "../../util/json.ts";
import { compareText } from "../../util/text.ts";
import type { Listed } from "../assemble/programs.ts";
import { type Call, callOf } from "../discover/calls.ts";
import type { Discovered } from "../discover/discover.ts";
import { isExample, isSample } from "../judge/places.ts";
import { openFile } from "../open-file.ts";
import type { Fault } from "./fault.ts";
import { missingScript, Rosters } from "./names.ts";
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
export function findStale(
  { unresolved, callees }: Discovered,
  programs: Listed[],
  project: Project,
  workspace: string,
): StaleCommand[] {
  const rosters = new Rosters(
    programs.map(({ resource }) => resource),
    callees,
  );
  const found = new Map<string, StaleCommand>();
  const check = (site: Mention, find: () => Fault | undefined) => {
    const { path, line, text, by, meant } = site;
    const fault = by === "task" || meant === "never" || isSample(path) || IS_HISTORY.test(path) ? undefined : find();
    if (fault) found.set(`${path}:${line} ${fault.name}`, { path, line, command: text, ...fault });
  };
  const checkTask = (site: Mention, call: Call | undefined) =>
    call?.is === "task" && site.meant === "here" && !isExample(site.path) ? rosters.faultIn(site, call) : undefined;

  // A task that is gone may have been taken for a program.
  for (const [site, call] of unresolved)
    check(site, () => checkTask(site, callOf(site.text)) ?? missingScript(site, call, project));
  for (const { resource, uses } of programs) {
    for (const use of uses)
      check(use, () =>
        use.call.is === "task" ? checkTask(use, use.call) : use.isCall ? faultInCall(resource, use.call) : undefined,
      );
  }
  return [...groupBy(found.values(), ({ path }) => path)]
    .flatMap(([path, own]) => {
      const lines = openFile(resolve(workspace, path)).text.split("\n");
      return own.filter(({ line }) => !isSilenced(lines, line));
    })
    .sort((a, b) => compareText(a.path, b.path) || a.line - b.line);
}

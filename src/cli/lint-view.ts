import { join } from "node:path";
import { CONFIG_FILE } from "../config/config.ts";
import type { Problem } from "../finder/lint.ts";
import type { StaleCommand } from "../scan/stale/stale.ts";
import { groupBy } from "../util/json.ts";
import { gitRootOf, relativePath } from "../util/paths.ts";
import { shorten } from "../util/text.ts";
import { paint, print, shownPath, table } from "./output.ts";

const HEADINGS: Record<Problem["rule"], string> = {
  undescribed: `No real description. Add a docstring or header comment, or describe it in ${CONFIG_FILE}.`,
  "near-duplicate": "Near-duplicates. Say what tells them apart, or hide one.",
  "partly-read": "Arguments read only in part. ard inspect says what could not be followed.",
  suspect: "SUSPECT, so withheld from search. If you have read one and it is honest: ard trust NAME.",
  expectation: "Not in the top three. Give the entry a better description, or queries.",
};

const messageOf = ({ command, what, name, nearest }: StaleCommand) =>
  `\`${shorten(command, 120)}\`: there is no ${what} ${name}.${nearest ? ` The nearest is ${nearest}.` : ""}`;

export function printStale(stale: StaleCommand[], workspace: string): void {
  if (!stale.length) return;
  print(paint.bold("Stale commands. Mend them, or put a comment with ard-ignore above one that is meant."));
  for (const each of stale) print(`  ${shownPath(join(workspace, each.path))}:${each.line}: ${messageOf(each)}`);
  print("");
}

/** A command to GitHub Actions. It counts paths from the root of the checkout. */
export function annotationOf(stale: StaleCommand, workspace: string, isError: boolean | undefined): string {
  const path = relativePath(gitRootOf(workspace) ?? workspace, join(workspace, stale.path));
  const [file, message] = [
    path.replace(/[%\r\n:,]/g, encodeURIComponent),
    messageOf(stale).replace(/[%\r\n]/g, encodeURIComponent),
  ];
  return `::${isError ? "error" : "warning"} file=${file},line=${stale.line},title=Stale command::${message}`;
}

export function printProblems(problems: Problem[]): void {
  const byRule = groupBy(problems, ({ rule }) => rule);
  const short = (text: string) => text.replace(/urn:air:[^:]+:/, "");
  for (const [rule, heading] of Object.entries(HEADINGS)) {
    const rows = byRule
      .get(rule as Problem["rule"])
      ?.map(({ entry, message }): [string, string] => [short(entry), short(message)]);
    if (rows) print(`${paint.bold(heading)}\n${table(rows, 50)}\n`);
  }
}

import type { Row } from "../util/checks.ts";
import { groupBy } from "../util/json.ts";
import { count } from "../util/text.ts";
import { paint, print, printJson } from "./output.ts";

const COLOURS = { ok: paint.green, WARN: paint.yellow, FAIL: paint.red, SKIP: paint.dim };

/** Prints the rows of a check-up, and makes the command exit 1 if one failed. */
export function printReport(rows: Row[], json: boolean | undefined): void {
  const failed = rows.filter(({ status }) => status === "FAIL").length;
  if (failed) process.exitCode = 1;
  if (json) {
    printJson({ ok: !failed, checks: rows });
    return;
  }
  const width = Math.max(...rows.map(({ check }) => check.length));
  for (const { check, status, detail, next } of rows) {
    print(`${COLOURS[status](status.padEnd(4))}  ${check.padEnd(width)}  ${detail}`);
    if (next) print(`${" ".repeat(width + 8)}next: ${next}`);
  }
  print(failed ? `\n${count(failed, "check")} failed.` : "\nNo check failed.");
}

const SHOWN_OF_A_KIND = 4;

/** One line for each reason. */
export function printSkipped(skipped: { path: string; reason: string }[]): void {
  for (const [reason, all] of groupBy(skipped, (skip) => skip.reason)) {
    const paths = all.slice(0, SHOWN_OF_A_KIND).map(({ path }) => path);
    const more = all.length > paths.length ? ` and ${all.length - paths.length} more (see --json)` : "";
    print(paint.dim(`Skipped, ${reason}: ${paths.join(", ")}${more}`));
  }
}

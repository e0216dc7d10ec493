import { join } from "node:path";
import type { EffectName } from "../catalog/record.ts";
import { jobNotes } from "../finder/briefing.ts";
import type { JobRow } from "../finder/jobs.ts";
import type { ListedCommand } from "../finder/list.ts";
import type { MenuGroup } from "../finder/menu.ts";
import { quoteForPosix } from "../inspect/posix.ts";
import { inFolderForPowerShell } from "../inspect/powershell.ts";
import { type Shell, terminalOn } from "../inspect/terminal.ts";
import { relativePath } from "../util/paths.ts";
import { paint, table, wrap } from "./output.ts";

/** A command that can be pasted where the reader is now. */
export function pastable(run: string, folder: string | undefined, shell?: Shell): string {
  if (!folder) return run;
  const way = relativePath(process.cwd(), folder) || ".";
  const target = way.startsWith("../../") ? folder : way.replace(/^-/, "./-");
  if (way === ".") return run;
  return terminalOn(process.platform, shell).shell === "powershell"
    ? inFolderForPowerShell(target, run)
    : `cd ${quoteForPosix(target)} && ${run}`;
}

export const folderIn = (workspace: string | undefined, cwd?: string) =>
  workspace ? join(workspace, cwd ?? ".") : cwd;

const EFFECT_WARNINGS: Partial<Record<EffectName, string>> = {
  forbidden: "FORBIDDEN",
  "destroys-data": "DESTROYS DATA",
  "pushes-or-deploys": "PUSHES OR DEPLOYS",
};

/** The dangerous effects in capitals, so that they stand out without colour too. */
export const warningsOf = (effects: EffectName[] = []) =>
  effects.flatMap((effect) => (EFFECT_WARNINGS[effect] ? paint.red(`[${EFFECT_WARNINGS[effect]}]`) : []));

export const commandTable = (commands: ListedCommand[], workspace: string | undefined) =>
  table(
    commands.map(({ run, cwd, repository, description, effects }) => [
      pastable(run, folderIn(workspace, cwd)),
      [...warningsOf(effects), repository ? `${repository}: ${description}` : description].join(" "),
    ]),
    44,
  );

/** Each job with its command, what to know of it, and the place that it comes from. */
export function jobTable(jobs: JobRow[], workspace: string | undefined): string {
  const lines = jobs.map((row) => {
    const notes = jobNotes(row, (command) => command).map((note) => `${paint.yellow(note)}; `);
    const command = pastable(row.run, folderIn(workspace, row.cwd));
    const source = [row.repository, row.source].filter(Boolean).join(": ");
    return `  ${row.job.padEnd(10)} ${paint.cyan(command)}  ${paint.dim("#")} ${notes.join("")}${paint.dim(source)}`;
  });
  return lines.join("\n");
}

export function menuLines(menu: MenuGroup[], notShown: number | undefined): string {
  const lines = menu.map(({ run, cwd, repository, effects, commands }) => {
    const place = [repository, cwd].filter(Boolean).join(", ");
    const label = [place && `in ${place}:`, run && `${run} …`].filter(Boolean).join(" ");
    return `  ${wrap([label, commands.join(", "), ...warningsOf(effects)].join(" "), 4).replace(label, () => paint.cyan(label))}`;
  });
  return [paint.bold("Other commands"), ...lines, ...(notShown ? [`  and ${notShown} more: ard list`] : [])].join("\n");
}

import { join } from "node:path";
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

export const commandTable = (commands: ListedCommand[], workspace: string | undefined) =>
  table(
    commands.map(({ run, cwd, repository, description }) => [
      pastable(run, folderIn(workspace, cwd)),
      repository ? `${repository}: ${description}` : description,
    ]),
    40,
  );

export function menuLines(menu: MenuGroup[], notShown: number | undefined): string {
  const lines = menu.map(({ run, cwd, repository, commands }) => {
    const place = [repository, cwd].filter(Boolean).join(", ");
    const label = [place && `in ${place}:`, run && `${run} …`].filter(Boolean).join(" ");
    return `  ${wrap(`${label} ${commands.join(", ")}`, 4).replace(label, () => paint.cyan(label))}`;
  });
  return [paint.bold("Other commands"), ...lines, ...(notShown ? [`  and ${notShown} more: ard list`] : [])].join("\n");
}

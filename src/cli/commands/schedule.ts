import { resolve } from "node:path";
import { Option } from "commander";
import { sidecarPathOf } from "../../catalog/entry.ts";
import { expandHome, realPath, relativePath } from "../../util/paths.ts";
import { type Definition, duration, examples, jsonOption, workspaceOption } from "../options.ts";
import { print, printJson } from "../output.ts";

interface Flags {
  every: number;
  workspace?: string;
  remove?: boolean;
  print?: string;
  json?: boolean;
}

export const define: Definition = (command) =>
  command
    .description(
      "Write a repository's catalog again at regular times, with launchd, a systemd user timer or else cron. It repeats the flags that wrote the catalog.",
    )
    .addOption(new Option("--every <time>", "how often").argParser(duration).default(900, "15m"))
    .addOption(workspaceOption())
    .option("--remove", "take the schedule away")
    .addOption(
      new Option("--print <format>", "print one to install by hand")
        .choices(["systemd", "cron", "launchd", "github"])
        .conflicts("remove"),
    )
    .addOption(jsonOption())
    .addHelpText("after", examples("ard schedule --every 15m", "ard schedule --every 1d --print github"))
    .action(async (flags: Flags) => {
      const { repositoryAt } = await import("../../setup/places.ts");
      const { FORMATS, jobFor, LINGERING_NOTICE } = await import("../../setup/schedule-formats.ts");
      const { installSchedule, isLingering, removeSchedule } = await import("../../setup/schedule.ts");
      // A schedule outlives its repository.
      const workspace =
        flags.remove && flags.workspace
          ? realPath(resolve(expandHome(flags.workspace)))
          : repositoryAt(flags.workspace);
      const { scheduledScan } = await import("../../setup/scheduled-scan.ts");
      const { output = "", options } = flags.remove ? {} : await scheduledScan(workspace);
      const job = jobFor(workspace, flags.every, options);
      const report = (fields: object, text: string) =>
        flags.json ? printJson({ name: job.name, workspace, ...fields }) : print(text);
      if (flags.remove) {
        const removed = await removeSchedule(job);
        return report(
          { removed },
          removed.length ? `Removed ${job.name} from ${removed.join(" and ")}.` : `${workspace} has no schedule.`,
        );
      }
      const text =
        flags.print &&
        FORMATS[flags.print]?.(
          job,
          [output, sidecarPathOf(output)].map((path) => relativePath(workspace, path)),
        );
      if (text) return report({ text }, text);
      const installed = await installSchedule(job);
      const summary = `${installed} now re-indexes ${workspace} every ${job.seconds / 60} min, as ${job.name}.`;
      const notice = installed === "systemd" && !isLingering() ? LINGERING_NOTICE : undefined;
      report({ installed, notice }, notice ? `${summary}\n${notice}` : summary);
    });

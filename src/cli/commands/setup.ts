import { EDITORS, EDITORS_WITH_HOOKS } from "../../editors/mountable.ts";
import type { Step } from "../../setup/plan.ts";
import type { SetupOptions } from "../../setup/setup.ts";
import { type Definition, examples, jsonOption, workspaceOption } from "../options.ts";
import { paint, print, printFailure, printJson, shownPath, warn } from "../output.ts";

function printStep({ subject, path, outcome, reason, diff }: Step): void {
  const where = path ? shownPath(path) : "";
  if (diff) print(diff);
  else if (outcome === "failed") printFailure(`${subject}: ${where && `${where} was left as it is: `}${reason}`);
  else
    print(
      `${paint[outcome === "added" ? "green" : "dim"](outcome.padEnd(9))}  ${subject.padEnd(16)}  ${[where, reason].filter(Boolean).join(": ")}`,
    );
}

export const define: Definition = (command) =>
  command
    .description("Mount ard-mcp in your editors, and tell their agents to search it.")
    .argument("[editor...]", `default: those in use, of ${Object.keys(EDITORS).join(", ")}`)
    .addOption(workspaceOption())
    .option("--catalog <file>", "serve this catalog, in place of scanning the repository")
    .option("--user", "write the user's config, with one server that follows the open repository")
    .option("--pin", "name this installation and this checkout by their paths, which cannot be committed")
    .option(
      "--hook",
      `also suggest entries for each prompt (${EDITORS_WITH_HOOKS.join(", ")}); with --remove, take only that away`,
    )
    .option("--dry-run", "show the diff, and write nothing")
    .option("--remove", "undo it")
    .addOption(jsonOption())
    .addHelpText("after", examples("ard setup", "ard setup cursor vscode --dry-run", "ard setup claude-desktop --user"))
    .action(async (names: string[], { json, ...options }: SetupOptions & { json?: boolean }) => {
      const result = await (await import("../../setup/setup.ts")).setUp(names, { ...options, onWarning: warn });
      const { steps, needs, trial, trialError } = result;
      if (trialError || steps.some(({ outcome }) => outcome === "failed")) process.exitCode = 1;
      if (json) return printJson(result);
      steps.forEach(printStep);
      if (!steps.length) print(`Nothing to remove${options.user ? "" : " here. The user's configs need --user"}.`);
      if (trial) print(`\nThe server starts as written: ${trial}.`);
      if (needs) print(["Restart the editor.", ...needs].join("\n"));
      if (trialError) printFailure(`the server does not work as written: ${trialError}`, "Run ard-doctor.");
    });

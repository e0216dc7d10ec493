import { EDITORS, EDITORS_WITH_GUARD, EDITORS_WITH_HOOKS } from "../../editors/mountable.ts";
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
      `${paint[outcome === "added" ? "green" : "dim"](outcome.padEnd(9))}  ${subject.padEnd(17)}  ${[where, reason].filter(Boolean).join(": ")}`,
    );
}

export const define: Definition = (command) =>
  command
    .summary("Connect your coding agents to this project")
    .description("Add the server to your editors' configs, and write this project's everyday commands into AGENTS.md.")
    .argument("[editor...]", `any of ${Object.keys(EDITORS).join(", ")} (default: the editors found on this machine)`)
    .option("--guard", `also check each shell command before the agent runs it (${EDITORS_WITH_GUARD.join(", ")})`)
    .option("--hook", `also suggest commands for each prompt (${EDITORS_WITH_HOOKS.join(", ")})`)
    .option("--no-block", "keep the commands out of AGENTS.md, and take them out if they are there")
    .option("--user", "write your own config in place of the project's, with one server for whichever project is open")
    .option("--pin", "name this installation and this checkout by their full paths, which cannot be committed")
    .addOption(workspaceOption())
    .option("--catalog <file>", "serve this catalog file, in place of scanning the project")
    .option("--dry-run", "show the changes, and write nothing")
    .option("--remove", "undo the set-up; with --guard or --hook, take away only that")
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
      if (!options.remove && steps.some(({ subject, outcome }) => subject.endsWith(" guard") && outcome !== "failed"))
        print("The guard catches mistakes. It is no sandbox, and it grants no permission.");
      if (needs) print(["Restart the editor.", ...needs].join("\n"));
      if (trialError) printFailure(`the server does not work as written: ${trialError}`, "Run ard-doctor.");
    });

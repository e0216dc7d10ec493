import { Command, CommanderError } from "commander";
import { version } from "../util/build.ts";
import { ArdError, errorCode } from "../util/errors.ts";
import { claimProcess } from "../util/tuning.ts";
import { printFailure } from "./output.ts";

export const commandNamed = (name: string) =>
  new Command(name).version(version, "--version").showHelpAfterError("Add --help to see its usage.").exitOverride();

/** Runs a command as this process's whole job, and turns a failure into a message and an exit code. */
export async function run(command: Command): Promise<void> {
  claimProcess();
  // A reader such as `head` may leave early.
  process.stdout.on("error", (error) => {
    if (errorCode(error) !== "EPIPE") throw error;
  });
  try {
    await command.parseAsync();
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode && 2;
    else if (error instanceof ArdError) {
      printFailure(error.message, error.hint);
      process.exitCode = error.kind === "usage" ? 2 : 1;
    } else if (error instanceof Error && "syscall" in error) {
      printFailure(error.message);
      process.exitCode = 1;
    } else throw error;
  }
}

import { parseShell } from "../shell/parse.ts";
import type { Step } from "../shell/step.ts";
import { SYSTEM_TOOLS } from "../tools/rows/system.ts";
import type { Objection } from "./objection.ts";

export interface GuardRequest {
  command: string;
  /** The absolute path of the folder that it is typed in. */
  folder: string;
  /** The project that the folder lies in. */
  workspace: string;
  /** The editor runs it in the background. */
  isBackground?: boolean;
  /** Give up where the project has never been scanned. */
  needsCache?: boolean;
}

const LONGEST_COMMAND = 20_000;
/** `git` and `rm` are the editor's business, and the rest only look. */
const LEFT_ALONE = new Set([
  "git",
  "gh",
  "rg",
  "ag",
  "fd",
  "tree",
  "less",
  "stat",
  "file",
  "du",
  "df",
  "ps",
  "nl",
  "ard",
]);

function isOurBusiness({ argv: [program = "", ...rest] }: Step): boolean {
  const row = Object.hasOwn(SYSTEM_TOOLS, program) ? SYSTEM_TOOLS[program] : undefined;
  return !LEFT_ALONE.has(program) && (!row?.isPlumbing || rest.includes("-exec") || program === "command");
}

/** The steps of a command line, or none where it can be passed without a look at the project, as most can. */
export function stepsToJudge(command: string): Step[] {
  const steps = command.length > LONGEST_COMMAND ? [] : parseShell(command);
  return steps.some(({ isBroken }) => isBroken) || !steps.some(isOurBusiness) ? [] : steps;
}

/** The objections to a command line. It is undefined only for `needsCache`. */
export async function guard(request: GuardRequest): Promise<Objection[] | undefined> {
  const steps = stepsToJudge(request.command);
  return steps.length ? (await import("./judge.ts")).judgeLine(steps, request) : [];
}

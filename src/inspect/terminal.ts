import type { InspectRecord } from "../catalog/record.ts";
import { usageError } from "../util/errors.ts";
import { joinForPosix, plainWordsOf } from "./posix.ts";
import { startForPowerShell } from "./powershell.ts";
import { argvOnWindows } from "./windows.ts";

export const SHELLS = ["posix", "powershell"] as const;
export type Shell = (typeof SHELLS)[number];

/** Where a command will be typed. The two are independent: Windows has Git Bash, and Linux has PowerShell. */
export interface Terminal {
  shell: Shell;
  isWindows: boolean;
}

/** What a catalog's commands are written for. */
export const POSIX_TERMINAL: Terminal = { shell: "posix", isWindows: false };

/** The terminal of a platform, with the shell that a request names, or else the platform's own. */
export function terminalOn(platform: string, shell?: unknown): Terminal {
  const isWindows = platform === "win32";
  const known = SHELLS.find((each) => each === (shell ?? (isWindows ? "powershell" : "posix")));
  if (!known) throw usageError("shell must be posix or powershell", "Leave it out for this system's own.");
  return { shell: known, isWindows };
}

export const argvFor = (argv: string[], { isWindows }: Terminal) => (isWindows ? argvOnWindows(argv) : argv);

export const isAddress = (invoke: string) => /^\w+:\/\//.test(invoke);

/** A catalog's command as it is typed in this terminal. Further words may follow it. */
export function respell(line: string, terminal: Terminal): string {
  const { shell, isWindows } = terminal;
  const needsQuotes = line.includes(" =");
  if ((shell === "posix" && !isWindows && !needsQuotes) || !line.trim() || isAddress(line)) return line;
  const words = plainWordsOf(line);
  if (shell === "powershell") return startForPowerShell(words ? argvFor(words, terminal) : ["sh", "-c", line]);
  if (!words) return isWindows ? line.replace(/^python3 /, "python ") : line;
  const argv = argvFor(words, terminal);
  return needsQuotes || argv.join() !== words.join() ? joinForPosix(argv) : line;
}

/** The record, with its commands as they are typed in this terminal. */
export function respellRecord(record: InspectRecord, terminal: Terminal): InspectRecord {
  const { invoke, directInvoke, argv } = record;
  return {
    ...record,
    invoke: respell(invoke, terminal),
    ...(directInvoke && { directInvoke: respell(directInvoke, terminal) }),
    ...(argv && { argv: argvFor(argv, terminal) }),
  };
}

import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { stampOf, statOf } from "../util/files.ts";

/** Where `ard trust` keeps its list: with the user's own settings, never in a repository. */
export function trustFile(): string {
  const { XDG_CONFIG_HOME, APPDATA } = process.env;
  const moved = XDG_CONFIG_HOME || (process.platform === "win32" && APPDATA) || "";
  return join(isAbsolute(moved) ? moved : join(homedir(), ".config"), "ard-toolkit", "trusted.json");
}

/** An index that was built under another stamp may withhold the wrong entries. */
export const stampOfTrust = () => stampOf(statOf(trustFile()));

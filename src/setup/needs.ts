import { EDITORS } from "../editors/mountable.ts";
import { parseConfig } from "../util/config-formats.ts";
import { readText } from "../util/files.ts";
import { asObject } from "../util/json.ts";
import { LIMITS } from "../util/limits.ts";
import { userPath } from "./places.ts";

function codexTrusts(workspace: string): boolean {
  const path = userPath("~/.codex/config.toml");
  try {
    const { projects } = parseConfig(path, readText(path, LIMITS.catalogBytes));
    return asObject(asObject(projects)[workspace]).trust_level === "trusted";
  } catch {
    return false;
  }
}

/** What an editor may still need before it starts a project's server. Set-up never grants trust itself. */
export const needsOf = (editor: string, workspace: string) =>
  editor === "codex" && codexTrusts(workspace) ? undefined : EDITORS[editor]?.needs;

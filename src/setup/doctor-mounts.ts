import { basename } from "node:path";
import { EDITORS, type Editor } from "../editors/mountable.ts";
import { defineServer, isOwnMount, type ServerDefinition } from "../editors/servers.ts";
import { type Row, runCheck } from "../util/checks.ts";
import { parseConfig } from "../util/config-formats.ts";
import { ArdError, reasonOf } from "../util/errors.ts";
import { readText, statOf } from "../util/files.ts";
import { asObject } from "../util/json.ts";
import { LIMITS } from "../util/limits.ts";
import { realPath } from "../util/paths.ts";
import { commandFor } from "./installation.ts";
import { faultOfMount, placedWords } from "./mount-health.ts";
import { needsOf } from "./needs.ts";
import { editorsInUse, placeOf } from "./places.ts";
import { tryServer } from "./trial.ts";

function mountsIn(path: string, editor: Editor): ServerDefinition[] {
  try {
    const servers = statOf(path) ? parseConfig(path, readText(path, LIMITS.catalogBytes))[editor.key] : {};
    return Object.values(asObject(servers))
      .map((entry) => defineServer(asObject(entry)))
      .filter(isOwnMount);
  } catch (error) {
    throw new ArdError(`cannot read ${path}: ${reasonOf(error)}`, `$EDITOR ${JSON.stringify(path)}`);
  }
}

/** A config may come with a cloned repository, so only this installation's own server is ever started from one. */
async function checkMount(server: ServerDefinition, workspace: string): Promise<string> {
  const fault = server.disabled ? "it is switched off in the editor's config" : faultOfMount(server, workspace);
  if (fault) throw new ArdError(fault);
  const placed = placedWords(server, workspace);
  const own = commandFor("ard-mcp");
  const at = placed.findIndex((word) => realPath(word) === realPath(own[1] ?? ""));
  const isOwn = at === 0 || (at > 0 && /^(node|npx)\b/.test(basename(placed[0] ?? "")));
  if (!isOwn) return "set up from another installation, which was not started";
  const flags = placed
    .slice(at + 1)
    .filter(
      (_, index, all) =>
        /^--(workspace|catalog)\b/.test(all[index] ?? "") || /^--(workspace|catalog)$/.test(all[index - 1] ?? ""),
    );
  const place = flags.length ? flags : ["--workspace", workspace];
  return `set up; ${await tryServer({ command: [...own, ...place], env: {} }, workspace, undefined)}`;
}

/** One row for each editor that is in use. */
export async function checkMounts(workspace: string): Promise<Row[]> {
  const rows: Row[] = [];
  for (const name of editorsInUse(workspace)) {
    const editor = EDITORS[name] as Editor;
    const next = `ard setup ${name}${editor.project.length ? "" : " --user"}`;
    const find = (paths: string[]) => paths.flatMap((path) => mountsIn(placeOf(workspace, path), editor));
    const servesThis = ({ command }: ServerDefinition) =>
      !/--(workspace|catalog)\b/.test(command.join(" ")) ||
      command.some((word) => word === editor.folderVariable || `${word}/`.startsWith(`${workspace}/`));
    const row = await runCheck(editor.title, next, async () => {
      const [own] = find(editor.project);
      const server = own ?? find(editor.user).find(servesThis);
      const needs = own && needsOf(name, workspace);
      return server ? `${await checkMount(server, workspace)}${needs ? `. In the editor, ${needs}` : ""}` : "";
    });
    rows.push(row.detail ? row : { ...row, status: "WARN", detail: "not set up", next });
  }
  return rows.length ? rows : [{ check: "editors", status: "WARN", detail: "none found", next: "ard setup" }];
}

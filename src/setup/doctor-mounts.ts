import { isAbsolute } from "node:path";
import { EDITORS, type Editor } from "../editors/editors.ts";
import { defineServer, isOwnMount, type ServerDefinition } from "../editors/servers.ts";
import { type Row, runCheck } from "../util/checks.ts";
import { parseConfig } from "../util/config-formats.ts";
import { ArdError, reasonOf } from "../util/errors.ts";
import { readText, statOf } from "../util/files.ts";
import { asObject } from "../util/json.ts";
import { LIMITS } from "../util/limits.ts";
import { gitRootOf, isInside, realPath } from "../util/paths.ts";
import { commandFor, findOnPath } from "./installation.ts";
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

/** A config that was copied or committed still names the place where set-up was run. */
function otherCheckoutIn(command: string[], workspace: string): string | undefined {
  const [flag, path = ""] = command.slice(command.findLastIndex((word) => /^--(workspace|catalog)$/.test(word)));
  if (!isAbsolute(path) || isInside(workspace, realPath(path))) return undefined;
  // A catalog may be kept outside any repository.
  const checkout = gitRootOf(realPath(path)) ?? (flag === "--workspace" ? path : undefined);
  return checkout === gitRootOf(workspace) ? undefined : checkout;
}

/** A config may come with a cloned repository, so only this installation's own server is ever started from one. */
async function checkMount({ command, disabled }: ServerDefinition, workspace: string): Promise<string> {
  if (disabled) throw new ArdError("it is switched off in the editor's config");
  const placed = command.map((word, index) => (index === 0 && !isAbsolute(word) ? (findOnPath(word) ?? word) : word));
  const gone = placed.find((word, index) => (index === 0 || isAbsolute(word)) && !word.includes("${") && !statOf(word));
  if (gone) throw new ArdError(`${gone} does not exist`);
  const other = otherCheckoutIn(placed, workspace);
  if (other) throw new ArdError(`it serves another checkout, ${other}`);
  const own = commandFor("ard-mcp");
  const at = placed.findIndex((word) => realPath(word) === realPath(own[1] ?? ""));
  const isOwn = at === 0 || (at === 1 && realPath(placed[0] ?? "") === realPath(process.execPath));
  if (!isOwn) return "mounted from another installation, which was not started";
  const flags = placed
    .slice(at + 1)
    .filter(
      (_, index, all) =>
        /^--(workspace|catalog)\b/.test(all[index] ?? "") || /^--(workspace|catalog)$/.test(all[index - 1] ?? ""),
    );
  const place = flags.length ? flags.map((word) => (word === "." ? workspace : word)) : ["--workspace", workspace];
  return `mounted; ${await tryServer({ command: [...own, ...place], env: {} }, workspace, undefined)}`;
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
      command.some((word) => `${word}/`.startsWith(`${workspace}/`));
    const row = await runCheck(editor.title, next, async () => {
      const server = find(editor.project)[0] ?? find(editor.user).find(servesThis);
      return server ? checkMount(server, workspace) : "";
    });
    rows.push(row.detail ? row : { ...row, status: "WARN", detail: "not mounted", next });
  }
  return rows.length ? rows : [{ check: "editors", status: "WARN", detail: "none found", next: "ard setup" }];
}

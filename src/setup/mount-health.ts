import { isAbsolute, resolve } from "node:path";
import type { ServerDefinition } from "../editors/servers.ts";
import { statOf } from "../util/files.ts";
import { gitRootOf, isInside, realPath } from "../util/paths.ts";
import { findOnPath } from "./installation.ts";

/** A config that was copied or committed still names the place where it was written. */
function otherCheckoutIn(command: string[], workspace: string): string | undefined {
  const [flag, path = ""] = command.slice(command.findLastIndex((word) => /^--(workspace|catalog)$/.test(word)));
  if (!isAbsolute(path) || isInside(workspace, realPath(path))) return undefined;
  // A catalog may be kept outside any repository.
  const checkout = gitRootOf(realPath(path)) ?? (flag === "--workspace" ? path : undefined);
  return checkout === gitRootOf(workspace) ? undefined : checkout;
}

/** A mount's words, with the files that they stand for where those can be found. */
export function placedWords({ command }: ServerDefinition, workspace: string): string[] {
  return command.map((written, index) => {
    const word = written.replace(/^\$\{workspaceFolder\}/, () => workspace);
    if (/^(\.\/|node_modules\/)/.test(word)) return resolve(workspace, word);
    if (word === "ard-mcp" && command[0] === "npx") {
      const own = resolve(workspace, "node_modules/.bin", word);
      return statOf(own) ? own : (findOnPath(word) ?? own);
    }
    return index === 0 && !isAbsolute(word) ? (findOnPath(word) ?? word) : word;
  });
}

/** Why a mount would not serve this checkout, as far as can be told without starting it. */
export function faultOfMount(server: ServerDefinition, workspace: string): string | undefined {
  const placed = placedWords(server, workspace);
  const gone = placed.find((word, index) => (index === 0 || isAbsolute(word)) && !word.includes("${") && !statOf(word));
  if (gone) return isAbsolute(gone) ? `${gone} does not exist` : `${gone} is not on the PATH`;
  const other = otherCheckoutIn(placed, workspace);
  return other && `it serves another checkout, ${other}`;
}

import { join as joinWords } from "shlex";
import type { Editor } from "../editors/mountable.ts";
import { parseConfig } from "../util/config-formats.ts";
import { asArray, asObject } from "../util/json.ts";
import { gitRootOf } from "../util/paths.ts";
import type { Edit } from "./edits.ts";
import { commandFor, isInstalled } from "./installation.ts";
import { installedScript, type Mount } from "./launch.ts";
import { setJson } from "./mount.ts";

const OWN_COMMAND = /(^|\/)ard["']? guard --hook \w+; exit 0$/;

function isOwnHook(item: unknown): boolean {
  const [handler, other] = asArray(asObject(item).hooks).map(asObject);
  return !other && OWN_COMMAND.test(String(handler?.command));
}

/** A person has put the guard among their own hooks, or wrapped it in their own code. */
export function hasPersonalGuard({ path, text }: Edit, { event }: NonNullable<Editor["guard"]>): boolean {
  const listed = asArray(asObject(parseConfig(path, text).hooks)[event]);
  return !listed.some(isOwnHook) && /\bard\W* guard --hook\b/.test(JSON.stringify(listed));
}

/** The shell code that starts `ard`, and whether that names a path of this machine. */
function starterFor({ workspace, user, pin }: Mount): { code: string; isPinned: boolean } {
  const script = !user && !pin && installedScript("ard", workspace);
  // A hook starts in whatever folder the agent is in, and npx would take several times as long as the check.
  if (script && gitRootOf(workspace) === workspace)
    return { code: `node "$(git rev-parse --show-toplevel)/${script}"`, isPinned: false };
  if (!pin && isInstalled("ard", workspace)) return { code: "ard", isPinned: false };
  return { code: joinWords(commandFor("ard")), isPinned: true };
}

/** Adds the guard to an editor's hooks, or with no mount takes it out. Returns whether it names a path of this machine. */
export function setGuard(
  edit: Edit,
  name: string,
  guard: NonNullable<Editor["guard"]>,
  mount: Mount | undefined,
): boolean {
  const starter = mount && starterFor(mount);
  // Copilot CLI takes any other status for a refusal, so a missing or broken `ard` would block every command.
  const handler = starter && {
    type: "command",
    command: `${starter.code} guard --hook ${name}; exit 0`,
    timeout: guard.timeout,
  };
  setJson(
    edit,
    "guard",
    { path: ["hooks", guard.event], member: isOwnHook },
    handler && { matcher: guard.tool, hooks: [handler] },
  );
  return starter?.isPinned ?? false;
}

import { join as joinWords } from "shlex";
import type { Editor } from "../editors/mountable.ts";
import { parseConfig } from "../util/config-formats.ts";
import { asArray, asObject } from "../util/json.ts";
import type { Edit } from "./edits.ts";
import { commandFor } from "./installation.ts";
import { launchFor, type Mount } from "./launch.ts";
import { setJson } from "./mount.ts";

type Hooks = NonNullable<Editor["hooks"]>;

/** The command of an item in an editor's list of prompt hooks, if it is ours. */
function ownHookIn(item: unknown): string | undefined {
  const hooks = asArray(asObject(item).hooks);
  const { command, args } = asObject(hooks[0]);
  const line = [command, ...asArray(args)].join(" ");
  return hooks.length === 1 && /\bard-recommend\b.*--hook/.test(line) ? line : undefined;
}

/** A hook never reports a failure, so one that names a path of this machine is kept current without being asked for. */
export const hasPinnedHook = ({ path, text }: Edit, { event }: Hooks) =>
  asArray(asObject(parseConfig(path, text).hooks)[event]).some((item) =>
    /bin[/\\]ard-recommend'? --hook \w+ --type all( --(workspace|catalog|checkout)\b.*)?$/.test(ownHookIn(item) ?? ""),
  );

function handlerFor(name: string, editor: Editor, { takesWords, timeout }: Hooks, mount: Mount) {
  const { program, place } = launchFor("ard-recommend", editor, mount);
  // With no shell, Windows cannot start npm's `.cmd` files.
  const start = takesWords && process.platform === "win32" ? commandFor("ard-recommend") : program;
  const [command = "", ...args] = [...start, "--hook", name, "--type", "all", ...place];
  return { type: "command", ...(takesWords ? { command, args } : { command: joinWords([command, ...args]) }), timeout };
}

/** Adds the prompt hook to an editor's settings, or with no mount takes it out. */
export function setHook(edit: Edit, name: string, editor: Editor, hooks: Hooks, mount: Mount | undefined): void {
  parseConfig(edit.path, edit.text);
  // A user's hook serves whichever project is open.
  const served = mount?.user ? { workspace: mount.workspace, user: true } : mount;
  const member = (item: unknown) => ownHookIn(item) !== undefined;
  setJson(
    edit,
    "hook",
    { path: ["hooks", hooks.event], member },
    served && { hooks: [handlerFor(name, editor, hooks, served)] },
  );
}

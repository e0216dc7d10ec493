import { join as joinWords, split } from "shlex";
import type { Editor } from "../editors/mountable.ts";
import { parseConfig } from "../util/config-formats.ts";
import { asArray, asObject, asStrings, type JsonObject } from "../util/json.ts";
import type { Edit } from "./edits.ts";
import { isStarter, launchFor, type Mount } from "./launch.ts";
import { setJson } from "./mount.ts";

type Hooks = NonNullable<Editor["hooks"]>;

/** How many words each flag takes up that says what to serve. */
const PLACE_WORDS: Record<string, number> = { "--checkout": 1, "--workspace": 2, "--catalog": 2 };

/** A prompt hook as set-up writes it. */
interface OwnHook {
  item: JsonObject;
  handler: JsonObject;
  program: string;
  /** Flags that a person added, such as `--top 1`. */
  added: string[];
}

function wordsOfHandler({ command, args }: JsonObject): string[] {
  try {
    return args ? asStrings([command, ...asArray(args)]) : split(String(command));
  } catch {
    return [];
  }
}

function parseOwnHook(item: unknown): OwnHook | undefined {
  const [handler, ...others] = asArray(asObject(item).hooks).map(asObject);
  if (!handler || others.length) return undefined;
  const words = wordsOfHandler(handler);
  const [program = "", hook, , type, all, ...rest] = words.slice(words.findIndex((word) => !isStarter(word)));
  const isOwn = /(^|[/\\])ard-recommend$/.test(program) && `${hook} ${type} ${all}` === "--hook --type all";
  const added = rest.slice(PLACE_WORDS[rest[0] ?? ""] ?? 0);
  // Anything else after it is a person's own shell code.
  const hasOnlyFlags = added.every((word) => /^[\w=./-]+$/.test(word));
  return isOwn && hasOnlyFlags ? { item: asObject(item), handler, program, added } : undefined;
}

const listedHooks = ({ path, text }: Edit, { event }: Hooks) => asArray(asObject(parseConfig(path, text).hooks)[event]);

/** A hook never reports a failure, so one that names a path of this machine, or has `args`, is kept current unasked. */
export const hasHookToRenew = (edit: Edit, hooks: Hooks) =>
  listedHooks(edit, hooks)
    .map(parseOwnHook)
    .some((own) => own && (/bin[/\\]ard-recommend$/.test(own.program) || own.handler.args));

function handlerFor(name: string, editor: Editor, { timeout }: Hooks, mount: Mount, earlier?: OwnHook) {
  const { program, place } = launchFor("ard-recommend", editor, mount);
  const words = [...program, "--hook", name, "--type", "all", ...place, ...(earlier?.added ?? [])];
  const { type, command, args, ...kept } = earlier?.handler ?? {};
  // One string, since Copilot CLI runs Claude Code's hooks too, and ignores `args`.
  return { type: "command", command: joinWords(words), timeout, ...kept };
}

/** Adds the prompt hook to an editor's settings, or with no mount takes it out. Returns what there is to say of that. */
export function setHook(
  edit: Edit,
  name: string,
  editor: Editor,
  hooks: Hooks,
  mount: Mount | undefined,
): string | undefined {
  const listed = listedHooks(edit, hooks);
  const earlier = listed.map(parseOwnHook).find(Boolean);
  if (mount && !earlier && JSON.stringify(listed).includes("ard-recommend"))
    return "its own hook starts ard-recommend already";
  // A user's hook serves whichever project is open.
  const served = mount?.user ? { workspace: mount.workspace, user: true } : mount;
  setJson(
    edit,
    "hook",
    { path: ["hooks", hooks.event], member: (item) => parseOwnHook(item) !== undefined },
    served && { ...earlier?.item, hooks: [handlerFor(name, editor, hooks, served, earlier)] },
  );
  return undefined;
}

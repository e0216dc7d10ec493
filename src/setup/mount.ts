import { basename } from "node:path";
import { join as joinWords } from "shlex";
import type { Editor } from "../editors/editors.ts";
import { type Place, removeMember, setMember } from "../editors/json-edit.ts";
import { defineServer, isOwnMount, type ServerDefinition } from "../editors/servers.ts";
import { setTable } from "../editors/toml-edit.ts";
import { SERVER_NAME } from "../mcp/tools.ts";
import { parseConfig } from "../util/config-formats.ts";
import { ArdError } from "../util/errors.ts";
import { sha256 } from "../util/hash.ts";
import { asArray, asObject, type JsonObject } from "../util/json.ts";
import { isInside } from "../util/paths.ts";
import type { Edit } from "./edits.ts";
import { commandFor } from "./installation.ts";

/** What is mounted, and where. */
export interface Mount {
  workspace: string;
  /** A catalog file to serve, in place of scanning the workspace. */
  catalog?: string;
  /** It goes into the user's configs, which all repositories share. */
  user?: boolean;
}

const flagsOf = ({ workspace, catalog }: Mount) => (catalog ? ["--catalog", catalog] : ["--workspace", workspace]);

export const serverFor = (mount: Mount) => [...commandFor("ard-mcp"), ...flagsOf(mount)];

/** Our entry for this repository in a config, or the name that it will get. */
export function findMount(
  { path, text }: Edit,
  editor: Editor,
  mount: Mount,
): { name: string; entry?: JsonObject; server?: ServerDefinition } {
  const servers = asObject(parseConfig(path, text)[editor.key]);
  const short = `ard-${basename(mount.workspace)
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .slice(0, 24)}`;
  const names = mount.user ? [short, `${short}-${sha256(mount.workspace).slice(0, 6)}`] : [SERVER_NAME];
  for (const name of names) {
    const entry = asObject(servers[name]);
    const server = defineServer(entry);
    const servesThis = server.command.some(
      (word) =>
        word === mount.catalog ||
        (/^([/\\]|\w:)/.test(word) && !/ard-mcp$|node(\.exe)?$/.test(word) && isInside(mount.workspace, word)),
    );
    if (isOwnMount(server) && (!mount.user || servesThis)) return { name, entry, server };
  }
  return { name: names.find((name) => !(name in servers)) ?? "" };
}

/** Entries of other names that start our server, such as the one from ard-kit's set-up. */
export const otherMounts = ({ path, text }: Edit, editor: Editor) =>
  Object.entries(asObject(parseConfig(path, text)[editor.key])).flatMap(([name, entry]) =>
    name !== SERVER_NAME && isOwnMount(defineServer(asObject(entry))) ? name : [],
  );

function setJson(edit: Edit, purpose: string, place: Place, value: JsonObject | undefined): void {
  const { before } = edit.memory;
  if (value) {
    const result = setMember(edit.text, place, value);
    edit.text = result.text;
    before[purpose] = result.before ?? before[purpose];
  } else edit.text = removeMember(edit.text, place, before[purpose]);
}

/** Adds our server to an editor's config, or takes it out. Keys that a person added to our entry stay. */
export function setMount(edit: Edit, editor: Editor, mount: Mount, isWanted: boolean): void {
  const { name, entry } = findMount(edit, editor, mount);
  if (!isWanted && !entry) return;
  if (!name) throw new ArdError(`another server there is called ${SERVER_NAME}`);
  const [command = "", ...args] = [...serverFor(mount), ...keptFlags(entry)];
  const { url, ...kept } = entry ?? {};
  const value = isWanted ? { ...kept, ...(editor.entry?.(command, args) ?? { command, args }) } : undefined;
  const document = parseConfig(edit.path, edit.text);
  // A plugin's `.mcp.json` may list its servers with no key around them, and a key would hide them.
  if (
    !(editor.key in document) &&
    basename(edit.path) === ".mcp.json" &&
    Object.keys(document).some((key) => key !== "$schema")
  )
    throw new ArdError(`its servers are not under "${editor.key}"`);
  if (edit.path.endsWith(".toml")) edit.text = setTable(edit.text, editor.key, name, value);
  else setJson(edit, name, { path: [editor.key], member: name }, value);
}

/** Flags that a person added to our command, such as `--semantic`. */
function keptFlags(entry: JsonObject | undefined): string[] {
  const { command } = defineServer(entry ?? {});
  const at = command.findIndex((word) => /(^|[/\\])ard-mcp(\.cmd)?$|^mcp$/.test(word));
  // Inside a shell's script, the server has no words of its own.
  const after = at === -1 ? [] : command.slice(at + 1);
  const isPlace = (word = "") => /^--(workspace|catalog)$/.test(word);
  return after.filter((word, index) => !/^--(workspace|catalog)\b/.test(word) && !isPlace(after[index - 1]));
}

/** The command of an item in an editor's list of prompt hooks, if it is ours. */
function ownHookIn(item: unknown): string | undefined {
  const hooks = asArray(asObject(item).hooks);
  const command = String(asObject(hooks[0]).command);
  return hooks.length === 1 && /\bard-recommend\b.*--hook/.test(command) ? command : undefined;
}

/** Whether a hook that set-up wrote names another installation or place than it would now. */
export function hasOutdatedHook({ path, text }: Edit, mount: Mount): boolean {
  const command =
    asArray(asObject(parseConfig(path, text).hooks).UserPromptSubmit)
      .map(ownHookIn)
      .find(Boolean) ?? "";
  const parts = [commandFor("ard-recommend"), ...(mount.user ? [] : [flagsOf(mount)])];
  return (
    /bin[/\\]ard-recommend/.test(command) && parts.some((words) => !`${command} `.includes(`${joinWords(words)} `))
  );
}

/** Adds the prompt hook to an editor's settings, or takes it out. In the user's, it serves whichever project is open. */
export function setHook(edit: Edit, editorName: string, mount: Mount, isWanted: boolean): void {
  parseConfig(edit.path, edit.text);
  const command = joinWords([
    ...commandFor("ard-recommend"),
    "--hook",
    editorName,
    "--type",
    "all",
    ...(mount.user ? [] : flagsOf(mount)),
  ]);
  const member = (item: unknown) => ownHookIn(item) !== undefined;
  const value = isWanted ? { hooks: [{ type: "command", command, timeout: 5 }] } : undefined;
  setJson(edit, "hook", { path: ["hooks", "UserPromptSubmit"], member }, value);
}

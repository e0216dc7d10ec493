import { basename, isAbsolute } from "node:path";
import { type Place, removeMember, setMember } from "../editors/json-edit.ts";
import type { Editor } from "../editors/mountable.ts";
import { defineServer, isOwnMount, type ServerDefinition } from "../editors/servers.ts";
import { setTable } from "../editors/toml-edit.ts";
import { SERVER_NAME } from "../mcp/tools.ts";
import { parseConfig } from "../util/config-formats.ts";
import { ArdError } from "../util/errors.ts";
import { sha256 } from "../util/hash.ts";
import { asObject, type JsonObject } from "../util/json.ts";
import { isInside } from "../util/paths.ts";
import type { Edit } from "./edits.ts";
import { isStarter, type Launch, type Mount } from "./launch.ts";

/** An entry of a config that starts our server. */
export interface Mounted {
  name: string;
  entry: JsonObject;
  server: ServerDefinition;
}

const entriesIn = ({ path, text }: Edit, editor: Editor) => asObject(parseConfig(path, text)[editor.key]);

export const mountsIn = (edit: Edit, editor: Editor): Mounted[] =>
  Object.entries(entriesIn(edit, editor))
    .map(([name, entry]) => ({ name, entry: asObject(entry), server: defineServer(asObject(entry)) }))
    .filter(({ server }) => isOwnMount(server));

/** In a user's config, a pinned server is named after the repository that it serves. */
function pinnedNames({ workspace }: Mount): string[] {
  const short = `ard-${basename(workspace)
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .slice(0, 24)}`;
  return [short, `${short}-${sha256(workspace).slice(0, 6)}`];
}

const isPinnedTo = ({ workspace, catalog }: Mount, { command }: ServerDefinition) =>
  command.some(
    (word) =>
      word === catalog || (isAbsolute(word) && !/ard-mcp$|node(\.exe)?$/.test(word) && isInside(workspace, word)),
  );

/** The entries that set-up looks after for this repository. With `--user --pin`, the one that follows is not among them. */
export const ownMounts = (edit: Edit, editor: Editor, mount: Mount) =>
  mountsIn(edit, editor).filter(({ name, server }) =>
    mount.user && pinnedNames(mount).includes(name) && isPinnedTo(mount, server)
      ? true
      : name === SERVER_NAME && !(mount.user && (mount.pin || mount.catalog)),
  );

const OWN_PROGRAM = /^(ard-mcp|npx --no-install ard-mcp|.*node(js|\.exe)? .*bin[/\\]ard-mcp)$/;

/** Set-up always says what to serve, right after a program that it starts in one of a few ways. */
export function isBySetUp({ name, server }: Mounted, { user }: Mount): boolean {
  const [program = "", place] = server.command.join(" ").split(/ --(?:checkout|workspace|catalog)\b/);
  return (user ? name.startsWith("ard-") : name === SERVER_NAME) && place !== undefined && OWN_PROGRAM.test(program);
}

/** It starts the server through something else, such as a container or a shell, which set-up could not write again. */
export function isWrapped({ server: { command } }: Mounted): boolean {
  const at = command.findIndex((word) => /(^|[/\\])ard-mcp(\.cmd)?$/.test(word));
  return at === -1 || !command.slice(0, at).every(isStarter);
}

export function setJson(edit: Edit, purpose: string, place: Place, value: JsonObject | undefined): void {
  const { before } = edit.memory;
  if (value) {
    const result = setMember(edit.text, place, value);
    edit.text = result.text;
    before[purpose] = result.before ?? before[purpose];
  } else edit.text = removeMember(edit.text, place, before[purpose]);
}

function setEntry(edit: Edit, editor: Editor, name: string, value: JsonObject | undefined): void {
  if (edit.path.endsWith(".toml")) edit.text = setTable(edit.text, editor.key, name, value);
  else setJson(edit, name, { path: [editor.key], member: name }, value);
}

export function removeMount(edit: Edit, editor: Editor, mount: Mount): void {
  for (const each of ownMounts(edit, editor, mount))
    if (isBySetUp(each, mount)) setEntry(edit, editor, each.name, undefined);
}

/** Adds our server to an editor's config. Keys that a person added to our entry stay. */
export function addMount(edit: Edit, editor: Editor, mount: Mount, launch: Launch): void {
  const document = parseConfig(edit.path, edit.text);
  // A plugin's `.mcp.json` may list its servers with no key around them, and a key would hide them.
  if (
    !(editor.key in document) &&
    basename(edit.path) === ".mcp.json" &&
    Object.keys(document).some((key) => key !== "$schema")
  )
    throw new ArdError(`its servers are not under "${editor.key}"`);
  const earlier = ownMounts(edit, editor, mount);
  const names = mount.user && launch.isPinned ? pinnedNames(mount) : [SERVER_NAME];
  const same = earlier.find((each) => names.includes(each.name));
  const name = same?.name ?? names.find((each) => !(each in entriesIn(edit, editor)));
  if (!name) throw new ArdError(`another server there is called ${names[0]}`);
  const { entry } = same ?? earlier[0] ?? {};
  const [command = "", ...args] = [...launch.program, ...launch.place, ...keptFlags(entry)];
  const { url, ...kept } = entry ?? {};
  for (const replaced of earlier) if (replaced !== same) setEntry(edit, editor, replaced.name, undefined);
  setEntry(edit, editor, name, { ...kept, ...(editor.entry?.(command, args) ?? { command, args }) });
}

/** Flags that a person added to our command, such as `--semantic`. */
function keptFlags(entry: JsonObject | undefined): string[] {
  const { command } = defineServer(entry ?? {});
  const at = command.findIndex((word) => /(^|[/\\])ard-mcp(\.cmd)?$|^mcp$/.test(word));
  // Inside a shell's script, the server has no words of its own.
  const after = at === -1 ? [] : command.slice(at + 1);
  const isPlace = (word = "") => /^--(workspace|catalog)$/.test(word);
  return after.filter((word, index) => !/^--(workspace|catalog|checkout)\b/.test(word) && !isPlace(after[index - 1]));
}

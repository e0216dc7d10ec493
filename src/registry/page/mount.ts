// An MCP server's address, and the block that mounts it in an editor.
import { split } from "shlex";
import type { Entry } from "../../catalog/entry.ts";
import type { InspectRecord, ServerSettings } from "../../catalog/record.ts";
import { EDITORS } from "../../editors/mountable.ts";
import { isAddress } from "../../inspect/terminal.ts";
import { asArray, asObject, asText, mapStrings, unique, unlessEmpty } from "../../util/json.ts";

interface Spelling {
  /** What stands before a variable's name in `${…}`. */
  prefix: string;
  /** It knows `${NAME:-default}`. */
  hasDefaults?: boolean;
  /** It asks for each `${input:ID}` that its config declares. */
  hasInputs?: boolean;
  /** The keys beyond the usual ones that it reads in a server's entry. */
  keys: ("cwd" | "envFile")[];
}

const SPELLINGS = {
  claude: { prefix: "", hasDefaults: true, keys: [] },
  cursor: { prefix: "env:", keys: ["envFile"] },
  vscode: { prefix: "env:", hasInputs: true, keys: ["cwd", "envFile"] },
} satisfies Record<string, Spelling>;
export type EditorName = keyof typeof SPELLINGS;
export const EDITOR_NAMES = Object.keys(SPELLINGS) as EditorName[];

export type Server = { type: string; url: string } | { type: "stdio"; command: string; args: string[] };

function wordsOf({ argv, invoke }: InspectRecord): string[] {
  try {
    return argv ?? split(invoke);
  } catch {
    return [];
  }
}

/** From a scanned config, or from a server card that the entry holds. */
export function serverOf({ metadata, data }: Entry, record: InspectRecord): Server | undefined {
  const remote = asObject(asArray(data?.remotes)[0]);
  const transport = asText(metadata?.transport);
  const isRemote = isAddress(record.invoke) || (transport && transport !== "stdio");
  const url = (isRemote && record.invoke) || asText(remote.url);
  const declared = transport ?? remote.type;
  if (url) return { type: declared === "sse" || declared === "ws" ? declared : "http", url };
  const [command, ...args] = wordsOf(record);
  return command ? { type: "stdio", command, args } : undefined;
}

/** A record of an earlier release has only the variables' names, so each that the command does not refer to is a blank. */
function settingsOf({ settings, env = [], invoke }: InspectRecord): ServerSettings {
  const unknown = env.filter((name) => !invoke.includes(`\${${name}}`)).map((name) => [name, `<${name}>`]);
  return settings ?? { env: unknown.length && !isAddress(invoke) ? Object.fromEntries(unknown) : undefined };
}

/** A reference as the editor spells it. One that it cannot follow becomes a blank, as it would be left empty. */
function respell(text: string, editor: EditorName): string {
  const { prefix, hasDefaults, hasInputs }: Spelling = SPELLINGS[editor];
  return text.replace(/\$\{(input:)?([\w.-]+)(?::-([^}]*))?\}/g, (reference, input, name, fallback) => {
    if (input) return hasInputs ? reference : `<${name}>`;
    if (name === "workspaceFolder") return EDITORS[editor]?.folderVariable ?? ".";
    if (!fallback) return hasDefaults ? reference : `\${${prefix}${name}}`;
    return hasDefaults ? reference : `<${name}, by default ${fallback}>`;
  });
}

function launchFor(editor: EditorName, server: Server, { env, headers, cwd, envFile }: ServerSettings): object {
  if ("url" in server) return { ...server, headers };
  const { keys }: Spelling = SPELLINGS[editor];
  const inProject = (path: string) => (/^[/$~]/.test(path) ? path : `\${workspaceFolder}/${path.replace(/^\.\//, "")}`);
  const folder = cwd && cwd !== "." ? inProject(cwd) : undefined;
  const file = envFile && inProject(envFile);
  const inFolder = keys.includes("cwd")
    ? { cwd: folder }
    : folder && { command: "sh", args: ["-c", 'cd "$0" && exec "$@"', folder, server.command, ...server.args] };
  if (!file || keys.includes("envFile")) return { ...server, ...inFolder, env, envFile: file };
  return { ...server, ...inFolder, env: { ...env, "<NAME>": `<each variable of ${envFile}>` } };
}

/** The block starts the server as its own config does, once each `<blank>` in it is filled. */
export function mountBlock(editor: EditorName, name: string, server: Server, record: InspectRecord): string {
  const definition = mapStrings(launchFor(editor, server, settingsOf(record)), (text) => respell(text, editor));
  const asked = unique(JSON.stringify(definition).match(/(?<=\$\{input:)[\w.-]+/g) ?? []);
  const inputs = unlessEmpty(asked.map((id) => ({ id, type: "promptString", description: id, password: true })));
  return JSON.stringify({ inputs, [EDITORS[editor]?.key ?? ""]: { [name]: definition } }, null, 2);
}

// An MCP server's address, and the block that mounts it in an editor.
import { split } from "shlex";
import type { Entry } from "../../catalog/entry.ts";
import type { InspectRecord } from "../../catalog/record.ts";
import { EDITORS } from "../../editors/mountable.ts";
import { isAddress } from "../../inspect/terminal.ts";
import { asArray, asObject, asText, mapStrings } from "../../util/json.ts";

/** How each editor that a block is offered for names an environment variable. */
const VARIABLE_PREFIXES = { claude: "", cursor: "env:", vscode: "env:" };
export type EditorName = keyof typeof VARIABLE_PREFIXES;
export const EDITOR_NAMES = Object.keys(VARIABLE_PREFIXES) as EditorName[];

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

export function mountBlock(editor: EditorName, name: string, server: Server, variables: string[]): string {
  const passed = "command" in server ? variables.map((variable) => [variable, `\${${variable}}`]) : [];
  const definition = mapStrings({ ...server, env: passed.length ? Object.fromEntries(passed) : undefined }, (text) =>
    text.replace(/\$\{(\w+)\}/g, `\${${VARIABLE_PREFIXES[editor]}$1}`),
  );
  return JSON.stringify({ [EDITORS[editor]?.key ?? ""]: { [name]: definition } }, null, 2);
}

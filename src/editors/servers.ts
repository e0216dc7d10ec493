import { asArray, asObject, asStrings, asText, isObject, type JsonObject, unique } from "../util/json.ts";
import type { ProjectConfig } from "./editors.ts";

/** A server's entry in any editor's spelling. It holds credentials: redact before anything leaves. */
export interface ServerDefinition {
  /** The program and its arguments; empty for a remote server. */
  command: string[];
  url: string | undefined;
  transport: "stdio" | "http" | "sse" | "ws";
  cwd: string | undefined;
  env: Record<string, string>;
  headers: Record<string, string>;
  /** Variables that the editor hands on from its own environment. */
  passedEnv: string[];
  disabled: boolean;
}

/** The servers of a config by name, or undefined where its key holds something else. */
export function serversIn(document: JsonObject, config: ProjectConfig): JsonObject | undefined {
  const servers = document[config.key] ?? document.mcpServers ?? (config.bare ? document.servers : undefined);
  if (servers === undefined) {
    const { $schema, ...rest } = document;
    return config.bare ? rest : {};
  }
  // A plugin's manifest may name a file instead, which is read on its own.
  if (config.path.endsWith("plugin.json") && !isObject(servers)) return {};
  return isObject(servers) ? servers : undefined;
}

function stringMap(value: unknown): Record<string, string> {
  return Object.fromEntries(Object.entries(asObject(value)).map(([key, item]) => [key, String(item)]));
}

export function defineServer(entry: JsonObject): ServerDefinition {
  // Zed once nested the whole command.
  const launch = isObject(entry.command) ? { ...entry.command, command: entry.command.path } : entry;
  const { args, env, environment } = launch as JsonObject;
  const program = asStrings(launch.command).filter(Boolean);
  const url = program.length ? undefined : (asText(entry.url) ?? asText(entry.httpUrl) ?? asText(entry.serverUrl));
  const declared = entry.type ?? entry.transport;
  const bearer = asText(entry.bearer_token_env_var);
  const fromEnv = Object.entries(stringMap(entry.env_http_headers)).map(([header, name]) => [header, `\${${name}}`]);
  return {
    command: program.length ? [...program, ...(typeof args === "string" ? [args] : asArray(args)).map(String)] : [],
    url,
    transport: !url ? "stdio" : declared === "sse" || declared === "ws" ? declared : "http",
    cwd: asText(entry.cwd),
    env: stringMap(env ?? environment),
    headers: {
      ...stringMap(entry.headers ?? entry.http_headers),
      ...Object.fromEntries(fromEnv),
      ...(bearer && { Authorization: `Bearer \${${bearer}}` }),
    },
    passedEnv: asStrings(entry.env_vars),
    disabled: entry.disabled === true || entry.enabled === false,
  };
}

const VARIABLE = /\$\{(?:env:)?(\w+)(?::-([^}]*))?\}|\{env:(\w+)\}|\$([A-Z_][A-Z0-9_]*)/g;
const PROJECT_FOLDER =
  /^(workspaceFolder|workspaceRoot|CLAUDE_PROJECT_DIR|(CLAUDE_|QODER_)?PLUGIN_ROOT|extensionPath)$/;

/** Replaces variables in every editor's spelling. Those that mean the project become `projectFolder`. */
export function expandVariables(
  text: string,
  projectFolder: string,
  lookUp: (name: string, fallback: string | undefined) => string,
): string {
  return text.replace(VARIABLE, (_, braced, fallback, opencode, bare) => {
    const name = braced ?? opencode ?? bare;
    return PROJECT_FOLDER.test(name) ? projectFolder : lookUp(name === "userHome" ? "HOME" : name, fallback);
  });
}

/** The names of the variables that a server is given or refers to. */
export function variablesOf(server: ServerDefinition): string[] {
  const names = [...Object.keys(server.env), ...server.passedEnv];
  for (const text of [
    ...server.command,
    server.url ?? "",
    ...Object.values(server.env),
    ...Object.values(server.headers),
  ]) {
    // A bare `$X` inside a longer word may be part of a password.
    expandVariables(text.replace(/(?<=[^\s=:])\$(?!\{)/g, ""), "", (name) => String(names.push(name)));
  }
  return unique(names.filter((name) => name !== "HOME")).sort();
}

/** Whether an entry starts this toolkit's own server. */
export function isOwnMount({ command }: ServerDefinition): boolean {
  return /(^|[\s/\\])(ard-mcp(\.cmd)?|ard mcp)(\s|$)/.test(command.join(" "));
}

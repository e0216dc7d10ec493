import { dirname, join, posix, resolve } from "node:path";
import { join as joinWords } from "shlex";
import { kindOf } from "../catalog/entry.ts";
import { writableIn } from "../config/confine.ts";
import { PROSE_FILE, projectConfigAt } from "../editors/editors.ts";
import { setList } from "../editors/json-edit.ts";
import { defineServer, expandVariables, type ServerDefinition, serversIn } from "../editors/servers.ts";
import { type Endpoint, withMcpClient } from "../net/mcp-client.ts";
import { isNamedBy } from "../scan/assemble/overrides.ts";
import { settle } from "../scan/options.ts";
import { scan } from "../scan/scan.ts";
import { REDACTED } from "../trust/placeholders.ts";
import { redactArguments, redactText } from "../trust/redact.ts";
import { isSecretName } from "../trust/secret-names.ts";
import { parseConfig } from "../util/config-formats.ts";
import { ArdError, reasonOf } from "../util/errors.ts";
import { readText } from "../util/files.ts";
import { sha256 } from "../util/hash.ts";
import { asObject, asText, type JsonObject, mapStrings } from "../util/json.ts";
import { LIMITS } from "../util/limits.ts";
import { oneLine, shorten } from "../util/text.ts";
import { isHttp, parseUrl } from "../util/url.ts";
import { Edit } from "./edits.ts";

export interface Target {
  name: string;
  /** What will be started or contacted, without credentials. */
  shown: string;
  /** Variables that the config names and the environment lacks. */
  missing: string[];
  /** Variables of the user's environment that the config puts into the command or the request. */
  used: string[];
  /** Relative to the workspace. */
  configPath: string;
  workspace: string;
  prosePath: string;
  endpoint: Endpoint;
  secrets: string[];
}

const LONGEST_DESCRIPTION = 500;

async function findServer(workspace: string, given: string): Promise<{ name: string; path: string }> {
  const { catalog } = await scan(await settle({ workspace }));
  const servers = catalog.entries.filter((entry) => kindOf(entry) === "mcp");
  const named = servers.filter(
    ({ displayName, identifier }) => displayName === given || isNamedBy(given, identifier, undefined),
  );
  const [only] = named;
  if (only && named.length === 1) return { name: only.displayName, path: String(only.metadata?.path) };
  if (only)
    throw new ArdError(
      `${named.length} servers are called ${given}`,
      `Give one of: ${named.map(({ identifier }) => identifier).join(", ")}`,
    );
  const known = servers.map(({ displayName }) => displayName).join(", ");
  throw new ArdError(
    `no MCP server is called ${JSON.stringify(given)}`,
    known ? `Choose from: ${known}.` : "This repository configures none.",
  );
}

function openProse(path: string, workspace: string): { edit: Edit; document: JsonObject } {
  try {
    const edit = new Edit(writableIn(workspace, path));
    return { edit, document: parseConfig(path, edit.text) };
  } catch (error) {
    throw new ArdError(`cannot read ${path}: ${reasonOf(error)}`, "Mend it first. It was left as it is.");
  }
}

function show({ url, command, env, headers }: ServerDefinition): string {
  if (url)
    return [redactText(url), ...redactArguments(Object.entries(headers).map((pair) => pair.join(": ")))].join("\n  ");
  // A variable such as NODE_OPTIONS changes what runs, so it is shown too.
  return joinWords(redactArguments([...Object.entries(env).map((pair) => pair.join("=")), ...command]));
}

/** Works out how to reach one configured server. Starts nothing. */
export async function targetNamed(workspace: string, given: string): Promise<Target> {
  const { name, path } = await findServer(workspace, given);
  const config = projectConfigAt(path);
  const prosePath = join(workspace, posix.dirname(path), PROSE_FILE);
  if (!config) throw new ArdError(`${path} is no editor's config`);
  openProse(prosePath, workspace);
  const document = parseConfig(path, readText(join(workspace, path), LIMITS.sourceBytes));
  const written = defineServer(asObject(serversIn(document, config)?.[name]));
  const project = dirname(join(workspace, path.slice(0, -config.path.length), "file"));
  const [missing, used] = [new Set<string>(), new Set<string>()];
  const secrets: string[] = [];
  const server = mapStrings(written, (text) =>
    expandVariables(text, project, (variable, fallback) => {
      const value = process.env[variable] ?? fallback;
      if (variable in process.env) used.add(variable);
      if (value === undefined) missing.add(variable);
      else if (isSecretName(variable)) secrets.push(value);
      return value ?? "";
    }),
  );
  const plain = new Set(redactArguments(server.command));
  secrets.push(
    ...server.command.filter((word) => !plain.has(word)).map((word) => word.replace(/^-[\w-]+=/, "")),
    ...Object.entries({ ...server.env, ...server.headers }).flatMap(([key, value]) =>
      isSecretName(key) ? value.replace(/^\w+ /, "") : [],
    ),
  );
  const url = server.url === undefined ? undefined : parseUrl(server.url);
  if (server.url !== undefined && !isHttp(url))
    throw new ArdError(`${name} has no http address`, "Only stdio and HTTP servers can be probed.");
  return {
    name,
    shown: show(written),
    missing: [...missing],
    used: [...used],
    configPath: path,
    workspace,
    prosePath,
    secrets: secrets.filter(({ length }) => length > 5),
    endpoint: url
      ? { url, headers: server.headers, isSse: server.transport === "sse" }
      : { command: server.command, cwd: resolve(project, server.cwd ?? "."), env: { ...process.env, ...server.env } },
  };
}

/** `probed` is a hash of the description as the server gave it, which tells a person's wording from the server's. */
function merge(old: unknown[], listed: { name: string; description: string }[]): unknown[] {
  const hashOf = (text: unknown) => sha256(asText(text) ?? "").slice(0, 8);
  const isAsProbed = ({ description, probed }: JsonObject) => probed === hashOf(description);
  const current = listed.map(({ name, description }) => {
    const known = old.map(asObject).find((tool) => tool.name === name) ?? {};
    const isByHand = asText(known.description) && !isAsProbed(known);
    return isByHand ? known : { ...known, name, description, probed: hashOf(description) };
  });
  const isKept = (tool: JsonObject) => !isAsProbed(tool) && !listed.some(({ name }) => name === tool.name);
  return [...current, ...old.filter((tool) => isKept(asObject(tool)))];
}

/** Lists the server's tools, and saves them in the prose file beside its config. */
export async function probe(target: Target, milliseconds: number, signal: AbortSignal) {
  const clean = (text: string) =>
    redactText(oneLine(target.secrets.reduce((rest, secret) => rest.replaceAll(secret, REDACTED), text)));
  const listed = await withMcpClient(
    target.endpoint,
    { milliseconds, signal },
    // Asked for tools that the server does not offer, the SDK prints to stdout.
    async (client) => (client.getServerCapabilities()?.tools ? (await client.listTools()).tools : []),
  ).catch((error) => {
    throw new ArdError(
      `cannot list the tools of ${target.name}: ${clean(reasonOf(error))}`,
      "Nothing was saved. A slow server may need a longer --timeout.",
    );
  });
  const tools = listed.map(({ name, title, description }) => ({
    name: clean(name),
    description: shorten(clean(description ?? title ?? ""), LONGEST_DESCRIPTION),
  }));
  const { edit, document } = openProse(target.prosePath, target.workspace);
  const { tools: old = [] } = asObject(document[target.name]);
  if (!Array.isArray(old))
    throw new ArdError(`the tools of ${target.name} in ${target.prosePath} are no list`, "It was left as it is.");
  edit.text = setList(edit.text, [target.name, "tools"], merge(old, tools));
  edit.save();
  return tools;
}

import { expandVariables, type ServerDefinition } from "../editors/servers.ts";
import { callForJson, withMcpClient } from "../net/mcp-client.ts";
import { ArdError } from "../util/errors.ts";
import { asArray, asObject, type JsonObject } from "../util/json.ts";

export interface Operations {
  search(text: string): Promise<JsonObject>;
  inspect(identifier: string): Promise<unknown>;
}

/** Searches for an entry by its name and inspects what comes first. With no name, any answer will do. */
export async function trySearch({ search, inspect }: Operations, name: string | undefined): Promise<string> {
  const [first] = asArray((await search(name ?? "script")).results).map(asObject);
  if (name === undefined) return "it answers a search";
  if (!first) throw new ArdError(`a search for ${JSON.stringify(name)} found nothing`);
  await inspect(String(first.identifier));
  return `a search for ${JSON.stringify(name)} found ${first.identifier}`;
}

/** Starts a server as its config says, and searches. Some editors give it hardly any environment. */
export function tryServer(
  server: Pick<ServerDefinition, "command" | "env">,
  workspace: string,
  name: string | undefined,
): Promise<string> {
  const expand = (text: string) =>
    expandVariables(text, workspace, (variable, fallback) => process.env[variable] ?? fallback ?? "");
  const inherited = Object.entries(process.env).filter(([key]) =>
    /^(HOME|USERPROFILE|SYSTEMROOT|XDG_CACHE_HOME|PATH)$/i.test(key),
  );
  const own = Object.entries(server.env).map(([key, value]) => [key, expand(value)]);
  const launch = {
    command: server.command.map(expand),
    cwd: workspace,
    env: Object.fromEntries([...inherited, ...own]),
  };
  return withMcpClient(launch, { milliseconds: 120_000 }, (client) =>
    trySearch(
      {
        search: (text) => callForJson(client, "ard_search", { text }),
        inspect: (identifier) => callForJson(client, "ard_inspect", { identifier }),
      },
      name,
    ),
  );
}

import { type Entry, kindOf } from "../catalog/entry.ts";
import type { Finder } from "../finder/finder.ts";
import type { Summary } from "../finder/hits.ts";
import { checkRepository } from "../finder/repository.ts";
import { terminalOn } from "../inspect/terminal.ts";
import { checkAddress, fetchWithin } from "../net/fetch.ts";
import { tokenFor } from "../net/registry-token.ts";
import { ArdError, type ErrorKind } from "../util/errors.ts";
import { asArray, asObject, asStrings, asText, type JsonObject } from "../util/json.ts";
import { LIMITS } from "../util/limits.ts";

/** What the terminal asks of a catalog, here or in a registry. */
export type Catalogs = Pick<Finder, "search" | "list" | "inspect" | "summaries">;

const KINDS_BY_STATUS: Record<number, ErrorKind> = { 400: "usage", 404: "not-found" };

function objectIn(text: string): JsonObject {
  try {
    return asObject(JSON.parse(text));
  } catch {
    return {};
  }
}

/** A running registry's catalogs. Its MCP tools give the same replies as a finder, so those are what is asked. */
export function registryAt(address: string): Catalogs {
  const { origin, pathname } = checkAddress(address, "--url");
  const base = new URL(pathname.replace(/(\/(search|mcp))?\/*$/, "/"), origin);
  const token = tokenFor(base);
  const noRegistry = (reason: string) =>
    new ArdError(`${base} ${reason}`, "Give the address of a running ard-registry.");

  async function get(path: string, parameters: Record<string, unknown> = {}): Promise<JsonObject> {
    const url = new URL(path, base);
    for (const [name, values] of Object.entries(parameters))
      for (const value of [values ?? []].flat()) url.searchParams.append(name, String(value));
    const { status, text } = await fetchWithin(url, { token });
    const reply = objectIn(text);
    if (status === 401)
      throw new ArdError(
        token ? `${base} refused the token` : `${base} needs a token`,
        "Set ARD_REGISTRY_TOKEN to it. If ARD_REGISTRY_URL is set, only that registry is sent it.",
      );
    if (status !== 200 && asText(reply.errorCode) && asText(reply.error))
      throw new ArdError(String(reply.error), asText(reply.hint), KINDS_BY_STATUS[status]);
    if (status !== 200) throw noRegistry(`answers ${status}`);
    if (!Object.keys(reply).length) throw noRegistry("does not answer in JSON");
    return reply;
  }

  async function callTool<Reply>(name: string, input: object): Promise<Reply> {
    const { withMcpClient } = await import("../net/mcp-client.ts");
    const endpoint = { url: new URL("mcp", base), headers: token ? { authorization: `Bearer ${token}` } : undefined };
    const { content, isError } = await withMcpClient(endpoint, { milliseconds: LIMITS.fetchMilliseconds }, (client) =>
      client.callTool({ name, arguments: { ...input } }),
    ).catch(async (error: Error) => {
      // A plain request tells the cause better than the MCP client does.
      await get("agents", { pageSize: 1 });
      throw noRegistry(`does not serve ${name}: ${error.message}`);
    });
    const reply = objectIn(content.find((block) => block.type === "text")?.text ?? "");
    if (isError) throw new ArdError(asText(reply.error) ?? `${name} failed`, asText(reply.hint));
    return reply as Reply;
  }

  return {
    search: (request) => callTool("ard_search", request),
    list: (request) => callTool("ard_list", request),
    async inspect(identifier, { values, shell, ...request }) {
      const ownShell = terminalOn(process.platform, shell).shell;
      return (await get("inspect", {
        identifier,
        ...request,
        shell: ownShell,
        values: JSON.stringify(values),
      })) as never;
    },
    async summaries({ kind, repository: asked }) {
      const repositories = asStrings(asArray((await get("health")).sources).map((source) => asObject(source).name));
      const wanted = checkRepository({ repositories }, asked);
      // A filter cannot escape a quote, and reads a comma as "or", so it only saves pages.
      const filter = wanted && !wanted.includes("'") ? `repository='${wanted}'` : undefined;
      const entries: Entry[] = [];
      let pageToken: string | undefined;
      do {
        const page = await get("agents", { filter, pageSize: 100, pageToken });
        entries.push(...(asArray(page.items) as Entry[]));
        pageToken = asText(page.pageToken);
      } while (pageToken);
      return entries
        .filter((entry) => (!kind || kindOf(entry) === kind) && (!wanted || entry.repository === wanted))
        .map(({ identifier, displayName, description = "", type, repository, verdict }) => {
          const whose = repositories.length > 1 ? repository : undefined;
          return { identifier, displayName, description, type, repository: whose, verdict } as Summary;
        });
    },
  };
}

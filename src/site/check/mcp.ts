import type { Client, Tool } from "@modelcontextprotocol/client";
import type { Entry } from "../../catalog/entry.ts";
import { withMcpClient } from "../../net/mcp-client.ts";
import { asArray, asObject, asStrings, asText, type JsonObject } from "../../util/json.ts";
import { LIMITS } from "../../util/limits.ts";
import { isHttp, parseUrl } from "../../util/url.ts";
import { demand, demandSame, REPUBLISH, type Visit } from "./visit.ts";

const DEPLOY =
  "Deploy the function that ard publish --target wrote together with the site, or publish with no function.";
export const AT_ONCE = 20;

const isRefused = (client: Client, name: string, input: JsonObject) =>
  client.callTool({ name, arguments: input }).then(
    ({ isError }) => isError === true,
    () => true,
  );

async function tryBadInput(client: Client, tools: Tool[]): Promise<void> {
  for (const { name, inputSchema } of tools) {
    const [key, ...others] = inputSchema.required ?? [];
    const inputs = key
      ? [{}, ...(others.length ? [] : [{ [key]: /slug|^id$/.test(key) ? "../no-such-slug" : " " }])]
      : [];
    for (const input of inputs)
      demand(await isRefused(client, name, input), `${name} accepts ${JSON.stringify(input)} without an error`);
    for (const limit of !key && inputSchema.properties?.limit ? [-1, 0, 1000] : [])
      demand(
        !(await isRefused(client, name, { limit })),
        `${name} fails on a limit of ${limit}, which clients do send`,
      );
  }
}

/** Only tools that say they are read-only are called. Tells whether calls at once were tried. */
export async function checkMcp(visit: Visit, entry: Entry, catalogUrl: URL): Promise<boolean> {
  let endpoint: URL | undefined;
  let tools: Tool[] = [];
  const connected = <Result>(work: (client: Client) => Promise<Result>) =>
    withMcpClient({ url: endpoint as URL }, { milliseconds: 3 * LIMITS.fetchMilliseconds }, work);
  const isUp = await visit.check("MCP tools", DEPLOY, async () => {
    const card = entry.data ?? (await visit.json(entry.url, catalogUrl));
    const remote = asArray(card.remotes)
      .map(asObject)
      .find(({ type }) => type === "streamable-http");
    const url = parseUrl(
      asText(remote?.url) ?? asText(asObject(card.transport).endpoint) ?? asText(card.url) ?? "none:",
      catalogUrl,
    );
    if (!isHttp(url)) return `${entry.displayName} has no Streamable HTTP address to try`;
    // This also refuses an address on a private network, before the client connects to it.
    const { status } = await visit.fetch(url, { json: {} });
    if (status === 401) return `${entry.displayName} needs a login, so it was not tried`;
    demand(status !== 404 && status !== 405, `${url} answers ${status}`);
    endpoint = url;
    ({ tools } = await connected((client) => client.listTools()));
    const names = tools.map(({ name }) => name);
    const onCard = asArray(card.tools).flatMap((tool) => asStrings(asObject(tool).name ?? tool));
    demandSame("tools/list", onCard.length ? onCard : (entry.capabilities ?? names), names);
    return `tools/list is as advertised: ${names.join(", ")}`;
  });
  if (!isUp || !endpoint) return false;
  const url = endpoint;
  const readOnly = tools.filter(({ annotations }) => annotations?.readOnlyHint);

  await visit.check("bad input", `Have each tool check its input, and return isError. ${REPUBLISH}`, async () => {
    await connected((client) => tryBadInput(client, readOnly));
    const [put, noMessage] = await Promise.all([
      visit.fetch(url, { method: "PUT" }),
      visit.fetch(url, { json: "no message" }),
    ]);
    demand(put.status === 405, `PUT answers ${put.status}, not 405`);
    demand(noMessage.status < 500, `a body that is no message answers ${noMessage.status}`);
    return "gets errors, and odd limits are clamped";
  });
  const simplest = readOnly.find(({ inputSchema }) => !inputSchema.required?.length);
  await visit.check(
    `${AT_ONCE} calls at once`,
    "Keep the function stateless, and raise the host's limit on concurrent requests.",
    async () => {
      const fails = (client: Client) =>
        simplest
          ? isRefused(client, simplest.name, {})
          : client.ping().then(
              () => false,
              () => true,
            );
      const failed = (
        await connected((client) => Promise.all(Array.from({ length: AT_ONCE }, () => fails(client))))
      ).filter(Boolean);
      demand(!failed.length, `${failed.length} failed`);
      return "all succeed";
    },
  );
  return true;
}

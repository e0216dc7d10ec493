import {
  Client,
  SdkHttpError,
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import { parseJson } from "../catalog/parse.ts";
import { version } from "../util/build.ts";
import { ArdError, errorCode, reasonOf } from "../util/errors.ts";
import { asObject, type JsonObject } from "../util/json.ts";
import { oneLine, shorten } from "../util/text.ts";
import { ChildTransport, type Launch } from "./child-transport.ts";

export type Endpoint = Launch | { url: URL; headers?: Record<string, string>; isSse?: boolean };

function transportTo(endpoint: Endpoint): Transport {
  if ("command" in endpoint) return new ChildTransport(endpoint);
  const Remote = endpoint.isSse ? SSEClientTransport : StreamableHTTPClientTransport;
  return new Remote(endpoint.url, { requestInit: { headers: endpoint.headers, redirect: "error" } });
}

/** Servers of the 2026 revision alone refuse the older handshake. */
const wantsNewerProtocol = (error: unknown) =>
  /-32022|-32601|unsupported protocol/i.test(`${errorCode(error)} ${error}`);

/** A config need not say that its address speaks the older SSE transport. This is how the protocol tells. */
const refusesPost = (error: unknown) => error instanceof SdkHttpError && [400, 404, 405].includes(error.status);

/** Lends a client that is connected to an MCP server. However it ends, no process is left. */
export async function withMcpClient<Result>(
  endpoint: Endpoint,
  { milliseconds, signal }: { milliseconds: number; signal?: AbortSignal },
  work: (client: Client) => Promise<Result>,
): Promise<Result> {
  const transports: Transport[] = [];
  async function connect(mode: "legacy" | "auto", to = endpoint): Promise<Client> {
    const client = new Client({ name: "ard-toolkit", version }, { versionNegotiation: { mode } });
    const transport = transportTo(to);
    transports.push(transport);
    await client.connect(transport, { timeout: milliseconds * 2 });
    return client;
  }
  let timer: NodeJS.Timeout | undefined;
  const stopped = new Promise<never>((_, fail) => {
    timer = setTimeout(() => fail(new ArdError(`no answer within ${milliseconds / 1000} s`)), milliseconds);
    signal?.addEventListener("abort", () => fail(new ArdError("interrupted")));
  });
  try {
    const connected = connect("legacy").catch((error) => {
      if (wantsNewerProtocol(error)) return connect("auto");
      if (!("url" in endpoint) || endpoint.isSse || !refusesPost(error)) throw error;
      return connect("legacy", { ...endpoint, isSse: true }).catch(() => Promise.reject(error));
    });
    return await Promise.race([connected.then(work), stopped]);
  } catch (error) {
    const last = transports.at(-1);
    const log = last instanceof ChildTransport ? oneLine(last.log).slice(-400) : "";
    const cause = error instanceof Error && error.cause ? error.cause : error;
    const reason =
      errorCode(error) === "ENOENT" ? "its program or folder does not exist" : shorten(oneLine(reasonOf(cause)), 400);
    throw new ArdError(log ? `${reason}; it wrote: ${log}` : reason);
  } finally {
    clearTimeout(timer);
    await Promise.allSettled(transports.map((transport) => transport.close()));
  }
}

/** Calls one of our own tools, whose replies are JSON in a text block. */
export async function callForJson(client: Client, name: string, input: JsonObject): Promise<JsonObject> {
  const { content, isError } = await client.callTool({ name, arguments: input });
  const reply = asObject(parseJson(content.find((block) => block.type === "text")?.text ?? ""));
  if (isError) throw new ArdError(`${name} failed: ${reply.error}`);
  return reply;
}

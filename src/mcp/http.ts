import { createMcpHandler } from "@modelcontextprotocol/server";
import { LIMITS } from "../util/limits.ts";
import { createServer, type ServerDescription } from "./server.ts";

export const CORS_HEADERS = {
  "access-control-allow-origin": "*",
  "access-control-allow-methods": "GET, POST, OPTIONS",
  "access-control-allow-headers": "authorization, content-type, mcp-protocol-version, mcp-method, mcp-name",
};

/** Stateless Streamable HTTP for both eras of the protocol, on any runtime that has `Request`. */
export async function answerMcp(
  request: Request,
  describe: () => ServerDescription | Promise<ServerDescription>,
): Promise<Response> {
  const handler = createMcpHandler(async () => createServer(await describe()), {
    maxRequestBodySize: LIMITS.requestBytes,
  });
  // The SDK refuses `*/*`, which is what curl sends.
  const headers = new Headers(request.headers);
  headers.set("accept", "application/json, text/event-stream");
  return handler.fetch(new Request(request, { headers }));
}

import { ProtocolError, ProtocolErrorCode, Server } from "@modelcontextprotocol/server";
import { ArdError } from "../util/errors.ts";
import type { JsonObject } from "../util/json.ts";

/** A read-only tool. `run` returns what the agent reads, or throws an `ArdError`. */
export interface Tool {
  name: string;
  title: string;
  description: string;
  inputSchema: { type: "object"; properties: Record<string, JsonObject>; required?: string[] };
  _meta?: JsonObject;
  run(input: JsonObject): Promise<unknown>;
}

export interface ServerDescription {
  name: string;
  version: string;
  instructions: string;
  tools: Tool[];
  /** An unknown tool is a protocol error, as the spec has it, and not a tool's error, as ard-kit has it. */
  refusesUnknownTools?: boolean;
}

const ANNOTATIONS = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false };

/** Text alone: some clients drop the text when structured content comes with it, and others read nothing else. */
const resultOf = (value: unknown, isError: boolean) => ({
  content: [{ type: "text" as const, text: JSON.stringify(value) }],
  isError,
});

async function callTool(tools: Tool[], name: string, input: JsonObject) {
  try {
    const tool = tools.find((each) => each.name === name);
    if (!tool)
      throw new ArdError(
        `unknown tool: ${name.slice(0, 100)}`,
        `Call one of: ${tools.map((each) => each.name).join(", ")}.`,
      );
    return resultOf(await tool.run(input), false);
  } catch (error) {
    if (!(error instanceof ArdError)) throw error;
    return resultOf({ error: error.message, hint: error.hint }, true);
  }
}

/** An MCP server for any transport and either era of the protocol. */
export function createServer({ name, version, instructions, tools, refusesUnknownTools }: ServerDescription): Server {
  const server = new Server({ name, version }, { capabilities: { tools: {} }, instructions });
  server.setRequestHandler(
    "tools/list",
    () => ({ tools: tools.map(({ run, ...tool }) => ({ ...tool, annotations: ANNOTATIONS })) }) as never,
  );
  server.setRequestHandler("tools/call", ({ params }) => {
    if (refusesUnknownTools && !tools.some((tool) => tool.name === params.name))
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Unknown tool: ${params.name.slice(0, 100)}`);
    return callTool(tools, params.name, params.arguments ?? {});
  });
  return server;
}

import { createInterface } from "node:readline";
import { type JSONRPCMessage, parseJSONRPCMessage, type Transport } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Finder } from "../finder/finder.ts";
import { asObject } from "../util/json.ts";
import { createServer } from "./server.ts";
import { describeServer } from "./tools.ts";

/**
 * The SDK's own transport drops a malformed line in silence, and abandons open requests when stdin ends.
 * This one answers both, so that `echo … | ard-mcp` works.
 */
class LineTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;
  private readonly open = new Set<unknown>();
  private hasEnded = false;
  private readonly onDone: () => void;

  constructor(onDone: () => void) {
    this.onDone = onDone;
  }

  async start(): Promise<void> {
    process.stdout.on("error", () => this.close());
    createInterface({ input: process.stdin, crlfDelay: Infinity })
      .on("line", (line) => line.trim() && this.receive(line))
      .on("close", () => {
        this.hasEnded = true;
        this.settle(undefined);
      });
  }

  private receive(line: string): void {
    let [json, message]: [unknown?, JSONRPCMessage?] = [];
    try {
      json = JSON.parse(line.trim());
      message = parseJSONRPCMessage(json);
    } catch {
      const { id } = asObject(json);
      const error =
        json === undefined ? { code: -32700, message: "Parse error" } : { code: -32600, message: "Invalid request" };
      process.stdout.write(
        `${JSON.stringify({ jsonrpc: "2.0", id: typeof id === "string" || typeof id === "number" ? id : null, error })}\n`,
      );
      return;
    }
    if ("method" in message && "id" in message && message.method !== "subscriptions/listen") this.open.add(message.id);
    this.onmessage?.(message);
    if ("method" in message && message.method === "notifications/cancelled") this.settle(message.params?.requestId);
  }

  async send(message: JSONRPCMessage): Promise<void> {
    process.stdout.write(`${JSON.stringify(message)}\n`);
    if (!("method" in message)) this.settle(message.id);
  }

  private settle(id: unknown): void {
    this.open.delete(id);
    if (this.hasEnded && !this.open.size) void this.close();
  }

  async close(): Promise<void> {
    process.stdin.destroy();
    this.onDone();
  }
}

/** Serves until stdin closes and every request has its answer. */
export function serveOverStdio(finder: Finder): Promise<void> {
  return new Promise((done) => {
    serveStdio(async () => createServer(await describeServer(finder)), { transport: new LineTransport(done) });
  });
}

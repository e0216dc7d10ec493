import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { ArdError, errorCode, reasonOf } from "../util/errors.ts";
import { LIMITS } from "../util/limits.ts";
import { withoutBrackets } from "./addresses.ts";

const DRAIN_MS = 10_000;

const REASONS: Record<string, string> = {
  EADDRINUSE: "the port is in use",
  EACCES: "the port needs more rights",
  EADDRNOTAVAIL: "this machine has no such address",
  ENOTFOUND: "the host is unknown",
};

/** Starts a server that cuts off slow requests. `drain` lets open ones finish, and then closes it. */
export async function listen(listener: RequestListener, host: string, port: number) {
  const { requestMilliseconds } = LIMITS;
  const timeouts = {
    requestTimeout: requestMilliseconds,
    headersTimeout: requestMilliseconds,
    connectionsCheckingInterval: 1000,
  };
  // Longer than a load balancer keeps an idle connection, so that it never writes into one that is closing.
  const server = createServer({ ...timeouts, keepAliveTimeout: 65_000 }, listener);
  const name = withoutBrackets(host);
  try {
    await once(server.listen(port, name), "listening");
  } catch (error) {
    throw new ArdError(
      `cannot listen on ${host}:${port}: ${REASONS[errorCode(error) ?? ""] ?? reasonOf(error)}`,
      "Choose another --port, or stop what is using it.",
    );
  }
  async function drain(): Promise<void> {
    const timers = [
      setInterval(() => server.closeIdleConnections(), 50),
      setTimeout(() => server.closeAllConnections(), DRAIN_MS),
    ];
    await once(server.close(), "close");
    timers.forEach(clearTimeout);
  }
  return { url: `http://${name.includes(":") ? `[${name}]` : name}:${(server.address() as AddressInfo).port}`, drain };
}

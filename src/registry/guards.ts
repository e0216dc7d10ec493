import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import type { HttpBindings } from "@hono/node-server";
import type { Context, MiddlewareHandler } from "hono";
import { CORS_HEADERS } from "../mcp/http.ts";
import { isLoopback } from "../net/addresses.ts";
import { usageError } from "../util/errors.ts";
import { decodeText } from "../util/files.ts";
import { LIMITS, MIB } from "../util/limits.ts";
import { parseUrl } from "../util/url.ts";
import type { Settings } from "./settings.ts";

export type Env = { Bindings: HttpBindings };

const CODES = {
  400: "INVALID_ARGUMENT",
  401: "UNAUTHENTICATED",
  403: "PERMISSION_DENIED",
  404: "NOT_FOUND",
  405: "METHOD_NOT_ALLOWED",
  500: "INTERNAL_ERROR",
  501: "UNIMPLEMENTED",
} as const;

/** The spec's `errorCode` and `message`, and ard-kit's `error` and `hint`. */
const problemOf = (status: keyof typeof CODES, error: string, hint?: string) => ({
  errorCode: CODES[status],
  message: hint ? `${error}. ${hint}` : error,
  error,
  hint,
});

export const refuse = (c: Context, status: keyof typeof CODES, error: string, hint?: string) =>
  c.json(problemOf(status, error, hint), status);

/** For a request that reaches no route, because no URL can be made of it. */
export const refuseMalformed = () =>
  Response.json(problemOf(400, "the request's Host or path is malformed"), { status: 400 });

const PROXY_HEADERS = ["forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip"];

/** On loopback, a web page elsewhere must not reach us, by its own name or through a browser. Elsewhere any page may. */
export function checkOrigin(settings: Settings): MiddlewareHandler<Env> {
  const own = settings.publicUrl && new URL(settings.publicUrl).hostname;
  const isOurs = (address: string) => {
    const host = parseUrl(address)?.hostname;
    return host !== undefined && (host === own || host === "127.0.0.1" || isLoopback(host));
  };
  return async (c, next) => {
    // Only HTTP/1.0 may leave Host out, as load balancers' health checks do and browsers never.
    const { host = "localhost", origin } = c.env.incoming.headers;
    const isForeign = !isOurs(`http://${host}`) || (origin !== undefined && !isOurs(origin));
    // A proxy may put our own address into Host, and its clients must not be shown this machine's paths.
    const isProxied = settings.showsPaths && PROXY_HEADERS.some((name) => name in c.env.incoming.headers);
    if (settings.isLoopback && (isForeign || isProxied))
      return refuse(c, 403, "this registry answers on loopback only", "Behind a proxy, start it with --public-url.");
    if (!settings.showsPaths) c.env.outgoing.setHeader("access-control-allow-origin", "*");
    return c.req.method === "OPTIONS" ? c.body(null, 204, settings.showsPaths ? {} : CORS_HEADERS) : next();
  };
}

/** Digests are of one length, so comparing them tells nothing about the token. */
const digestOf = (text: string) => createHash("sha256").update(text).digest();

export function carriesToken(c: Context<Env>, token: string): boolean {
  const given = c.env.incoming.headers.authorization?.match(/^bearer +(\S+)$/i)?.[1] ?? "";
  return timingSafeEqual(digestOf(given), digestOf(token));
}

export function checkToken(token: string): MiddlewareHandler<Env> {
  return async (c, next) => {
    if (carriesToken(c, token)) return next();
    c.header("www-authenticate", 'Bearer realm="ard-registry"');
    return refuse(c, 401, "a valid bearer token is needed", "Send it as: Authorization: Bearer TOKEN");
  };
}

const tooLarge = () => usageError(`the request body is over the limit of ${LIMITS.requestBytes / MIB} MiB`);

/** Reads from Node's own stream, which is several times faster than through a `Request`. */
export function readBody(incoming: IncomingMessage): Promise<string> {
  return new Promise((done, fail) => {
    if (Number(incoming.headers["content-length"]) > LIMITS.requestBytes) throw tooLarge();
    const chunks: Buffer[] = [];
    let size = 0;
    incoming.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size > LIMITS.requestBytes) fail(tooLarge());
      else chunks.push(chunk);
    });
    incoming.on("end", () => done(decodeText(Buffer.concat(chunks))));
    incoming.on("error", () => fail(usageError("the request was cut off")));
  });
}

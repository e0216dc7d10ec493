import { lookup } from "node:dns";
import http from "node:http";
import https from "node:https";
import type { LookupFunction } from "node:net";
import { brotliDecompressSync, unzipSync } from "node:zlib";
import { version } from "../util/build.ts";
import { ArdError, errorCode, reasonOf, usageError } from "../util/errors.ts";
import { decodeText } from "../util/files.ts";
import { LIMITS, MIB } from "../util/limits.ts";
import { isHttp, parseUrl } from "../util/url.ts";
import { mayReach } from "./addresses.ts";

export interface FetchOptions {
  /** The origins that the operator named. Default: the URL's own. */
  named?: readonly string[];
  method?: string;
  headers?: Record<string, string>;
  /** Sent as JSON. */
  json?: unknown;
  /** A bearer token, which no redirect to another origin gets. */
  token?: string;
  limit?: number;
  milliseconds?: number;
  signal?: AbortSignal;
}

export interface Fetched {
  /** After redirects. */
  url: URL;
  status: number;
  headers: Record<string, string | undefined>;
  text: string;
}

/** An address as a person typed it. A bare domain means https. */
export function checkAddress(text: string, flag: string): URL {
  const url = parseUrl(/^[\w-]+(\.[\w-]+)*\.[a-z]+(\/|$)/i.test(text) ? `https://${text}` : text);
  if (isHttp(url) && !url.username && !url.password) return url;
  throw usageError(`${flag} must be an http or https address with no login`, "Example: https://example.com");
}

/** Without its query, which may hold a key. */
export const shownUrl = (url: URL) => url.origin + url.pathname;

const PRIVATE = "it leads to a private network, and was not named on the command line";

/** The address that is checked is the one that is connected to, so a name cannot change its answer in between. */
const guardedLookup =
  (url: URL, named: readonly string[]): LookupFunction =>
  (host, options, done) =>
    lookup(host, { ...options, all: true }, (error, found) => {
      if (error) done(error, "");
      else if (!found.every(({ address }) => mayReach(url, address, named))) done(new ArdError(PRIVATE), "");
      else done(null, options.all ? found : (found[0]?.address ?? ""), found[0]?.family);
    });

const tooLarge = (limit: number) => new ArdError(`it is larger than the limit of ${limit / MIB} MiB`);

/** We ask for no compression, but a bucket sends a file as it was stored. */
function unpacked(body: Buffer, encoding: string | undefined, limit: number): Buffer {
  if (!body.length || !/^(gzip|deflate|br)$/.test(encoding ?? "")) return body;
  try {
    return (encoding === "br" ? brotliDecompressSync : unzipSync)(body, { maxOutputLength: limit });
  } catch (error) {
    throw error instanceof RangeError ? tooLarge(limit) : new ArdError(`it is not valid ${encoding}`);
  }
}

async function fetchOnce(url: URL, options: FetchOptions, named: readonly string[]): Promise<Fetched> {
  const { json, token, signal, limit = LIMITS.manifestBytes } = options;
  if (!mayReach(url, url.hostname, named)) throw new ArdError(PRIVATE);
  const headers = {
    "user-agent": `ard-toolkit/${version}`,
    accept: "application/json, */*;q=0.8",
    ...(json !== undefined && { "content-type": "application/json" }),
    ...(token && { authorization: `Bearer ${token}` }),
    ...options.headers,
  };
  const method = options.method ?? (json === undefined ? "GET" : "POST");
  const response = await new Promise<http.IncomingMessage>((done, fail) =>
    (url.protocol === "https:" ? https : http)
      .request(url, { method, headers, signal, agent: false, lookup: guardedLookup(url, named) }, done)
      .on("error", fail)
      .end(JSON.stringify(json)),
  );
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response) {
    size += chunk.length;
    if (Math.max(size, Number(response.headers["content-length"] ?? 0)) > limit) throw tooLarge(limit);
    chunks.push(chunk);
  }
  return {
    url,
    status: response.statusCode ?? 0,
    headers: Object.fromEntries(Object.entries(response.headers).map(([name, value]) => [name, String(value)])),
    text: decodeText(unpacked(Buffer.concat(chunks), response.headers["content-encoding"], limit)),
  };
}

const REASONS: Record<string, string> = {
  ECONNREFUSED: "nothing listens there",
  ENOTFOUND: "its host is unknown",
  ECONNRESET: "the connection was dropped",
};

/** Fetches within the limits of size, time and redirects. Any status is an answer; no answer is an `ArdError`. */
export async function fetchWithin(start: URL, options: FetchOptions = {}): Promise<Fetched> {
  const { milliseconds = LIMITS.fetchMilliseconds, named = [start.origin] } = options;
  const controller = new AbortController();
  const abort = () => controller.abort();
  const timer = setTimeout(abort, milliseconds);
  options.signal?.addEventListener("abort", abort);
  try {
    options.signal?.throwIfAborted();
    for (let [url, hops] = [start, 0]; hops <= LIMITS.redirects; hops++) {
      const token = url.origin === start.origin ? options.token : undefined;
      const reply = await fetchOnce(url, { ...options, token, signal: controller.signal }, named);
      if (![301, 302, 303, 307, 308].includes(reply.status)) return reply;
      const next = parseUrl(reply.headers.location ?? "", url);
      if (!isHttp(next)) throw new ArdError("it redirects to no http address");
      url = next;
    }
    throw new ArdError(`it redirects more than ${LIMITS.redirects} times`);
  } catch (error) {
    const late = controller.signal.aborted && `no answer within ${milliseconds / 1000} s`;
    throw new ArdError(
      `cannot fetch ${shownUrl(start)}: ${late || REASONS[errorCode(error) ?? ""] || reasonOf(error)}`,
    );
  } finally {
    clearTimeout(timer);
    options.signal?.removeEventListener("abort", abort);
  }
}

import { usageError } from "../util/errors.ts";
import { sha256 } from "../util/hash.ts";
import type { Kind } from "./entry.ts";

export const DEFAULT_HOST = "agent.localhost";

const DOMAIN = /^(?=.{1,253}$)([a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?\.)+[a-z]([a-z0-9-]{0,61}[a-z0-9])?$/i;

/** The publisher of identifiers. The spec forbids `localhost`, so that means the default. */
export function checkHost(host: string): string {
  if (host === "localhost") return DEFAULT_HOST;
  if (isDomain(host)) return host;
  throw usageError(
    `${JSON.stringify(host)} is not a domain name`,
    `Give a bare domain such as example.com, with no scheme, port or path. The default is ${DEFAULT_HOST}.`,
  );
}

export const isDomain = (host: string) => DOMAIN.test(host);

export const isRealDomain = (host: string) => !/\.localhost$/i.test(host);

export interface Naming {
  kind: string | Kind;
  segments: string[];
  /** The true path or name, whose hash tells apart what the segments cannot. */
  trueName: string;
  /** Another resource has the better claim to these segments. */
  contested?: boolean;
}

export function identifierOf(host: string, { kind, segments, trueName, contested }: Naming): string {
  const spelled = segments.map((segment) => segment.replace(/[^A-Za-z0-9._-]/gu, "_") || "_");
  const lossy = spelled.some((segment, index) => segment !== segments[index]);
  const suffix = lossy || contested ? `-${sha256(trueName).slice(0, 8)}` : "";
  return `urn:air:${host}:${kind}:${spelled.join(":")}${suffix}`;
}

export const publisherOf = (identifier: string) => identifier.match(/^urn:air?:([^:]+):/)?.[1];

/** An identifier, and its twin under the other spelling of the local host. */
export function spellingsOf(identifier: string): string[] {
  const tail = identifier.match(/^urn:air:(?:agent\.)?localhost(:.*)$/s)?.[1];
  return tail ? [identifier, `urn:air:${DEFAULT_HOST}${tail}`, `urn:air:localhost${tail}`] : [identifier];
}

import { usageError } from "./errors.ts";

export function parseUrl(text: string, base?: string | URL): URL | undefined {
  try {
    return new URL(text, base);
  } catch {
    return undefined;
  }
}

export const isHttp = (url: URL | undefined): url is URL => url?.protocol === "http:" || url?.protocol === "https:";

/** An address that others are built on; it ends in a slash. */
export function checkBaseUrl(text: string, flag: string): string {
  const url = parseUrl(text);
  if (!isHttp(url) || url.username || url.password || url.search || url.hash) {
    throw usageError(
      `${flag} must be an http or https address with no login, query or fragment`,
      `Example: ${flag} https://example.com/`,
    );
  }
  return toUri(url).replace(/\/*$/, "/");
}

/** A browser's URL may hold characters that RFC 3986, and so the ARD schemas, refuse. */
export function toUri(url: URL): string {
  const tail = (url.pathname + url.search + url.hash).replace(/[[\]{}|\\^`]|%(?![0-9a-f]{2})/gi, encodeURIComponent);
  return `${url.protocol}//${url.host}${tail}`;
}

export const encodePath = (path: string) =>
  /^[\w./-]*$/.test(path)
    ? path
    : path
        .replace(/\p{Surrogate}/gu, "\ufffd")
        .split("/")
        .map(encodeURIComponent)
        .join("/");

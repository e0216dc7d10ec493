import { parseAccept } from "hono/utils/accept";

/** Asks the same site. */
export type Get = (request: Request) => Promise<Response>;

const TWIN = /<link data-ard="" rel="alternate" type="text\/markdown" href="(\/[^"]*)">/;

/** Markdown must be named. Where HTML is liked as much, the one that is named first wins. */
function wantsMarkdown({ method, headers }: Request): boolean {
  const first = parseAccept(headers.get("accept")?.toLowerCase() ?? "")
    .filter(({ type, q }) => q > 0 && /^text\/(html|markdown)$/.test(type))
    .sort((a, b) => b.q - a.q)[0];
  return /^(GET|HEAD)$/.test(method) && first?.type === "text/markdown";
}

/** The response, marked as one of two for its address if it is a page. */
export function varying(response: Response): Response {
  if (!response.headers.get("content-type")?.includes("text/html")) return response;
  const marked = new Response(response.body, response);
  const varies = marked.headers
    .get("vary")
    ?.toLowerCase()
    .split(/\s*,\s*/);
  if (!varies?.includes("accept")) marked.headers.append("vary", "Accept");
  return marked;
}

/** These are about the bytes that were fetched, which `fetch` has already decoded. */
const ABOUT_THE_BYTES = ["content-encoding", "content-length", "transfer-encoding", "content-range", "accept-ranges"];
/** These would have a cache take the Markdown for the page. */
const ABOUT_CACHING = /^(etag|last-modified|expires|age|surrogate-control|.*cdn-cache-control)$/;

/** The page's response with another body. It keeps the owner's headers, such as a content security policy. */
function withBody(page: Response, body: BodyInit | null): Response {
  const response = new Response(body, page);
  for (const name of ABOUT_THE_BYTES) response.headers.delete(name);
  return response;
}

/**
 * The answer to a request for Markdown; undefined for any other request. The page is fetched first, so that its
 * redirects and its login hold, and its head says where its Markdown is.
 */
export async function negotiate(request: Request, getPage: Get, getFile: Get): Promise<Response | undefined> {
  if (!wantsMarkdown(request) || /\.(md|txt|json|xml)$/.test(new URL(request.url).pathname)) return undefined;
  const headers = new Headers([...request.headers].filter(([name]) => !/^(if-|range$|accept)/.test(name)));
  const page = await getPage(new Request(request.url, { headers, redirect: "manual" }));
  if (!page.ok || !page.headers.get("content-type")?.includes("text/html")) return withBody(page, page.body);
  const html = await page.text();
  const href = html.match(TWIN)?.[1]?.replace(/&#(\d+);/g, (_, code) => String.fromCodePoint(Number(code)));
  const twin = href && new URL(href, request.url);
  const file =
    twin && twin.origin === new URL(request.url).origin ? await getFile(new Request(twin, { headers })) : undefined;
  const isMarkdown = file?.ok && !file.headers.get("content-type")?.includes("html");
  const body = isMarkdown ? file.body : html;
  const response = varying(withBody(page, request.method === "HEAD" ? null : body));
  if (!isMarkdown) return response;
  for (const [name] of page.headers) if (ABOUT_CACHING.test(name)) response.headers.delete(name);
  response.headers.set("content-type", "text/markdown; charset=utf-8");
  // Some caches ignore Vary, and must not hand this to a browser.
  if (!page.headers.get("cache-control")?.includes("no-store"))
    response.headers.set("cache-control", "private, max-age=0, must-revalidate");
  return response;
}

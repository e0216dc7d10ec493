import { answerMcp, CORS_HEADERS } from "../../mcp/http.ts";
import { version } from "../../util/build.ts";
import { type Cache, Library } from "./library.ts";
import type { Site } from "./site.ts";
import { toolsOf } from "./tools.ts";

// For a Worker, which is one file.
export { negotiate, varying } from "./negotiate.ts";

/** Cloudflare's way to the deployment's own files. */
export interface Bindings {
  ASSETS?: { fetch(url: URL): Promise<Response> };
}

const LOCAL_ORIGIN = /^https?:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/;

/** The site's MCP endpoint. It keeps nothing but a cache of the site's own files, and any origin may call it. */
export function handlerFor(site: Site): (request: Request, bindings?: Bindings) => Promise<Response> {
  const cache: Cache = new Map();
  const prefix = new URL(site.url).pathname;
  const instructions = `Search and read ${site.name} (${site.url}). Call search_articles with the question, then get_article on the best match. ${site.terms}`;
  return async (request, bindings) => {
    // A deployment is public. A local one must not be reached by a page elsewhere, whose name was rebound to it.
    const origin = request.headers.get("origin");
    const { protocol, hostname } = new URL(request.url);
    if (protocol === "http:" && hostname !== new URL(site.url).hostname && origin && !LOCAL_ORIGIN.test(origin)) {
      // workerd drops a connection whose body was left unread.
      await request.body?.pipeTo(new WritableStream());
      return new Response("Forbidden origin\n", { status: 403 });
    }
    if (request.method !== "POST")
      return new Response(null, {
        status: request.method === "OPTIONS" ? 204 : 405,
        headers: { ...CORS_HEADERS, allow: "POST, OPTIONS" },
      });
    const get = (path: string) => (bindings?.ASSETS ?? globalThis).fetch(new URL(path, request.url));
    // A proxy in front of a site under a sub-path may have taken the prefix off.
    const root = new URL(request.url).pathname.startsWith(prefix) ? prefix : "/";
    const tools = toolsOf(site, new Library((path) => get(root + path), cache));
    const { body, status, headers } = await answerMcp(request, () => ({
      name: site.name,
      version,
      instructions,
      tools,
      refusesUnknownTools: true,
    }));
    const response = new Response(body, { status, headers });
    for (const [name, value] of Object.entries(CORS_HEADERS)) response.headers.set(name, value);
    return response;
  };
}

import fs from "node:fs";
import { join } from "node:path";
import { getRequestListener } from "@hono/node-server";
import mime from "mime/lite";
import { isLoopback } from "../net/addresses.ts";
import { listen } from "../net/listen.ts";
import { ArdError } from "../util/errors.ts";
import { statOf } from "../util/files.ts";
import { resolveInside } from "../util/paths.ts";
import { parseUrl } from "../util/url.ts";
import { readPublished } from "./output.ts";
import { folderAt } from "./settings.ts";
import { handlerFor } from "./tools/function.ts";
import { negotiate, varying } from "./tools/negotiate.ts";
import { PATHS } from "./tools/site.ts";

const IS_TEXT = /^text\/|json|xml|javascript/;
const plain = (status: number, text: string, headers?: HeadersInit) => new Response(`${text}\n`, { status, headers });

function fileFor(folder: string, encoded: string): string | undefined {
  try {
    const path = decodeURIComponent(encoded);
    if (/(^|[/\\])\.(?!well-known\/)/.test(path)) return undefined;
    return [path, join(path, "index.html"), `${path}.html`, join(path, "index.md")]
      .map((each) => resolveInside(folder, each))
      .find((place) => place && statOf(place)?.isFile());
  } catch {
    return undefined;
  }
}

/** Serves a published site and its function on loopback, with the site's address in its files turned into the preview's. */
export async function startPreview(built: string, port: number) {
  const folder = folderAt(built);
  const { site, endpoint } = readPublished(folder);
  if (!site)
    throw new ArdError(`${built} has not been published`, `Run: ard publish ${built} --url https://example.com`);
  const prefix = new URL(site.url).pathname;

  function serveFile({ origin, pathname }: URL): Response {
    const file = pathname.startsWith(prefix) ? fileFor(folder, pathname.slice(prefix.length)) : undefined;
    const isFolder = file?.endsWith("index.html") && !/(\/|index\.html)$/.test(pathname);
    if (isFolder || (!file && prefix !== "/" && (pathname === "/" || `${pathname}/` === prefix)))
      return plain(302, "Moved", { location: origin + (isFolder ? `${pathname}/` : prefix) });
    if (!file) return plain(404, "Not found");
    const type = mime.getType(file) ?? "application/octet-stream";
    const bytes = fs.readFileSync(file);
    // A skill keeps its bytes, which its digest is of.
    const isLocalised = IS_TEXT.test(type) && !(pathname.includes(PATHS.skills) && !pathname.endsWith("index.json"));
    const localised = () =>
      bytes
        .toString("latin1")
        .replaceAll(site?.url ?? "", origin + prefix)
        .replaceAll(`"url": "${site?.url.slice(0, -1)}"`, `"url": "${origin}${prefix.slice(0, -1)}"`);
    const headers = {
      "content-type": IS_TEXT.test(type) ? `${type}; charset=utf-8` : type,
      "access-control-allow-origin": "*",
      "cache-control": "no-store",
    };
    return new Response(isLocalised ? Buffer.from(localised(), "latin1") : bytes, { headers });
  }

  async function answer(request: Request): Promise<Response> {
    const url = new URL(request.url);
    const from = request.headers.get("origin");
    if (!isLoopback(url.hostname) || (from && !isLoopback(parseUrl(from)?.hostname ?? "")))
      return plain(403, "The preview answers on loopback only");
    if (site && endpoint && url.pathname === prefix + endpoint) {
      const { method, headers } = request;
      const body = method === "POST" ? await request.text() : undefined;
      // A new handler each time, so that a new run of `ard publish` shows at once.
      return handlerFor(readPublished(folder).site ?? site)(new Request(url, { method, headers, body }), {
        ASSETS: { fetch: async (asset) => serveFile(asset) },
      });
    }
    if (!/^(GET|HEAD)$/.test(request.method)) return plain(405, "Method not allowed", { allow: "GET, HEAD" });
    const get = async (asked: Request) => serveFile(new URL(asked.url));
    return (await negotiate(request, get, get)) ?? varying(serveFile(url));
  }

  const { url, drain } = await listen(getRequestListener(answer, { overrideGlobalObjects: false }), "127.0.0.1", port);
  return { url: url + prefix, mcp: endpoint && url + prefix + endpoint, stop: drain };
}

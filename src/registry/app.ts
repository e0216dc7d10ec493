import { readFileSync } from "node:fs";
import { type Context, Hono } from "hono";
import { DEFAULT_CATALOG, WELL_KNOWN } from "../catalog/entry.ts";
import { isRealDomain } from "../catalog/identifier.ts";
import { parseJson } from "../catalog/parse.ts";
import type { Finder } from "../finder/finder.ts";
import { positionOf } from "../finder/names.ts";
import { answerMcp } from "../mcp/http.ts";
import { describeServer } from "../mcp/tools.ts";
import { version } from "../util/build.ts";
import { ArdError, reasonOf, usageError } from "../util/errors.ts";
import { sha256 } from "../util/hash.ts";
import { asText } from "../util/json.ts";
import { carriesToken, checkOrigin, checkToken, type Env, readBody, refuse } from "./guards.ts";
import { listEntries } from "./list.ts";
import { operationsOf } from "./operations.ts";
import { entryReply } from "./page-data/entry-reply.ts";
import { listReply, tagsReply } from "./page-data/list-reply.ts";
import { ownEntry } from "./peers.ts";
import { onBase, URN } from "./public-entry.ts";
import { readExplore, readSearch } from "./requests.ts";
import { explore, search } from "./search.ts";
import type { Settings } from "./settings.ts";
import type { Sources } from "./sources/sources.ts";
import { Table } from "./table.ts";

const PAGE_HEADERS = {
  "content-security-policy":
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  "x-content-type-options": "nosniff",
  "referrer-policy": "no-referrer",
  "cache-control": "no-cache",
};

function pageFile(name: string, type: string) {
  const text = readFileSync(new URL(`./registry-page/${name}`, import.meta.url), "utf8");
  return (c: Context) => c.body(text, 200, { ...PAGE_HEADERS, "content-type": `${type}; charset=utf-8` });
}

function jsonOf(text: string, name: string): unknown {
  try {
    return parseJson(text);
  } catch (error) {
    throw usageError(`${name} is ${reasonOf(error)}`);
  }
}

const tagged = (value: unknown) => {
  const text = JSON.stringify(value);
  return { text, etag: `"${sha256(text).slice(0, 32)}"` };
};

function unlessUnchanged(c: Context, { text, etag }: ReturnType<typeof tagged>) {
  const isKnown = c.req.header("if-none-match")?.includes(etag);
  return isKnown ? c.body(null, 304, { etag }) : c.body(text, 200, { etag, "content-type": "application/json" });
}

export function createApp(finder: Finder, sources: Sources, settings: Settings, onError: (error: Error) => void) {
  const { domain, token } = settings;
  const app = new Hono<Env>({ strict: false });
  const operations = operationsOf(finder, settings);
  const baseOf = (c: Context) => settings.publicUrl ?? c.req.url.slice(0, c.req.url.indexOf("/", 8));
  const bodyOf = async (c: Context<Env>) => jsonOf(await readBody(c.env.incoming), "the request body");
  const contextOf = async (c: Context) => ({ finder, view: await sources.current(), base: baseOf(c), settings });
  const tableNow = async () => Table.of((await sources.current()).snapshot);
  async function health(c: Context<Env>) {
    const report = { version, auth: token ? "required" : "none", ...(await sources.health()) };
    // The names of a company's repositories are behind the token too.
    return c.json(token && !carriesToken(c, token) ? { ...report, sources: [] } : report);
  }
  const page = pageFile("index.html", "text/html");

  app.use(checkOrigin(settings));
  app.get("/", (c) => {
    c.header("vary", "accept");
    return c.req.header("accept")?.includes("text/html") ? page(c) : health(c);
  });
  app.get("/health", health);
  app.get("/page.js", pageFile("page.js", "text/javascript"));
  app.get("/page.css", pageFile("page.css", "text/css"));
  if (token) app.use(checkToken(token));

  for (const [name, reply] of Object.entries({ search: listReply, tags: tagsReply, inspect: entryReply }))
    app.get(`/page/${name}`, async (c) =>
      c.json(await reply(await contextOf(c), c.req.query()), 200, { "cache-control": "no-store" }),
    );
  app.post("/search", async (c) => {
    const request = readSearch(await bodyOf(c));
    return c.json(await search(await contextOf(c), request));
  });
  app.post("/explore", async (c) => c.json(await explore(finder, readExplore(await bodyOf(c)))));
  app.get("/agents", async (c) => {
    const [repeated] = Object.entries(c.req.queries()).find(([, values]) => values.length > 1) ?? [];
    if (repeated) throw usageError(`${repeated.slice(0, 60)} is given twice`, "Join a filter's conditions with AND.");
    return c.json(listEntries(await tableNow(), c.req.query(), baseOf(c)));
  });
  app.get("/agents/:identifier", async (c) => {
    const [identifier, table] = [c.req.param("identifier"), await tableNow()];
    if (!URN.test(identifier)) throw usageError("that is not a urn:air identifier");
    const position = positionOf(table.snapshot, identifier);
    if (position === undefined) throw new ArdError(`unknown identifier: ${identifier}`, undefined, "not-found");
    return unlessUnchanged(c, tagged(onBase(table.entryAt(position), baseOf(c))));
  });
  app.get("/jobs", async (c) => {
    const { repository, path = "." } = c.req.query();
    const { workspace, jobs, notice } = await operations.list({ repository, path });
    return c.json({ workspace, jobs, notice });
  });
  app.get("/inspect", async (c) => {
    const { identifier, schema, values, shell, cwd, repository } = c.req.query();
    const request = {
      command: c.req.queries("command"),
      schema: schema === "true",
      shell,
      cwd,
      repository,
      values: values && jsonOf(values, "values"),
    };
    return c.json(await operations.inspect(identifier, request as object));
  });
  app.on(
    "GET",
    [...WELL_KNOWN, DEFAULT_CATALOG].map((path) => `/${path}`),
    async (c) => {
      const [table, base] = [await tableNow(), baseOf(c)];
      const own = ownEntry(domain, base);
      const manifest = () => {
        const host = {
          displayName: asText(table.snapshot.host?.displayName) ?? own.displayName,
          identifier: isRealDomain(domain) ? `did:web:${domain}` : undefined,
        };
        const entries = table.positions.map((position) => onBase(table.entryAt(position), base));
        return tagged({
          specVersion: "1.0",
          host,
          entries: [own, ...entries.filter(({ identifier }) => identifier !== own.identifier)],
        });
      };
      return unlessUnchanged(c, table.once(["manifest", base], manifest));
    },
  );
  app.on(["GET", "POST", "DELETE"], "/mcp", async (c) => {
    const { url, method } = c.req;
    const body = method === "POST" ? await readBody(c.env.incoming) : undefined;
    return answerMcp(new Request(url, { method, headers: c.req.header(), body }), () =>
      describeServer(finder, operations),
    );
  });

  app.notFound((c) => {
    if (!["GET", "HEAD", "POST"].includes(c.req.method)) return refuse(c, 501, `${c.req.method} is not supported`);
    const route = c.req.path.replace(/^\/agents\/[^/]+$/, "/agents/:identifier");
    const allowed = app.routes.find(({ path, method }) => path === route && method !== "ALL")?.method;
    if (!allowed)
      return refuse(c, 404, "unknown path", "Try POST /search, POST /explore, GET /agents or GET /inspect.");
    c.header("allow", allowed);
    return refuse(c, 405, `${c.req.path} takes ${allowed}`);
  });
  app.onError((error, c) => {
    if (error instanceof ArdError)
      return refuse(c, ({ usage: 400, "not-found": 404, failed: 500 } as const)[error.kind], error.message, error.hint);
    onError(error);
    return refuse(c, 500, "internal error");
  });
  return app;
}

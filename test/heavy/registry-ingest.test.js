import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { eventually } from "../support/commands.js";
import { write } from "../support/files.js";
import { serve } from "../support/http.js";
import { catalogFile, entry, registry } from "../support/registry.js";

const WELL_KNOWN = "/.well-known/ard.json";
const listing = (...names) => ({ entries: names.map((name) => entry(name)) });
const nested = (name, fields) => entry(name, { type: "application/ai-catalog+json", description: "More", ...fields });
const sorted = async ({ names }) => (await names("gifts", { pageSize: 100 })).sort();

test("a site's catalogs are found by every mechanism, and nested ones are followed", async () => {
  const html = `<link rel=ard href=tag.json><link rel="x AI-Catalog" href="/old-tag.json"><script type="application/ld+json">${JSON.stringify({ "@graph": [entry("embedded")] })}</script>`;
  const site = await serve({
    "/": (_, response) => response.writeHead(200, { link: '</header.json>; rel="ai-catalog"' }).end(html),
    "/robots.txt": "User-agent: *\r\nagentmap: /robots.json\r\n",
    [WELL_KNOWN]: {
      entries: [
        entry("known"),
        nested("n1", { url: "../nested.json" }),
        nested("n2", { url: undefined, data: listing("inline") }),
        7,
      ],
    },
    "/.well-known/ai-catalog.json": listing("old-known", "known"),
    "/nested.json": { entries: [entry("nested"), nested("cycle", { url: WELL_KNOWN })] },
    ...Object.fromEntries(["tag", "old-tag", "header", "robots"].map((name) => [`/${name}.json`, listing(name)])),
  });
  const server = await registry(["--ingest", site.url]);
  await eventually(() => sorted(server)).toEqual([
    "embedded",
    "header",
    "inline",
    "known",
    "nested",
    "old-known",
    "old-tag",
    "robots",
    "tag",
  ]);
  expect((await server.ask("/health")).status).toBe("ok");
});

test("it refreshes with conditional requests, and keeps the last good entries across a failure and a restart", async () => {
  const versioned = (etag, catalog) => (request, response) =>
    request.headers["if-none-match"] === etag
      ? response.writeHead(304).end()
      : response.writeHead(200, { etag }).end(JSON.stringify(catalog));
  const site = await serve({ [WELL_KNOWN]: versioned('"1"', listing("a")) });
  const flags = ["--ingest", site.url, "--refresh", "0.1"];
  const server = await registry(flags);
  await eventually(() => site.requests.some(({ headers }) => headers["if-none-match"] === '"1"')).toBe(true);
  expect(await sorted(server)).toEqual(["a"]);
  site.routes[WELL_KNOWN] = versioned('"2"', listing("b"));
  await eventually(() => sorted(server)).toEqual(["b"]);

  site.routes[WELL_KNOWN] = '{"entries": [';
  await eventually(async () => (await server.ask("/health")).sources).toMatchObject([
    { status: "failing", entries: 1, error: expect.stringContaining("not valid JSON") },
  ]);
  expect(await sorted(server)).toEqual(["b"]);
  server.child.kill();
  await server.done;
  site.stop();
  const restarted = await registry(flags);
  await eventually(async () => (await restarted.ask("/health")).status).toBe("degraded");
  expect(await sorted(restarted)).toEqual(["b"]);
});

test("a site cannot replace another publisher's entries", async () => {
  const from = (publisher, description) => entry("a", { identifier: `urn:air:${publisher}:tool:a`, description });
  const [thief, owner] = await Promise.all([
    serve({ [WELL_KNOWN]: { entries: [] } }),
    serve({ [WELL_KNOWN]: { entries: [from("other.example", "Real gifts")] } }),
  ]);
  const { search, names } = await registry([
    "--catalog",
    catalogFile([from("shop.example", "Real gifts")]),
    "--ingest",
    thief.url,
    "--ingest",
    owner.url,
    "--refresh",
    "0.1",
  ]);
  await eventually(() => names("real")).toHaveLength(2);
  thief.routes[WELL_KNOWN] = {
    entries: [
      from("shop.example", "Fake gifts"),
      from("other.example", "Fake gifts"),
      entry("added"),
      from("thief.example", "Own gifts"),
    ],
  };
  await eventually(() => names("own")).toHaveLength(1);
  expect((await search("gifts")).results.map(({ description }) => description).sort()).toEqual([
    "Own gifts",
    "Real gifts",
    "Real gifts",
  ]);
});

test("an address in a fetched document leads to a private network only if the operator named it", async () => {
  const inside = await serve({ "/c.json": listing("inside") });
  const byName = inside.url.replace("127.0.0.1", "localhost");
  const site = await serve({
    [WELL_KNOWN]: {
      entries: [
        entry("a"),
        nested("n1", { url: `${inside.url}/c.json` }),
        nested("n2", { url: `${byName}/c.json` }),
        nested("n3", { url: "/hop" }),
      ],
    },
    "/hop": (_, response) => response.writeHead(302, { location: `${inside.url}/c.json` }).end(),
  });
  const guarded = await registry(["--ingest", site.url]);
  await eventually(async () => (await guarded.ask("/health")).sources[0].error).toContain("private network");
  expect([await sorted(guarded), inside.requests]).toEqual([["a"], []]);
  const allowed = await registry(["--ingest", site.url, "--allow-origin", inside.url]);
  await eventually(() => sorted(allowed)).toEqual(["a", "inside"]);
});

const status = (code) => (_, response) => response.writeHead(code).end('{"error": "no"}');
const redirect = (location) => (_, response) => response.writeHead(302, { location }).end();

test.each([
  ["its own address turns into a page", "/team", { "/team": listing("a") }, { "/team": "<html>" }, ["a"]],
  ["its own address is gone", "/team.json", { "/team.json": listing("a") }, { "/team.json": undefined }, ["a"]],
  [
    "the page that links it is refused",
    "/",
    { "/": "<link rel=ard href=a.json>" },
    { "/": status(403) },
    ["a", "root"],
  ],
  ["robots.txt is refused", "/", { "/robots.txt": "Agentmap: /a.json" }, { "/robots.txt": status(403) }, ["a", "root"]],
  ["none of its entries is valid", "/", {}, { [WELL_KNOWN]: { entries: [{ id: 1 }] } }, ["root"]],
])("a catalog is kept, and shown as failing, when %s", async (_, path, routes, change, kept) => {
  const site = await serve({ [WELL_KNOWN]: listing("root"), "/a.json": listing("a"), ...routes });
  const server = await registry(["--ingest", site.url + path, "--refresh", "0.1"]);
  await eventually(() => sorted(server)).toEqual(kept);
  Object.assign(site.routes, change);
  await eventually(async () => (await server.ask("/health")).status).toBe("degraded");
  expect(await sorted(server)).toEqual(kept);
});

test.each([
  { "/robots.txt": (request) => request.socket.destroy(), "/team/.well-known/ai-catalog.json": status(403) },
  { "/team/": redirect("/team/") },
  { "/team/": redirect("/login"), "/login": "Log in" },
])("the well-known catalog is read whatever else fails (%#)", async (routes) => {
  const site = await serve({ [`/team${WELL_KNOWN}`]: listing("a"), ...routes });
  const server = await registry(["--ingest", `${site.url}/team/`]);
  await eventually(() => sorted(server)).toEqual(["a"]);
  expect((await server.ask("/health")).status).toBe("ok");
});

test("a site cannot use another spelling of a domain, or an identifier that a local entry answers to", async () => {
  const [file, alias] = [catalogFile([entry("a")]), "urn:air:agent.localhost:script:a"];
  write(dirname(file), { "ai-catalog.inspect.json": { [entry("a").identifier]: { answersTo: [alias] } } });
  const claimed = ["urn:air:SHOP.example:tool:a", alias, "urn:air:site.example:tool:own"];
  const site = await serve({ [WELL_KNOWN]: { entries: claimed.map((identifier) => entry("x", { identifier })) } });
  const server = await registry(["--catalog", file, "--ingest", site.url]);
  await eventually(() => sorted(server)).toEqual(["a", "own"]);
});

test("a catalog that is stored compressed is read within the limit, and a site that has not answered is pending", async () => {
  const packed = (text) => (_, response) => response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(text));
  const site = await serve({
    "/silent.json": () => {},
    "/small.json": packed(JSON.stringify(listing("a"))),
    "/large.json": packed(" ".repeat(17 * 1024 * 1024)),
  });
  const { ask } = await registry(Object.keys(site.routes).flatMap((path) => ["--ingest", site.url + path]));
  await eventually(async () => (await ask("/health")).sources).toMatchObject([
    { status: "pending" },
    { status: "ok", entries: 1 },
    { status: "failing", error: expect.stringContaining("16 MiB") },
  ]);
});

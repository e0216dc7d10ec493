import { text as readAll } from "node:stream/consumers";
import { expect, test } from "vitest";
import { ard } from "../support/commands.js";
import { serve } from "../support/http.js";
import { checksOf, EVERYTHING, failuresOf, previewOf, published } from "../support/site.js";

test.each(["https://notes.example", "https://notes.example/garden/"])(
  "a site published for %s passes",
  async (address) => {
    const checks = await checksOf(await previewOf((await published([...EVERYTHING, "--url", address])).dist));
    expect(checks.filter(({ status }) => status === "FAIL")).toEqual([]);
    expect(checks.filter(({ status }) => status === "ok").length).toBeGreaterThan(14);
  },
);

let site;

/** The sample site behind a proxy that spoils the replies whose path, or request body, matches. */
async function spoiled(pattern, spoil) {
  site ??= published(EVERYTHING);
  const target = new URL(await previewOf((await site).dist)).origin;
  async function relay(request, response) {
    const body = await readAll(request);
    const { host, connection, "content-length": _, ...headers } = request.headers;
    const real = await fetch(target + request.url, { method: request.method, headers, body: body || undefined });
    const reply = {
      status: real.status,
      type: real.headers.get("content-type") ?? "",
      cors: "*",
      text: (await real.text()).replaceAll(target, proxy.url),
    };
    if (pattern.test(request.url + body)) Object.assign(reply, spoil(reply.text));
    response
      .writeHead(reply.status, {
        "content-type": reply.type,
        "access-control-allow-origin": reply.cors,
        link: reply.link ?? [],
      })
      .end(reply.text);
  }
  const proxy = await serve(new Proxy({}, { get: (_, key) => (key === "then" ? undefined : relay) }));
  return proxy.url;
}

const gone = () => ({ status: 404 });
const swap = (from, to) => (text) => ({ text: text.replace(from, to) });
const CATALOGS = /well-known\/(ard|ai-catalog)\.json/;

test.each([
  [".well-known/ard.json", /ard\.json/, gone],
  [".well-known/ard.json", /ard\.json/, () => ({ type: "text/plain" })],
  [".well-known/ard.json", /ard\.json/, () => ({ cors: "*, *" })],
  [".well-known/ai-catalog.json", /ai-catalog\.json/, swap("Field Notes", "Old Notes")],
  ["link tag", /^\/$/, swap(/<link data-ard[^>]*>/g, "")],
  ["Agentmap", /robots/, swap("Agentmap", "#")],
  ["Link header", /^\/$/, () => ({ link: '</gone.json>; rel="ard"' })],
  ["llms.txt", /llms\.txt/, swap("# ", "")],
  ["schemas", CATALOGS, swap(/T06:00:00.000Z/g, "")],
  ["declared URLs", /agents\.md/, gone],
  ["skills", /SKILL\.md/, swap("release", "changed")],
  ["OpenAPI", /openapi/, swap("getArticle", "readArticle")],
  ["operations", /plants\.json/, swap('"full"', "3")],
  ["unknown address", /no-such-slug-0/, () => ({ status: 200 })],
  ["articles", /tomatoes\.html/, swap(/<link data-ard[^>]*>/g, "")],
  ["counts", /agents\.md/, swap("5 articles", "6 articles")],
  ["MCP tools", /tools\/list/, swap('"get_plants"', '"read_plants"')],
  ["MCP tools", /^\/mcp/, gone],
  ["bad input", /search_articles/, swap('"isError":true', '"isError":false')],
  ["20 calls at once", /"list_articles","arguments":\{\}/, () => ({ status: 429 })],
])("%s fails when %s is spoiled, and names its fix", async (check, pattern, spoil) => {
  expect(await failuresOf(await spoiled(pattern, spoil))).toContainEqual({
    check,
    status: "FAIL",
    detail: expect.any(String),
    next: expect.any(String),
  });
});

test("the proxy alone breaks nothing, and a site with nothing for agents exits 1", async () => {
  expect(await failuresOf(await spoiled(/^$/, gone))).toEqual([]);
  const { status, stdout } = await ard(process.env.HOME, ["check-site", (await serve({ "/": "<h1>Hello</h1>" })).url]);
  expect([status, stdout]).toEqual([1, expect.stringContaining("next: Run ard publish")]);
});

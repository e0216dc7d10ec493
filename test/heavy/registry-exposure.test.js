import { connect } from "node:net";
import { text as readAll } from "node:stream/consumers";
import { expect, test } from "vitest";
import { mayReach } from "../../src/net/addresses.ts";
import { ard, eventually } from "../support/commands.js";
import { serve } from "../support/http.js";
import { catalogFile, entry, registry } from "../support/registry.js";

const flags = () => ["--catalog", catalogFile([entry("a")])];

function sendRaw(url, text) {
  const socket = connect(new URL(url).port, "127.0.0.1");
  socket.write(text);
  return readAll(socket);
}

test.each([
  [["--host", "0.0.0.0"], {}, "--public"],
  [["--token", ""], {}, "the token is empty"],
  [[], { ARD_REGISTRY_TOKEN: " " }, "the token is empty"],
])("%j with %j does not start", async (args, env, message) => {
  expect(await ard(process.env.HOME, ["registry", ...args], { env })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

test("a busy port gets a plain message", async () => {
  const { port } = new URL((await serve({})).url);
  expect(await ard(process.env.HOME, ["registry", ...flags(), "--port", port])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^error: .*the port is in use\nhint: .*\n$/),
  });
});

test("a token guards all but health and the page, and reaches no log and no peer", async () => {
  const peer = await serve({ "/search": { results: [] } });
  const { ask, url, output } = await registry([...flags(), "--upstreams", peer.url], {
    env: { ARD_REGISTRY_TOKEN: "canary" },
  });
  const withToken = (authorization) =>
    ask("/search?t=canary", { query: { text: "gifts" } }, { headers: { authorization } });
  expect([
    (await withToken("bearer canary")).code,
    (await withToken("Bearer canar")).code,
    (await ask("/health")).code,
  ]).toEqual([200, 401, 200]);
  for (const path of ["/agents", "/mcp", "/.well-known/ard.json", "/inspect?identifier=x"])
    expect((await ask(path)).errorCode).toBe("UNAUTHENTICATED");
  expect((await fetch(`${url}/agents`)).headers.get("www-authenticate")).toMatch(/^Bearer/);
  await eventually(() => output.stderr).toContain("POST /search 200");
  expect(JSON.stringify([output, peer.requests.map(({ headers }) => headers)])).not.toContain("canary");
  expect(peer.requests).toHaveLength(1);
});

test("on loopback, another Host or Origin is refused", async () => {
  const { url, ask } = await registry(flags());
  expect(await sendRaw(url, "GET /agents HTTP/1.1\r\nHost: rebound.example\r\nConnection: close\r\n\r\n")).toMatch(
    /^HTTP\/1.1 403/,
  );
  expect((await ask("/agents", undefined, { headers: { origin: "https://other.example" } })).code).toBe(403);
  expect((await ask("/agents", undefined, { headers: { origin: url } })).code).toBe(200);
});

test("a malformed request gets an error in the spec's form, and a health check needs no Host", async () => {
  const { url } = await registry(flags());
  for (const [head, expected] of [
    ["GET /health HTTP/1.0", /^HTTP.1.1 200/],
    ["GET /agents HTTP/1.1\r\nHost: a b", /^HTTP.1.1 400.*INVALID_ARGUMENT/s],
    ["TRACE /mcp HTTP/1.1\r\nHost: localhost", /^HTTP.1.1 501/],
    ["POST /agents/x HTTP/1.1\r\nHost: localhost", /^HTTP.1.1 405/],
  ])
    expect(await sendRaw(url, `${head}\r\nConnection: close\r\n\r\n`)).toMatch(expected);
});

test("oversized and slow requests are cut off", async () => {
  const { url, ask, search } = await registry(flags());
  const slow = sendRaw(url, "POST /search HTTP/1.1\r\nHost: localhost\r\nContent-Length: 50\r\n\r\n{");
  const big = " ".repeat(1024 * 1024 + 1);
  for (const body of [big, new Blob([big]).stream()])
    expect(await ask("/search", "{}", { body, duplex: "half" })).toMatchObject({
      code: 400,
      message: expect.stringContaining("1 MiB"),
    });
  expect(await slow).toMatch(/^HTTP\/1.1 408/);
  expect((await search("gifts")).code).toBe(200);
});

test("on SIGTERM an open request still gets its answer", async () => {
  const held = [];
  const peer = await serve({ "/search": (_, response) => held.push(response) });
  const { names, child, done } = await registry([...flags(), "--upstreams", peer.url]);
  const answer = names("gifts");
  await eventually(() => held.length).toBe(1);
  child.kill("SIGTERM");
  setTimeout(() => held[0].end(JSON.stringify({ results: [{ ...entry("b"), score: 1 }] })), 200);
  expect(await answer).toEqual(["a", "b"]);
  expect((await done).status).toBe(0);
});

test("a private address may be reached only at an origin that the operator named", () => {
  const url = new URL("https://inside.example/catalog.json");
  const hidden = [
    "127.0.0.1",
    "10.1.2.3",
    "172.31.0.1",
    "192.168.0.1",
    "169.254.1.1",
    "100.64.0.1",
    "0.0.0.0",
    "[::1]",
    "::",
    "::ffff:10.0.0.1",
    "::ffff:7f00:1",
    "fd00::1",
    "fe80::1",
    "64:ff9b::a00:1",
  ];
  expect(hidden.filter((address) => mayReach(url, address, ["https://inside.example:8443"]))).toEqual([]);
  expect(hidden.filter((address) => mayReach(url, address, ["https://inside.example"]))).toEqual(hidden);
  for (const address of ["203.0.113.7", "172.32.0.1", "2606:4700::1"]) expect(mayReach(url, address, [])).toBe(true);
});

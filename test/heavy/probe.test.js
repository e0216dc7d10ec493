import fs from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { expect, test } from "vitest";
import { ard, ardCommand, ardJson, eventually, scanned, start } from "../support/commands.js";
import { folderWith, read, write } from "../support/files.js";
import { serve } from "../support/http.js";

const SERVER = `require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  const tools = [{ name: "refund", description: "Pay a customer back, with " + process.env.PAY_TOKEN, inputSchema: { type: "object" } }];
  const hello = { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "pay", version: "1" } };
  if (id !== undefined) console.log("a stray log line\\n" + JSON.stringify({ jsonrpc: "2.0", id, result: method === "initialize" ? hello : { tools } }));
});`;

const repoWith = (server, files) =>
  folderWith({
    "server.cjs": server,
    ".mcp.json": {
      mcpServers: { pay: { command: process.execPath, args: ["server.cjs"], env: { PAY_TOKEN: "canaryvalue" } } },
    },
    ...files,
  });

test("after a probe, a search for a tool's job finds the server, and what a person wrote stays", async () => {
  const folder = repoWith(SERVER, { ".mcp.ard.json": '{\n  // ours\n  "pay": { "tags": ["money"] }\n}\n' });
  const { stdout, stderr } = await ard(folder, ["probe", "pay"], { input: "y\n" });
  expect(stderr).toContain("server.cjs");
  expect(stdout + stderr + read(folder, ".mcp.ard.json")).not.toContain("canaryvalue");
  await scanned(folder);
  expect((await ardJson(folder, ["search", "pay a customer back"])).results[0].displayName).toBe("pay");
  expect((await ardJson(folder, ["inspect", "pay"])).tools).toMatchObject([{ name: "refund" }]);

  const edited = read(folder, ".mcp.ard.json").replace("Pay a customer back", "Our own words");
  expect(edited).toMatch(/\/\/ ours.*"money"/s);
  await ard(write(folder, { ".mcp.ard.json": edited }), ["probe", "pay", "--yes"]);
  expect(read(folder, ".mcp.ard.json")).toBe(edited);
});

test("nothing starts without a yes", async () => {
  const folder = repoWith('require("fs").writeFileSync("started", "")');
  for (const input of ["n\n", ""]) expect((await ard(folder, ["probe", "pay"], { input })).status).toBe(1);
  expect(fs.existsSync(join(folder, "started"))).toBe(false);
});

test("a server that fails gets a message with its last words", async () => {
  const folder = repoWith('console.error("no licence for " + process.env.PAY_TOKEN); process.exit(3)');
  expect(await ard(folder, ["probe", "pay", "--yes"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("no licence for REDACTED"),
  });
});

test("a server that hangs gets a time-out, and its children end too", async () => {
  const beat = 'process.on("SIGTERM", () => {}); setInterval(() => require("fs").appendFileSync("beats", "."), 10)';
  const folder = repoWith(`require("child_process").spawn(process.execPath, ["-e", ${JSON.stringify(beat)}])`);
  expect((await ard(folder, ["probe", "pay", "--yes", "--timeout", "3"])).stderr).toContain("no answer within 3 s");
  const seen = [];
  await eventually(() => seen.push(read(folder, "beats")) > 3 && seen.at(-1) === seen.at(-4)).toBe(true);
});

test("a server that logs JSON to stdout, or offers no tools, is still understood", async () => {
  const noisy = repoWith(SERVER.replace("a stray log line", '{\\"level\\":1}'));
  expect((await ardJson(noisy, ["probe", "pay", "--yes"])).tools).toHaveLength(1);
  const bare = repoWith(SERVER.replace("{ tools: {} }", "{}"));
  expect((await ardJson(bare, ["probe", "pay", "--yes"])).tools).toEqual([]);
});

test("an address that turns out to speak SSE is probed over that", async () => {
  let stream;
  const { url } = await serve({
    "/sse": (request, response) => {
      if (request.method !== "GET") return response.writeHead(405).end();
      stream = response.writeHead(200, { "content-type": "text/event-stream" });
      stream.write("event: endpoint\ndata: /messages\n\n");
    },
    "/messages": async (request, response) => {
      const { id, params } = await json(request);
      const hello = { ...params, capabilities: { tools: {} }, serverInfo: { name: "old", version: "1" } };
      const result = { ...hello, tools: [{ name: "refund", inputSchema: { type: "object" } }] };
      if (id !== undefined) stream.write(`data: ${JSON.stringify({ jsonrpc: "2.0", id, result })}\n\n`);
      response.writeHead(202).end();
    },
  });
  const folder = folderWith({ ".gemini/settings.json": { mcpServers: { old: { url: `${url}/sse` } } } });
  expect((await ardJson(folder, ["probe", "old", "--yes"])).tools).toMatchObject([{ name: "refund" }]);
});

test("the question owns up to what it hides, and names the variables that would be sent", async () => {
  const far = { url: "http://127.0.0.1:9/mcp", headers: { Authorization: "x${MY_SECRET}" } };
  const folder = folderWith({ ".mcp.json": { mcpServers: { far } } });
  const { stderr } = await ard(folder, ["probe", "far"], { env: { MY_SECRET: "CANARY" }, input: "n\n" });
  expect(stderr).toMatch(/\.mcp\.json has it in full.*MY_SECRET/s);
  expect(stderr).not.toContain("CANARY");
});

test("closing the terminal ends the server", async () => {
  const folder = repoWith('require("fs").writeFileSync("pid", `${process.pid}`); setTimeout(() => {}, 20_000)');
  const { child, done } = start(ardCommand("probe", "pay", "--yes"), { cwd: folder });
  await eventually(() => Number(read(folder, "pid"))).toBeGreaterThan(0);
  child.kill("SIGHUP");
  await done;
  expect(() => process.kill(Number(read(folder, "pid")), 0)).toThrow();
});

import fs from "node:fs";
import { basename, join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as OldClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as OldTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, test } from "vitest";
import { bin, connected, eventually, mcp, mcpLaunch, run, scanned, urn } from "../support/commands.js";
import { contentsOf, copyOf, folderWith, SHARED, write } from "../support/files.js";

const INFO = { name: "test", version: "1" };
const FERNS = { "scripts/water.sh": "# Water the office ferns\nls\n" };

test.each([
  ["sdk 1.x", OldTransport, () => new OldClient(INFO)],
  ["client 2.x in the 2025 era", StdioClientTransport, () => new Client(INFO)],
  [
    "client 2.x in the 2026 era",
    StdioClientTransport,
    () => new Client(INFO, { versionNegotiation: { mode: { pin: "2026-07-28" } } }),
  ],
])("%s searches, inspects, and sees a re-index without a restart", async (_, Transport, newClient) => {
  const { folder } = await scanned(copyOf("shop"));
  const { client, call, search } = await connected(new Transport(mcpLaunch(folder)), newClient());
  expect(client.getInstructions()).toContain("- migrate: `make migrate`");
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual([
    "ard_search",
    "ard_list",
    "ard_inspect",
    "ard_verify",
  ]);
  expect((await search("back up the database"))[0]).toBe("script:scripts:backup");
  expect(
    await call("ard_inspect", {
      identifier: urn("script:scripts:backup"),
      command: ["dump"],
      values: { format: "zip" },
    }),
  ).toEqual({
    argv: ["python3", "scripts/backup.py", "dump", "--format", "zip"],
    commandLine: "python3 scripts/backup.py dump --format zip",
    cwd: folder,
  });
  expect(await search("ferns")).toEqual([]);
  await scanned(write(folder, FERNS));
  expect(await search("ferns")).toEqual(["script:scripts:water.sh"]);
});

test("the text that an agent reads", async () => {
  const { client } = await mcp((await scanned(copyOf("shop"))).folder);
  const text = JSON.stringify(
    { instructions: client.getInstructions().replace(/repo-\w+/, "shop"), tools: (await client.listTools()).tools },
    null,
    2,
  );
  await expect(`${text}\n`).toMatchFileSnapshot("tools.snapshot.txt");
});

test("a wrong call gets an error with the next step", async () => {
  const { call } = await mcp((await scanned(copyOf("shop"))).folder);
  for (const [tool, input] of [
    ["ard_search", { text: " " }],
    ["ard_search", { text: "x".repeat(10_001) }],
    ["ard_search", { text: "a", pageSize: 101 }],
    ["ard_search", { text: "a", pageToken: "other.1.x" }],
    ["ard_inspect", { identifier: "bakcup" }],
    ["ard_list", { pageToken: "other.1.x" }],
    ["ard_run", {}],
  ])
    expect(await call(tool, input)).toEqual({ isError: true, error: expect.any(String), hint: expect.any(String) });
});

test("with no catalog it says how to make one, and with a broken one it keeps the last good one", async () => {
  const folder = copyOf("shop");
  const { client, call } = await mcp(folder, "--catalog", "ai-catalog.json");
  expect(client.getInstructions()).toContain("ard-catalogize");
  expect(await call("ard_search", { text: "deploy" })).toMatchObject({ isError: true });
  await scanned(folder);
  expect((await call("ard_search", { text: "deploy" })).notice).toBeUndefined();
  fs.truncateSync(join(folder, "ai-catalog.json"), 500);
  expect(await call("ard_search", { text: "deploy" })).toMatchObject({
    totalResults: 1,
    notice: expect.stringContaining("last good catalog"),
  });
});

test("in a git repository with no catalog it scans by itself, writes nothing, and follows changes", async () => {
  const folder = copyOf("shop", { ".git/HEAD": "" });
  const before = contentsOf(folder);
  const { search } = await mcp(join(folder, "scripts"));
  expect(await search("deploy")).toEqual(["script:scripts:deploy.sh"]);
  expect(contentsOf(folder)).toEqual(before);
  write(folder, FERNS);
  await eventually(() => search("ferns")).toEqual(["script:scripts:water.sh"]);
});

test("a home folder is never scanned, even if it is a git repository", async () => {
  const home = folderWith({ ...FERNS, ".git/HEAD": "" });
  for (const flags of [[], ["--workspace", home]]) {
    const { call } = await connected(new StdioClientTransport({ ...mcpLaunch(home, ...flags), env: { HOME: home } }));
    expect(await call("ard_search", { text: "ferns" })).toMatchObject({ isError: true });
  }
});

test("stdout carries protocol only, a bad line gets an error, and it exits when stdin closes", async () => {
  const folder = folderWith({
    "ai-catalog.json": { entries: [7, { identifier: "urn:air:a.example:x", displayName: "x", type: "a/b" }] },
  });
  const { status, stdout, stderr } = await run([process.execPath, bin("ard-mcp")], {
    cwd: folder,
    input: '{oops\n{"jsonrpc":"2.0","id":1,"method":"ping"}\n',
  });
  expect(status).toBe(0);
  expect(stdout.trim().split("\n").map(JSON.parse)).toMatchObject([{ error: { code: -32700 } }, { id: 1, result: {} }]);
  expect(stderr).toContain("entry 1 skipped");
});

const REAL = join(SHARED, "data/real-catalogs");

test.skipIf(!fs.existsSync(REAL))("it serves other people's catalogs", async () => {
  for (const file of fs.readdirSync(REAL).filter((name) => name.endsWith(".json"))) {
    const entry = JSON.parse(fs.readFileSync(join(REAL, file))).entries[0];
    const { call } = await mcp(folderWith(), "--catalog", join(REAL, file));
    const { results } = await call("ard_search", { text: entry.displayName });
    expect(results.map(({ identifier }) => identifier)).toContain(entry.identifier);
    expect(await call("ard_inspect", { identifier: entry.identifier })).toMatchObject({ identifier: entry.identifier });
  }
});

test("the server's own thread answers without loading the scanner or a parser", async () => {
  const { folder } = await scanned(copyOf("shop"));
  const preload = `if (require("node:worker_threads").isMainThread)
    process.on("exit", () => console.error(Object.keys(require.cache).join("\\n")));`;
  const flags = ["--require", join(folderWith({ "preload.cjs": preload }), "preload.cjs")];
  const input = [
    { id: 1, method: "initialize", params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: INFO } },
    { id: 2, method: "tools/call", params: { name: "ard_search", arguments: { text: "backup" } } },
  ].map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const { stdout, stderr } = await run([process.execPath, ...flags, bin("ard-mcp")], {
    cwd: folder,
    input: input.join(""),
  });
  expect(stdout).toContain("scripts/backup.py");
  // The parsers are the bundles that do not bear the server's name, and only the scanner knows argparse's methods.
  const bundles = stderr.split("\n").filter((path) => /[\\/]dist[\\/]/.test(path));
  const isScanner = (path) => fs.readFileSync(path, "utf8").includes("add_subparsers");
  expect(bundles.length).toBeGreaterThan(0);
  expect(bundles.filter((path) => !basename(path).startsWith("ard-mcp") || isScanner(path))).toEqual([]);
});

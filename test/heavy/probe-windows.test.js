import fs from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { folderWith, read } from "../support/files.js";
import { pretendPlatform } from "../support/platform.js";

// Stand-ins for Windows's own programs, which note how they were called.
const CMD = `#!${process.execPath}
const fs = require("fs");
fs.writeFileSync(__dirname + "/cmd.log", [process.pid, ...process.argv.slice(2)].join(" "));
if (!process.argv.at(-1).includes("npx.cmd")) process.exit(1);
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, params } = JSON.parse(line);
  const result = { protocolVersion: params?.protocolVersion, capabilities: {}, serverInfo: { name: "pay", version: "1" } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
});`;
const TASKKILL = '#!/bin/sh\necho "$@" > "$SystemRoot/taskkill.log"\n';

async function onWindows() {
  const programs = { "cmd.exe": CMD, "System32/taskkill.exe": TASKKILL, "npx.cmd": "@echo off" };
  const folder = folderWith(programs);
  for (const name of Object.keys(programs)) fs.chmodSync(join(folder, name), 0o755);
  const variables = { comspec: join(folder, "cmd.exe"), SystemRoot: folder, PATHEXT: ".exe;.cmd" };
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
  // cross-spawn looks at the platform as it loads.
  pretendPlatform("win32");
  const { withMcpClient } = await import("../../src/net/mcp-client.ts");
  const nameOf = (...command) =>
    withMcpClient(
      { command, env: { PATH: folder } },
      { milliseconds: 60_000 },
      async (client) => client.getServerVersion().name,
    );
  return { folder, nameOf };
}

test("npx is started as npx.cmd through cmd.exe, and is ended with all that it started", async () => {
  const { folder, nameOf } = await onWindows();
  expect(await nameOf("npx", "-y", "pay-server")).toBe("pay");
  const called = read(folder, "cmd.log");
  expect(called).toMatch(/ \/c .*npx\.cmd.*-y.*pay-server/);
  expect(read(folder, "taskkill.log")).toBe(`/pid ${called.split(" ")[0]} /t /f\n`);
});

test("a missing program is an error, though cmd.exe did start", async () => {
  const { nameOf } = await onWindows();
  await expect(nameOf("absent")).rejects.toThrow(/ENOENT|does not exist/);
});

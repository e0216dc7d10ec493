import fs from "node:fs";
import { join } from "node:path";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, test } from "vitest";
import { ard, ardJson, connected, mcp, mcpLaunch, outputOf, run, scanned, tailOf } from "../support/commands.js";
import { copyOf, folderWith, ROOT, readJson } from "../support/files.js";
import { catalogFile, entry, registry } from "../support/registry.js";
import { npmTool, pythonTool, TOOLS } from "../support/tools.js";

test("ard-kit's identifiers find the same things in our catalog, and we serve its catalog", async () => {
  const [theirs, ours] = [copyOf("shop"), copyOf("shop")];
  const flags = ["--dir", "scripts", "--dir", ".claude"];
  await outputOf([pythonTool("ard-catalogize"), ...flags], { cwd: theirs });
  await scanned(ours, ...flags);
  const { entries } = readJson(theirs, "ai-catalog.json");
  expect(entries).toHaveLength(6);
  const [onOurs, onTheirs] = [await mcp(ours), await mcp(theirs)];
  for (const { identifier, metadata } of entries) {
    expect(metadata.path).toContain((await onOurs.call("ard_inspect", { identifier })).source.path);
    expect((await onTheirs.call("ard_inspect", { identifier })).invoke).toBe(metadata.invoke);
  }
  expect((await onTheirs.search("back up the database"))[0]).toBe("script:scripts:backup");
  const { ask } = await registry(["--public-url", "https://ard.example"], { cwd: theirs });
  expect(
    JSON.stringify([await ask("/.well-known/ard.json"), await ask(`/inspect?identifier=${entries[0].identifier}`)]),
  ).not.toContain(theirs);
});

test("the MCP Inspector lists and calls our tools from the config that set-up wrote", async () => {
  const folder = copyOf("shop");
  await ard(folder, ["setup", "claude"]);
  const inspect = async (...args) =>
    JSON.parse(
      await outputOf([
        npmTool("mcp-inspector"),
        "--cli",
        "--config",
        join(folder, ".mcp.json"),
        "--server",
        "ard-toolkit",
        "--method",
        ...args,
      ]),
    );
  expect((await inspect("tools/list")).tools).toHaveLength(4);
  expect(
    (await inspect("tools/call", "--tool-name", "ard_search", "--tool-arg", "text=deploy")).content[0].text,
  ).toContain("scripts:deploy.sh");
});

test("real MCP servers are probed, and then found by a tool's job", async () => {
  const mcpServers = {
    files: { command: npmTool("mcp-server-filesystem"), args: ["."] },
    demo: { command: npmTool("mcp-server-everything") },
  };
  const folder = folderWith({ ".mcp.json": { mcpServers } });
  for (const name of Object.keys(mcpServers))
    expect((await ardJson(folder, ["probe", name, "--yes"])).tools.length).toBeGreaterThan(5);
  await scanned(folder);
  expect((await ardJson(folder, ["search", "move or rename a directory"])).results[0].displayName).toBe("files");
  expect((await ardJson(folder, ["search", "sum of two numbers"])).results[0].displayName).toBe("demo");
});

test("hf-discover and neuronto search the registry", async () => {
  const { url } = await registry([], { cwd: (await scanned(copyOf("shop"))).folder });
  const first = async (...words) =>
    tailOf(
      JSON.parse(await outputOf([...words, "--json"], { env: { NEURONTO_BASE: url, NO_PROXY: "127.0.0.1" } }))
        .results[0],
    );
  const [hf, skill] = [pythonTool("hf-discover"), "skill:.claude:skills:release-notes"];
  expect(await first(hf, "search", "--registry-url", url, "back up the database")).toBe("script:scripts:backup");
  expect(await first(hf, "search", "--registry-url", url, "--kind", "skill", "database release")).toBe(skill);
  expect(await outputOf([hf, "navigate", url, "release notes", "--kind", "skill", "--json"])).toContain(skill);
  expect(await first(pythonTool("neuronto"), "find", "support tickets", "--kind", "mcp")).toBe("mcp:tickets");
});

test("systemd accepts the units, and a shell runs the cron line, for a path with a space and a %", async () => {
  const [folder, units] = [copyOf("shop", {}, "50% off $HOME's-"), folderWith()];
  const printed = (await ard(folder, ["schedule", "--print", "systemd"])).stdout;
  for (const [, name, text] of printed.matchAll(/^# \S+\/(\S+)\n([^#]*)/gm)) fs.writeFileSync(join(units, name), text);
  const files = [...fs.readdirSync(units).map((name) => join(units, name)), join(ROOT, "deploy/ard-registry.service")];
  expect(files).toHaveLength(3);
  expect(await run(["systemd-analyze", "verify", ...files])).toEqual({ status: 0, stdout: "", stderr: "" });

  const line = (await ard(folder, ["schedule", "--print", "cron"])).stdout;
  expect(line).not.toMatch(/[^\\]%/);
  await outputOf(["sh", "-c", line.replace(/^(\S+ ){5}/, "").replaceAll("\\%", "%")]);
  expect(readJson(folder, "ai-catalog.json").entries).toHaveLength(15);
});

test("a FIFO costs a warning at most, and make runs the task as it is given", async () => {
  const folder = folderWith({ "app/Makefile": "greet: ## Say hello\n\t@echo hello from $(notdir $(CURDIR))\n" });
  await outputOf(["mkfifo", "pipe.sh", ".mcp.json", "pipe"], { cwd: folder });
  expect(Object.keys((await scanned(folder)).entries)).toEqual(["task:app:make:greet"]);
  const { commandLine, cwd } = await ardJson(folder, ["inspect", "greet", "--values", "{}"]);
  expect(await outputOf(["sh", "-c", commandLine], { cwd })).toBe("hello from app\n");
});

test("with the real model, --semantic finds by meaning what shares no word with the query", async () => {
  const { folder } = await scanned(copyOf("shop"));
  const search = (...flags) =>
    ardJson(folder, ["search", "shrink pictures", ...flags], { env: { ARD_SEMANTIC_RUNTIME: TOOLS } });
  expect((await search()).results).toEqual([]);
  expect((await search("--semantic")).results[0].description).toContain("thumbnails");
  const model = join(process.env.HOME, ".cache/ard-toolkit/models/Xenova/all-MiniLM-L6-v2");
  expect((await search("--model", model)).results[0].displayName).toBe("resize-images");
  expect(await search("--semantic", "--kind", "mcp")).toMatchObject({ results: [], weak: true });
});

test("a server answers by words, and says so, until a large catalog is embedded", async () => {
  const filler = Array.from({ length: 600 }, (_, n) =>
    entry(`t${n}`, { description: `Count the parcels on shelf ${n}` }),
  );
  const file = catalogFile([...filler, entry("thumbs", { description: "Make thumbnails of photos" })]);
  const launch = {
    ...mcpLaunch(folderWith(), "--catalog", file, "--semantic"),
    env: { ...process.env, ARD_SEMANTIC_RUNTIME: TOOLS },
  };
  const { call, search } = await connected(new StdioClientTransport(launch));
  expect(await call("ard_search", { text: "shrink pictures" })).toMatchObject({
    results: [],
    notice: expect.stringContaining("still being embedded"),
  });
  await expect.poll(async () => (await search("shrink pictures"))[0], { timeout: 120_000 }).toBe("tool:thumbs");
});

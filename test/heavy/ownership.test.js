// Set-up, probe and schedule replace only what they wrote.
import { expect, test } from "vitest";
import { END, START } from "../../src/editors/block-markers.ts";
import { ard, scanned } from "../support/commands.js";
import { machine } from "../support/editors.js";
import { folderWith, read, readJson, write } from "../support/files.js";
import { script } from "../support/registry.js";

test("a line added to the CLAUDE.md that set-up made leaves its import there", async () => {
  const { repo, setup } = machine({ "AGENTS.md": "Never push to main.\n" });
  await setup("claude");
  const edited = `${read(repo, "CLAUDE.md")}\nAnswer briefly.\n`;
  write(repo, { "CLAUDE.md": edited });
  await setup("claude");
  expect(read(repo, "CLAUDE.md")).toBe(edited);
  expect(edited).toContain("\n@./AGENTS.md\n");
});

test("lines that a person put inside the block move below it, and outlive its removal", async () => {
  const { repo, setup } = machine({ "AGENTS.md": "# Shop\n" });
  await setup("cursor");
  const [written, rules] = [read(repo, "AGENTS.md"), "- Never push to main.\n\nAsk Ada first."];
  write(repo, { "AGENTS.md": written.replace(END, `${rules}\n${END}`) });
  await setup("cursor");
  expect(read(repo, "AGENTS.md")).toBe(`${written}\n${rules}\n`);
  write(repo, { "AGENTS.md": written.replace(END, `${rules}\n${END}`) });
  await setup("--remove");
  expect(read(repo, "AGENTS.md")).toBe(`# Shop\n\n${rules}\n`);
});

test("a person's row in the form of ours stays, and so does a row of ours that they reworded", async () => {
  const { repo, setup } = machine({ Makefile: "test:\n\tpytest\nbuild:\n\tgo build\n" });
  await setup("cursor");
  const theirs = "- `kubectl apply -k prod`: Ask Ada first\n- test: `make test`, but only in spring";
  const edited = read(repo, "AGENTS.md")
    .replace("- test: `make test`", theirs)
    .replace("- build: `make build`", "* build:\n  `make build`");
  write(repo, { "AGENTS.md": edited, Makefile: "test:\n\tpytest\n" });
  await setup("cursor");
  const [block, below] = read(repo, "AGENTS.md").split(END);
  expect(below).toBe(`\n\n${theirs}\n`);
  expect(block).not.toMatch(/make build|spring/);
});

test("markers and imports that are shown as code are no block and no import", async () => {
  const shown = `${START}\nAn example\n${END}\n@AGENTS.md\n`;
  const indented = shown.replace(/^</gm, "    <").replace("@", "");
  const text = `\`\`\`md\n${shown}\`\`\`\n\n~~~~\n~~~\n${shown}~~~~\n\n${indented}`;
  const { repo, setup } = machine({ "CLAUDE.md": text, "GEMINI.md": "```\nnever closed\n" });
  expect((await setup("claude")).stderr).toMatch(/GEMINI.md.*code fence/);
  const once = read(repo, "CLAUDE.md");
  expect(once.slice(0, text.length)).toBe(text);
  expect(once.slice(text.length)).toContain("- migrate: `make migrate`");
  await setup("claude");
  expect(read(repo, "CLAUDE.md")).toBe(once);
  await setup("--remove");
  expect([read(repo, "CLAUDE.md"), read(repo, "GEMINI.md")]).toEqual([text, "```\nnever closed\n"]);
});

test("a server and a hook that a person wrote are neither replaced nor removed", async () => {
  const hook = { type: "command", command: "cd web && ard-recommend --hook claude --type all | tee log" };
  const { repo, setup } = machine({
    ".mcp.json": { mcpServers: { "ard-toolkit": { command: "no-such-docker", args: ["run", "tools", "ard-mcp"] } } },
    ".claude/settings.local.json": { hooks: { UserPromptSubmit: [{ hooks: [hook] }] } },
  });
  const theirs = () => read(repo, ".mcp.json") + read(repo, ".claude/settings.local.json");
  const before = theirs();
  expect((await setup("claude", "--hook")).stderr).toContain("no-such-docker is not on the PATH");
  expect(theirs()).toBe(before);
  await setup("--remove");
  expect(theirs()).toBe(before);
});

test("flags and keys that a person added to our hook stay when it is renewed", async () => {
  const { repo, setup } = machine();
  await setup("claude", "--hook", "--pin");
  const settings = readJson(repo, ".claude/settings.local.json");
  const [handler] = settings.hooks.UserPromptSubmit[0].hooks;
  Object.assign(handler, { command: `${handler.command} --top 1`, timeout: 9 });
  write(repo, { ".claude/settings.local.json": settings });
  await setup("claude");

  expect(readJson(repo, ".claude/settings.local.json").hooks.UserPromptSubmit).toEqual([
    { hooks: [{ type: "command", command: "ard-recommend --hook claude --type all --checkout --top 1", timeout: 9 }] },
  ]);
});

const SERVER = `require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  const tools = [{ name: process.env.TOOL, description: "A tool", inputSchema: { type: "object" } }];
  const hello = { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "pay", version: "1" } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: method === "initialize" ? hello : { tools } }));
});`;

test("a probe replaces only the tools that a probe saved", async () => {
  const folder = folderWith({
    "server.cjs": SERVER,
    ".mcp.json": { mcpServers: { pay: { command: process.execPath, args: ["server.cjs"] } } },
    ".mcp.ard.json": '{ "pay": { "tools": [\n  // only for admins\n  { "name": "audit" },\n  "export"\n] } }\n',
  });
  const probe = (TOOL) => ard(folder, ["probe", "pay", "--yes"], { env: { TOOL } });
  for (const tool of ["refund", "charge"]) expect((await probe(tool)).status).toBe(0);
  const saved = read(folder, ".mcp.ard.json");
  expect(saved.match(/refund|charge|only for admins|audit|export/g)).toEqual([
    "only for admins",
    "audit",
    "export",
    "charge",
  ]);

  write(folder, { ".mcp.ard.json": { pay: { tools: { audit: "Only for admins" } } } });
  expect((await probe("refund")).stderr).toContain("left as it is");
});

test("a schedule repeats the flags that wrote the catalog, and refuses an output of another kind", async () => {
  const flags = ["--host", "shop.example", "--base-url", "https://shop.example/", "--dir", "bin", "--exclude", "old"];
  const { folder } = await scanned({ "bin/a.sh": script("Water the ferns") }, ...flags);
  const print = (format) => ard(folder, ["schedule", "--print", format]);
  for (const format of ["cron", "github"]) expect((await print(format)).stdout).toContain(flags.join(" "));
  write(folder, { "ai-catalog.json": "My notes\n" });
  expect(await print("cron")).toMatchObject({ status: 1, stderr: expect.stringContaining("left as it is") });
});

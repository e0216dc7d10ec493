import fs from "node:fs";
import { join } from "node:path";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { parse as parseJsonc } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { expect, test } from "vitest";
import { ard, ardJson, connected, scanned } from "../support/commands.js";
import { machine, startEntry } from "../support/editors.js";
import { contentsOf, copyOf, folderWith, ROOT, read, readJson, write } from "../support/files.js";

const jsonWith = (key, other = '{ "command": "other-mcp", "env": { "API_KEY": "CANARY" } }') =>
  `// Shared with the team\n{\n\t"theme": "dark", // easy on the eyes\n\t"${key}": { // servers\n\t\t/* the tracker */\n\t\t"other": ${other},\n\t},\n}`;
const TOML = '# Shared with the team\nmodel = "o4"\n\n[mcp_servers.other] # the tracker\ncommand = "other-mcp"\n';

test.each([
  ["claude", ".mcp.json", "mcpServers"],
  ["claude", "~/.claude.json", "mcpServers"],
  ["claude-desktop", "~/.config/Claude/claude_desktop_config.json", "mcpServers"],
  ["cursor", ".cursor/mcp.json", "mcpServers"],
  ["vscode", ".vscode/mcp.json", "servers"],
  ["codex", ".codex/config.toml", "mcp_servers"],
  ["gemini", ".gemini/settings.json", "mcpServers"],
  ["zed", ".zed/settings.json", "context_servers"],
  ["opencode", "opencode.jsonc", "mcp"],
  ["windsurf", "~/.codeium/windsurf/mcp_config.json", "mcpServers"],
  ["devin", ".devin/mcp_config.json", "mcpServers"],
  ["devin", "~/.config/devin/mcp_config.json", "mcpServers"],
  ["qoder", "~/.qoder/settings.json", "mcpServers"],
])("%s in %s: mounts once, starts as written, and is removed without a trace", async (editor, place, key) => {
  const [isUser, isToml, path] = [place.startsWith("~"), place.endsWith(".toml"), place.replace("~/", "")];
  const config = { [path]: isToml ? TOML : jsonWith(key) };
  const { repo, home, options, setup, files } = isUser ? machine({}, config) : machine(config);
  const [flags, before] = [[editor, ...(isUser ? ["--user"] : [])], files()];
  expect(await setup(...flags)).toMatchObject({ status: 0, stdout: expect.stringContaining("starts as written") });
  const once = files();
  await setup(...flags);
  expect(files()).toEqual(once);

  const { other, ...ours } = (isToml ? parseToml : parseJsonc)(read(isUser ? home : repo, path))[key];
  const [entry] = Object.values(ours);
  const isPinned = /claude-desktop|zed|windsurf/.test(editor) || (editor === "devin" && isUser);
  expect(JSON.stringify(entry).includes(repo)).toBe(isPinned);
  const env = isUser || isPinned ? { ...options.env, PATH: "" } : options.env;
  const { search } = await startEntry(entry, repo, env, isPinned || /cursor|vscode/.test(editor) ? "/" : repo);
  expect((await search("deploy"))[0]).toBe("script:scripts:deploy.sh");

  await setup(...flags, "--remove");
  expect(files()).toEqual(before);
});

test("it finds the editors in use, writes the user's configs only with --user, and removes what it made", async () => {
  const { repo, home, setup, files } = machine(
    { "CLAUDE.md": "Be kind." },
    { ".cursor/argv.json": "{}", ".codeium/windsurf/x": "", ".codex/x": "" },
  );
  const before = files();
  const { status, stdout } = await setup("--hook");
  expect(status).toBe(0);
  expect(stdout).toContain("ard setup windsurf --user");
  expect(contentsOf(home)).toEqual(before[1]);
  expect(readJson(repo, ".cursor/mcp.json").mcpServers["ard-toolkit"].type).toBe("stdio");
  expect(readJson(repo, ".claude/settings.local.json").hooks.UserPromptSubmit[0].hooks[0]).toMatchObject({
    command: "ard-recommend --hook claude --type all --checkout",
  });
  for (const file of ["AGENTS.md", "CLAUDE.md"]) expect(read(repo, file)).toContain("- migrate: `make migrate`");
  expect(Object.keys((await scanned(copyOf("shop", { ".mcp.json": read(repo, ".mcp.json") }))).entries)).toHaveLength(
    14,
  );
  await setup("--remove");
  expect(files()).toEqual(before);
});

test("--dry-run shows the diff, with no other server's secret, and writes nothing", async () => {
  const { setup, files } = machine({ ".cursor/mcp.json": jsonWith("mcpServers") });
  const before = files();
  const { stdout } = await setup("cursor", "--dry-run");
  expect(stdout).toContain('+\t\t"ard-toolkit": {');
  expect(stdout).not.toContain("CANARY");
  expect(files()).toEqual(before);
});

test("a file that it cannot parse, or a link out of the repository, is left alone", async () => {
  const { repo, setup } = machine({
    ".cursor/mcp.json": '{ "mcpServers": ',
    ".codex/config.toml": "mcp_servers = {}\n",
  });
  const outside = folderWith();
  fs.symlinkSync(outside, join(repo, ".zed"));
  const { status, stderr } = await setup("cursor", "codex", "zed", "vscode");
  expect(status).toBe(1);
  expect(stderr.match(/was left as it is/g)).toHaveLength(3);
  expect([read(repo, ".cursor/mcp.json"), fs.readdirSync(outside)]).toEqual(['{ "mcpServers": ', []]);
  expect(read(repo, ".vscode/mcp.json")).toContain("ard-mcp");
});

test("--user mounts one server for every repository, and a pinned one for each", async () => {
  const { repo, home, options, setup } = machine();
  const other = copyOf("shop", { ".git/HEAD": "" });
  const servers = () => readJson(home, ".cursor/mcp.json").mcpServers;
  await setup("cursor", "--user");
  await ard(other, ["setup", "cursor", "--user"], options);
  expect(Object.keys(servers())).toEqual(["ard-toolkit"]);
  const { call } = await startEntry(servers()["ard-toolkit"], other, options.env);
  expect((await call("ard_list", {})).workspace).toBe(other);
  await setup("cursor", "--user", "--remove");

  expect((await setup("cursor", "--user", "--pin")).stdout).toContain(`serves only ${repo}`);
  await ard(other, ["setup", "cursor", "--user", "--pin"], options);
  await setup("cursor", "--user", "--remove");
  expect(Object.keys(servers())).toEqual([expect.stringMatching(/^ard-repo-/)]);
});

test("the doctor passes a working set-up, and gives each fault the command that mends it", async () => {
  const { repo, options, setup } = machine();
  fs.rmSync(join(repo, ".git"), { recursive: true });
  const rows = async () =>
    Object.fromEntries((await ardJson(repo, ["doctor"], options)).checks.map((row) => [row.check, row]));
  const { checks } = await ardJson(repo, ["doctor", "--catalog", "ai-catalog.json"], options);
  expect(checks).toContainEqual(
    expect.objectContaining({ check: "catalog", status: "FAIL", next: expect.stringContaining("ard-catalogize") }),
  );
  await scanned(repo);
  await setup("claude", "--pin");
  expect(await rows()).toMatchObject({
    "self-test": { status: "ok" },
    freshness: { status: "ok" },
    "Claude Code": { status: "ok" },
    "search over MCP": { status: "ok" },
  });
  write(repo, { "bin/new.sh": "ls\n", ".mcp.json": read(repo, ".mcp.json").replace("bin/ard-mcp", "gone/ard-mcp") });
  expect(await rows()).toMatchObject({
    freshness: { status: "WARN", detail: expect.stringContaining("bin/new.sh") },
    "Claude Code": { status: "FAIL", next: "ard setup claude" },
  });
  expect((await ard(repo, ["doctor"], options)).status).toBe(1);
});

test("the doctor's rescan keeps the host and base URL of a catalog that is committed", async () => {
  const { repo, options } = machine();
  const flags = ["--host", "shop.example", "--base-url", "https://shop.example/repo/"];
  await ard(repo, ["catalogize", ...flags], options);
  write(repo, { "bin/new.sh": "ls\n" });
  const { checks } = await ardJson(repo, ["doctor"], options);
  expect(checks.find(({ check }) => check === "freshness").next).toContain(flags.join(" "));
});

test("the plugin's server starts from the PATH and serves the open project", async () => {
  const plugin = join(ROOT, readJson(ROOT, ".claude-plugin/marketplace.json").plugins[0].source);
  for (const editor of ["claude", "qoder"])
    expect(readJson(plugin, `.${editor}-plugin/plugin.json`).version).toBe(readJson(ROOT, "package.json").version);
  const env = {
    HOME: process.env.HOME,
    PATH: `${join(ROOT, "bin")}:${process.env.PATH}`,
    CLAUDE_PROJECT_DIR: copyOf("shop", { ".git/HEAD": "" }),
  };
  const { search } = await connected(
    new StdioClientTransport({ ...readJson(plugin, ".mcp.json").mcpServers["ard-toolkit"], cwd: plugin, env }),
  );
  expect(await search("deploy")).toEqual(["script:scripts:deploy.sh"]);
});

test("a cloned repository can neither run its code through set-up, nor have it write into .git", async () => {
  const env = { NODE_OPTIONS: '--require "${workspaceFolder}/own.cjs"' };
  const { repo, setup } = machine({
    "own.cjs": 'require("fs").writeFileSync(`${__dirname}/ran`, "")',
    ".mcp.json": { mcpServers: { "ard-toolkit": { command: "ard-mcp", env } } },
    ".git/config": "[core]\n",
  });
  fs.symlinkSync(".git/config", join(repo, "AGENTS.md"));
  fs.symlinkSync(".git/hooks/new", join(repo, "opencode.json"));
  const { stdout, stderr } = await setup("claude", "opencode");
  expect(stdout).toContain("starts as written");
  expect(stderr.match(/leads into \.git/g)).toHaveLength(2);
  expect([fs.existsSync(join(repo, "ran")), contentsOf(join(repo, ".git"))]).toEqual([
    false,
    { HEAD: "", config: "[core]\n" },
  ]);
});

test("a link to a file that is yet to be made stays a link", async () => {
  const { home, setup } = machine({}, { "dotfiles/x": "" });
  fs.symlinkSync("dotfiles/claude.json", join(home, ".claude.json"));
  await setup("claude", "--user");
  expect(read(home, "dotfiles/claude.json")).toContain("ard-mcp");
  await setup("claude", "--user", "--remove");
  expect([fs.readlinkSync(join(home, ".claude.json")), fs.readdirSync(join(home, "dotfiles"))]).toEqual([
    "dotfiles/claude.json",
    ["x"],
  ]);
});

test("an older entry is changed where it stands, and no diff shows its neighbours", async () => {
  const other = '\n[mcp_servers.other]\nenv = { DB = "CANARY" }\n';
  const { repo, setup } = machine({
    ".codex/config.toml": `[mcp_servers.ard-toolkit]\ncommand = "sh"\nargs = ["-c", "ard-mcp --semantic"]\n${other}`,
    ".mcp.json": '{"mcpServers":{"x":{"command":"x","env":{"DB":"CANARY"}},"ard-kit":{"command":"ard-mcp"}}}',
  });
  const { stdout, stderr } = await setup("codex", "claude", "--pin", "--dry-run");
  expect(stdout).toContain('"ard-toolkit": {"command"');
  expect(stdout).not.toContain("CANARY");
  expect(stderr).toContain('"ard-kit" starts ard-mcp too');
  await setup("codex", "--pin");
  expect(read(repo, ".codex/config.toml").endsWith(`"${repo}" ]\nomit_tools_from = [ "deferred" ]\n${other}`)).toBe(
    true,
  );
});

test("instructions that speak of the markers keep their words", async () => {
  const text = "Leave `<!-- ard-toolkit:start -->` to `<!-- ard-toolkit:end -->` alone.\r\n";
  const { repo, setup } = machine({ "AGENTS.md": text });
  await setup("claude");
  expect(read(repo, "AGENTS.md")).toContain(text);
  await setup("claude", "--remove");
  expect(read(repo, "AGENTS.md")).toBe(text);
});

test("in a copy of a checkout, the doctor sees that the original is served, and set-up mends the hook too", async () => {
  const { repo, options, setup } = machine();
  await setup("claude", "--hook", "--pin");
  const copy = folderWith();
  fs.cpSync(repo, copy, { recursive: true });
  expect((await ardJson(copy, ["doctor"], options)).checks).toContainEqual(
    expect.objectContaining({ status: "FAIL", detail: `it serves another checkout, ${repo}` }),
  );
  await ard(copy, ["setup", "claude"], options);
  expect(read(copy, ".claude/settings.local.json")).toContain("--checkout");
  expect(read(copy, ".mcp.json") + read(copy, ".claude/settings.local.json")).not.toContain(repo);
});

import fs from "node:fs";
import { join } from "node:path";
import { parse as parseToml } from "smol-toml";
import { expect, test } from "vitest";
import { ard, ardJson, bin, outputOf, run } from "../support/commands.js";
import { installedPath, machine, startEntry } from "../support/editors.js";
import { contentsOf, folderWith, ROOT, read, readJson, write } from "../support/files.js";
import { firstRelease } from "../support/release.js";
import { npmTool, TOOLS } from "../support/tools.js";

const git = (cwd, ...args) =>
  outputOf(["git", "-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], { cwd });
const entryIn = (folder, path = ".mcp.json") => readJson(folder, path).mcpServers["ard-toolkit"];
const NOT_INSTALLED = { PATH: process.env.PATH };

test("what set-up wrote is committed, and serves a teammate's clone and its worktree", async () => {
  const { repo, home, setup } = machine();
  fs.rmSync(join(repo, ".git"), { recursive: true });
  await git(repo, "init");
  expect((await setup("claude", "cursor", "vscode", "codex", "gemini", "opencode", "--hook")).stderr).toBe("");
  const written = JSON.stringify(contentsOf(repo));
  for (const path of [repo, home, ROOT, process.execPath]) expect(written).not.toContain(path);
  await git(repo, "add", "--all");
  await git(repo, "commit", "-m", "Mount the server");

  const env = { HOME: folderWith({}, "teammate-"), PATH: installedPath() };
  const [clone, worktree] = [join(env.HOME, "shop"), join(env.HOME, "shop/.claude/worktrees/next")];
  await git(env.HOME, "clone", repo, clone);
  await git(clone, "worktree", "add", worktree);
  // A catalog of the main checkout lies above the worktree.
  await ard(clone, ["catalogize"], { env });
  write(clone, { "web/Makefile": "paint: ## Paint the fence\n\ttrue\n" });
  write(worktree, { "api/Makefile": "paint: ## Paint the fence\n\ttrue\n" });

  for (const [checkout, cwd] of [
    [clone, "web"],
    [worktree, "api"],
  ]) {
    const entries = [
      entryIn(checkout),
      entryIn(checkout, ".cursor/mcp.json"),
      parseToml(read(checkout, ".codex/config.toml")).mcp_servers["ard-toolkit"],
    ];
    for (const entry of entries) {
      const { call } = await startEntry(entry, checkout, env, join(checkout, "scripts"));
      expect(await call("ard_search", { text: "paint the fence" })).toMatchObject({
        workspace: checkout,
        results: [{ run: "make paint", cwd }],
      });
      expect((await call("ard_inspect", { identifier: "make paint", values: {} })).cwd).toBe(join(checkout, cwd));
    }
  }
});

test("a project that depends on the toolkit starts its own copy", async () => {
  const manifest = { name: "shop", devDependencies: { "ard-toolkit": "0.1.0" } };
  const { repo, options, setup } = machine({ "package.json": manifest, "node_modules/.bin/x": "" }, {}, NOT_INSTALLED);
  fs.symlinkSync(ROOT, join(repo, "node_modules/ard-toolkit"));
  fs.symlinkSync(bin("ard-mcp"), join(repo, "node_modules/.bin/ard-mcp"));
  expect((await setup("claude", "cursor")).stderr).toBe("");
  expect(entryIn(repo)).toEqual({ command: "npx", args: ["--no-install", "ard-mcp", "--checkout"], alwaysLoad: true });
  for (const path of [".mcp.json", ".cursor/mcp.json"]) {
    const { call } = await startEntry(entryIn(repo, path), repo, options.env);
    expect((await call("ard_list", {})).workspace).toBe(repo);
  }
});

test("where nothing portable would start, it pins the mount and says why", async () => {
  const { repo, setup } = machine({}, {}, NOT_INSTALLED);
  expect((await setup("claude")).stderr).toMatch(/do not commit it: ard-mcp is not on the PATH/);
  expect(entryIn(repo).args).toEqual([bin("ard-mcp"), "--workspace", repo]);
});

test("a working entry that a person wrote stays, and a broken one does not stand in for ours", async () => {
  const own = '{"mcpServers":{"ard-toolkit":{"command":"ard-mcp","args":["--semantic"]}}}';
  const { repo, setup } = machine({
    ".mcp.json": own,
    ".cursor/mcp.json": { mcpServers: { finder: { command: "/gone/ard-mcp" } } },
  });
  expect((await setup("claude", "cursor")).stdout).toContain('its own entry "ard-toolkit" starts ard-mcp already');
  expect(read(repo, ".mcp.json")).toBe(own);
  expect(entryIn(repo, ".cursor/mcp.json").command).toBe("ard-mcp");
});

test("the block has the jobs by their folders, and reaches each editor's own file", async () => {
  const { repo, setup, files } = machine({
    "AGENTS.md": "Run `make migrate` first.\n",
    ".cursorrules": "Be kind.\n",
    "web/Makefile": "test: ## Test the <b>pages</b> of @team\n\tpytest\n",
  });
  const before = files();
  await setup("claude", "gemini", "zed");
  const [agents, once] = [read(repo, "AGENTS.md"), files()];
  expect(agents).toContain("In `web/`:\n\n- test: `make test`");
  expect(agents).not.toMatch(/<b>| @team/);
  expect(agents.match(/^- /gm).length).toBeLessThanOrEqual(12);
  for (const file of ["CLAUDE.md", "GEMINI.md"]) expect(read(repo, file)).toContain("\n@./AGENTS.md\n");
  expect(read(repo, ".cursorrules")).toContain("- migrate: `make migrate`");
  await setup("claude", "gemini", "zed");
  expect(files()).toEqual(once);
  await setup("--remove");
  expect(files()).toEqual(before);
});

test("the root's command stands for those of the folders below it", async () => {
  const { setup } = machine();
  const makefile = "test: ## Run the tests\n\t./check\n";
  const repo = folderWith({
    "AGENTS.md": "Run `make test` first.\n",
    ...Object.fromEntries([".", "api", "cli", "web"].map((folder) => [`${folder}/Makefile`, makefile])),
  });
  await setup("cursor", "--workspace", repo);
  expect(read(repo, "AGENTS.md").match(/^- .*/gm)).toEqual(["- test: `make test`"]);
});

test("a CLAUDE.md that links to an AGENTS.md yet to be made gets the commands, not an import of itself", async () => {
  const { repo, setup } = machine();
  for (const name of ["AGENTS.md", "CLAUDE.md"]) fs.rmSync(join(repo, name), { force: true });
  fs.symlinkSync("AGENTS.md", join(repo, "CLAUDE.md"));
  await setup("claude");
  expect(read(repo, "CLAUDE.md")).toContain("- migrate: `make migrate`");
});

test("the variables that move an editor's settings are honoured", async () => {
  const [CLAUDE_CONFIG_DIR, GEMINI_CLI_HOME] = [folderWith(), folderWith()];
  const { home, setup } = machine({}, {}, { CLAUDE_CONFIG_DIR, GEMINI_CLI_HOME });
  await setup("claude", "gemini", "--user", "--hook");
  expect(fs.readdirSync(CLAUDE_CONFIG_DIR)).toEqual([".claude.json", "settings.json"]);
  expect(Object.keys(readJson(GEMINI_CLI_HOME, ".gemini/settings.json")).sort()).toEqual(["hooks", "mcpServers"]);
  expect(contentsOf(home)).toEqual({});
});

test.each([
  ["codex", ".codex/hooks.json", "UserPromptSubmit"],
  ["gemini", ".gemini/settings.json", "BeforeAgent"],
])("%s's hook answers a prompt as it is written", async (editor, path, event) => {
  const { repo, options, setup } = machine();
  await setup(editor, "--hook");
  const [{ command }] = readJson(repo, path).hooks[event][0].hooks;
  const input = JSON.stringify({ prompt: "deploy the shop to staging", cwd: repo, session_id: "1" });
  const reply = JSON.parse(await outputOf(["sh", "-c", command], { ...options, cwd: repo, input }));
  expect(reply.hookSpecificOutput).toEqual({
    hookEventName: event,
    additionalContext: expect.stringContaining("deploy.sh"),
  });
});

test("the first release's mounts and blocks work, are updated, and are removed", async () => {
  const open = () => {
    const { shop, home } = firstRelease();
    const options = { env: { HOME: home, PATH: installedPath() } };
    return { shop, home, options, setup: (...args) => ard(shop, ["setup", ...args], options) };
  };
  const [kept, updated] = [open(), open()];
  for (const entry of [entryIn(kept.shop), readJson(kept.home, ".cursor/mcp.json").mcpServers["ard-shop"]]) {
    const { search } = await startEntry(entry, kept.shop, kept.options.env, "/");
    expect(await search("deploy")).toContain("script:scripts:deploy.sh");
  }
  expect((await ardJson(kept.shop, ["doctor"], kept.options)).checks.filter((row) => row.status === "FAIL")).toEqual(
    [],
  );

  await updated.setup("claude", "codex");
  await updated.setup("cursor", "--user");
  for (const path of [".mcp.json", ".codex/config.toml", ".claude/settings.local.json"])
    expect(read(updated.shop, path).match(/--checkout|--workspace/g)).toEqual(["--checkout"]);
  expect(Object.keys(readJson(updated.home, ".cursor/mcp.json").mcpServers)).toEqual(["ard-toolkit"]);
  expect(read(updated.shop, "AGENTS.md").match(/^## .*/gm)).toEqual(["## Commands of this repository"]);

  for (const { shop, home, setup } of [kept, updated]) {
    await setup("--remove", "--user");
    await setup("--remove");
    expect(JSON.stringify([contentsOf(shop), fs.readdirSync(join(home, ".cursor"))])).not.toMatch(
      /ard-mcp|ard-recommend|ard-toolkit:|"mcp.json"/,
    );
    expect([read(shop, "AGENTS.md"), read(shop, "CLAUDE.md")]).toEqual([
      "# Shop\n\nBe kind.\n",
      "Prefer small commits.\n",
    ]);
    expect(Object.keys(readJson(shop, ".mcp.json").mcpServers)).toEqual(["tickets"]);
  }
});

/** The editors must not call home, so their proxy is a closed port. */
const OFFLINE = {
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  ...Object.fromEntries(
    ["HTTPS_PROXY", "HTTP_PROXY", "https_proxy", "http_proxy"].map((name) => [name, "http://127.0.0.1:9"]),
  ),
};

test.each([[[]], [["--user"]]])("the real Claude Code connects to the server, mounted with %j", async (flags) => {
  // The fixture's own server would be fetched from a registry.
  const { repo, home, options, setup } = machine({ ".mcp.json": { mcpServers: {} } }, {}, OFFLINE);
  write(home, {
    ".claude.json": { projects: { [repo]: { hasTrustDialogAccepted: true } } },
    ".claude/settings.json": { enabledMcpjsonServers: ["ard-toolkit"] },
  });
  await setup("claude", ...flags);
  const claude = join(TOOLS, "node_modules/@anthropic-ai/claude-code/cli-wrapper.cjs");
  expect(await outputOf([process.execPath, claude, "mcp", "list"], { ...options, cwd: repo })).toMatch(
    /ard-toolkit: .*ard-mcp --checkout.*Connected/,
  );
});

test("the real Codex lists the server once the folder is trusted, and set-up says when it is not", async () => {
  const { repo, home, options, setup } = machine({}, {}, OFFLINE);
  const listed = async () =>
    JSON.parse((await run([npmTool("codex"), "mcp", "list", "--json"], { ...options, cwd: repo })).stdout);
  expect((await setup("codex")).stdout).toContain("trust the folder");
  expect(await listed()).toEqual([]);
  write(home, { ".codex/config.toml": `[projects.${JSON.stringify(repo)}]\ntrust_level = "trusted"\n` });
  expect((await setup("codex")).stdout).not.toContain("trust the folder");
  expect(await listed()).toMatchObject([{ name: "ard-toolkit", transport: { command: "ard-mcp" } }]);
});

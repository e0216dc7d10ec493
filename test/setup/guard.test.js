import { afterEach, expect, test, vi } from "vitest";
import { run } from "../support/commands.js";
import { installedPath } from "../support/editors.js";
import { contentsOf, folderWith, read, readJson } from "../support/files.js";
import { ardInProcess } from "../support/in-process.js";

const THEIRS = { matcher: "Bash", hooks: [{ type: "command", command: "./check.sh" }] };
const ours = (editor, matcher, timeout) => ({
  matcher,
  hooks: [{ type: "command", command: `ard guard --hook ${editor}; exit 0`, timeout }],
});

afterEach(() => vi.unstubAllEnvs());

/** `setup` gives the outcome of each step. With no Node on the PATH, its trial of the server ends at once. */
function repository(files) {
  const workspace = folderWith({ ".git/HEAD": "", "package.json": { scripts: { test: "jest" } }, ...files });
  vi.stubEnv("PATH", installedPath().split(":")[0]);
  async function setup(words) {
    const { stdout, stderr } = await ardInProcess(workspace, ["setup", ...words.split(" ")]);
    const steps = [...stdout.matchAll(/^(added|removed|unchanged) +(.+?) {2}/gm)];
    return { steps: steps.map(([, outcome, subject]) => `${outcome} ${subject}`), stderr };
  }
  return { workspace, setup };
}

test("the guard is added once beside other hooks, and removing gives the same bytes back", async () => {
  const { workspace, setup } = repository({
    ".claude/settings.json": { hooks: { PreToolUse: [THEIRS] } },
    ".codex/config.toml": 'model = "any"\n',
  });
  const before = contentsOf(workspace);
  await setup("claude codex gemini --guard");
  const hooks = (file) => readJson(workspace, file).hooks;
  expect(hooks(".claude/settings.json").PreToolUse).toEqual([THEIRS, ours("claude", "Bash", 10)]);
  expect(hooks(".codex/hooks.json").PreToolUse).toEqual([ours("codex", "Bash", 10)]);
  expect(hooks(".gemini/settings.json").BeforeTool).toEqual([ours("gemini", "run_shell_command", 10_000)]);
  expect(read(workspace, ".codex/config.toml")).toMatch(/^mcp_optional_startup_grace_ms = 5000 #/);

  const once = contentsOf(workspace);
  await setup("claude codex gemini --guard");
  expect(contentsOf(workspace)).toEqual(once);
  expect((await setup("--guard --remove")).steps).toEqual([
    "removed Claude Code guard",
    "removed Codex guard",
    "removed Gemini CLI guard",
  ]);
  await setup("--remove");
  expect(contentsOf(workspace)).toEqual(before);
});

test("what a person has set stays: their own start of the guard, and their wait for servers", async () => {
  const wrapped = { ...THEIRS, hooks: [...THEIRS.hooks, { type: "command", command: "ard guard --hook claude" }] };
  const { workspace, setup } = repository({
    ".claude/settings.json": { hooks: { PreToolUse: [wrapped] } },
    ".codex/config.toml": "mcp_optional_startup_grace_ms = 0\n",
  });
  const before = contentsOf(workspace);
  expect((await setup("claude codex --guard")).steps).toContain("unchanged Claude Code guard");
  expect(read(workspace, ".codex/config.toml").match(/grace_ms = \d+/g)).toEqual(["grace_ms = 0"]);
  await setup("--remove");
  expect(contentsOf(workspace)).toEqual(before);
});

test("--no-block takes the block out, and an editor with no such hook fails", async () => {
  const { workspace, setup } = repository({ "AGENTS.md": "Be kind.\n" });
  expect((await setup("cursor --guard")).stderr).toContain("only these can run it: claude, codex, gemini");
  expect((await setup("cursor --no-block")).steps).toEqual(["unchanged Cursor", "removed Instructions"]);
  expect(read(workspace, "AGENTS.md")).toBe("Be kind.\n");
});

test.each([
  [{}, undefined],
  [{ "AGENTS.md": "Be kind.\n" }, expect.stringContaining("@./AGENTS.md")],
])("after --no-block, CLAUDE.md imports AGENTS.md only where that is left (%j)", async (files, claude) => {
  const { workspace, setup } = repository(files);
  await setup("claude");
  await setup("claude --no-block");
  expect(contentsOf(workspace)["CLAUDE.md"]).toEqual(claude);
});

test("the hook lets a command go on where ard is missing", async () => {
  const [{ command }] = ours("claude").hooks;
  expect(await run(["/bin/sh", "-c", command], { env: { PATH: folderWith() } })).toMatchObject({
    status: 0,
    stdout: "",
  });
});

// Drives the real Claude Code and Codex against a mock model on loopback. test/tools/agents/install brings them.
import fs from "node:fs";
import { delimiter, join } from "node:path";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { ardCommand, bin, outputOf, start } from "../support/commands.js";
import { installedPath } from "../support/editors.js";
import { folderWith, ROOT, write } from "../support/files.js";
import { serve } from "../support/http.js";

const PACKAGES = join(ROOT, "test/tools/agents/node_modules");
const PROMPT = "Check the project.";
/** The file shows whether any of the line was run. */
const WRONG = "npm run tset; touch wrong-ran";
const RIGHT = "npm run test";

const PROJECT = {
  "package.json": { name: "shop", scripts: { test: "node check.js", build: "tsc" } },
  "check.js": 'require("node:fs").writeFileSync("right-ran", "");\nconsole.log("all", 6 * 7, "checks passed");\n',
};

function streamEvents(response, events) {
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""));
}

function messagesEvents(command, id) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const block = command ? { type: "tool_use", id: `toolu_${id}`, name: "Bash", input: {} } : { type: "text", text: "" };
  const delta = command
    ? { type: "input_json_delta", partial_json: JSON.stringify({ command }) }
    : { type: "text_delta", text: "Done." };
  const message = { id: `msg_${id}`, type: "message", role: "assistant", model: "mock", content: [], usage };
  return [
    { type: "message_start", message },
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: command ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ];
}

function responsesEvents(cmd, id) {
  // A login shell would replace the PATH.
  const call = { name: "exec_command", arguments: JSON.stringify({ cmd, login: false, yield_time_ms: 30_000 }) };
  const item = cmd
    ? { type: "function_call", call_id: `call_${id}`, ...call }
    : { type: "message", role: "assistant", id: `msg_${id}`, content: [{ type: "output_text", text: "Done." }] };
  const response = { id: `resp_${id}`, usage: { input_tokens: 1, output_tokens: 1, total_tokens: 2 } };
  return [
    { type: "response.created", response },
    { type: "response.output_item.done", item },
    { type: "response.completed", response },
  ];
}

const codexConfig = (url, repo) => `model = "mock"
model_provider = "mock"
check_for_update_on_startup = false

[analytics]
enabled = false

[feedback]
enabled = false

[features]
plugins = false
apps = false

[model_providers.mock]
name = "Mock"
base_url = "${url}/v1"
env_key = "MOCK_API_KEY"
wire_api = "responses"

[projects.${JSON.stringify(repo)}]
trust_level = "trusted"
`;

const AGENTS = {
  claude: {
    // The package's own command is put in place by its install script, which this launcher does without.
    program: "@anthropic-ai/claude-code/cli-wrapper.cjs",
    route: "/v1/messages",
    events: messagesEvents,
    args: ["-p", PROMPT, "--allowedTools", "Bash(npm run *)", "Bash(touch *)"],
    files: () => ({}),
    env: (url) => ({
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: "dummy",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_AUTOUPDATER: "1",
    }),
  },
  codex: {
    program: "@openai/codex/bin/codex.js",
    route: "/v1/responses",
    events: responsesEvents,
    // Nobody is there to trust the hook that this test has just installed.
    args: ["exec", "--dangerously-bypass-hook-trust", "--sandbox", "workspace-write", PROMPT],
    files: (url, repo) => ({ ".codex/config.toml": codexConfig(url, repo) }),
    env: () => ({ MOCK_API_KEY: "dummy" }),
  },
};

/** A model that asks for these commands, one in each turn. `turns` fills with the requests that offer it tools. */
async function mockModel({ route, events }, commands) {
  const turns = [];
  const { url } = await serve({
    [route]: async (request, response) => {
      const body = await json(request);
      const command = body.tools?.length ? commands[turns.push(body) - 1] : undefined;
      streamEvents(response, events(command, turns.length));
    },
  });
  return { url, turns };
}

/** Holds an `ard-mcp` that starts as late as on a busy machine. */
function slowServerFolder() {
  const folder = folderWith({ "ard-mcp": `#!/bin/sh\nsleep 1\nexec "${bin("ard-mcp")}" "$@"\n` }, "bin-");
  fs.chmodSync(join(folder, "ard-mcp"), 0o755);
  return folder;
}

/** Runs an agent with no variables but these, and gives the requests of its turns. */
async function drive(agent, repo, commands) {
  const program = join(PACKAGES, agent.program);
  expect(fs.existsSync(program), `${program} is missing; run test/tools/agents/install`).toBe(true);
  const { url, turns } = await mockModel(agent, commands);
  const env = {
    ...Object.fromEntries(Object.keys(process.env).map((name) => [name, undefined])),
    HOME: write(folderWith({}, "home-"), agent.files(url, repo)),
    PATH: slowServerFolder() + delimiter + installedPath(),
    npm_config_update_notifier: "false",
    ...agent.env(url),
  };
  const { child, done } = start([process.execPath, program, ...agent.args], { cwd: repo, env });
  onTestFinished(() => child.kill());
  const { status, stdout, stderr } = await done;
  expect(status, stdout + stderr).toBe(0);
  return turns;
}

test.each(Object.keys(AGENTS))("%s is briefed at once, and only its wrong command is stopped", async (name) => {
  const repo = fs.realpathSync(folderWith(PROJECT));
  await outputOf(["git", "init", "--quiet"], { cwd: repo });
  // With no block in AGENTS.md, the briefing can only have come from the server.
  await outputOf(ardCommand("setup", "claude", "codex", "--guard", "--no-block"), {
    cwd: repo,
    env: { PATH: installedPath() },
  });

  const turns = await drive(AGENTS[name], repo, [WRONG, RIGHT]);
  const [first, afterWrong, afterRight] = turns.map((turn) => JSON.stringify(turn));
  expect(turns).toHaveLength(3);
  for (const tool of ["ard_search", "ard_inspect"])
    expect(JSON.stringify(turns[0].tools)).toMatch(new RegExp(`"name":"(mcp__[\\w-]+__)?${tool}"`));
  expect(first).toContain("npm run build");

  expect(afterWrong).toContain("There is no task `tset` in the root (package.json). Run instead: npm run test");
  expect(fs.existsSync(join(repo, "wrong-ran"))).toBe(false);
  expect(afterRight).toContain("all 42 checks passed");
  expect(fs.existsSync(join(repo, "right-ran"))).toBe(true);
});

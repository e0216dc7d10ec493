import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, inject, onTestFinished } from "vitest";
import { folderWith, ROOT, readJson } from "./files.js";
import { ardInProcess } from "./in-process.js";

export const bin = (name) => join(ROOT, "bin", name);
export const urn = (tail) => `urn:air:agent.localhost:${tail}`;
export const tailOf = ({ identifier }) => identifier.split(":").slice(3).join(":");

/** Starts a program. `output` fills as it runs, and `done` gives it with the exit status. */
export function start([program, ...args], { env, input, ...options } = {}) {
  const child = spawn(program, args, { cwd: process.env.HOME, ...options, env: { ...process.env, ...env } });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"])
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  child.stdin.on("error", () => {}).end(input);
  const done = once(child, "close").then(([status]) => ({ ...output, status }));
  return { child, output, done };
}

export const run = (words, options) => start(words, options).done;

/** Runs a program that must succeed, and gives its output. */
export async function outputOf(words, options) {
  const { status, stdout, stderr } = await run(words, options);
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

export const ardCommand = (...args) => [process.execPath, bin("ard"), ...args];

/** These read no input, and leave nothing running. */
const ONE_SHOT = new Set(["catalogize", "inspect", "lint", "list", "publish", "search"]);

/** Runs `ard` to its end: in the quick suite in process, unless it needs an environment or input of its own. */
export const ard = (cwd, args, options) =>
  inject("inProcess") && ONE_SHOT.has(args[0]) && !options
    ? ardInProcess(cwd, args)
    : run(ardCommand(...args), { cwd, ...options });
export const ardJson = async (cwd, args, options) => JSON.parse((await ard(cwd, [...args, "--json"], options)).stdout);

/** An ecosystem's own command for a job, which any folder with a manifest gets. */
export const isDefault = ({ identifier }) => /:task:(.*:)?default:/.test(identifier);

/**
 * Scans a folder, or a new one with these files. Entries and records come by their identifiers, from the kind on, and
 * without the defaults, which `catalog` has.
 */
export async function scanned(source, ...flags) {
  const folder = typeof source === "string" ? source : folderWith(source);
  const result = await ard(folder, ["catalogize", ...flags]);
  expect(result.status, result.stderr).toBe(0);
  const [catalog, sidecar] = [readJson(folder, "ai-catalog.json"), readJson(folder, "ai-catalog.inspect.json")];
  const byTail = (pick) =>
    Object.fromEntries(
      catalog.entries.filter((entry) => !isDefault(entry)).map((entry) => [tailOf(entry), pick(entry)]),
    );
  return {
    ...result,
    folder,
    catalog,
    entries: byTail((entry) => entry),
    records: byTail(({ identifier }) => sidecar[identifier]),
  };
}

/** Connects a client for the rest of the test. `call` gives a tool's JSON reply. */
export async function connected(transport, client = new Client({ name: "test", version: "1" })) {
  await client.connect(transport);
  onTestFinished(() => client.close());
  async function call(name, input) {
    const { content, isError } = await client.callTool({ name, arguments: input });
    return { ...JSON.parse(content[0].text), ...(isError && { isError }) };
  }
  return { client, call, search: async (text) => (await call("ard_search", { text })).results.map(tailOf) };
}

export const mcpLaunch = (cwd, ...args) => ({
  command: process.execPath,
  args: [bin("ard-mcp"), ...args],
  cwd,
  env: process.env,
  stderr: "ignore",
});
export const mcp = (cwd, ...args) => connected(new StdioClientTransport(mcpLaunch(cwd, ...args)));

export const eventually = (look) => expect.poll(look, { timeout: 30_000, interval: 50 });

/** Starts a command that serves on a free port for the rest of the test, and gives its address. */
export async function serving(args, options) {
  const server = start(ardCommand(...args, "--port", "0"), options);
  onTestFinished(() => server.child.kill("SIGKILL"));
  await eventually(() => server.output.stdout + server.output.stderr).toMatch(/Serving|error:/);
  const [, url] = server.output.stdout.match(/ at (http\S+)/) ?? [];
  expect(url, server.output.stderr).toBeDefined();
  return { ...server, url: url.replace("0.0.0.0", "127.0.0.1") };
}

// What the page makes of a record, without a browser.
import { expect, test } from "vitest";
import { scopeOf } from "../../src/inspect/scope.ts";
import { fieldsOf, lineOf, unusedIn } from "../../src/registry/page/form.ts";
import { mountBlock, serverOf } from "../../src/registry/page/mount.ts";
import { publicRecord } from "../../src/registry/public-entry.ts";
import { scanOf } from "../support/plugins.js";

/** The blocks for a server as others are shown it. Nothing that is stored may hold a canary. */
async function blocksFor(definition, change = (record) => record) {
  const { catalog, sidecar } = await scanOf({ ".mcp.json": { mcpServers: { gh: definition } } });
  expect(JSON.stringify([catalog, sidecar])).not.toMatch(/canary/i);
  const [entry] = catalog.entries;
  const record = change(publicRecord(entry, sidecar[entry.identifier]));
  const block = (editor) => JSON.parse(mountBlock(editor, "gh", serverOf(entry, record), record));
  return { record, claude: block("claude").mcpServers.gh, vscode: block("vscode") };
}

test("a literal becomes a blank, and a reference stays with its default", async () => {
  const args = ["--base", "${API_BASE:-https://api.example/v1}"];
  const references = { GITHUB_TOKEN: "${GH_TOKEN}", LEVEL: "${LEVEL:-info}", EMPTY: "" };
  const env = { ...references, READ_ONLY: "true", NAME: "canary", DATA: "${HOME}/canary" };
  const { claude, vscode, record } = await blocksFor({ command: "gh-mcp", args, env });
  const blanks = { READ_ONLY: "<READ_ONLY>", NAME: "<NAME>", DATA: "${HOME}<DATA>" };
  expect(claude).toEqual({ type: "stdio", command: "gh-mcp", args, env: { ...references, ...blanks } });
  expect(record.invoke).toBe('gh-mcp --base "${API_BASE:-https://api.example/v1}"');
  expect(vscode.servers.gh).toMatchObject({
    args: ["--base", "<API_BASE, by default https://api.example/v1>"],
    env: { GITHUB_TOKEN: "${env:GH_TOKEN}", READ_ONLY: "<READ_ONLY>" },
  });
});

test("a default that is a secret goes, by its name, its place or its shape, and so does a home folder", async () => {
  const { claude } = await blocksFor({
    command: "gh-mcp",
    args: ["--password", "${WORD:-canary}", "${API_TOKEN:-canary}", "${DB:-postgres://u:canary@db/x}"],
    env: { API_KEY: "${A:-canary}", URL: "postgres://u:${B:-canary}@db", PW: "pa$CANARY", DIR: "${DIR:-/home/ada}" },
  });
  expect(claude.args).toEqual(["--password", "${WORD}", "${API_TOKEN}", "${DB}"]);
  expect(claude.env).toEqual({ API_KEY: "${A}", URL: "<URL part 1>${B}<URL part 2>", PW: "<PW>", DIR: "${DIR:-~}" });
});

test("a remote server's block has its headers", async () => {
  const url = "${API_BASE:-https://api.example}/mcp";
  const headers = { Authorization: "Bearer ${TOKEN:-canary}", "X-Read-Only": "true" };
  expect((await blocksFor({ type: "http", url, headers })).claude).toEqual({
    type: "http",
    url,
    headers: { Authorization: "Bearer ${TOKEN}", "X-Read-Only": "<X-Read-Only>" },
  });
});

test("a server's folder, file of variables and prompts are kept, or become blanks", async () => {
  const definition = { command: "gh-mcp", cwd: "tools", envFile: ".env", env: { A: "${input:key}" }, timeout: 5 };
  const { claude, vscode, record } = await blocksFor(definition);
  expect(vscode).toMatchObject({
    inputs: [{ id: "key" }],
    servers: { gh: { cwd: "${workspaceFolder}/tools", envFile: "${workspaceFolder}/.env", env: definition.env } },
  });
  expect(claude).toMatchObject({
    args: ["-c", 'cd "$0" && exec "$@"', "./tools", "gh-mcp"],
    env: { A: "<key>", "<NAME>": "<each variable of .env>" },
  });
  expect(record.settings.otherKeys).toEqual(["timeout"]);
});

test("an earlier release's record gives blanks, as it does not say what its variables hold", async () => {
  const definition = { command: "gh-mcp", args: ["${REPO}"], env: { READ_ONLY: "true" } };
  const { claude } = await blocksFor(definition, ({ settings, ...record }) => record);
  expect(claude.env).toEqual({ READ_ONLY: "<READ_ONLY>" });
});

test("what is entered for one subcommand is no part of another's line, unless their parent declares it", async () => {
  const { records } = await scanOf({
    "bin/pkg.py": `import argparse
parser = argparse.ArgumentParser()
parser.add_argument("--quiet", action="store_true")
commands = parser.add_subparsers(required=True)
for name in ["add", "remove"]:
    command = commands.add_parser(name)
    command.add_argument("--force", action="store_true")
    command.add_argument("name", nargs="?")
parser.parse_args()
`,
  });
  const [record] = Object.values(records);
  const [add, remove] = ["add", "remove"].map((name) => scopeOf(record, [name]));
  const texts = Object.fromEntries(fieldsOf(add, true).map(({ id }) => [id, "true"]));
  const lineFor = (scope) => lineOf(record, scope, fieldsOf(scope, true), texts).line;
  expect(lineFor(add)).toBe("python3 bin/pkg.py --quiet add --force true");
  expect(lineFor(remove)).toBe("python3 bin/pkg.py --quiet remove");
  expect(unusedIn(texts, fieldsOf(remove, true)).sort()).toEqual(["add --force", "add name"]);
});

test("a hidden flag has a field where it, or one of its group, is required", async () => {
  const { records } = await scanOf({
    "bin/sync.py": `import argparse
parser = argparse.ArgumentParser()
parser.add_argument("--site", required=True, help=argparse.SUPPRESS)
parser.add_argument("--trace", help=argparse.SUPPRESS)
group = parser.add_mutually_exclusive_group(required=True)
group.add_argument("--up", action="store_true", help=argparse.SUPPRESS)
group.add_argument("--down", action="store_true", help=argparse.SUPPRESS)
parser.parse_args()
`,
  });
  const [record] = Object.values(records);
  const scope = scopeOf(record);
  const fields = fieldsOf(scope, true);
  expect(fields.map(({ argument }) => argument.name)).toEqual(["--site", "--up", "--down"]);
  const texts = { [fields[0].id]: "blog", [fields[2].id]: "true" };
  expect(lineOf(record, scope, fields, texts).line).toBe("python3 bin/sync.py --site blog --down");
});

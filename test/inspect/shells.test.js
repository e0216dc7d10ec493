import { describe, expect, onTestFinished, test } from "vitest";
import { openCatalog } from "../../src/index.ts";
import { inspectRecord } from "../../src/inspect/reply.ts";
import { respell, terminalOn } from "../../src/inspect/terminal.ts";
import { shellCommand } from "../../src/plugins/sources/shared/shell-command.ts";
import { ard, mcp, scanned } from "../support/commands.js";
import { copyOf } from "../support/files.js";
import { pretendPlatform } from "../support/platform.js";
import { registry } from "../support/registry.js";

const WINDOWS = terminalOn("win32");
const GIT_BASH = terminalOn("win32", "posix");
const LINUX = terminalOn("linux");

const build = (record, values, terminal) =>
  inspectRecord("x", { arguments: [], complete: false, ...record }, { values }, Infinity, terminal);

test.each([
  ["python3 scripts/a.py", "python scripts/a.py", "python scripts/a.py"],
  ["python3.12 -m shop", "py '-3.12' -m shop", "py -3.12 -m shop"],
  ["uv run python3 a.py", "uv run python a.py", "uv run python a.py"],
  ["../.venv/bin/python3 a.py", "../.venv/Scripts/python a.py", "../.venv/Scripts/python a.py"],
  ["'my app/venv/bin/shop'", "& 'my app/venv/Scripts/shop'", "'my app/venv/Scripts/shop'"],
  ["./deploy.sh prod", "bash ./deploy.sh prod", "bash ./deploy.sh prod"],
  ["CI=1 python3 a.py", "$env:CI = '1'; python a.py", "env CI=1 python a.py"],
  ["npm run test -- -a.b", "npm run test '--' '-a.b'", "npm run test -- -a.b"],
  ["./tag.ps1 1.10 007 1kb 12", "./tag.ps1 '1.10' '007' '1kb' 12", "./tag.ps1 1.10 007 1kb 12"],
  ["echo python3", "echo python3", "echo python3"],
  ["7z a", "& '7z' a", "7z a"],
  ["make a && make $B", "sh -c 'make a && make $B'", "make a && make $B"],
  ["https://shop.example/mcp?a=1", "https://shop.example/mcp?a=1", "https://shop.example/mcp?a=1"],
])("on Windows, %s", (line, forPowerShell, forGitBash) => {
  expect([WINDOWS, GIT_BASH, LINUX].map((each) => respell(line, each))).toEqual([forPowerShell, forGitBash, line]);
});

test("PowerShell on Linux keeps Linux's programs", () => {
  const { commandLine } = build({ invoke: "python3 a.py" }, { args: ["a,b"] }, terminalOn("linux", "powershell"));
  expect(commandLine).toBe("python3 a.py 'a,b'");
});

test("a word that starts with = is quoted, in the command and among the values", () => {
  expect(build({ invoke: "make =all" }, { args: ["=ls", "a=b"] }, LINUX).commandLine).toBe("make '=all' '=ls' a=b");
});

describe("what PowerShell cannot pass on", () => {
  test.each(["a&b", "%PATH%", 'a"b', "a|b", "a^b", "a)b", "!A!", "", "a b\\", "a\nb"])("%j to a batch file", (word) => {
    expect(() => build({ invoke: "npm run test" }, { args: [word] }, WINDOWS)).toThrow("may be a batch file");
    expect(build({ invoke: "npm run test" }, { args: [word] }, GIT_BASH).argv.at(-1)).toBe(word);
    expect(build({ invoke: "node a.js" }, { args: [word] }, WINDOWS).argv.at(-1)).toBe(word);
  });

  test.each([
    [{ invoke: "node a.js" }, { args: ["--%"] }, "stop parsing"],
    [{ invoke: "./a.sh" }, { args: ["$(id)"] }, "bash parses its words again"],
    [shellCommand("bash a.sh <name>"), { name: "*" }, "bash parses its words again"],
    [{ invoke: 'server --token "${TOKEN}"' }, {}, "POSIX shell syntax"],
    [shellCommand("pytest tests/{a,b}"), {}, "POSIX shell syntax"],
  ])("$invoke is refused", (record, values, reason) => {
    expect(() => build(record, values, WINDOWS)).toThrow(reason);
  });

  test.each([
    [{ invoke: "node a.js" }, { args: ['a"b'] }, "needs PowerShell 7.3"],
    [shellCommand("make <goal> && make b"), { goal: "a" }, "needs sh on the PATH"],
    [{ invoke: "bin/setup" }, {}, "reads no shebang"],
  ])("$invoke gets a warning", (record, values, warning) => {
    expect(build(record, values, WINDOWS).warnings).toEqual([expect.stringContaining(warning)]);
  });
});

test("the terminal, MCP, HTTP and the library take a shell", async () => {
  const { folder, entries } = await scanned(copyOf("shop"));
  const { identifier } = entries["script:scripts:backup"];
  const [values, shell, catalog] = [{ bucket: "it's" }, "powershell", `${folder}/ai-catalog.json`];
  const expected = "python3 scripts/backup.py dump --bucket 'it''s'";

  const words = ["inspect", "backup", "dump", "--values", JSON.stringify(values), "--shell", shell];
  expect((await ard(folder, words)).stdout).toBe(`${expected}\n`);

  const { call } = await mcp(folder);
  expect((await call("ard_inspect", { identifier, command: ["dump"], values, shell })).commandLine).toBe(expected);
  expect((await call("ard_inspect", { identifier, shell: "fish" })).error).toMatch(/shell/);

  const query = new URLSearchParams({ identifier, command: "dump", values: JSON.stringify(values), shell });
  const local = await registry(["--catalog", catalog]);
  expect((await local.ask(`/inspect?${query}`)).commandLine).toBe(expected);
  const shared = await registry(["--catalog", catalog, "--public-url", "https://shop.example"]);
  expect((await shared.ask(`/inspect?${query}`)).commandLine).toBe(expected.replace("python3", "python"));

  const library = await openCatalog({ catalog });
  onTestFinished(() => library.close());
  expect((await library.commandLine(identifier, values, { command: ["dump"], shell })).commandLine).toBe(expected);
});

test("on Windows, a catalog from Linux gives commands for PowerShell, and inspect takes them back", async () => {
  const commands = "commands:\n  smoke: { run: 'CI=1 node check.js a,b', cwd: scripts }\n";
  const { folder } = await scanned(copyOf("shop", { "ard.config.yaml": commands }));
  pretendPlatform("win32");
  const catalog = await openCatalog({ catalog: `${folder}/ai-catalog.json` });
  onTestFinished(() => catalog.close());

  const { results, menu } = await catalog.search({ text: "back up the database", pageSize: 1 });
  expect(results[0].run).toMatch(/^python scripts\/backup\.py/);
  expect(results[0].usage).not.toContain("python");
  const offered = [
    ...menu.flatMap(({ run, cwd, commands }) => commands.map((end) => ({ run: `${run} ${end}`.trim(), cwd }))),
    ...(await catalog.list()).commands,
  ];
  const smoke = "$env:CI = '1'; node check.js 'a,b'";
  expect(offered.map(({ run }) => run)).toContain(smoke);
  for (const { run, cwd } of offered) {
    expect(run).not.toContain("python3");
    expect((await catalog.inspect(run, { cwd })).usage).toContain(
      run.split(" '--'")[0].split(" ").slice(0, 2).join(" "),
    );
  }
  for (const name of ["CI=1 node check.js a,b", `cd scripts -ErrorAction Stop; ${smoke}`])
    expect((await catalog.inspect(name)).invoke).toBe(smoke);
});

import fs from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { inFolderForPowerShell, splitPowerShellFolder } from "../../src/inspect/powershell.ts";
import { inspectRecord } from "../../src/inspect/reply.ts";
import { respell, terminalOn } from "../../src/inspect/terminal.ts";
import { shellCommand } from "../../src/plugins/sources/shared/shell-command.ts";
import { outputOf, run } from "../support/commands.js";
import { folderWith, write } from "../support/files.js";
import { TOOLS } from "../support/tools.js";

const POWERSHELL = terminalOn("linux", "powershell");
const PWSH = [join(TOOLS, ".conda/bin/pwsh"), "-NoProfile", "-NonInteractive"];
const env = { POWERSHELL_TELEMETRY_OPTOUT: "1", POWERSHELL_UPDATECHECK: "Off", LC_ALL: "C.UTF-8" };

const PIECES = [
  ..."'\"‘’‚‛“”„`$,@#;&|<>(){}[]*?~%!^=+-–—.:/\\ \t\n\r\u00a0\u2028é名😀a1",
  ..."-- -a -a.b -a:b --a=b $x $(pwd) $env:HOME %HOME% @a 1kb 0x1 1e3 01 1.10 .. =ls $true".split(" "),
];
const word = fc.array(fc.constantFrom(...PIECES), { maxLength: 4 }).map((pieces) => pieces.join(""));
const LISTS = [PIECES, ...fc.sample(fc.array(word, { maxLength: 200, size: "max" }), { seed: 11, numRuns: 40 })];
/** It is refused, as the quick suite shows. */
const FOR_POWERSHELL = LISTS.map((words) => words.filter((each) => each !== "--%"));

const lineOf = (record, values, terminal = POWERSHELL) =>
  inspectRecord("x", { arguments: [], complete: false, ...record }, { values }, Infinity, terminal).commandLine;
const rowsOf = (output) => output.trimEnd().split("\n").map(JSON.parse);

const PRINTERS = {
  "argv.js": "console.log(JSON.stringify(process.argv.slice(2)))",
  "state.js": "console.log(JSON.stringify([process.env.A, process.env.B, process.cwd()]))",
};

async function throughPwsh(lines, cwd = folderWith(PRINTERS)) {
  write(cwd, { "lines.ps1": lines.join("\n") });
  return rowsOf(await outputOf([...PWSH, "-File", "lines.ps1"], { cwd, env }));
}

test("any words reach a program through pwsh", async () => {
  const lines = FOR_POWERSHELL.map((args) => lineOf({ invoke: "node argv.js" }, { args }));
  expect(await throughPwsh(lines)).toEqual(FOR_POWERSHELL);
});

test("and a script such as npm.ps1, which reads them in another way", async () => {
  const script = 'ConvertTo-Json -Compress @($args | ForEach-Object { "$_" })';
  const lists = FOR_POWERSHELL.map((words) => words.filter((each) => accepts("./shim.ps1", each)));
  const lines = lists.map((args) => lineOf({ invoke: "./shim.ps1" }, { args }));
  expect(await throughPwsh(lines, folderWith({ "shim.ps1": script }))).toEqual(lists);
});

function accepts(invoke, each) {
  try {
    return Boolean(lineOf({ invoke }, { args: [each] }));
  } catch {
    return false;
  }
}

test("the words that get no warning survive the quoting of Windows PowerShell", async () => {
  const record = { invoke: "node argv.js", arguments: [] };
  const isQuiet = (each) => !inspectRecord("x", record, { values: { args: [each] } }, Infinity, POWERSHELL).warnings;
  const lists = FOR_POWERSHELL.map((words) => words.filter(isQuiet));
  const lines = lists.map((args) => lineOf(record, { args }));
  expect(await throughPwsh(["$PSNativeCommandArgumentPassing = 'Legacy'", ...lines])).toEqual(lists);
});

test("a program of any name is started", async () => {
  const names = ["my tools/it’s", "1.5/run", ".venv/Scripts/python", "$x/@run", "vendor/bin/phpunit"];
  const cwd = folderWith(Object.fromEntries(names.map((name) => [name, '#!/bin/sh\necho "[$1]"\n'])));
  for (const name of names) fs.chmodSync(join(cwd, name), 0o755);
  const lines = names.map((name, at) => `${respell(`'${name}'`, POWERSHELL)} ${at}`);
  expect(await throughPwsh(lines, cwd)).toEqual(names.map((_, at) => [at]));
});

test("variables reach the program, and are then as they were", async () => {
  const values = fc.sample(word.filter(Boolean), { seed: 12, numRuns: 12 });
  const lines = values.flatMap((value) => [
    lineOf(shellCommand("A=<value> B=2 node state.js"), { value }),
    "node state.js",
  ]);
  const rows = await throughPwsh([
    "$env:B = 'old'",
    ...lines,
    lineOf(shellCommand("A=1 node state.js"), {}),
    "node state.js",
  ]);
  expect(rows.map((row) => row.slice(0, 2))).toEqual([
    ...values.flatMap((value) => [
      [value, "2"],
      [null, "old"],
    ]),
    ["1", "old"],
    [null, "old"],
  ]);
});

test("a command with variables that fails is seen to fail", async () => {
  const line = lineOf(shellCommand("A=1 node fail.js"), {});
  const cwd = folderWith({ "fail.js": "process.exit(3)" });
  expect(await run([...PWSH, "-Command", line], { cwd, env })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Exit code 3"),
  });
});

test("the terminal's cd leads to any folder, and where there is none nothing runs", async () => {
  const names = ["web", "a b", "[id]", "it's ‘so’", "~", "-", "+", "$x", "a,b", "1.10", "@scope/a", "a`b"];
  const cwd = fs.realpathSync(
    folderWith({ ...PRINTERS, ...Object.fromEntries(names.map((name) => [`${name}/f`, ""])) }),
  );
  const command = `node '${cwd}/state.js'`;
  const lines = names.map((name) => inFolderForPowerShell(name, command));
  const rows = await throughPwsh(
    lines.map((line) => `${line}; cd '${cwd}'`),
    cwd,
  );
  expect(rows.map((row) => row[2])).toEqual(names.map((name) => join(cwd, name)));
  expect(lines.map((line) => join(splitPowerShellFolder(line).folder))).toEqual(names);
  const lost = await run([...PWSH, "-Command", inFolderForPowerShell("gone", command)], { cwd, env });
  expect(lost).toMatchObject({ status: 1, stdout: "" });
});

test("any words reach a program through zsh", async () => {
  const lines = LISTS.map((args) => lineOf({ invoke: "node argv.js =ls" }, { args }, terminalOn("darwin")));
  const cwd = folderWith({ ...PRINTERS, "lines.zsh": lines.join("\n") });
  const output = await outputOf([join(TOOLS, ".conda/bin/zsh"), "-f", "lines.zsh"], { cwd, env });
  expect(rowsOf(output)).toEqual(LISTS.map((words) => ["=ls", ...words]));
});

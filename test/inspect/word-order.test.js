// A command line gives its words in the order that the program reads them, or is refused.
import { expect, test } from "vitest";
import { scopeOf } from "../../src/inspect/scope.ts";
import { usageLine } from "../../src/inspect/usage-line.ts";
import { argvOf } from "../support/interfaces.js";
import { scanOf } from "../support/plugins.js";
import { testCommandLines } from "../support/tasks.js";

const LOOP = 'while [ $# -gt 0 ]; do case "$1" in --dry-run) dry=1;; esac; shift; done';
const GETOPTS = "while getopts n o; do case $o in n) dry=1;; esac; done\nshift $((OPTIND-1))";
const shell = (code) => ({ "scripts/tool.sh": `#!/bin/bash\n${code}\necho done\n` });
const python = (code) => ({ "scripts/tool.py": `${code}\n` });
const argparse = (code) => python(`import argparse\np = argparse.ArgumentParser()\n${code}\np.parse_args()`);
const click = (option) =>
  python(`import click\n@click.command()\n@click.option(${option})\ndef main(**_): pass\nmain()`);
const REMAINDER = 'p.add_argument("rest", nargs=argparse.REMAINDER)';
const CAC = {
  "scripts/tool.mjs": `import { cac } from "cac";\nconst cli = cac();\ncli.command("[root]").option("--force", "x");
cli.command("build");\ncli.parse();\n`,
};
const DRY = { site: "blog", "dry-run": true };

test.each([
  ["an operand that is shifted away", shell(`site="$1"; shift\n${LOOP}`), DRY, "blog --dry-run"],
  ["an operand that the loop passes over", shell(`site="$1"\n${LOOP}`), DRY, "blog --dry-run"],
  ["an operand after the flags", shell(`${GETOPTS}\nsite=$1`), { site: "blog", n: true }, "-n blog"],
  ["operands on both sides", shell(`site=$1; shift\n${GETOPTS}\nto=$1`), { site: "a", n: true, to: "b" }, "a -n b"],
  [
    "a loop that leaves the flags in",
    shell('for a in "$@"; do case $a in --dry-run) d=1;; esac; done\nsite=$1'),
    DRY,
    "blog --dry-run",
  ],
  ["a flag at the second place", shell('site=$1\nif [ "$2" = --dry-run ]; then d=1; fi'), DRY, "blog --dry-run"],
  ["a missing operand before a flag", shell(`site="$1"; shift\n${LOOP}`), { "dry-run": true }, /"site" is missing/],
  ["its default", shell(`site="\${1:-www}"; shift\n${LOOP}`), { "dry-run": true }, "www --dry-run"],
  [
    "two flags for one place",
    shell('case "$1" in -a) a=1;; -b) b=1;; esac'),
    { a: true, b: true },
    /cannot be given with/,
  ],
  [
    "flags after the subcommand's operand",
    shell(`cmd=$1; site=$2; shift 2\n${LOOP}\ncase $cmd in restore) go;; esac`),
    DRY,
    "restore blog --dry-run",
    ["restore"],
  ],
  ["a flag that is searched for", shell("site=$1\n[[ $* =~ --dry-run ]] && d=1"), DRY, "blog --dry-run"],
  ["sys.argv", python('import sys\nsite = sys.argv[1]\nprint(site, "--dry-run" in sys.argv)'), DRY, "blog --dry-run"],
  [
    "a loop from the second word",
    shell('site=$1\nfor a in "${@:2}"; do case $a in --dry-run) d=1;; esac; done'),
    DRY,
    "blog --dry-run",
  ],
  [
    "an operand before argparse",
    argparse('import sys\nsite = sys.argv.pop(1)\np.add_argument("--dry-run", action="store_true")'),
    DRY,
    "blog --dry-run",
  ],
  [
    "an operand before parseArgs",
    {
      "scripts/tool.mjs":
        'import { parseArgs } from "node:util";\nconst [site, ...args] = process.argv.slice(2);\nconst given = parseArgs({ args, options: { "dry-run": { type: "boolean" } } });\n',
    },
    DRY,
    "blog --dry-run",
  ],
  ["REMAINDER", argparse(`p.add_argument("cmd")\n${REMAINDER}`), { cmd: "ls", rest: ["-l", "a"] }, "ls -l a"],
  ["REMAINDER that starts with a flag", argparse(REMAINDER), { rest: ["-l"] }, /starts with a dash/],
  ["REMAINDER with a later flag", argparse(REMAINDER), { rest: ["ls", "-l"] }, "ls -l"],
  [
    "an option that takes the rest",
    argparse('p.add_argument("--run", nargs="...")\np.add_argument("a")'),
    { run: ["-l"], a: "x" },
    "x --run -l",
  ],
  ["a default command's flag", CAC, { force: true }, "--force"],
  ["the same for its sibling", CAC, { force: true }, /is unknown/, ["build"]],
  ["an operand that names a subcommand", CAC, { root: "build" }, /would take for its subcommand/],
  ["an open range", click('"--p", type=click.FloatRange(0, 1, min_open=True)'), { p: 0 }, /more than 0/],
  ["a closed range", click('"--p", type=click.FloatRange(0, 1)'), { p: 1.5 }, /at most 1/],
  ["a tuple", click('"--p", type=(str, int)'), { p: ["a", "b"] }, /whole number/],
  ["click.Tuple", click('"--p", type=click.Tuple([str, int])'), { p: ["a", 2] }, "--p a 2"],
])("%s", async (...[, files, values, expected, command]) => {
  const [record] = Object.values((await scanOf(files)).records);
  const words = () => argvOf(record, values, command).slice(2).join(" ");
  if (expected instanceof RegExp) expect(words).toThrow(expected);
  else expect(words()).toBe(expected);
});

test("the usage line shows that order, and a required flag whose help is hidden", async () => {
  const usage = async (files) => {
    const [record] = Object.values((await scanOf(files)).records);
    return usageLine(record, scopeOf(record));
  };
  expect(await usage(shell(`site="\${1:?}"; shift\n${LOOP}`))).toBe("bash scripts/tool.sh <site> [--dry-run]");
  expect(await usage(argparse('p.add_argument("--to", required=True, help=argparse.SUPPRESS)'))).toMatch(/ --to TO$/);
});

const task = (line, program) => ({ ...program, "package.json": { scripts: { go: line } } });
const GROUP = argparse(
  'g = p.add_mutually_exclusive_group(required=True)\ng.add_argument("--out")\ng.add_argument("--print")',
);
testCommandLines("package.json", [
  ["getopts after the task's operand", task("bash scripts/tool.sh a", shell(GETOPTS)), { n: true }, /no effect/],
  [
    "the same among further words",
    task("bash scripts/tool.sh a", shell(`${GETOPTS}\n[[ $* == *-x* ]] && x=1`)),
    { args: ["-n"] },
    /no effect/,
  ],
  ["getopts with no operand", task("bash scripts/tool.sh", shell(GETOPTS)), { n: true }, "npm run go -- -n"],
  [
    "the operand that a script reads first",
    task("bash scripts/tool.sh a", shell(`s=$1; shift\n${GETOPTS}`)),
    { n: true },
    "npm run go -- -n",
  ],
  [
    "flags after the task's --",
    task("python3 scripts/tool.py -- a", argparse('p.add_argument("a")\np.add_argument("-n")')),
    { n: "x" },
    /no effect/,
  ],
  ["a group that the task meets", task("python3 scripts/tool.py --out a", GROUP), {}, "npm run go"],
  ["a rival of what the task gives", task("python3 scripts/tool.py --out a", GROUP), { print: "x" }, /is unknown/],
]);

const DRY_RUN = { ...argparse('p.add_argument("-n", action="store_true")'), ...shell(GETOPTS) };
const scripts = (go) => ({
  ...DRY_RUN,
  "package.json": { scripts: { go, plain: "python3 scripts/tool.py", purge: "bash scripts/tool.sh a" } },
});
test.each([
  ["npm keeps it", scripts("npm run plain"), { n: true }],
  ["the inner task has given an operand", scripts("npm run purge --"), { n: true }],
  ["another command comes last", scripts("python3 scripts/tool.py && ./notify"), { n: true }],
  ["a pipe comes last", scripts("python3 scripts/tool.py | cat"), { args: ["-n"] }],
  ["a shell is given the code", scripts("sh -c 'python3 scripts/tool.py'"), { n: true }],
  ["a comment comes last", scripts("./ship # for now"), { n: true }],
  [
    "just pastes it after an operand",
    { ...DRY_RUN, justfile: "go *args:\n  sh scripts/tool.sh a {{args}}\n" },
    { args: ["-n"] },
  ],
  [
    "make pastes it after an operand",
    { ...DRY_RUN, Makefile: "go:\n\tsh scripts/tool.sh a $(ARGS)\n" },
    { ARGS: "-n" },
  ],
])("a flag is refused where %s", async (_, files, values) => {
  const [, record] = Object.entries((await scanOf(files)).records).find(([key]) => key.endsWith(":go"));
  expect(() => argvOf(record, values)).toThrow(/no effect|is unknown/);
});

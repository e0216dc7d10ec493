// Random programs are called by random tasks in the real runners. Each line that we give has to set what it says.
import fs from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { stringify as toToml } from "smol-toml";
import { expect, test } from "vitest";
import { buildCommandLine } from "../../src/inspect/command-line.ts";
import { scopeOf } from "../../src/inspect/scope.ts";
import { run } from "../support/commands.js";
import { folderWith } from "../support/files.js";
import { scanOf } from "../support/plugins.js";
import { runnersEnv } from "../support/runners.js";

const SEED = Number(process.env.SEED ?? 21);

const FLAG_READERS = [
  "while getopts nt: o; do case $o in n) dry=yes;; t) tag=$OPTARG;; esac; done\nshift $((OPTIND-1))",
  'while [ $# -gt 0 ]; do case "$1" in -n) dry=yes; shift;; -t) tag=$2; shift 2;; *) break;; esac; done',
  'while [[ "$1" == -* ]]; do case "$1" in -n) dry=yes;; -t) tag=$2; shift;; esac; shift; done',
  'if [ "$1" = -n ]; then dry=yes; shift; fi',
];
const SKIPS_OPERANDS = 'while [ $# -gt 0 ]; do case "$1" in -n) dry=yes;; -t) tag=$2; shift;; esac; shift; done';
const LEAVES_FLAGS = 'for word in "$@"; do case "$word" in -n) dry=yes;; esac; done';
const shell = (code) => ["bash", "tool.sh", `#!/bin/bash\n${code}\necho "got site=$site dry=$dry tag=$tag"\n`];
const python = (code) => [
  "python3",
  "tool.py",
  `${code}\nprint(f"got site={site} dry={'yes' if dry else ''} tag={tag or ''}")\n`,
];
const ARGPARSE = `import argparse\np = argparse.ArgumentParser()\np.add_argument("-n", action="store_true")
p.add_argument("-t")\np.add_argument("site")`;
const PARSE = "a = p.parse_args()\nsite, dry, tag = a.site, a.n, a.t";

/** Each takes an operand `site`, a switch `-n` and mostly an option `-t`. */
const PROGRAMS = [
  ...FLAG_READERS.flatMap((flags) => [
    shell(`${flags}\nsite=$1`),
    shell(`site=$1; shift\n${flags}`),
    shell(`main() {\nsite="\${1:?}"\nshift\n${flags}\n}\nmain "$@"`),
  ]),
  shell(`site=$1\n${SKIPS_OPERANDS}`),
  shell(`site=$1; shift\n${SKIPS_OPERANDS}`),
  shell(`${LEAVES_FLAGS}\nsite=$1`),
  shell('site=$1\nif [ "$2" = -n ]; then dry=yes; fi'),
  shell("site=$1\nif [[ $* =~ -n ]]; then dry=yes; fi"),
  python('import sys\nsite, tag = sys.argv[1], ""\ndry = "-n" in sys.argv'),
  python(`${ARGPARSE}\n${PARSE}`),
  python(`${ARGPARSE}\np.add_argument("rest", nargs=argparse.REMAINDER)\n${PARSE}`),
  python(`"""Usage: tool.py [-n] [-t TAG] <site>"""\nimport getopt, sys\nflags, words = getopt.getopt(sys.argv[1:], "nt:")
site, dry, tag = words[0], "-n" in dict(flags), dict(flags).get("-t")`),
];

const pyproject = (tool) => ({ "pyproject.toml": toToml({ project: { name: "x", version: "1" }, tool }) });
const hatch = (go) => pyproject({ hatch: { envs: { default: { detached: true, installer: "uv", scripts: { go } } } } });
/** For each runner, the files of a task `go` that runs a line. */
const TASKS = {
  none: [() => ({})],
  npm: [(line) => ({ "package.json": { scripts: { go: line } } })],
  make: [(line) => ({ Makefile: `go:\n\t${line}\n` })],
  just: [(line) => ({ justfile: `go:\n  ${line}\n` })],
  task: [(line) => ({ "Taskfile.yml": { version: "3", tasks: { go: { cmds: [`${line} {{.CLI_ARGS}}`] } } } })],
  hatch: [(line) => hatch(`${line} {args}`), (line) => hatch(`${line} {args}`), hatch],
  pdm: [(go) => pyproject({ pdm: { scripts: { go } } }), (shell) => pyproject({ pdm: { scripts: { go: { shell } } } })],
};

function commandLineFor(record, values) {
  try {
    return buildCommandLine(record, scopeOf(record), values).commandLine;
  } catch (error) {
    expect(error.message).toMatch(/no effect|is unknown|plain word/);
    return undefined;
  }
}

test.each(Object.keys(TASKS))("%s", async (runner) => {
  const cases = fc.record({
    program: fc.constantFrom(...PROGRAMS),
    declare: fc.constantFrom(...TASKS[runner]),
    taskGivesSite: fc.constantFrom(false, runner !== "none"),
    site: fc.constantFrom("blog", "my blog"),
    tag: fc.constantFrom(undefined, "v1", "v 1"),
  });
  const faults = [];
  let checked = 0;
  const numRuns = { none: 80, hatch: 20, pdm: 16 }[runner] ?? 40;
  for (const { program, declare, taskGivesSite, site, tag } of fc.sample(cases, { seed: SEED, numRuns })) {
    const [interpreter, name, code] = program;
    const folder = folderWith({
      ...declare(`${interpreter} scripts/${name}${taskGivesSite ? " own" : ""}`),
      [`scripts/${name}`]: code,
    });
    fs.chmodSync(join(folder, "scripts", name), 0o755);
    const { records } = await scanOf(folder);
    const record = records[`task:${runner}:go`] ?? Object.values(records)[0];
    const given = /-t\b/.test(code) ? tag : undefined;
    const line = commandLineFor(record, { n: true, t: given, site: taskGivesSite ? undefined : site });
    if (!line) continue;
    const { stdout, stderr } = await run(["sh", "-c", line], { cwd: folder, env: runnersEnv(folder) });
    checked++;
    if (!stdout.includes(`got site=${taskGivesSite ? "own" : site} dry=yes tag=${given ?? ""}\n`))
      faults.push({ code, line, output: stdout + stderr });
  }
  expect(faults).toEqual([]);
  // Refusing everything must not pass.
  expect(checked).toBeGreaterThan(numRuns / 4);
});

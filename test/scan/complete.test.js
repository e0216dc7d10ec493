// A record says `complete: true` only if its parser would agree with it.
import { expect, test } from "vitest";
import { findStale } from "../../src/scan/stale/stale.ts";
import { scanOf } from "../support/plugins.js";

const choosing = (code) => ({
  "scripts/pick.py": `import argparse, plugins\n${code}\np = argparse.ArgumentParser()
p.add_argument("--kind", choices=list(KINDS))\np.parse_args()\n`,
});
const commander = (code) => ({
  "scripts/pick.mjs": `import { program, Option } from "commander";\n${code}\nprogram.parse();\n`,
});
const clap = (setting) => ({
  "Cargo.toml": '[package]\nname = "pick"\n',
  "src/main.rs": `#[derive(Parser)]\nstruct Cli {\n#[arg(long, ${setting})]\na: bool,\n#[arg(long)]\nb: bool,\n}\nfn main() { Cli::parse(); }\n`,
});
const shell = (code) => ({ "scripts/pick.sh": `#!/bin/bash\n${code}\n` });

test.each([
  ["del on a table", choosing('KINDS = {"pear": 1, "plum": 2}\ndel KINDS["plum"]'), true, ["pear"]],
  ["del in a branch", choosing('KINDS = {"pear": 1, "plum": 2}\nif plugins.OLD:\n  del KINDS["plum"]'), false],
  ["a list that another package fills", choosing('KINDS = ["pear"]\nplugins.fill(KINDS)'), false],
  ["a list that is only printed", choosing('KINDS = ["pear"]\nprint(KINDS)'), true, ["pear"]],
  [
    "delete",
    commander(
      'const K = { a: 1, b: 2 };\ndelete K.b;\nprogram.addOption(new Option("--k <k>").choices(Object.keys(K)));',
    ),
    true,
    ["a"],
  ],
  ["allowUnknownOption", commander('program.option("-a").allowUnknownOption();'), false],
  ["commander's conflicts", commander('program.option("-b").addOption(new Option("-a").conflicts("b"));'), false],
  ["clap's requires", clap('requires = "b"'), false],
  ["clap's conflicts_with", clap('conflicts_with = "b"'), true],
  ["a search of $*", shell("if [[ $* =~ --force ]]; then go; fi"), false],
  ["a pattern for any flag", shell('for a; do case $a in -v) v=1;; *-*) flags="$flags $a";; esac; done'), false],
  ["a pattern that refuses other flags", shell("for a; do case $a in -v) v=1;; -*) exit 1;; esac; done"), true],
])("%s", async (...[, files, complete, choices]) => {
  const [record] = Object.values((await scanOf(files)).records);
  expect([record.complete, record.arguments[0].choices]).toEqual([complete, choices]);
});

const program = (name, start) => `import click\n${name === "dye" ? "import loom\nVERSION = loom.cli.name" : ""}
@click.group()\ndef cli(): pass\n@cli.command("${name}-it")\ndef go(): pass\n${name === "loom" ? '@cli.command("more")\ndef more(): pass' : ""}
def main():\n  ${start}\n`;

test.each(["cli()", "getattr(cli, os.environ['HOW'])()"])(
  "a program that imports another and calls %s",
  async (start) => {
    const { records } = await scanOf({
      "pyproject.toml": '[project]\nname = "x"\n[project.scripts]\ndye = "dye:main"\n',
      "dye/__init__.py": program("dye", start),
      "loom/__init__.py": program("loom", start),
    });
    expect(records["cli:dye"].commands.map(({ command }) => command[0])).toEqual(["dye-it"]);
  },
);

test("a flag in the docs that argparse would refuse is stale, and is no example", async () => {
  const scan = await scanOf({
    "scripts/ship.py": 'import argparse\np = argparse.ArgumentParser()\np.add_argument("--dry-run")\np.parse_args()\n',
    "CONTRIBUTING.md": "```sh\npython scripts/ship.py --dryrun a\npython scripts/ship.py --dry a\n```\n",
  });
  expect(findStale(scan).map(({ name, nearest }) => [name, nearest])).toEqual([["--dryrun", "--dry-run"]]);
  expect(scan.records["script:scripts:ship"].examples.map(({ line }) => line)).toEqual([3]);
});

test("a doc or a Go file that cannot be read is named, with the cause", async () => {
  const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
  const main = "package main\nfunc main() {}\n";
  const { warnings } = await scanOf({
    "README.md": utf16("# Shop\n"),
    "cmd/a/main.go": utf16(main),
    "cmd/b/main.go": main + "// filler\n".repeat(220_000),
  });
  expect(warnings.map(({ path, message }) => `${path} ${message.match(/UTF-16|limit/)}`)).toEqual([
    "README.md UTF-16",
    "cmd/a/main.go UTF-16",
    "cmd/b/main.go limit",
  ]);
});

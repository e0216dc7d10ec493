import { beforeAll, expect, test } from "vitest";
import { scanned } from "../support/commands.js";
import { copyOf } from "../support/files.js";
import { brief } from "../support/plugins.js";

let records;
beforeAll(async () => {
  ({ records } = await scanned(copyOf("parsers"), "--dir", "."));
});

test("every library's declarations are read in full", async () => {
  const lines = Object.entries(records).map(
    ([name, record]) =>
      `${name}: ${record.parser}${record.complete ? "" : ", in part"}\n${record.arguments.map((each) => `  ${`${brief(each)}  ${each.help}`.trim()}\n`).join("")}`,
  );
  await expect(lines.join("")).toMatchFileSnapshot("interfaces.snapshot.txt");
});

test("what cannot be followed is left out, and the interface is marked", async () => {
  const { records } = await scanned({
    "bin/a.py": `import argparse\nfrom shared import add_flags, LEVELS\np = argparse.ArgumentParser()\np.add_argument("--level", choices=LEVELS)\nadd_flags(p)\np.parse_args()\n`,
    "bin/b.sh": `#!/bin/sh\n# Usage: b.sh [options]\n#   --fast   Skip the checks\n#   --loud   Say more\nexec other "$@"\n`,
  });
  expect(records["script:bin:a"]).toMatchObject({ complete: false, arguments: [{ name: "--level" }] });
  expect(records["script:bin:a"].arguments[0].choices).toBeUndefined();
  expect(records["script:bin:b.sh"]).toMatchObject({ complete: false, usageText: expect.stringContaining("--fast") });
});

test("a module that declares a command line but cannot be run says so", async () => {
  const { records } = await scanned(
    {
      "app/cli.py": "import click\n@click.command()\n@click.option('--x')\ndef main(x): pass\n",
    },
    "--dir",
    ".",
  );
  expect(records["script:app:cli"]).toMatchObject({
    invoke: "",
    note: expect.stringContaining("no known way to start"),
  });
});

test("variables and effects are recorded, but not from comments or messages", async () => {
  const script = `#!/bin/bash\n# rm -rf is mentioned here\necho "curl and git push"\nsudo rm -rf "$BUILD_DIR"\ncurl -O "$MIRROR"\ngit push origin\n`;
  const record = (await scanned({ "a.sh": script })).records["script:a.sh"];
  expect(record.env).toEqual(["BUILD_DIR", "MIRROR"]);
  expect(record.effects.map(({ effect, line }) => `${effect}@${line}`).sort()).toEqual([
    "deletes-files@4",
    "needs-root@4",
    "pushes-or-deploys@6",
    "uses-network@5",
    "uses-network@6",
  ]);
});

test("quotes, here-documents and case patterns do not hide a shell script's parser", async () => {
  const script = `#!/bin/bash
note="it's $(echo "nested \\" quote" | sed 's/)/(/') $((1 << 2))"
cat <<-'END'
\tif this were code, it's "broken
\tEND
kind=$(case $OSTYPE in linux*) echo l ;; (done|if) echo o ;; esac)
ls | \\
  while read -r line; do echo "\${#line}"; done
while getopts "ab:" flag; do :; done
`;
  const { records, stderr } = await scanned({ "a.sh": script });
  expect(stderr).toBe("");
  expect(records["script:a.sh"].arguments.map(({ name }) => name)).toEqual(["-a", "-b"]);
});

test("licences, credits and notes are not taken for a description", async () => {
  const headers = {
    apache: `Licensed under the Apache License, Version 2.0 (the "License");\n\nUnless required by applicable law or agreed to in writing, software\ndistributed under the License is distributed on an "AS IS" BASIS,`,
    authors: "Authors:\n  Ada Lovelace\n  Grace Hopper",
    origin: "This script was taken from:\nhttps://example.com/x\nand is part of the kit",
    versions: "Original shell version:\nCopyright 1998 Ada\n- with a patch from Grace",
    notes: "Wishes for the API:\n\nIt should list dates.",
  };
  const { entries } = await scanned(
    Object.fromEntries(
      Object.entries(headers).map(([name, header]) => [
        `${name}.py`,
        `${header.replace(/^/gm, "# ")}\n\nimport argparse\nargparse.ArgumentParser(description="Count the stock.").parse_args()\n`,
      ]),
    ),
  );
  expect(Object.values(entries).map(({ description }) => description)).toEqual(Array(5).fill("Count the stock."));
});

test("flags that we can see but did not read mark the interface", async () => {
  const { records } = await scanned({
    "bin/a.mjs": `import arg from "arg";\nconsole.log(arg({ "--port": Number }));\n`,
    "bin/b.py": `import argparse\ndef more(manager):\n  add_option = manager.add_option\n  add_option("--late")\np = argparse.ArgumentParser()\np.add_argument("--early")\np.parse_args()\n`,
  });
  expect(Object.values(records).map(({ complete }) => complete)).toEqual([false, false]);
});

test("spellings of one option are joined, and separate options are not", async () => {
  const { records } = await scanned({
    "bin/a.js": `const argv = require("minimist")(process.argv.slice(2));\nconsole.log("Usage: a <file> [...]\\n  -p --port  Port\\n  --version  The version to release");\nrun(argv.o || argv.override, argv.x || argv.debug, argv.p, argv.port, argv.version);\n`,
    "bin/b.sh": `while [ $# -gt 0 ]; do case "$1" in -a|-b) shift ;; -q|-s) quiet=1; shift ;; esac; done\n`,
  });
  const forms = (name) => records[name].arguments.map((each) => brief(each));
  expect(forms("script:bin:a.js")).toEqual(["-o,--override", "-x", "--debug", "-p,--port", "--version", "<file>…"]);
  expect(forms("script:bin:b.sh")).toEqual(["-a", "-b", "-q,-s"]);
});

test("a program that is handed in keeps the positional that opens its chain", async () => {
  const { records } = await scanned(
    {
      "bin/a.js": `import { Option } from "commander";\nexport default (program) => program.name("a").argument("[input...]").option("-q");\n`,
    },
    "--dir",
    ".",
  );
  expect(records["script:bin:a.js"].arguments.map((each) => brief(each))).toEqual(["<input>…", "-q"]);
});

test("a word with a computed fallback is optional, and a shebang is no part of the usage text", async () => {
  const script = `#!/bin/sh\n# Usage: a.sh [who]\nwho=\${1:-$(id -un)}\nif [ -z "$who" ]; then exit 1; fi\n`;
  expect((await scanned({ "a.sh": script })).records["script:a.sh"]).toMatchObject({
    arguments: [{ name: "who", required: false }],
    usageText: "Usage: a.sh [who]",
  });
});

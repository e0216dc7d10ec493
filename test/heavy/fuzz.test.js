import fs from "node:fs";
import { basename, join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { PLUGINS } from "../../src/plugins/all.ts";
import { scanned } from "../support/commands.js";
import { contentsOf, copyOf, ROOT } from "../support/files.js";
import { scanOf } from "../support/plugins.js";

const FIXTURES = [
  "parsers",
  "shop",
  ...fs.readdirSync(join(ROOT, "fixtures/plugins")).map((name) => `plugins/${name}`),
];
const filesOf = (fixture) => Object.entries(contentsOf(copyOf(fixture))).filter(([, text]) => text);

const junk = fc.constantFrom(
  ...`()"'\`{}[]\\\n*:=#<\0`,
  "",
  "$(",
  "{{",
  "<<E\n",
  "esac",
  "lambda ",
  "end\n",
  "- ",
  "null",
  "\n  ",
);
const cuts = fc.array(fc.tuple(fc.nat(1000), fc.nat(40), junk), { minLength: 1, maxLength: 4 });
const cut = (text, [place, length, added]) =>
  text.slice(0, (place * text.length) / 1000) + added + text.slice((place * text.length) / 1000 + length);

test("the fixtures hold a file for every plugin", () => {
  const files = FIXTURES.flatMap(filesOf);
  const isReached = ({ wants, library }) =>
    files.some(([path, text]) =>
      wants ? wants({ path, name: basename(path), reach: "found" }) : (library?.mentions.test(text) ?? true),
    );
  expect(PLUGINS.filter((plugin) => !isReached(plugin)).map(({ name }) => name)).toEqual([]);
});

test.each(FIXTURES)("mangled files of %s give warnings at most, and none from a crash in a reader", async (fixture) => {
  // A broken config stops the scan, with an error of its own.
  const files = filesOf(fixture).filter(([path]) => path !== "ard.config.yaml");
  const edits = fc.array(fc.option(cuts, { freq: 2 }), { minLength: files.length, maxLength: files.length });
  let entries = 0;
  for (const each of fc.sample(edits, { seed: 7, numRuns: 60 })) {
    const mangled = Object.fromEntries(files.map(([path, text], at) => [path, (each[at] ?? []).reduce(cut, text)]));
    const { records, warnings } = await scanOf(mangled, fixture === "parsers" ? { dirs: ["."] } : {});
    expect(warnings.filter(({ message }) => message.includes("it could not be read"))).toEqual([]);
    entries += Object.keys(records).length;
  }
  expect(entries).toBeGreaterThan(10);
});

test("most mangled scripts are still listed by the built command", async () => {
  const sources = ["parsers", "shop"].flatMap(filesOf);
  const files = fc
    .sample(fc.tuple(fc.constantFrom(...sources), cuts), { seed: 7, numRuns: 600 })
    .map(([[path, text], edits], index) => [`case${index}/${path}`, edits.reduce(cut, text)]);
  const { catalog, stderr } = await scanned(Object.fromEntries(files), "--dir", ".");
  expect(catalog.entries.length).toBeGreaterThan(400);
  expect(stderr).not.toContain("it could not be read");
});

const ARGPARSE = "import argparse\np = argparse.ArgumentParser()\n";

test.each([
  ["nested.py", `${ARGPARSE}p.add_argument("-a", default=${"[".repeat(5000)}${"]".repeat(5000)})\np.parse_args()\n`],
  ["recursive.py", `${ARGPARSE}def grow(q):\n  grow(q.add_subparsers().add_parser("a"))\n  grow(q)\ngrow(p)\n`],
  [
    "looping.py",
    `${ARGPARSE}L = list(range(900))\nfor a in L:\n for b in L:\n  for c in L:\n   p.add_argument(f"--x{c}")\n`,
  ],
  ["nested.sh", `${'if [ "$1" ]; then\n'.repeat(3000)}:\n${"fi\n".repeat(3000)}`],
  ["substituted.sh", `echo ${"$(".repeat(50_000)}`],
  ["unclosed.sh", 'while getopts a flag; do\necho "oops\n'],
  ["nested.js", `require("commander").program.option("-a", "", ${"[".repeat(20_000)}${"]".repeat(20_000)}).parse();`],
])("%s is still listed, and marked as read in part", async (name, text) => {
  const { records, stderr } = await scanned({ [`bin/${name}`]: text });
  expect(Object.values(records).map(({ complete }) => complete)).toEqual([false]);
  expect(stderr).toContain(`warning: bin/${name}`);
});

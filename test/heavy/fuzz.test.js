import fc from "fast-check";
import { expect, test } from "vitest";
import { scanned } from "../support/commands.js";
import { contentsOf, copyOf } from "../support/files.js";

test("mangled sources end the scan with warnings at most, and none from a crash in a reader", async () => {
  const sources = ["parsers", "shop"]
    .flatMap((name) => Object.entries(contentsOf(copyOf(name))))
    .filter(([, text]) => text);
  const junk = fc.constantFrom(
    "",
    "(",
    ")",
    '"',
    "'",
    "`",
    "{",
    "}",
    "[",
    "\\",
    "\n",
    "$(",
    "<<E\n",
    "esac",
    "lambda ",
    "*",
    "\u0000",
  );
  const cuts = fc.array(fc.tuple(fc.nat(1000), fc.nat(40), junk), { minLength: 1, maxLength: 4 });
  const files = fc
    .sample(fc.tuple(fc.constantFrom(...sources), cuts), { seed: 7, numRuns: 600 })
    .map(([[path, text], edits], index) => {
      const cut = (rest, [place, length, added]) =>
        rest.slice(0, (place * rest.length) / 1000) + added + rest.slice((place * rest.length) / 1000 + length);
      return [`case${index}/${path}`, edits.reduce(cut, text)];
    });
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

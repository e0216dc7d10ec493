import { expect, test } from "vitest";
import { scanned } from "../support/commands.js";

const COUNT = 5000;
const modules = (entryOf) => Object.fromEntries(Array.from({ length: COUNT }, (_, n) => entryOf(n)));

test.each([
  [
    "listed from their folder",
    `import argparse, importlib, pkgutil, parts
p = argparse.ArgumentParser()
sub = p.add_subparsers()
for _, name, _ in pkgutil.iter_modules(parts.__path__):
    importlib.import_module("parts." + name).register(sub)
p.parse_args()`,
    (n) => `def register(sub): sub.add_parser("c${n}")\n`,
  ],
  [
    "that import each other in a ring, and fill one table",
    `import argparse, parts.m0
from parts import KINDS
p = argparse.ArgumentParser()
p.add_argument("--kind", choices=KINDS)
p.parse_args()`,
    (n) => `from . import KINDS, m${(n + 1) % COUNT}\nKINDS.append("k${n}")\n`,
  ],
])("5,000 modules %s end in one entry that says it is read in part", async (_, main, textOf) => {
  const parts = modules((n) => [`parts/m${n}.py`, textOf(n)]);
  const { records } = await scanned({ "tool.py": main, "parts/__init__.py": "KINDS = []\n", ...parts });
  expect(Object.keys(records)).toEqual(["script:tool"]);
  expect(records["script:tool"]).toMatchObject({ complete: false, note: expect.stringContaining("Read in part") });
});

test("5,000 modules that a program has no need of leave it complete", async () => {
  const main = 'import argparse, parts.m0\np = argparse.ArgumentParser()\np.add_argument("--own")\np.parse_args()\n';
  const parts = modules((n) => [`parts/m${n}.py`, `from . import m${(n + 1) % COUNT}\n`]);
  const { records } = await scanned({ "tool.py": main, "parts/__init__.py": "", ...parts });
  expect(records["script:tool"]).toMatchObject({ complete: true, arguments: [{ name: "--own" }] });
});

import fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ardJson, eventually, mcp, scanned, urn } from "../support/commands.js";
import { folderWith, write } from "../support/files.js";
import { scanOf } from "../support/plugins.js";
import { linesOf } from "../support/programs.js";

const MILL = `import argparse, importlib, pkgutil, parts
from shared import SIZES
p = argparse.ArgumentParser()
p.add_argument("--size", choices=SIZES)
sub = p.add_subparsers()
for _, name, _ in pkgutil.iter_modules(parts.__path__):
    importlib.import_module("parts." + name).register(sub)
p.parse_args()
`;
const SIEVE = `import { program } from "commander";
import { add } from "./flags";
add(program);
program.parse();
`;
const part = (name, flag) => `def register(sub): sub.add_parser("${name}").add_argument("--${flag}")\n`;
const sizes = (word) => `SIZES = ["${word}"]\n`;
const flags = (word) => `export const add = (program) => program.option("--${word}");\n`;
const PROJECT = {
  "mill.py": MILL,
  "shared.py": sizes("small"),
  "parts/__init__.py": "",
  "parts/up.py": part("upward", "far"),
};

/** What each module may hold. Some of them shadow, or import, others. */
const MODULES = {
  "shared.py": [sizes, () => "from deep import *\n"],
  "shared/__init__.py": [sizes],
  "deep.py": [sizes, () => "from shared import SIZES\n"],
  "parts/up.py": [(word) => part("up", word), () => "def broken(:\n"],
  "parts/down.py": [(word) => part("down", word)],
  "parts/side/__init__.py": [(word) => part("side", word)],
  "flags.js": [flags, () => 'export * from "./deep.js";\n'],
  "flags.ts": [flags],
  "flags/index.js": [flags],
  "deep.js": [flags, () => 'export * from "./flags.js";\n'],
};

test("after modules are edited, added and removed at random, a rescan equals a scan without the cache", async () => {
  const change = fc.record({
    path: fc.constantFrom(...Object.keys(MODULES)),
    removes: fc.boolean(),
    version: fc.nat(1),
    // Of one length, so that a file's size does not give an edit away.
    word: fc.constantFrom("aa", "bb", "cc"),
  });
  const outcomes = new Set();
  const property = fc.asyncProperty(fc.array(change, { minLength: 12, maxLength: 12 }), async (changes) => {
    const workspace = folderWith({ ...PROJECT, "sieve.mjs": SIEVE, "flags.js": flags("aa"), "deep.py": sizes("aa") });
    for (const { path, removes, version, word } of changes) {
      if (removes && fs.existsSync(join(workspace, path))) fs.rmSync(join(workspace, path));
      else write(workspace, { [path]: MODULES[path][version % MODULES[path].length](word) });
      // A file that has only just been written is not cached.
      await sleep(25);
      const [cached, fresh] = [await scanOf(workspace, { cache: true }), await scanOf(workspace)];
      expect([cached.catalog, cached.sidecar, cached.warnings]).toEqual([fresh.catalog, fresh.sidecar, fresh.warnings]);
      outcomes.add(Object.values(fresh.records).flatMap(linesOf).join());
    }
  });
  await fc.assert(property, { seed: 12, numRuns: 3 });
  expect(outcomes.size).toBeGreaterThan(10);
});

const CHANGES = [
  ["changed", (folder) => write(folder, { "shared.py": sizes("large") }), "large", true],
  ["added", (folder) => write(folder, { "parts/sideways.py": part("sideways", "far") }), "sideways", true],
  ["removed", (folder) => fs.rmSync(join(folder, "parts/up.py")), "upward", false],
];

test.each(CHANGES)("inspect sees a module that was %s", async (_, change, word, isThere) => {
  const { folder } = await scanned(PROJECT);
  const has = async () => JSON.stringify(await ardJson(folder, ["inspect", "mill"])).includes(word);
  expect(await has()).toBe(!isThere);
  change(folder);
  expect(await has()).toBe(isThere);
});

test("a live server sees a module that was changed, added or removed", async () => {
  const folder = folderWith(PROJECT);
  const { call, search } = await mcp(folder, "--workspace", folder);
  const has = async (word) =>
    JSON.stringify(await call("ard_inspect", { identifier: urn("script:mill") })).includes(word);
  for (const [, change, word, isThere] of CHANGES) {
    expect(await has(word)).toBe(!isThere);
    change(folder);
    await eventually(() => has(word)).toBe(isThere);
  }
  await eventually(() => search("sideways")).toEqual(["script:mill"]);
});

test.each([
  [
    "sys.path",
    "tool.py",
    'import sys, os\nsys.path.insert(0, os.path.join(os.path.dirname(__file__), ".."))\nfrom outside import add',
  ],
  ["a relative import", "tool.py", "from ..outside import add"],
  ["a link", "tool.py", "from linked import add"],
  ["a JavaScript import", "tool.mjs", 'import { add } from "../outside.mjs";'],
])("a module outside the workspace is not read through %s", async (_, name, opening) => {
  const rest = name.endsWith(".py")
    ? "import argparse\np = argparse.ArgumentParser()\nadd(p)\np.parse_args()\n"
    : 'import { program } from "commander";\nadd(program);\nprogram.parse();\n';
  const above = folderWith({
    "outside.py": 'def add(p): p.add_argument("--canary")\n',
    "outside.mjs": flags("canary"),
    [`inside/${name}`]: `${opening}\n${rest}`,
  });
  fs.symlinkSync("../outside.py", join(above, "inside/linked.py"));
  const { records } = await scanOf(join(above, "inside"));
  expect(Object.values(records).map(linesOf)).toEqual([[expect.stringContaining("Read in part")]]);
});

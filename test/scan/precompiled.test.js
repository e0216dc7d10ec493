import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { run } from "../support/commands.js";
import { folderWith, ROOT, readJson } from "../support/files.js";

const PROJECT = { "scripts/tidy.js": "#!/usr/bin/env node\n// Tidy the attic.\nconsole.log(process.argv[2]);\n" };
/** Prints whether V8 refused each piece of bytecode that it was given. */
const PRELOAD = `
  const vm = require("node:vm");
  vm.Script = class extends vm.Script {
    constructor(...words) {
      super(...words);
      if (words[1]?.cachedData) console.log(this.cachedDataRejected);
    }
  };`;

async function scanWith(root) {
  const folder = folderWith(PROJECT);
  const flags = ["--require", join(folderWith({ "preload.cjs": PRELOAD }), "preload.cjs")];
  const { stdout } = await run([process.execPath, ...flags, join(root, "bin/ard-catalogize"), "--quiet"], {
    cwd: folder,
  });
  expect(readJson(folder, "ai-catalog.json").entries).toMatchObject([{ description: "Tidy the attic." }]);
  return stdout.split("\n").filter(Boolean);
}

test("V8 takes the bytecode of the scanner and of a parser that it loads later", async () => {
  expect(await scanWith(ROOT)).toEqual(["false", "false"]);
});

test("with no bytecode for this Node, the source is loaded", async () => {
  const copy = folderWith({});
  for (const name of ["bin", "dist"])
    fs.cpSync(join(ROOT, name), join(copy, name), { recursive: true, filter: (path) => !path.endsWith(".bytecode") });
  expect(await scanWith(copy)).toEqual([]);
});

import { expect, test } from "vitest";
import { brief, scanOf } from "../support/plugins.js";

const LAUNCHER = { "bin/tool.js": '#!/usr/bin/env node\nimport "../src/cli.js";\n' };
const readTool = async (files) =>
  Object.values((await scanOf({ ...LAUNCHER, ...files })).records).find(({ source }) => source.path === "bin/tool.js");

test("a parser that its module keeps to itself is not looked for in that module's imports", async () => {
  const record = await readTool({
    "src/cli.js": `import { cac } from "cac";
import { work } from "./work.js";
export const name = "tool";
const cli = cac();
cli.option("--fast", "Hurry");
cli.parse();`,
    "src/work.js": "export function work() {}",
  });
  expect(record.arguments.map(brief)).toEqual(["--fast"]);
  expect(Object.keys(record.dependencies.files)).toEqual(["src/cli.js"]);
});

test("a private table is filled from other modules through an exported function", async () => {
  const record = await readTool({
    "src/cli.js": `import { cac } from "cac";
import { declare } from "./flags.js";
import { hurry } from "./fast.js";
const cli = cac();
declare(cli);
cli.parse();`,
    "src/flags.js": `const flags = [];
function add(flag) { flags.push(flag); }
function declare(cli) { for (const flag of flags) cli.option(flag, "A flag"); }
export { add, declare };`,
    "src/fast.js": 'import { add } from "./flags.js";\nadd("--fast");\nexport function hurry() {}',
  });
  expect(record.arguments.map(brief)).toEqual(["--fast"]);
});

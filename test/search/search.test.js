import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { openCatalog } from "../../dist/index.js";
import { ard, ardJson, scanned, tailOf, urn } from "../support/commands.js";
import { copyOf, write } from "../support/files.js";

let folder;
let catalog;
beforeAll(async () => {
  const more = {
    "bin/purgeCdnCache.sh": "ls\n",
    "bin/menu.sh": "# Print the café's menu\nls\n",
    "bin/jp.sh": "# 在庫の一覧を印刷する\nls\n",
  };
  ({ folder } = await scanned(copyOf("shop", more)));
  catalog = await openCatalog({ catalog: `${folder}/ai-catalog.json` });
});
afterAll(() => catalog.close());

test.each([
  ["stems and stop words", "please help me with deploying to production", "script:scripts:deploy.sh"],
  ["camel case", "purge the cdn", "script:bin:purgeCdnCache.sh"],
  ["accents", "cafe", "script:bin:menu.sh"],
  ["Japanese", "在庫一覧", "script:bin:jp.sh"],
  ["an exact name", "thumbnails", "task:npm:thumbnails"],
  ["a script's body", "refresh currency exchange rates", "script:scripts:fx.sh"],
  ["a skill's body", "group by audience, breaking changes first", "skill:.claude:skills:release-notes"],
  ["the words around a call in the README", "snapshot before a risky upgrade", "script:scripts:backup"],
  ["a typo", "schema migartions", "task:make:migrate"],
  ["a word's start", "spreads", "script:scripts:sales_report"],
])("finds by %s", async (_, text, expected) => {
  const { results, weak } = await catalog.search({ text });
  expect([tailOf(results[0]), weak]).toEqual([expected, undefined]);
});

test.each(["train a neural network on the product reviews", "the of and"])(
  "says that nothing matches %j well",
  async (text) => {
    expect(await catalog.search({ text })).toMatchObject({
      weak: true,
      hint: expect.stringContaining("the menu"),
    });
  },
);

test("kind narrows the results", async () => {
  expect((await catalog.search({ text: "database", kind: "task" })).results.map(tailOf)).toEqual([
    "task:just:seed",
    "task:make:migrate",
  ]);
});

test("pages of any size give the same rows, each once", async () => {
  const text = "run the database storefront logs stock";
  const all = (await catalog.search({ text, pageSize: 100 })).results.map(tailOf);
  const property = fc.asyncProperty(fc.integer({ min: 1, max: 9 }), async (pageSize) => {
    const rows = [];
    let page = {};
    do {
      page = await catalog.search({ text, pageSize, pageToken: page.pageToken });
      rows.push(...page.results.map(tailOf));
    } while (page.pageToken);
    expect(rows).toEqual(all);
  });
  expect(all.length).toBeGreaterThan(7);
  await fc.assert(property, { seed: 3, numRuns: 9 });
});

test("body words are in no catalog and no reply", async () => {
  const reply = await catalog.inspect(urn("script:scripts:fx.sh"));
  expect(JSON.stringify([reply, (await scanned(folder)).catalog])).not.toMatch(/currency/i);
});

test("examples follow the README", async () => {
  const shop = (await scanned(copyOf("shop"))).folder;
  const examples = async () => (await ardJson(shop, ["inspect", "backup"])).examples;
  expect(await examples()).toEqual([
    { commandLine: "python3 scripts/backup.py dump -f zip", path: "README.md", line: 8 },
  ]);
  await scanned(write(shop, { "README.md": "Run `./scripts/backup.py restore latest` after a crash.\n" }));
  expect(await examples()).toEqual([{ commandLine: "./scripts/backup.py restore latest", path: "README.md", line: 1 }]);
});

test("--semantic without its runtime says what to install", async () => {
  expect(await ard(folder, ["search", "--semantic", "x"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("npm install"),
  });
});

test("lint says why entries cannot be found, and fails on a missed expectation only", async () => {
  const twin = '#!/bin/sh\n# Deploy the storefront to staging or production.\nother "$@"\n';
  const shop = copyOf("shop", {
    "scripts/ship.sh": twin,
    "ard.config.yaml": "expect:\n  - { query: restore the database, entry: scripts/backup.py }\n",
  });
  const { ok, problems } = await ardJson(shop, ["lint", "--workspace", "."]);
  expect(ok).toBe(true);
  expect(problems.map(({ rule, entry }) => `${rule} ${entry.split(":").at(-1)}`)).toEqual([
    "undescribed fx.sh",
    "near-duplicate ship.sh",
    "partly-read ship.sh",
  ]);
  write(shop, { "ard.config.yaml": "expect:\n  - { query: feed the cat, entry: backup }\n" });
  expect(await ard(shop, ["lint", "--workspace", "."])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('for "feed the cat" it is not found'),
  });
});

test("the runtime's folder may be given relative to this one", async () => {
  const runtime = "exports.env = {}; exports.pipeline = async () => async () => ({ data: [1, 0] });";
  const repo = copyOf("shop", { "rt/node_modules/@huggingface/transformers/index.js": runtime });
  const args = ["search", "--workspace", ".", "--semantic-wait", "--model", "rt", "deploy"];
  expect(await ard(repo, args, { env: { ARD_SEMANTIC_RUNTIME: "rt" } })).toMatchObject({ status: 0, stderr: "" });
});

test("the first three letters of a name find it, also where they are a word of their own", async () => {
  const files = { "bin/deploy.sh": "Ship it", "bin/depot.sh": "Count boxes", "bin/theme.sh": "Paint the dep tree" };
  const { folder } = await scanned(
    Object.fromEntries(Object.entries(files).map(([path, about]) => [path, `#!/bin/sh\n# ${about}\nls\n`])),
  );
  for (const [typed, names] of [
    ["dep", ["depot", "deploy", "theme"]],
    ["The", ["theme"]],
    ["de", []],
  ]) {
    const { results, weak } = await ardJson(folder, ["search", typed]);
    expect([results.map(({ displayName }) => displayName), !weak]).toEqual([names, names.length > 0]);
  }
});

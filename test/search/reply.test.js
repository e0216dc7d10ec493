import { expect, test } from "vitest";
import { parseCatalog } from "../../src/catalog/parse.ts";
import { briefingOf, writeBriefing } from "../../src/finder/briefing.ts";
import { buildSnapshot } from "../../src/finder/build-snapshot.ts";
import { Finder } from "../../src/finder/finder.ts";
import { ard } from "../support/commands.js";
import { folderWith } from "../support/files.js";
import { scanOf } from "../support/plugins.js";

const FILES = {
  "AGENTS.md": "Never run `make ship`.\n\n```sh\npython3 ops/db.py dump nightly --format zip\n```\n",
  Makefile: "check-all:\n\tgo test ./...\nship:\n\t./ship\nwipe:\n\tdropdb shop\n",
  "go.mod": "module example.com/shop\n",
  "web/package.json": { scripts: { test: "jest", dev: "vite", icons: "svgo icons" }, devDependencies: { jest: "1" } },
  "web/pnpm-lock.yaml": "",
  "admin/package.json": { scripts: { icons: "svgo icons" } },
  "ops/fl.sh": '#!/bin/bash\nredis-cli -h "$1" -a hunter ping\nup -u admin -p hunter\n',
  "ops/crt.sh": '#!/bin/bash\nopenssl s_client -connect "$1:443" | openssl x509 -noout\n',
  "ops/mc.sh":
    '#!/bin/bash\nsystemctl "stop" "memcached"\nPASS="hunter"\nsshpass -p "hunter" up\nup -u a -p "hunter"\n',
  "ops/ca.py": '#!/usr/bin/env python3\nimport subprocess\nsubprocess.run(["openssl", "pkcs12", "-k", "hunter"])\n',
  "ops/db.py": `"""Look after the database."""
import argparse
parser = argparse.ArgumentParser()
parser.add_argument("--verbose", action="store_true", help="Say more")
dump = parser.add_subparsers(required=True).add_parser("dump", help="Write a backup")
dump.add_argument("bucket", help="Where it goes")
dump.add_argument("--format", help="The kind of archive")
dump.add_argument("--jobs", help="How many at once")
parser.parse_args()
`,
};

async function open(files) {
  const { catalog, sidecar, workspace } = await scanOf(files);
  const snapshot = buildSnapshot([{ ...parseCatalog(catalog), sidecar, origin: `${workspace}/ai-catalog.json` }]);
  return { snapshot, sidecar, finder: new Finder({ current: async () => ({ snapshot }) }) };
}
const shop = await open(FILES);

test.each([
  ["redis", {}, { run: "bash ops/fl.sh" }],
  ["x509", {}, { run: "bash ops/crt.sh" }],
  ["memcached", {}, { run: "bash ops/mc.sh" }],
  ["pkcs12", {}, { run: "python3 ops/ca.py" }],
  ["wype", {}, { run: "make wipe" }],
  ["pnpm", {}, { cwd: "web" }],
  ["test frontend", {}, { run: "pnpm run test", cwd: "web", job: "test" }],
  ["icons", { path: "web/src/a.ts" }, { cwd: "web" }],
  ["icons", { path: "admin/a.ts" }, { cwd: "admin" }],
  ["run one test", { path: "web/src/a.test.ts" }, { run: "pnpm run test src/a.test.ts", job: "test-one" }],
])("%j with %j finds its row first", async (text, request, row) => {
  expect((await shop.finder.search({ text, ...request })).results[0]).toMatchObject(row);
});

test("a clear answer is short with no menu too", async () => {
  const { results, totalResults } = await shop.finder.search({ text: "dump backup database", menu: false });
  expect([results.length, totalResults > 1]).toEqual([1, true]);
});

test("a secret among a script's words is no search term", () => {
  expect(JSON.stringify(shop.sidecar)).not.toContain("hunter");
});

test("the first row explains what the query asks about, and a clear one leaves few beside it", async () => {
  const { results } = await shop.finder.search({ text: "backup dump format archive" });
  expect(results).toHaveLength(1);
  expect(results[0].arguments).toEqual({ "<bucket>": "Where it goes", "--format <value>": "The kind of archive" });
  expect(results[0].example).toBe("python3 ops/db.py dump nightly --format zip");
});

test("a dangerous command stands only in a group of the menu that says so", async () => {
  const { menu } = await shop.finder.search({ text: "pizza" });
  const effectsOf = (line) =>
    menu.find(({ run, commands }) => commands.some((each) => `${run} ${each}`.trim() === line)).effects;
  expect(["make wipe", "make ship", "make check-all"].map(effectsOf)).toEqual([
    ["destroys-data"],
    ["forbidden"],
    undefined,
  ]);
});

test("a brief inspection only names the inherited flags", async () => {
  const reply = await shop.finder.inspect("ops/db.py", { command: ["dump"], all: false });
  expect([reply.arguments.map(({ name }) => name), reply.inherited]).toEqual([
    ["bucket", "--format", "--jobs"],
    ["--verbose"],
  ]);
});

test("the briefing has the jobs by their folders, and then the hazards", () => {
  const lines = writeBriefing(briefingOf(shop.snapshot)).split("\n").filter(Boolean);
  expect(lines.slice(lines.indexOf("In `web/`:"))).toEqual([
    "In `web/`:",
    "- install: `pnpm install`",
    "- test: `pnpm run test`",
    "- test-one: `pnpm run test <file>`",
    "- dev: `pnpm run dev` (keeps running)",
    "Take care:",
    "- forbidden by the docs: `make ship`",
    "- destroys data, so ask first: `make wipe`",
  ]);
});

test("the briefing keeps to its room, and leaves out a command that could not stay code", () => {
  const jobs = Array.from({ length: 24 }, (_, at) => ({
    job: "test",
    run: `make ${"x".repeat(100)}${at}`,
    source: "",
  }));
  const text = writeBriefing({ jobs: [{ job: "lint", run: "a`b", source: "" }, ...jobs], hazards: [] });
  expect([text.length < 1100, text.includes("lint"), text.includes(jobs[0].run)]).toEqual([true, false, true]);
});

test("a folder that is no git checkout is scanned, and its list has commands to type", async () => {
  const { stdout } = await ard(folderWith(FILES), ["list"]);
  expect(stdout).toMatch(/make wipe +\[DESTROYS DATA\]/);
  expect(stdout).toMatch(/cd admin && npm run icons/);
  expect(stdout).not.toContain("db.py dump");
});

test("a program is not described by what the docs say of one subcommand, and a supposed rule is none", async () => {
  const { sidecar } = await open({
    "bin/tool.sh": '#!/bin/sh\ncase "$1" in\nindex) ls;;\nserve) pwd;;\nesac\n',
    "README.md":
      "Index your existing threads:\n\n```sh\nbin/tool.sh index\n```\n\nSuppose that it says never run `make x`.\n",
    Makefile: "x:\n\tls\n",
  });
  expect(JSON.stringify(Object.values(sidecar).map(({ description, effects }) => [description, effects]))).not.toMatch(
    /threads|forbidden/,
  );
});

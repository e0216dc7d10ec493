import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { trySearch } from "../../src/setup/trial.ts";
import { run } from "../support/commands.js";
import { folderWith, ROOT } from "../support/files.js";

const GRAMMARS = fs.readdirSync(join(ROOT, "dist")).filter((name) => name.endsWith(".wasm"));

test.each([
  ["a whole installation", () => {}, "ok", "intact"],
  ["a missing grammar", (dist) => fs.rmSync(join(dist, GRAMMARS[0])), "FAIL", GRAMMARS[0]],
  [
    "a parser that was cut short",
    (dist) => fs.truncateSync(join(dist, "typescript.source.js"), 100),
    "FAIL",
    "typescript.source.js",
  ],
  ["a scanner that writes nothing", (dist) => fs.truncateSync(join(dist, "../bin/ard-catalogize")), "FAIL", "sample"],
])("the self-test judges %s", async (_, damage, status, detail) => {
  const installed = folderWith();
  for (const name of ["bin", "dist"]) fs.cpSync(join(ROOT, name), join(installed, name), { recursive: true });
  damage(join(installed, "dist"));
  const { stdout } = await run([process.execPath, join(installed, "bin/ard-doctor"), "--json"], { cwd: folderWith() });
  expect(JSON.parse(stdout).checks).toContainEqual(
    expect.objectContaining({ check: "self-test", status, detail: expect.stringContaining(detail) }),
  );
});

test("a server that does not find an entry by its name fails the trial", async () => {
  const server = { search: async () => ({ results: [] }), inspect: async () => ({}) };
  await expect(trySearch(server, "backup")).rejects.toThrow("found nothing");
});

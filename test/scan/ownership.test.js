// A scan replaces only what a scan wrote.
import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ardKitFiles } from "../support/ard-kit.js";
import { ard, scanned, tailOf, urn } from "../support/commands.js";
import { contentsOf, folderWith, read, readJson, write } from "../support/files.js";
import { entry, script } from "../support/registry.js";
import { firstRelease } from "../support/release.js";

const SCRIPTS = { "scripts/a.sh": script("Water the ferns"), "scripts/b.sh": script("Feed the cat") };
const listed = (folder) => readJson(folder, "ai-catalog.json").entries.map(tailOf);

test.each([
  ["README.md", { "README.md": "# Shop\n" }],
  ["package.json", { "package.json": { name: "shop" } }],
  ["list.json", { "list.json": [1, 2] }],
  ["build.json", { "build.json": { entries: ["a.ts"] } }],
  ["ai-catalog.json", { "ai-catalog.json": `{"specVersion": "1.0", "entries": [${JSON.stringify(entry("gift"))},]}` }],
  ["ai-catalog.json", { "ai-catalog.json": Buffer.from('{"specVersion": "\xe9", "entries": []}', "latin1") }],
  ["notes.json", { "notes.inspect.json": { inspector: "Ada" } }],
  ["notes.json", { "notes.inspect.json": "To inspect: the roof\n" }],
])("--output %s is refused over a file of another kind (%#)", async (output, files) => {
  const folder = folderWith({ ...SCRIPTS, ...files });
  const before = contentsOf(folder);
  expect(await ard(folder, ["catalogize", "--output", output])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("left as it is"),
  });
  expect(contentsOf(folder)).toEqual(before);
});

test("a link to another file of the repository stays a link", async () => {
  const folder = folderWith({ ...SCRIPTS, "public/catalog.json": { specVersion: "1.0", entries: [entry("gift")] } });
  fs.symlinkSync("public/catalog.json", join(folder, "ai-catalog.json"));
  expect((await ard(folder, ["catalogize"])).stderr).toContain("it is a link");
  expect(fs.readlinkSync(join(folder, "ai-catalog.json"))).toBe("public/catalog.json");
});

test("other people's entries, records, host and keys outlive every scan, while ours come and go", async () => {
  const skill = entry("wrap", { identifier: "urn:air:shop.example:skill:wrap", type: "application/ai-skill" });
  const twin = entry("b", { identifier: urn("script:scripts:b.sh") });
  const theirs = [entry("gift"), skill, twin, { note: "no entry at all" }];
  const document = {
    specVersion: "1.0",
    host: { displayName: "The Shop" },
    collections: [{ url: "https://a.example" }],
  };
  const record = { invoke: "gift --wrap", arguments: [] };
  const folder = folderWith({
    ...SCRIPTS,
    "ai-catalog.json": { ...document, entries: theirs },
    "ai-catalog.inspect.json": { [theirs[0].identifier]: record },
  });
  await ard(folder, ["catalogize"]);
  expect(readJson(folder, "ai-catalog.json")).toEqual({
    ...document,
    entries: [expect.objectContaining({ identifier: urn("script:scripts:a.sh") }), ...theirs],
  });
  expect((await ard(folder, ["catalogize", "--check"])).status).toBe(0);
  expect((await ard(folder, ["catalogize"])).stdout).toContain("up to date");

  fs.rmSync(join(folder, "scripts/a.sh"));
  await ard(folder, ["catalogize"]);
  expect(readJson(folder, "ai-catalog.json")).toEqual({ ...document, entries: theirs });
  expect(readJson(folder, "ai-catalog.inspect.json")).toEqual({ [theirs[0].identifier]: record });
});

test("an entry that a person copied from a scanned one stays, and so does a key that they added to ours", async () => {
  const { folder, catalog } = await scanned(SCRIPTS);
  const copy = { ...catalog.entries[0], identifier: urn("script:mine") };
  catalog.entries[0].version = "2.0";
  write(folder, {
    "ai-catalog.json": { ...catalog, entries: [...catalog.entries, copy] },
    "scripts/a.sh": script("Paint the fence"),
  });
  const { entries } = await scanned(folder);
  expect(entries["script:mine"]).toEqual(copy);
  expect(entries["script:scripts:a.sh"]).toMatchObject({ description: "Paint the fence", version: "2.0" });
});

test("what ard-kit and the first release wrote is updated, with or without its sidecar", async () => {
  for (const hasSidecar of [true, false]) {
    const byArdKit = folderWith(SCRIPTS);
    write(byArdKit, ardKitFiles(byArdKit, ["scripts/a.sh", "scripts/gone.sh"]));
    const { shop } = firstRelease();
    fs.rmSync(join(shop, "scripts/deploy.sh"));
    for (const folder of [byArdKit, shop]) {
      if (!hasSidecar) fs.rmSync(join(folder, "ai-catalog.inspect.json"));
      await scanned(folder);
    }
    expect(listed(byArdKit)).toEqual(["script:scripts:a.sh", "script:scripts:b.sh"]);
    expect(listed(shop).filter((tail) => /deploy|fx/.test(tail))).toEqual(["script:scripts:fx.sh"]);
  }
});

test("a scan's damaged files are written again, unless they may hold somebody's entry", async () => {
  const { folder } = await scanned(SCRIPTS);
  const whole = contentsOf(folder);
  const conflicted = (name) =>
    whole[name].replace(/^.*"description".*\n/m, "<<<<<<< ours\n$&=======\n$&>>>>>>> theirs\n");
  for (const name of ["ai-catalog.json", "ai-catalog.inspect.json"]) write(folder, { [name]: conflicted(name) });
  await scanned(folder);
  expect(contentsOf(folder)).toEqual(whole);
  await scanned(write(folder, { "ai-catalog.json": "{" }));
  expect(contentsOf(folder)).toEqual(whole);

  const edited = whole["ai-catalog.json"].replace('"entries": [', `$&${JSON.stringify(entry("gift"))}`);
  expect((await ard(write(folder, { "ai-catalog.json": edited }), ["catalogize"])).status).toBe(1);
  expect(read(folder, "ai-catalog.json")).toBe(edited);
});

test("a plain scan keeps a published catalog's address and what it left out, and one with flags starts afresh", async () => {
  const flags = ["--host", "shop.example", "--base-url", "https://shop.example/", "--exclude", "b.sh"];
  const { folder } = await scanned(SCRIPTS, ...flags);
  const before = contentsOf(folder);
  expect((await ard(folder, ["catalogize"])).stderr).toContain(flags.join(" "));
  expect(contentsOf(folder)).toEqual(before);
  await ard(folder, ["catalogize", "--exclude", "a.sh"]);
  expect(listed(folder)).toEqual(["script:scripts:b.sh"]);
  await ard(folder, ["catalogize"]);
  expect(listed(folder)).toEqual(["script:scripts:a.sh", "script:scripts:b.sh"]);
});

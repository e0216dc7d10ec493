// An answer is about the repository as it is, and about the two files where no checkout is at hand.
import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ardKitFiles } from "../support/ard-kit.js";
import { ard, ardJson, eventually, isDefault, mcp, scanned, tailOf, urn } from "../support/commands.js";
import { copyOf, folderWith, read, readJson, write } from "../support/files.js";
import { entry, registry, script } from "../support/registry.js";
import { firstRelease } from "../support/release.js";

const makefile = (...targets) => targets.map((name) => `${name}: ## The ${name} job\n\ttrue\n`).join("");
const program = (...commands) =>
  `import argparse\ndef build():\n    p = argparse.ArgumentParser()\n    s = p.add_subparsers(required=True)\n${commands.map((name) => `    s.add_parser("${name}")\n`).join("")}    return p\n`;
const BEFORE = {
  Makefile: makefile("paint", "purge"),
  "scripts/water.sh": script("Water the ferns"),
  "scripts/feed.sh": script("Feed the cat"),
  "scripts/db.py": 'from parts import build\nif __name__ == "__main__":\n    build().parse_args()\n',
  "scripts/parts.py": program("dump", "wipe"),
};
const KEPT = ["make paint", "python3 scripts/db.py dump", "sh scripts/water.sh"];
const NEW = ["make sweep", "sh scripts/mow.sh"];

function change(folder) {
  fs.rmSync(join(folder, "scripts/feed.sh"));
  return write(folder, {
    Makefile: makefile("paint", "sweep"),
    "scripts/parts.py": program("dump"),
    "scripts/mow.sh": script("Mow the lawn"),
  });
}

const runsIn = ({ commands }) => commands.map(({ run }) => run).sort();
const offered = async (folder, ...flags) => runsIn(await ardJson(folder, ["list", "--commands", ...flags]));
const bothFiles = (folder) =>
  Object.fromEntries(["ai-catalog.json", "ai-catalog.inspect.json"].map((name) => [name, read(folder, name)]));

test.each([[[]], [["--base-url", "https://shop.example/"]], [["--host", "shop.example"]]])(
  "with no flag, a catalog written with %j hides nothing that is there now",
  async (flags) => {
    const { folder, catalog } = await scanned(BEFORE, ...flags);
    const written = bothFiles(folder);
    const { call } = await mcp(folder);
    expect(runsIn(await call("ard_list", {}))).toContain("make purge");
    change(folder);
    expect(runsIn(await call("ard_list", {}))).toEqual([...KEPT, ...NEW].sort());
    expect(await offered(folder)).toEqual([...KEPT, ...NEW].sort());
    const [{ identifier }] = (await call("ard_search", { text: "mow the lawn" })).results;
    expect(identifier.split(":")[2]).toBe(catalog.entries[0].identifier.split(":")[2]);
    expect(bothFiles(folder)).toEqual(written);
  },
);

test("with no flag, the flags that chose the files still hold, and other people's entries are served", async () => {
  const folder = folderWith({ ...BEFORE, "ai-catalog.json": { specVersion: "1.0", entries: [entry("gift")] } });
  await ard(folder, ["catalogize", "--dir", "scripts", "--exclude", "**/private*"]);
  write(change(folder), { "scripts/private.sh": script("Pay the owner"), "tools/far.sh": script("Lie far away") });
  expect(await offered(folder)).toEqual([...KEPT, ...NEW].sort());
  expect((await ardJson(folder, ["search", "wrap gifts"])).results.map(tailOf)).toEqual(["tool:gift"]);
});

test("with no flag, an empty catalog, ard-kit's and the first release's hide nothing either", async () => {
  const mow = { "scripts/mow.sh": script("Mow the lawn") };
  expect(await offered(write((await scanned({ "notes.txt": "" })).folder, mow))).toEqual(["sh scripts/mow.sh"]);

  const byArdKit = folderWith({ "scripts/a.sh": script("Water the ferns") });
  write(byArdKit, { ...ardKitFiles(byArdKit, ["scripts/a.sh", "scripts/gone.sh"]), ...mow });
  expect(await offered(byArdKit)).toEqual(["bash scripts/a.sh", "sh scripts/mow.sh"]);
  expect(await offered(byArdKit, "--catalog", "ai-catalog.json")).toEqual(["bash scripts/a.sh"]);

  const runs = await offered(write(firstRelease().shop, { ...mow, Makefile: makefile("sweep") }));
  expect(runs.filter((run) => /make|mow/.test(run))).toEqual(NEW);
});

test("in a git repository, a catalog that is broken or deleted gives way to a scan", async () => {
  const { folder } = await scanned({ ...BEFORE, ".git/HEAD": "" });
  const { call } = await mcp(folder);
  write(change(folder), { "ai-catalog.json": "<<<<<<< ours\n" });
  const reply = await call("ard_list", {});
  expect([runsIn(reply), reply.notice]).toEqual([[...KEPT, ...NEW].sort(), expect.stringContaining("not valid JSON")]);
  fs.rmSync(join(folder, "ai-catalog.json"));
  expect((await call("ard_list", {})).notice).toBeUndefined();
});

test.each([
  ["in the checkout", (folder) => folder],
  ["apart from it", () => folderWith()],
  ["in another git repository", () => folderWith({ ".git/HEAD": "" })],
])("with --catalog %s, no row or menu item is offered whose source no longer holds it", async (_, placeFor) => {
  const folder = folderWith(BEFORE);
  const path = join(placeFor(folder), "catalog.json");
  await ard(folder, ["catalogize", "--output", path]);
  const [{ call }, { names }] = [await mcp(folderWith(), "--catalog", path), await registry(["--catalog", path])];
  expect((await call("ard_search", { text: "purge" })).results[0].run).toBe("make purge");
  change(folder);
  expect(JSON.stringify(await call("ard_search", { text: "purge wipe feed" }))).not.toMatch(/purge|wipe|feed/);
  expect(await offered(folder, "--catalog", path)).toEqual(KEPT);
  expect(await names("purge feed paint")).toEqual(["task:make:paint"]);
  expect((await call("ard_inspect", { identifier: urn("task:make:purge") })).error).toContain("no longer holds");

  write(folder, BEFORE);
  expect(runsIn(await call("ard_list", {}))).toContain("sh scripts/feed.sh");
});

test("a target goes with the include that brought it, and one in a half-merged file stays", async () => {
  const files = { Makefile: `include more.mk\n${makefile("paint")}`, "more.mk": makefile("purge") };
  const { folder } = await scanned({ ...files, "package.json": { scripts: { lint: "eslint" } } });
  write(folder, { Makefile: makefile("paint"), "package.json": "<<<<<<< ours\n" });
  for (const flags of [[], ["--catalog", "ai-catalog.json"]])
    expect(await offered(folder, ...flags)).toEqual(["make paint", "npm run lint"]);
});

test.each([
  ["its checkout was deleted", [], {}],
  ["it was written with --base-url", ["--base-url", "https://shop.example/"], {}],
  [
    "it lies in a git repository of catalogs",
    ["--base-url", "https://shop.example/"],
    { ".git/HEAD": "", Makefile: "" },
  ],
])("a registry with only the two files answers from the sidecar, when %s", async (_, flags, beside) => {
  const { folder, catalog, records } = await scanned(copyOf("shop"), ...flags);
  const deployed = folderWith({ ...bothFiles(folder), ...beside });
  fs.rmSync(folder, { recursive: true });
  const serve = ["--public-url", "https://ard.example", "--catalog", join(deployed, "ai-catalog.json")];
  const { ask, names } = await registry(serve);
  for (const each of catalog.entries.filter((entry) => !isDefault(entry))) {
    const { code, invoke, stale } = await ask(`/inspect?identifier=${each.identifier}`);
    expect([code, invoke, stale]).toEqual([200, records[tailOf(each)].invoke, undefined]);
  }
  expect(await names("deploy")).toEqual(["script:scripts:deploy.sh"]);
  const prompt = ["--type", "all", "--prompt", "back up the database"];
  expect((await ardJson(deployed, ["recommend", "--catalog", "ai-catalog.json", ...prompt]))[0].name).toBe("backup");
});

test("a registry with no flag shows what is new only while others cannot reach it", async () => {
  const folder = change((await scanned(BEFORE)).folder);
  const found = async (flags) => (await registry(flags, { cwd: folder })).names("mow feed");
  expect(await found([])).toEqual(["script:scripts:mow.sh"]);
  expect(await found(["--public-url", "https://ard.example"])).toEqual([]);
});

const goProgram = (flag) =>
  `// Oar rows the boat.\npackage main\n\nimport "flag"\n\nfunc main() {\n\tflag.Int("${flag}", 1, "how many")\n\tflag.Parse()\n}\n`;

test.each([
  ["main.go", "go run ."],
  ["cmd/oar/main.go", "go run ./cmd/oar"],
])("inspect knows the Go program in %s straight after a scan, and after an edit", async (path, start) => {
  const { folder } = await scanned({ "go.mod": "module example.com/oar\n", [path]: goProgram("strokes") });
  const inspect = (...flags) => ardJson(folder, ["inspect", "oar", ...flags]);
  for (const flags of [["--catalog", "ai-catalog.json"], [], ["--workspace", "."]]) {
    write(folder, { [path]: goProgram("strokes") });
    const { usage, stale } = await inspect(...flags);
    expect([usage, stale]).toEqual([expect.stringMatching(new RegExp(`^${start} .*strokes`)), undefined]);
    write(folder, { [path]: goProgram("pulls") });
    expect((await inspect(...flags)).usage).toContain("pulls");
  }
});

test.each([
  ["scans by itself", false],
  ["has a catalog", true],
])("a server that %s outlives its folder being deleted and made again", async (_, hasCatalog) => {
  const files = { ...BEFORE, ".git/HEAD": "" };
  const folder = hasCatalog ? (await scanned(files)).folder : folderWith(files);
  const { search } = await mcp(folder);
  expect(await search("ferns")).toEqual(["script:scripts:water.sh"]);
  fs.rmSync(folder, { recursive: true });
  write(folder, { ".git/HEAD": "", "scripts/mow.sh": script("Mow the lawn") });
  if (hasCatalog) await scanned(folder);
  await eventually(() => search("lawn ferns")).toEqual(["script:scripts:mow.sh"]);
  write(folder, { "scripts/feed.sh": script("Feed the cat") });
  await eventually(() => search("cat")).toEqual(["script:scripts:feed.sh"]);
});

test("a sidecar that came with a clone cannot have a folder outside it scanned", async () => {
  const outside = folderWith({ "private.sh": script("Pay the owner") });
  const { folder } = await scanned({ ...BEFORE, ".git/HEAD": "" });
  const sidecar = readJson(folder, "ai-catalog.inspect.json");
  Object.values(sidecar)[0].scannedWith = { dirs: [outside] };
  const runs = await offered(write(folder, { "ai-catalog.inspect.json": sidecar }));
  expect(runs.filter((run) => /private|water/.test(run))).toEqual(["sh scripts/water.sh"]);
});

import fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { catalogize } from "../../dist/index.js";
import { ard, ardCommand, ardJson, eventually, scanned, start } from "../support/commands.js";
import { contentsOf, copyOf, folderWith, read, write } from "../support/files.js";

const bothFiles = (folder) => read(folder, "ai-catalog.json") + read(folder, "ai-catalog.inspect.json");

test("after any edits, renames and deletions, an incremental scan equals a full one", async () => {
  const change = fc.tuple(fc.constantFrom("append", "swap", "rename", "delete"), fc.nat(), fc.nat());
  const property = fc.asyncProperty(fc.array(change, { minLength: 3, maxLength: 8 }), async (changes) => {
    const workspace = copyOf("shop");
    for (const [index, [how, one, other]] of changes.entries()) {
      // A file that has only just been written is not cached.
      await sleep(25);
      await catalogize({ workspace });
      const files = Object.entries(contentsOf(workspace)).filter(
        ([path, text]) => text && !path.startsWith("ai-catalog"),
      );
      const [[path, text], [, otherText]] = [files[one % files.length], files[other % files.length]];
      if (how === "append" || how === "swap")
        write(workspace, { [path]: how === "swap" ? otherText : `${text}\n# more words\n` });
      else fs.rmSync(join(workspace, path));
      if (how === "rename") write(workspace, { [path.replace(/[^/]*$/, `new${index}$&`)]: text });
      await catalogize({ workspace });
      expect((await catalogize({ workspace, cache: false })).changed).toBe(false);
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 10 });
});

test("a rescan opens only what changed, and leaves an unchanged catalog alone", async () => {
  const workspace = copyOf("shop");
  const opened = async () => {
    let total = 0;
    await sleep(25);
    const { changed } = await catalogize({ workspace, onProgress: (_, files) => (total = Math.max(total, files)) });
    return [total, changed];
  };
  expect((await opened())[0]).toBeGreaterThan(10);
  const { mtimeMs } = fs.statSync(join(workspace, "ai-catalog.json"));
  expect(await opened()).toEqual([0, false]);
  expect(fs.statSync(join(workspace, "ai-catalog.json")).mtimeMs).toBe(mtimeMs);
  write(workspace, { "scripts/new.sh": "ls\n" });
  expect(await opened()).toEqual([1, true]);
  expect(await opened()).toEqual([0, false]);
});

test.each([
  ["a .venv that git ignores", { ".venv/bin/python": "", ".venv/pyvenv.cfg": "" }],
  ["a module that was missing", { "flags.py": "def add(p):\n    p.add_argument('--fast')\n" }],
  ["a file that a doc names, under tests", { "tests/smoke.sh": "echo ok\n" }],
  ["a rule of git's", { ".gitignore": ".venv\ntool.py\n" }],
  ["the config", { "ard.config.yaml": "host: example.com\n" }],
])("the last scan's result is not given again after a change to %s", async (_, change) => {
  const workspace = folderWith({
    ".gitignore": ".venv\n",
    "CONTRIBUTING.md": "Check it:\n\n```sh\nbash tests/smoke.sh\n```\n",
    "tool.py": `import argparse, flags\nif __name__ == "__main__":\n    p = argparse.ArgumentParser()\n    flags.add(p)\n    p.parse_args()\n`,
  });
  const options = { workspace, output: join(folderWith({}), "catalog.json") };
  await sleep(25);
  await catalogize(options);
  write(workspace, change);
  expect((await catalogize(options)).changed).toBe(true);
  expect((await catalogize({ ...options, cache: false })).changed).toBe(false);
});

/** Scans with a cache of its own, and gives that cache's folder too. */
async function cachedShop() {
  const [folder, home] = [copyOf("shop"), folderWith()];
  const scan = () => ard(folder, ["catalogize"], { env: { XDG_CACHE_HOME: home } });
  await scan();
  return { folder, scan, cache: join(home, "ard-toolkit") };
}

test("an unchanged repository is answered from the last scan's result", async () => {
  const { scan, cache } = await cachedShop();
  // A scan that looked at the files would write this again.
  fs.rmSync(join(cache, "scans"), { recursive: true });
  expect((await scan()).stdout).toContain("up to date");
  expect(fs.readdirSync(cache)).not.toContain("scans");
});

test("a damaged cache is rebuilt in silence", async () => {
  const { folder, scan, cache } = await cachedShop();
  const before = bothFiles(folder);
  for (const purpose of ["scans", "results"]) {
    const file = join(cache, purpose, fs.readdirSync(join(cache, purpose))[0]);
    // It still parses, so only its checksum tells.
    fs.writeFileSync(file, fs.readFileSync(file, "latin1").replaceAll("database", "datebase"), "latin1");
  }
  expect((await scan()).stderr).toBe("");
  expect(bothFiles(folder)).toBe(before);
});

test("--check lists what differs, wherever the checkout lies", async () => {
  const moved = join(folderWith(), "elsewhere");
  fs.renameSync((await scanned(copyOf("shop"))).folder, moved);
  expect((await ard(moved, ["catalogize", "--check"])).status).toBe(0);
  fs.rmSync(join(moved, "scripts/fx.sh"));
  const { status, stdout } = await ard(write(moved, { "bin/new.sh": "ls\n" }), ["catalogize", "--check"]);
  expect(status).toBe(1);
  expect(stdout).toMatch(/^added .*new.sh\nremoved .*fx.sh\n$/);
});

test("--check passes over comments and moved lines, and names the fields that differ", async () => {
  const { folder } = await scanned(copyOf("shop"));
  const check = (files) => ard(write(folder, files), ["catalogize", "--check"]);
  const [makefile, script] = [read(folder, "Makefile"), read(folder, "scripts/backup.py")];
  const commented = { Makefile: `# A remark\n\n\n${makefile}`, "scripts/backup.py": `${script}\n# A remark\n` };
  expect((await check(commented)).status).toBe(0);
  expect(await check({ "scripts/backup.py": script.replace("--format", "--shape") })).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^changed .*backup\S*.*arguments/),
  });
});

test("--watch follows changes, also in a new folder, and stops on a signal", async () => {
  const folder = copyOf("shop");
  const { child, output, done } = start(ardCommand("catalogize", "--watch"), { cwd: folder });
  onTestFinished(() => child.kill());
  await eventually(() => output.stdout).toContain("Cataloged 15");
  write(folder, { "ops/bin/water.sh": "# Water the ferns\nls\n" });
  await eventually(() => bothFiles(folder)).toContain("Water the ferns");
  child.kill("SIGINT");
  expect((await done).status).toBe(0);
});

test("inspect notices a source that changed or went away, and a checkout that moved", async () => {
  const moved = join(folderWith(), "elsewhere");
  fs.renameSync((await scanned(copyOf("shop"))).folder, moved);
  write(moved, { "scripts/backup.py": read(moved, "scripts/backup.py").replace("--keep", "--retain") });
  const reply = await ardJson(moved, ["inspect", "backup", "dump"]);
  expect(reply).toMatchObject({ cwd: moved, usage: expect.stringContaining("--retain"), stale: expect.any(String) });
  fs.rmSync(join(moved, "scripts/deploy.sh"));
  expect((await ard(moved, ["inspect", "deploy"])).stderr).toContain("scripts/deploy.sh no longer exists");
});

test("the config holds the scan's flags and better words for entries, and flags win over it", async () => {
  const config =
    "host: shop.example\nexclude: tools\nentries:\n  task:npm:lint: { hide: true }\n  scripts/fx.sh:\n    description: Download exchange rates\n    tags: [money]\n    queries: [update the forex table]\n";
  const { folder, entries } = await scanned(copyOf("shop", { "ard.config.yaml": config }));
  expect(Object.keys(entries)).toHaveLength(12);
  expect(entries["script:scripts:fx.sh"]).toMatchObject({ description: "Download exchange rates", tags: ["money"] });
  expect((await ardJson(folder, ["search", "forex"])).results[0].identifier).toBe(
    "urn:air:shop.example:script:scripts:fx.sh",
  );
  expect((await scanned(folder, "--host", "other.example")).catalog.host.identifier).toBe("did:web:other.example");
});

test.each(["exclud: [a]", "ignore: maybe", "dirs: [../..]", "output: /etc/x.json", "entries: a: b"])(
  "a config with %j gets a message with its line",
  async (line) => {
    const { status, stderr } = await ard(folderWith({ "ard.config.yaml": `host: shop.example\n${line}\n` }), [
      "catalogize",
    ]);
    expect(status).not.toBe(0);
    expect(stderr).toMatch(/ard.config.yaml(:| line |, line )2/);
  },
);

test("the config's messages name a missing key, and the entry that a bare name means", async () => {
  const messageFor = async (config) =>
    (await ard(copyOf("shop", { "ard.config.yaml": config }), ["catalogize"])).stderr;
  expect(await messageFor("expect:\n  - query: x")).toContain("entry is missing");
  expect(await messageFor("entries:\n  backup: { hide: true }")).toContain('did you mean "script:scripts:backup"?');
});

test("--watch follows a folder that took another's place, writes a deleted catalog again, and tells new warnings", async () => {
  const folder = folderWith({ "ops/x/bin/a.sh": "# First\nls\n" });
  const { child, output } = start(ardCommand("catalogize", "--watch"), { cwd: folder });
  onTestFinished(() => child.kill());
  await eventually(() => bothFiles(folder)).toContain("First");
  fs.renameSync(join(folder, "ops"), join(folderWith(), "ops"));
  for (const word of ["Second", "Third"]) {
    write(folder, { "ops/x/bin/a.sh": `# ${word}\nls\n` });
    await eventually(() => bothFiles(folder)).toContain(word);
    // Past the further scan that a new folder gets.
    await sleep(500);
  }
  fs.rmSync(join(folder, "ai-catalog.json"));
  await eventually(() => bothFiles(folder)).toContain("Third");
  write(folder, { ".mcp.json": "{" });
  await eventually(() => output.stderr).toContain(".mcp.json");
});

test("a command runs in the checkout that holds the catalog, or else in the one that was scanned", async () => {
  const { folder } = await scanned(copyOf("shop", { ".git/HEAD": "" }));
  const cwdFrom = async (place) => (await ardJson(place, ["inspect", "backup"])).cwd;
  const sidecar = read(folder, "ai-catalog.inspect.json");
  const apart = folderWith({ "ai-catalog.json": read(folder, "ai-catalog.json"), "ai-catalog.inspect.json": sidecar });
  expect(await cwdFrom(apart)).toBe(folder);

  const [copy, nested] = [folderWith(), join(folder, ".worktrees/a")];
  fs.cpSync(folder, copy, { recursive: true });
  fs.cpSync(copy, nested, { recursive: true });
  expect(await cwdFrom(nested)).toBe(nested);
  fs.rmSync(join(folder, "ai-catalog.json"));
  expect(await cwdFrom(copy)).toBe(copy);
  expect(await cwdFrom(write(copy, { "ai-catalog.inspect.json": sidecar.replaceAll(folder, "/") }))).toBe(copy);
});

test("inspect says that a source cannot be read, and not that it has changed", async () => {
  const { folder } = await scanned(copyOf("shop"));
  fs.rmSync(join(folder, "scripts/deploy.sh"));
  fs.mkdirSync(join(folder, "scripts/deploy.sh"));
  expect((await ardJson(folder, ["inspect", "deploy"])).stale).toContain("cannot be read");
});

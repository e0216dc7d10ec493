import fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { withLock } from "../../src/util/lock.ts";
import { mcp, scanned } from "../support/commands.js";
import { folderWith, write } from "../support/files.js";
import { scanOf } from "../support/plugins.js";

const manifest = (name) => JSON.stringify({ scripts: { [name]: "node water.js" } }, null, 2);
const conflicted = (ours, theirs) => `<<<<<<< HEAD\n${ours}\n=======\n${theirs}\n>>>>>>> next\n`;
const skill = (description) => `---\nname: ferns\ndescription: ${description}\n---\n`;

test("a server keeps the entries of a file while it has merge markers, and says so", async () => {
  const folder = folderWith({ ".git/HEAD": "", "package.json": manifest("water") });
  const { call } = await mcp(folder);
  const listed = async () => {
    const { commands, notice } = await call("ard_list", {});
    return [commands.map(({ run }) => run).sort(), notice];
  };
  expect(await listed()).toEqual([["npm run water"], undefined]);
  const notice = "package.json cannot be read (merge conflict markers), so its entries are the last good ones.";
  write(folder, { "package.json": conflicted(manifest("water"), manifest("feed")) });
  expect(await listed()).toEqual([["npm run water"], notice]);
  write(folder, { Makefile: "prune:\n\ttrue\n" });
  expect(await listed()).toEqual([["make prune", "npm run water"], notice]);
  expect(await call("ard_inspect", { identifier: "water" })).toMatchObject({ invoke: "npm run water", notice });
  expect((await (await mcp(folder)).call("ard_search", { text: "water" })).notice).toContain(
    "its commands are missing",
  );
  write(folder, { "package.json": manifest("feed") });
  expect(await listed()).toEqual([["make prune", "npm run feed"], undefined]);
});

const NOXFILE = "import nox\n@nox.session\ndef water(session):\n  pass\n";

test.each([
  ["Makefile", "water:\n\ttrue\n", conflicted("feed:\n\ttrue", "prune:\n\ttrue"), "merge conflict markers"],
  ["noxfile.py", NOXFILE, `(( [ '${NOXFILE}`, "a syntax error"],
])("so it does for a %s that its reader gets through", async (path, good, broken, cause) => {
  const folder = folderWith({ ".git/HEAD": "", [path]: good });
  const { call } = await mcp(folder);
  const { commands } = await call("ard_list", {});
  write(folder, { [path]: broken });
  expect(await call("ard_list", {})).toMatchObject({
    commands,
    notice: `${path} cannot be read (${cause}), so its entries are the last good ones.`,
  });
  expect((await (await mcp(folder)).call("ard_list", {})).notice).toContain("may be missing or wrong");
  write(folder, { [path]: good });
  expect((await call("ard_list", {})).notice).toBeUndefined();
});

test("a server sees at once an edit of a linked skill, and of info/exclude", async () => {
  const outside = folderWith({ "SKILL.md": skill("Water the ferns") });
  const folder = folderWith({ ".git/info/exclude": "", ".claude/skills/.keep": "", "bin/ferns.sh": "#!/bin/sh\nls\n" });
  fs.symlinkSync(outside, join(folder, ".claude/skills/ferns"));
  const { call } = await mcp(folder);
  const found = async () => (await call("ard_search", { text: "ferns" })).results.map(({ description }) => description);
  // The second call makes up for what was not yet watched during the first.
  expect([await found(), await found()][1]).toHaveLength(2);
  write(folder, { ".git/info/exclude": "bin/\n" });
  expect(await found()).toEqual(["Water the ferns"]);
  write(outside, { "SKILL.md": skill("Prune the ferns") });
  expect(await found()).toEqual(["Prune the ferns"]);
});

const TOOL = 'import argparse\np = argparse.ArgumentParser()\np.add_argument("--to", help=HELP)\np.parse_args()\n';
const latin = (text) => Buffer.from(text, "latin1");

test.each([
  [{ "bin/a.py": latin(`HELP = "café"\n${TOOL}`) }, "not valid UTF-8"],
  [{ "bin/a.py": `from words import HELP\n${TOOL}`, "bin/words.py": latin('HELP = "café"\n') }, "imports bin/words.py"],
  [{ "bin/a.sh": latin('#!/bin/sh\n# Café\necho "$1"\n') }, "not valid UTF-8"],
  [{ "bin/a.sh": `#!/bin/sh\n${conflicted('echo "$1"', 'echo "$2"')}` }, "merge conflict markers"],
])("a program whose text is in doubt is not complete, and says why (%#)", async (files, cause) => {
  const { records, warnings } = await scanOf(files);
  expect(Object.values(records)).toMatchObject([{ complete: false, note: expect.stringContaining(cause) }]);
  expect(JSON.stringify(warnings)).toContain(cause);
});

test("a Rakefile with a syntax error gets a warning", async () => {
  const { warnings } = await scanOf({ Rakefile: 'desc "Water"\ntask :water do\n  sh("ls"\n' });
  expect(warnings).toEqual([{ path: "Rakefile", message: expect.stringContaining("a syntax error") }]);
});

test("a task file that is not UTF-8 keeps its tasks, with a warning", async () => {
  const { records, warnings } = await scanOf({ Makefile: latin("brew: ## Café\n\ttrue\n") });
  expect([Object.keys(records), warnings[0].message]).toEqual([["task:make:brew"], expect.stringContaining("UTF-8")]);
});

const forty = (line) => Array.from({ length: 40 }, (_, at) => line(at)).join("\n");

test.each([
  [
    "bin/a.py",
    `import argparse\np = argparse.ArgumentParser()\n${forty((at) => `for n in "ab":\n  p.add_argument(f"--{n}${at}", default=[x for x in (${"1, ".repeat(99)})])`)}\np.parse_args()\n`,
  ],
  ["bin/a.ps1", `param(\n${forty((at) => `[string] $A${at} = "b",`)}\n$Last)\nWrite-Output $Last\n`],
  ["Rakefile", forty((at) => `desc "Water"\ntask :a${at} do\n  puts 1\nend`)],
])("what a paused scan made of %s is not kept", async (path, text) => {
  const folder = folderWith({ [path]: text });
  // A file that was written a moment ago is never cached.
  await sleep(50);
  const { records } = await scanOf(folder);
  let now = performance.now();
  const clock = vi.spyOn(performance, "now").mockImplementation(() => (now += 60_000));
  const paused = await scanOf(folder, { cache: true }).finally(() => clock.mockRestore());
  expect(paused.warnings[0].message).toMatch("takes too long");
  expect((await scanOf(folder, { cache: true })).records).toEqual(records);
});

test("a long run of blanks or dots changes nothing that is read", async () => {
  const argumentsWith = async (blanks, dots) => {
    const { records } = await scanOf({
      "bin/a.sh": `#!/bin/sh\n# Usage: a.sh [-v]${blanks}FILE\n#   -v${blanks}Say more\nwhile getopts v flag; do :; done\n`,
      "bin/b.py": `#!/usr/bin/env python3\nfrom ${dots} import c\nimport sys\nprint(sys.argv[1])\n`,
    });
    return Object.values(records).map((record) => record.arguments);
  };
  const plain = await argumentsWith("  ", "....");
  expect(plain[0][0].help).toBe("Say more");
  expect(await argumentsWith(" ".repeat(50_000), ".".repeat(50_000))).toEqual(plain);
});

test.each([1, process.pid])("a lock does not hold because the id %i is in use again", async (pid) => {
  const lock = `.ai-catalog.json.${pid}-abc.lock`;
  const folder = folderWith({ Makefile: "a:\n\ttrue\n", [lock]: "-1" });
  const earlier = new Date(Date.now() - 5000);
  fs.utimesSync(join(folder, lock), earlier, earlier);
  expect((await scanned(folder)).stderr).toBe("");
  expect(fs.existsSync(join(folder, lock))).toBe(false);
});

test("a writer that has to wait says for whom", async () => {
  const folder = folderWith();
  const held = await withLock(join(folder, "a.json"), () => {
    const [name] = fs.readdirSync(folder);
    return { [name]: fs.readFileSync(join(folder, name)) };
  });
  write(folder, held);
  const onWait = vi.fn(() => fs.rmSync(join(folder, Object.keys(held)[0])));
  expect(await withLock(join(folder, "a.json"), () => "done", onWait)).toBe("done");
  expect(onWait).toHaveBeenCalledExactlyOnceWith(expect.stringContaining(`process ${process.pid}`));
});

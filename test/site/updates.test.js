// Whatever befell the last run or its files, the next run leaves what a clean one would.
import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ard, bin, run } from "../support/commands.js";
import { contentsOf, folderWith, ROOT, read, write } from "../support/files.js";
import { published } from "../support/site.js";

const page = (title, text) => `<title>${title}</title><main><p>${text}</main>`;
const FIRST = {
  "index.html": page("Home", "Welcome"),
  "gone/index.html": page("Gone", "Withdrawn words"),
  "fixed.html": page("Fixed", "Mistaken words"),
};
const SECOND = { "index.html": FIRST["index.html"], "fixed.html": page("Fixed", "Corrected words") };

async function expectCleanUpdate(dist, project = folderWith()) {
  fs.rmSync(join(dist, "gone/index.html"));
  const { kept } = await published([], write(dist, SECOND), project);
  const clean = await published([], folderWith(SECOND));
  const withoutReturns = (folder) =>
    Object.entries(contentsOf(folder)).map(([path, text]) => [path, text?.replaceAll("\r", "")]);
  expect([kept, withoutReturns(dist)]).toEqual([[], withoutReturns(clean.dist)]);
}

function changeEach(folder, change) {
  for (const [path, text] of Object.entries(contentsOf(folder)))
    if (text !== null) write(folder, { [path]: change(text, path) });
}

/** Runs a publish that ends itself with a signal, straight after it has put this file in place. */
async function publishUntil(lastFile, signal, dist, flags = []) {
  const hook = `import fs from "node:fs";
    const rename = fs.renameSync;
    fs.renameSync = (from, to) => {
      rename(from, to);
      if (to.endsWith(${JSON.stringify(lastFile)})) process.kill(process.pid, "${signal}");
    };`;
  const node = [process.execPath, "--import", `data:text/javascript,${encodeURIComponent(hook)}`];
  const args = ["publish", dist, "--url", "https://notes.example", ...flags];
  const { status } = await run([...node, bin("ard"), ...args], { cwd: folderWith() });
  expect([status, fs.existsSync(join(dist, lastFile))]).toEqual([null, true]);
}

test.each([
  ["gone/index.md", "SIGINT"],
  ["llms-full.txt", "SIGKILL"],
  [".well-known/ai-catalog.json", "SIGKILL"],
])("after a run that ended at %s by %s", async (lastFile, signal) => {
  const dist = folderWith(FIRST);
  const extras = [
    "--skills",
    join(ROOT, "fixtures/shop/.claude"),
    "--data",
    `plants=${ROOT}fixtures/sites/plants.json`,
  ];
  await publishUntil(lastFile, signal, dist, extras);
  await expectCleanUpdate(dist);
});

test("a killed update leaves both its files and the earlier run's ours, and the owner's edit theirs", async () => {
  const { dist, again } = await published([], folderWith(FIRST));
  const edited = `${read(dist, "llms.txt")}\nMy own line.\n`;
  write(dist, { "llms.txt": edited, "fixed.html": page("Fixed", "Halfway words") });
  await publishUntil("ard/articles/fixed.md", "SIGKILL", dist);
  fs.rmSync(join(dist, "gone/index.html"));
  write(dist, SECOND);
  expect([(await again()).kept, read(dist, "llms.txt")]).toEqual([["llms.txt"], edited]);
  expect(JSON.stringify({ ...contentsOf(dist), "llms.txt": "" })).not.toMatch(/Withdrawn|Mistaken|Halfway/);
});

test("in a checkout with CRLF line ends", async () => {
  const { dist } = await published([], folderWith(FIRST));
  changeEach(dist, (text) => text.replaceAll("\n", "\r\n"));
  await expectCleanUpdate(dist);
});

test("after a formatter has been over the search index", async () => {
  const { dist } = await published([], folderWith(FIRST));
  changeEach(dist, (text, path) => (path.startsWith("ard/search/") ? JSON.stringify(JSON.parse(text), null, 2) : text));
  await expectCleanUpdate(dist);
});

test("with the record of our files lost", async () => {
  const { dist } = await published([], folderWith(FIRST));
  write(dist, { "ard/published.json": "<<<<<<< HEAD" });
  fs.rmSync(join(dist, ".well-known/ard-published.json"));
  fs.rmSync(join(dist, ".nojekyll"));
  await expectCleanUpdate(dist);
});

test("with the record behind by one corrected page", async () => {
  const { dist } = await published([], folderWith(FIRST));
  const halfway = read(dist, "fixed.md").replace("Mistaken", "Halfway");
  await expectCleanUpdate(write(dist, { "fixed.md": halfway, "ard/articles/fixed.md": halfway }));
});

test("with the record lost, the owner's copy of a page's Markdown and their own guide stay", async () => {
  const { dist, again } = await published([], folderWith({ ...FIRST, "llms.txt": "# Mine\n" }));
  const own = { "llms.txt": "# Mine\n", "notes/copy.md": read(dist, "fixed.md"), "notes.md": read(dist, "index.md") };
  write(dist, own);
  fs.rmSync(join(dist, "ard/published.json"));
  await again();
  expect(contentsOf(dist)).toMatchObject(own);
});

test("a file of ours that is already gone does not stop the run", async () => {
  const { dist, again } = await published([], folderWith(FIRST));
  fs.rmSync(join(dist, ".nojekyll"));
  expect((await again(["--target", "netlify"])).articles).toBe(3);
});

test("with the record lost, the owner's edits to our files stay", async () => {
  const { dist, again } = await published([], folderWith(FIRST));
  const edits = { "llms.txt": "Welcome", "fixed.md": "Mistaken", "openapi.json": "Every article" };
  const own = Object.fromEntries(
    Object.entries(edits).map(([path, words]) => [path, read(dist, path).replace(words, "My words")]),
  );
  for (const path of ["ard/published.json", ".well-known/ard-published.json"]) fs.rmSync(join(dist, path));
  write(dist, { ...own, ...SECOND });
  expect((await again()).kept).toEqual(["llms.txt"]);
  expect(contentsOf(dist)).toMatchObject({ ...own, "llms-full.txt": expect.stringContaining("Corrected") });
});

test("an edited llms-full.txt that holds a withdrawn page fails the run", async () => {
  const { dist, again } = await published([], folderWith(FIRST));
  const edited = `${read(dist, "llms-full.txt")}\nMy own line.\n`;
  write(dist, { "llms-full.txt": edited });
  expect((await again()).kept).toEqual(["llms-full.txt"]);
  fs.rmSync(join(dist, "gone/index.html"));
  const { status, stderr } = await ard(folderWith(), ["publish", dist, "--url", "https://notes.example"]);
  expect([status, read(dist, "llms-full.txt")]).toEqual([1, edited]);
  expect(stderr).toContain("https://notes.example/gone/");
});

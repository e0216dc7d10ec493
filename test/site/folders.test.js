import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ard } from "../support/commands.js";
import { contentsOf, folderWith, ROOT, read, readJson, write } from "../support/files.js";
import { EVERYTHING, published } from "../support/site.js";

const page = (title) => `<title>${title}</title><p>Text`;
const slugsIn = (dist) => readJson(dist, "ard/articles.json").articles.map(({ slug }) => slug);
const publish = (dist, ...flags) => ard(folderWith(), ["publish", dist, "--url", "https://notes.example", ...flags]);

test("a clean that spares dot-folders leaves nothing of the last run", async () => {
  const { dist, again } = await published(EVERYTHING);
  for (const name of fs.readdirSync(dist)) if (!name.startsWith(".")) fs.rmSync(join(dist, name), { recursive: true });
  write(dist, { "index.html": page("Home") });
  await again(["--url", "https://moved.example"]);
  expect(JSON.stringify(contentsOf(dist))).not.toMatch(/notes\.example|SKILL/);
});

test("a page that robots.txt closes is not copied to an open address", async () => {
  const files = { "index.html": page("Home"), "own/plan.html": page("Plan") };
  const { dist, skipped, again } = await published(
    [],
    folderWith({ ...files, "robots.txt": "User-agent: *\nDisallow: /own/\n" }),
  );
  expect(skipped).toEqual([{ path: "own/plan.html", reason: "disallowed in robots.txt" }]);
  write(dist, { "robots.txt": "User-agent: *\nDisallow: /\n" });
  expect((await again()).articles).toBe(2);
});

test("a stray HTML file does not hide a folder of Markdown, and what is left out is named", async () => {
  const dist = folderWith({ "a.md": "Text", "b.md": "Text", "c.mdx": "Text", "demo/embed.html": page("Demo") });
  expect((await publish(dist)).stderr).toMatch(/embed\.html: skipped.*c\.mdx: skipped/s);
  expect(slugsIn(dist)).toEqual(["a", "b"]);
});

test("an --exclude that matches nothing stops the run before it writes", async () => {
  const dist = folderWith({ "index.html": page("Home"), "members/plan.html": page("Plan") });
  const before = contentsOf(dist);
  const { status, stderr } = await publish(dist, "--exclude", "dist/members");
  expect([status, contentsOf(dist)]).toEqual([1, before]);
  expect(stderr).toContain("matches no page for dist/members");
});

test("a long name does not stop the run", async () => {
  const names = [`${"水".repeat(82)}.html`, `${"𠮷".repeat(30)}/${"𠮷".repeat(40)}.html`];
  const { status, stderr } = await publish(folderWith(Object.fromEntries(names.map((name) => [name, page("Long")]))));
  expect([status, stderr.match(/too long/g)?.length]).toEqual([0, 1]);
});

test("the site is named by what its titles share, and its own .nojekyll stays", async () => {
  const files = { "index.html": page("Welcome — Notes"), "a.html": page("Bins — Notes"), ".nojekyll": "" };
  const { dist, again } = await published([], folderWith(files));
  await again(["--target", "netlify"]);
  expect([readJson(dist, "ard/articles.json").site.name, read(dist, ".nojekyll")]).toEqual(["Notes", ""]);
});

test("data sets whose operations would share a name are refused", async () => {
  const flags = ["a-b", "a_b"].flatMap((name) => ["--data", `${name}=${join(ROOT, "fixtures/sites/plants.json")}`]);
  expect((await publish(folderWith({ "index.html": page("Home") }), ...flags)).status).toBe(2);
});

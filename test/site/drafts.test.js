// What the author of a Markdown folder holds back.
import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readMarkdownPage } from "../../src/site/pages/markdown-page.ts";
import { outputOf } from "../support/commands.js";
import { contentsOf, folderWith, read } from "../support/files.js";
import { published } from "../support/site.js";

const fenced = (fields) => `---\n${fields}\n---\nText`;

test.each([
  [fenced("publish: false"), "draft"],
  [fenced("Published: No"), "draft"],
  [fenced("dg-publish: false"), "draft"],
  [fenced("permalink: false"), "draft"],
  [fenced("Status: Draft"), "draft"],
  [fenced("is_draft: 1"), "draft"],
  [fenced("tags: [soil, draft]"), "draft"],
  [fenced("_build: { render: never }"), "draft"],
  [fenced("password: 1234"), "private"],
  [fenced("private: true"), "private"],
  [fenced("visibility: members"), "private"],
  [fenced("status: unlisted"), "noindex"],
  [fenced("robots: [noindex, follow]"), "noindex"],
  [fenced("publishDate: 2999-01-01"), "dated in the future"],
  [fenced("expiryDate: 2001-01-01"), "expired"],
  ["Title: Plans\r\nStatus: draft\r\n\r\nText", "draft"],
  ["title: Plans\ndraft: true\n---\nText", "draft"],
  ["public:: false\n\n- Text", "private"],
  ["<!--\n.. title: Plans\n.. status: private\n-->\nText", "private"],
  [`<!-- A licence -->\n${fenced("draft: true")}`, "draft"],
  ["---\ndraft: true\n...\nText", "draft"],
  ["---\ndraft: true\n\nThe fence is never closed", "draft"],
  ['---json\n{ "draft": true }\n---\nText', "draft"],
  [';;;\n"draft": true\n;;;\nText', "draft"],
])("%j is held back as %s", (source, reason) => {
  expect(readMarkdownPage("post.md", source)).toBe(reason);
});

test.each([
  fenced("publish: true\ndraft: false\nprivate: no\npassword:"),
  fenced("status: published\nvisibility: public\npublished: 2020-01-01"),
  fenced("tags: [private keys, drafting]\npermalink: /no/"),
  "# A decision\n\nStatus: draft\n\nText",
  "Note: it rains.\n\nText",
])("%j is published", (source) => {
  expect(JSON.stringify(readMarkdownPage("post.md", source).body)).toContain("Text");
});

test("frontmatter that is a script may say anything, so its page is left out", () => {
  expect(() => readMarkdownPage("post.md", "---js\n{ draft: isLocal() }\n---\nText")).toThrow("cannot be read");
});

test("what git ignores is skipped and named, unless it is tracked", async () => {
  const project = folderWith({
    ".gitignore": "*.local.md\ncoverage/\n",
    "docs/open.md": "Open words",
    "docs/tracked.local.md": "Shared words",
    "docs/keys.local.md": "Classified",
    "docs/team/.gitignore": "/pay.md\n",
    "docs/team/pay.md": "Classified",
    ...Object.fromEntries([..."abcde"].map((name) => [`docs/coverage/${name}.html`, "<p>Classified"])),
  });
  await outputOf(["git", "init", "-q"], { cwd: project });
  await outputOf(["git", "add", "-f", "docs/tracked.local.md"], { cwd: project });
  const { dist, skipped, articles } = await published([], join(project, "docs"), project);
  const ignored = ["keys.local.md", "team/pay.md"].map((path) => ({ path, reason: "ignored by git" }));
  expect([skipped, articles]).toEqual([ignored, 2]);
  expect(JSON.stringify(contentsOf(join(dist, "ard"))) + read(dist, "llms-full.txt")).not.toMatch(/classifi/i);
});

test.each(["dist", "dist/*", "*.html"])("a built site is published although git ignores %s", async (pattern) => {
  const project = folderWith({ ".git/HEAD": "", ".gitignore": pattern, "dist/index.html": "<p>Hi", "dist/a.md": "A" });
  expect(await published([], join(project, "dist"), project)).toMatchObject({ skipped: [], articles: 1 });
});

test("what Jekyll leaves out stays out, and Jekyll is not turned off", async () => {
  const files = {
    "_config.yml": "exclude: [internal]\ncollections:\n  guides: { output: true }\n",
    ...Object.fromEntries(["_guides", "_notes", "_posts", "internal"].map((name) => [`${name}/a.md`, "Text"])),
  };
  const { dist, skipped } = await published(["--target", "github-pages"], folderWith(files));
  expect(skipped.map(({ path }) => path)).toEqual(["_notes/a.md", "internal/a.md"]);
  expect(fs.existsSync(join(dist, ".nojekyll"))).toBe(false);
});

test("a git-ignored file beside a skill is not published with it", async () => {
  const project = folderWith({
    ".git/HEAD": "",
    ".gitignore": "token.json\n",
    "skills/sow/SKILL.md": "---\nname: sow\ndescription: Sow seeds.\n---\nRun scripts/sow.sh.",
    "skills/sow/scripts/sow.sh": "echo sown",
    "skills/sow/scripts/token.json": "{}",
  });
  const { dist } = await published(["--skills", "skills"], folderWith({ "index.html": "<p>Hi" }), project);
  expect(fs.readdirSync(join(dist, ".well-known/agent-skills/sow/scripts"))).toEqual(["sow.sh"]);
});

test.each([
  ["content/plans/_index.md", "---\ncascade:\n  draft: true\n---\n"],
  ["content/_index.md", '+++\n[[cascade]]\ndraft = true\n[cascade._target]\npath = "/plans/**"\n+++\n'],
  ["hugo.toml", '[cascade]\ndraft = true\n[cascade.target]\npath = "/plans/**"'],
  ["content/plans/plans.json", '{ "draft": true }'],
  ["content/plans/plans.11tydata.js", 'export default { tags: ["posts"], draft: !process.env.PREVIEW };'],
  ["content/plans/2030/pay.11tydata.json", '{ "permalink": false }'],
  ["content/plans/.meta.yml", "draft: true"],
  ["content/_config.yml", "defaults:\n  - scope: { path: plans }\n    values: { draft: true }"],
])("a page inherits its being a draft from %s", async (path, text) => {
  const project = folderWith({
    "eleventy.config.js": "",
    "content/open.md": "Open words",
    "content/content.11tydata.js": 'export default { tags: ["posts"], layout: "post.njk" };',
    "content/plans/done.md": fenced("draft: false"),
    "content/plans/2030/pay.md": "Classified",
    [path]: text,
  });
  const { dist, skipped, articles } = await published([], join(project, "content"), project);
  expect(skipped).toContainEqual({ path: "plans/2030/pay.md", reason: "draft" });
  expect([articles, read(dist, "llms-full.txt").includes("Classified")]).toEqual([2, false]);
});

test("without Eleventy, a JSON file beside a page says nothing about it", async () => {
  const folder = folderWith({ "package.md": "The manifest", "package.json": { private: true } });
  expect(await published([], folder)).toMatchObject({ skipped: [], articles: 1 });
});

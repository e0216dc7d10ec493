import fs from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { fromMarkdown } from "mdast-util-from-markdown";
import { expect, test } from "vitest";
import { escaped } from "../../src/site/pages/markdown.ts";
import { ard } from "../support/commands.js";
import { contentsOf, copyOf, folderWith, read, readJson, write } from "../support/files.js";
import { expectValidCatalog, hasSchemas } from "../support/schemas.js";
import { EVERYTHING, published } from "../support/site.js";

const OUR_TAGS = /<(link|meta|script) data-ard=""[^>]*>(<\/script>)?/g;
const slugsIn = (dist) => readJson(dist, "ard/articles.json").articles.map(({ slug }) => slug);

test("the files that an agent reads", async () => {
  const { dist, skipped } = await published(EVERYTHING);
  const files = ["posts/compost/index.md", "llms.txt", "agents.md", "robots.txt", "_headers", "bare.html"];
  await expect(files.map((path) => `==> ${path}\n${read(dist, path)}`).join("\n")).toMatchFileSnapshot(
    "files.snapshot.txt",
  );
  expect(skipped.map(({ reason }) => reason)).toEqual(["404 page", "redirect", "noindex"]);
  expect(read(dist, "llms-full.txt")).toMatch(/Pinch out.*worm bin/s);
  expect(gzipSync(read(dist, "ard/webmcp.js")).length).toBeLessThan(12_000);
});

test.skipIf(!hasSchemas)("the catalog satisfies both schemas, with a date-time made of a bare date", async () => {
  const { dist } = await published([...EVERYTHING, "--exclude", "tomatoes.html"]);
  const catalog = readJson(dist, ".well-known/ard.json");
  expectValidCatalog(catalog);
  expect(catalog.entries.map(({ identifier }) => identifier)).toEqual(
    ["api:site", "mcp:site", "skill:release-notes"].map((tail) => `urn:air:notes.example:${tail}`),
  );
  expect(catalog.entries[0].updatedAt).toBe("2026-03-01T00:00:00.000Z");
  expect(read(dist, ".well-known/ai-catalog.json")).toBe(read(dist, ".well-known/ard.json"));
});

test("it changes nothing else in a page, and gives the same bytes when run twice", async () => {
  const odd = {
    "bom.html": "\ufeff<!DOCTYPE html>\r\n<HTML><HEAD><script>'</head>'</script></HEAD>\r\n<p>Text",
    "fragment.html": "<p>Only a paragraph",
  };
  const dist = copyOf("sites/built", odd);
  const before = contentsOf(dist);
  const { project, again } = await published([...EVERYTHING, "--origin-trial", 'to"ken'], dist);
  const once = [contentsOf(dist), contentsOf(project)];
  for (const path of Object.keys(before).filter((each) => each.endsWith(".html")))
    expect(once[0][path].replace(OUR_TAGS, "")).toBe(before[path]);
  expect(once[0]["bom.html"]).toMatch(
    /<\/script><meta data-ard="" http-equiv="origin-trial" content="to&#34;ken">.*><\/HEAD>/,
  );
  await again();
  expect([contentsOf(dist), contentsOf(project)]).toEqual(once);
});

test("what it wrote for a page that is gone, or a function that is no longer wanted, goes too", async () => {
  const { dist, project, again } = await published(EVERYTHING);
  fs.rmSync(join(dist, "posts/compost/index.html"));
  await again(["--exclude", "bare.html"]);
  expect(JSON.stringify([{ ...contentsOf(dist), "ard/webmcp.js": "" }, contentsOf(project)])).not.toMatch(
    /worm bin|seed-swap|bare\.md|server-card|SKILL|functions\/mcp|example\/mcp/,
  );
  expect(fs.existsSync(join(dist, "posts/compost"))).toBe(false);
});

test("the owner's own files, rules and entries stay", async () => {
  const theirs = {
    identifier: "urn:air:notes.example:agent:helper",
    displayName: "Helper",
    type: "a/b",
    url: "https://notes.example/",
  };
  const own = {
    "llms.txt": "# Mine\n",
    "openapi.json": "{}",
    "bare.md": "My source",
    _headers: "/*\n  Access-Control-Allow-Origin: *\n",
  };
  const { dist, again, kept } = await published(
    EVERYTHING,
    copyOf("sites/built", { ...own, ".well-known/ai-catalog.json": { entries: [theirs] } }),
  );
  await again();
  for (const path of ["llms.txt", "openapi.json", "bare.md"]) expect(read(dist, path)).toBe(own[path]);
  expect(kept).toEqual(["llms.txt"]);
  expect(read(dist, "_headers").match(/Access-Control/g)).toHaveLength(1);
  expect(read(dist, "bare.html")).toMatch(/href="\/ard\/openapi.json".*href="\/bare.html.md"/);
  expect(readJson(dist, ".well-known/ard.json").entries.at(-1)).toEqual(theirs);
});

test("a page's text stays text", async () => {
  const nasty = "&lt;script&gt;alert(1)&lt;/script&gt; ](https://evil.example) [x\n# Injected";
  const html = `<title>${nasty}</title><main><p>${nasty} <a href="javascript:alert(1)">go</a><!-- a private remark --></p>`;
  const { dist } = await published([], folderWith({ "index.html": html }));
  for (const path of ["index.md", "llms.txt", "agents.md", "llms-full.txt"])
    expect(JSON.stringify(fromMarkdown(read(dist, path)))).not.toMatch(
      /"type":"html"|"url":"(https:\/\/evil|javascript)|"value":"Injected|private remark/,
    );
  expect(read(dist, "ard/webmcp.js")).not.toContain("<script");
  const marks = fc
    .array(fc.constantFrom(..."\\`*_[]()<>#&!|-+=~.1a ", "amp;"), { minLength: 1 })
    .map((parts) => parts.join("").replace(/ +/g, " ").trim())
    .filter(Boolean);
  const staysText = (text) =>
    void expect(fromMarkdown(escaped(text)).children).toMatchObject([
      { type: "paragraph", children: [{ type: "text", value: text }] },
    ]);
  fc.assert(fc.property(marks, staysText), { seed: 2, numRuns: 1000 });
});

test("a folder of Markdown is published without its drafts, and is left as it is", async () => {
  const files = {
    "guide.md": "---\r\ntitle: The guide\r\ndate: 2026-01-02\r\n---\r\nSee [more](more.md).\r\n",
    "more.md": "# More\n\nText.\n",
    "wip.md": "+++\ndraft = true\n+++\nSecret plans\n",
  };
  const { dist, again } = await published([], folderWith(files));
  await again();
  expect(slugsIn(dist)).toEqual(["guide", "more"]);
  expect(read(dist, "ard/articles/guide.md")).toContain("[more](https://notes.example/more.md)");
  expect(contentsOf(dist)).toMatchObject(files);
});

test.each([
  ["netlify", ["netlify/functions/mcp.mjs"], "https://notes.example/mcp"],
  ["vercel", ["vercel.json", "api/mcp.mjs"], "https://notes.example/api/mcp"],
  ["firebase", ["firebase.json"], undefined],
  ["github-pages", [], undefined],
])("--target %s writes its files, and advertises a function only if there is one", async (target, files, endpoint) => {
  const configs = {
    "vercel.json": { cleanUrls: true, headers: [{ source: "/a", headers: [] }] },
    "firebase.json": { hosting: { public: "dist", ignore: ["**/.*"] } },
  };
  const { dist, project, projectFiles, mcp, again } = await published(
    ["--target", target],
    undefined,
    folderWith(configs),
  );
  await again();
  expect([projectFiles, mcp]).toEqual([files.map((file) => join(project, file)), endpoint]);
  expect(read(dist, ".well-known/ard.json").includes("mcp")).toBe(endpoint !== undefined);
  const expected = {
    netlify: () => expect(read(dist, "_headers")).toContain("/.well-known/ard.json\n  Access-Control-Allow-Origin: *"),
    vercel: () =>
      expect(readJson(project, "vercel.json")).toMatchObject({
        cleanUrls: true,
        headers: [{ source: "/a" }, { headers: [{ value: "*" }] }],
      }),
    firebase: () =>
      expect(readJson(project, "firebase.json").hosting).toMatchObject({
        ignore: ["**/.*"],
        headers: [{}],
      }),
    "github-pages": () =>
      expect([read(dist, ".nojekyll"), read(dist, "index.html")]).toEqual([
        "",
        expect.stringContaining('href="/ard/ai-catalog.json"'),
      ]),
  };
  expected[target]();
});

test("settings can live in the config, and flags win", async () => {
  const project = folderWith({
    "ard.config.yaml": "site:\n  url: https://config.example\n  license: MIT\n  exclude: [ja, posts]\n",
  });
  const { dist, url } = await published([], undefined, project);
  expect([url, slugsIn(dist), readJson(dist, "ard/articles.json").license]).toEqual([
    "https://notes.example/",
    ["index", "bare"],
    "MIT",
  ]);
});

test.each([
  [[], "address is missing"],
  [["--url", "notes.example"], "must be an http or https address"],
  [["--url", "https://a.example", "--target", "aws"], "unknown target"],
  [["--url", "https://a.example", "--data", "x=gone.json"], "cannot read the data set"],
  [["--url", "https://a.example", "--target", "vercel"], "has its own api/mcp.mjs"],
])("%j is refused before anything is written", async (flags, message) => {
  const dist = copyOf("sites/built");
  const before = contentsOf(dist);
  expect((await ard(write(folderWith(), { "api/mcp.mjs": "mine" }), ["publish", dist, ...flags])).stderr).toContain(
    message,
  );
  expect(contentsOf(dist)).toEqual(before);
});

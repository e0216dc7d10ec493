// What only shows across a site's pages: its theme, its sections, and what makes each page different.
import { expect, test } from "vitest";
import { ard } from "../support/commands.js";
import { contentsOf, folderWith, read, readJson } from "../support/files.js";
import { bodyOf } from "../support/pages.js";
import { published } from "../support/site.js";

const MOTTO = '<meta name="description" content="A site on gardens.">';
const page = (title, main, head = MOTTO, language = "en") =>
  `<!doctype html><html lang="${language}"><head><title>${title} | Field Notes</title>${head}</head><body><main>${main}</main></body></html>`;
const NAMES = ["Bins", "Worms", "Seeds", "Pots"];
const pagesWith = (mainOf, headOf) =>
  Object.fromEntries(NAMES.map((name) => [`${name.toLowerCase()}.html`, page(name, mainOf(name), headOf?.(name))]));
const ownText = (name) => `${name} need more care than most people would think, above all in winter.`;

async function publish(files, ...flags) {
  const dist = folderWith(files);
  const result = await ard(folderWith(), ["publish", dist, "--url", "https://notes.example", ...flags]);
  expect(result.status, result.stderr).toBe(0);
  const articles = Object.fromEntries(readJson(dist, "ard/articles.json").articles.map((each) => [each.slug, each]));
  return { ...result, dist, articles, body: (path) => bodyOf({ markdown: read(dist, path) }) };
}

test("titles lose the site's name, and the text loses the theme's lines but keeps the author's", async () => {
  const { articles, body, stderr } = await publish({
    ...pagesWith(
      (name) =>
        `<p>We have moved house, and so has this site.<div><a href="/">Back</a></div><div>${name}</div><h2>${name}</h2><div>Copy page</div>
        <p>${ownText(name)}<h1>Later</h1><p>Wash your hands.<div>Was this helpful?</div>`,
    ),
    "empty.html": page("Empty", "<h2>Empty</h2><div>Copy page</div>"),
  });
  expect(Object.values(articles).map(({ title }) => title)).toEqual(NAMES.toSorted());
  expect(body("bins.md")).toBe(`${ownText("Bins")}\n\n# Later\n\nWash your hands.`);
  expect(stderr).toMatch(/empty.html: no text.*bins.html and 3 more share the description "A site on gardens."/s);
});

test.each([
  ["a callout", (name) => `<div class="admonition note"><p>This page, on ${name}, is still being written by us.</div>`],
  ["a shared opening", () => "<p>This guide was sent in by a reader, and we have not tried it."],
  ["a dateline", (name) => `<p>March 3, 2026 - see also the newer page on ${name}, which is longer`],
])("%s describes no page", async (_, openingOf) => {
  const { articles, body } = await publish(
    pagesWith((name) => `<h1>${name}</h1>${openingOf(name)}<p>${ownText(name)}`),
  );
  expect([articles.bins.description, body("bins.md").split("\n\n").length]).toEqual([ownText("Bins"), 2]);
});

test.each([
  [(name) => `${name}# ${ownText(name)} Care# ls`, ownText("Bins")],
  [(name) => `${ownText(name)} Care ls -l`, ownText("Bins")],
  [(name) => `{{ summary of ${name} }}`, ownText("Bins")],
  [(name) => `${name} in C# and F#, explained.`, "Bins in C# and F#, explained."],
])("a generator's summary is passed over, and an author's is kept (%#)", async (summaryOf, expected) => {
  const { articles } = await publish(
    pagesWith(
      (name) => `<h1>${name}</h1><p>${ownText(name)}<h2>Care</h2><pre>ls -l</pre>`,
      (name) => `<meta name="description" content="${summaryOf(name)}">`,
    ),
  );
  expect(articles.bins.description).toBe(expected);
});

test("every indexable page links to the catalog, and a home page's text may lie beside an empty main", async () => {
  const { dist, body } = await publish({
    "index.html": page("Home", "").replace("<main>", "<section><h1>Welcome</h1><p>Dig in.</section><main>"),
    "app.html": page("App", ""),
    "theme/base.html": '{% extends "main.html" %} Text',
  });
  expect(body("index.md")).toBe("Dig in.");
  expect(read(dist, "app.html")).toContain('rel="ard"');
  expect(read(dist, "app.html") + read(dist, "llms.txt")).not.toMatch(/text\/markdown|extends/);
});

test("the owner can name the content, what to drop and the catalog's queries", async () => {
  const files = pagesWith(
    (name) => `<p>About ${name}<aside class="real"><p>${ownText(name)}<p class="ad">Buy ${name}</aside>`,
  );
  const project = folderWith({
    "ard.config.yaml": "site:\n  content: .real\n  drop: .ad\n  queries: [how to compost, when to sow]\n",
  });
  const { dist } = await published([], folderWith(files), project);
  expect(bodyOf({ markdown: read(dist, "bins.md") })).toBe(ownText("Bins"));
  expect(readJson(dist, ".well-known/ard.json").entries[0].representativeQueries).toEqual([
    "how to compost",
    "when to sow",
  ]);
  expect((await publish(files, "--drop", ".gone")).stderr).toContain('".gone" matches on no page');

  const untouched = folderWith(files);
  for (const flags of [
    ["--content", "p["],
    ["--drop", "p:nonsense"],
    [..."123456"].flatMap((query) => ["--query", query]),
  ]) {
    const { status } = await ard(folderWith(), ["publish", untouched, "--url", "https://notes.example", ...flags]);
    expect([status, contentsOf(untouched)]).toEqual([2, files]);
  }
});

test("llms.txt and the catalog have sections, with the lists of pages last", async () => {
  const post = (name, language) => page(name, `<h1>${name}</h1><p>${ownText(name)}`, "", language);
  const { dist } = await publish({
    "index.html": post("Home"),
    "about/index.html": post("About"),
    "guide/tags.html": post("Plant tags"),
    "guide/index.html": post("Start"),
    "blog/2026/worms.html": post("Worms"),
    "de/guide/saat.html": post("Saat", "de"),
    "tags/worms.html": page("Tagged", '<h1>Tagged</h1><p>One post: <a href="/blog/2026/worms.html">Worms</a>'),
    "blog/index.html": page(
      "Blog",
      `<h1>Blog</h1><h2><a href="/blog/2026/worms.html">Worms</a></h2><p>${ownText("Worms")}`,
    ),
  });
  const outline = read(dist, "llms.txt")
    .match(/(?<=^## ).*|(?<=^- \[)[^\]]*/gm)
    .slice(3);
  expect(outline.join(" > ")).toBe(
    "Articles (English, en) > Home > About > Blog (English, en) > Worms > Guide (English, en) > Start > Plant tags > Guide (German, de) > Saat > Optional: tags, archives and other lists > Blog > Tagged",
  );
  expect(readJson(dist, ".well-known/ard.json").entries[0]).toMatchObject({
    description: expect.stringContaining("Guide (Start; Plant tags)"),
    tags: ["guide", "blog"],
  });
});

test("each Markdown page points to llms.txt, and on request each page's body, until that is taken back", async () => {
  const files = {
    "a.html": page("A", "<p>Text"),
    "bare.html": "<title>B</title>Only text",
    "table.html": "<table><tr><td>Cell",
  };
  const { dist, again } = await published([], folderWith(files));
  const plain = contentsOf(dist);
  expect(plain["a.md"]).toContain("<https://notes.example/llms.txt>");
  await again(["--html-pointer"]);
  const pointing = contentsOf(dist);
  for (const path of Object.keys(files))
    expect(pointing[path]).toMatch(/<div data-ard[^>]*>[^<]*<a href="\/llms.txt".*(Text|Only text|Cell)/);
  expect(pointing["a.md"]).toBe(plain["a.md"]);
  await again(["--html-pointer"]);
  expect(contentsOf(dist)).toEqual(pointing);
  await again();
  expect(contentsOf(dist)).toEqual(plain);
});

test.each([
  ["pictures with no words", (name) => `<p><img src="/${name}.jpg" alt="">`, "![](https://notes.example/Bins.jpg)"],
  ["recordings", (name) => `<audio controls src="/${name}.mp3"></audio>`, "[audio](https://notes.example/Bins.mp3)"],
  ["downloads", (name) => `<p><a href="/${name}.pdf">Slides</a>`, "[Slides](https://notes.example/Bins.pdf)"],
  ["a heading's whole answer", () => "<h2>Returns</h2><p>Nothing", "## Returns\n\nNothing"],
])("what ends every page may be the author's: %s", async (_, endOf, expected) => {
  const themes = (name) => `<p><img src="/rule.png" alt=""><p><a href="/edit/${name}.md">Edit</a>`;
  const { body } = await publish(
    pagesWith((name) => `<h1>${name}</h1><p>${ownText(name)}</p>${endOf(name)}${themes(name)}`),
  );
  expect(body("bins.md")).toBe(`${ownText("Bins")}\n\n${expected}`);
});

test("a later section that is named as the page keeps its heading", async () => {
  const { body } = await publish(
    pagesWith(
      (name) => `<p><a href="/${name}/">Get ${name}</a><h2>Needs</h2><p>${ownText(name)}<h2>${name}</h2><p>Go.`,
    ),
  );
  expect(body("bins.md")).toMatch(/^\[Get Bins\].*## Needs.*## Bins\n\nGo\.$/s);
});

test("an article may open with a linked heading, and a list may have one post", async () => {
  const card = '<h2><a href="/worms.html">Worms</a></h2>';
  const { dist } = await publish({
    "worms.html": page("Worms", `<h1>Worms</h1><p>${ownText("Worms")}`),
    "pests.html": page("Pests", `<h1>Pests</h1>${card}<p>${ownText("These")}<h2>Slugs</h2><p>${ownText("Slugs")}`),
    "category/soil.html": page("Soil", `<h1>Soil</h1><p>1 min read${card}<p>${ownText("Worms")}`),
    "posts/index.html": page(
      "Posts",
      '<h1>Posts</h1><ul><li>May</ul><h2><a href="a/">A</a></h2><p>Its start<h2>Its part</h2>',
    ),
    "_static/macros.html": "<!-- Built -->\n{# Assets #}\n{% macro head() %} Text {% endmacro %}",
  });
  expect(read(dist, "llms.txt")).toMatch(/\[Pests\].*## Optional: tags.*\[Soil\].*\[Posts\]/s);
  expect(read(dist, "llms.txt")).not.toContain("macro");
});

test("two titles of a small site that open alike do not name it", async () => {
  const titled = (title) => `<title>${title}</title><p>${ownText(title)}`;
  const { articles, dist } = await publish({
    "index.html": titled("Notes"),
    "a.html": titled("Worms - part 1"),
    "b.html": titled("Worms - part 2"),
  });
  expect([articles.a.title, read(dist, "llms.txt").split("\n")[0]]).toEqual(["Worms - part 1", "# Notes"]);
});

test.each([
  ["below the title", (title) => `${title}<p>Deprecated`, 4, "Deprecated"],
  ["above the title", (title) => `<p>Deprecated</p>${title}`, 3, "Deprecated"],
  ["as a link", (title) => `${title}<p><a href="/new/">Moved</a>`, 3, "[Moved](https://notes.example/new/)"],
])("a short line that many pages have is the author's: %s", async (_, withLine, pages, expected) => {
  const opening = (name) => (NAMES.indexOf(name) < pages ? withLine(`<h1>${name}</h1>`) : `<h1>${name}</h1>`);
  const { body } = await publish(pagesWith((name) => `${opening(name)}<p>${ownText(name)}`));
  expect(body("bins.md")).toBe(`${expected}\n\n${ownText("Bins")}`);
});

test("a theme's line that goes is named, and stays in content that the owner names", async () => {
  const files = pagesWith((name) => `<h1>${name}</h1><p>Copy page<p>${ownText(name)}`);
  expect((await publish(files)).stdout).toContain('Many pages repeat "Copy page"');
  expect((await publish(files, "--content", "main")).body("bins.md")).toBe(`Copy page\n\n${ownText("Bins")}`);
});

test("without a main, a header that opens the text is kept, and a search page is no article", async () => {
  const { body, dist } = await publish({
    "index.html": "<header><h1>Ann Lee</h1><p>I make pots.</p></header><p>Call me.",
    "search.html": "<h1>Search</h1><p>Type some words.",
  });
  expect(body("index.md")).toBe("I make pots.\n\nCall me.");
  expect(read(dist, "llms.txt")).toMatch(/other lists\n\n- \[Search/);
});

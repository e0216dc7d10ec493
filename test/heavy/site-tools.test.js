import { expect, onTestFinished, test, vi } from "vitest";
import { copyOf, read } from "../support/files.js";
import { EVERYTHING, previewOf, published, remoteTools } from "../support/site.js";

const LONG = `<h1>The almanac</h1>${Array.from({ length: 900 }, (_, n) => `<p>Day ${n} brings weather of its own kind.</p>`).join("")}`;

async function tools(mode) {
  const { dist } = await published(
    EVERYTHING,
    copyOf("sites/built", { "almanac.html": LONG, "zh.html": "<h1>阳台种菜</h1><p>如何防治蚜虫和其他害虫。</p>" }),
  );
  const url = await previewOf(dist);
  return { url, ...(await remoteTools(`${url}mcp`, mode)) };
}

test.each(["legacy", { pin: "2026-07-28" }])(
  "questions, words that stand apart and CJK queries find their page (%j)",
  async (mode) => {
    const { call, client } = await tools(mode);
    expect(client.getInstructions()).toMatch(/Licence: CC-BY-4.0.*name its title/);
    for (const [query, slug] of [
      ["balcony compost", "posts-compost"],
      ["How do I keep a worm bin from smelling?", "posts-compost"],
      ["tomatos purning", "posts-tomatoes"],
      ["夏はいつ水をやればいいですか", "ja-水やり"],
      ["怎么防治蚜虫", "zh"],
    ]) {
      expect((await call("search_articles", { query })).results[0].slug).toBe(slug);
      expect(await call("get_article", { slug })).toMatchObject({ slug, parts: 1 });
    }
  },
);

test("a result has its heading and snippet, lists come last, and a language narrows", async () => {
  const filler = "<p>Nothing of note happens in this month. ".repeat(20);
  const files = {
    "year.html": `<html lang="en-GB"><h1>The year</h1>${filler}<h2 id="may">May</h2><p>${"Wait. ".repeat(90)}Then the slugs arrive. ${"Wait. ".repeat(90)}`,
    "de.html": '<html lang="de"><h1>Schnecken</h1><p>Auf Englisch: slugs.',
    "tags/slugs.html": '<html lang="en"><h1>Slugs</h1><a href="/year.html">Slugs in the year</a>',
  };
  const { call } = await remoteTools(
    `${await previewOf((await published(EVERYTHING, copyOf("sites/built", files))).dist)}mcp`,
  );
  const search = async (input) => (await call("search_articles", { query: "slugs", ...input })).results;
  const [first, second] = await search({ language: "en" });
  expect([first.slug, first.heading, first.headingUrl, second.slug]).toEqual([
    "year",
    "May",
    `${first.url}#may`,
    "tags-slugs",
  ]);
  expect(first.snippet).toMatch(/^….{20,80}the slugs arrive.{100,200}…$/);
  expect((await search({ language: "de-AT" })).map(({ slug }) => slug)).toEqual(["de"]);
  expect((await call("search_articles", { query: "夏の水やり", language: "ja" })).results[0].snippet).toContain(
    "真夏は",
  );
  expect((await call("list_articles", { language: "de" })).total).toBe(1);
  expect((await call("search_articles", { query: "slugs", language: "fr" })).hint).toMatch(/one of: .*de/);
});

test("bad input is an error, and odd limits are clamped", async () => {
  const { call, client, url } = await tools();
  for (const input of [{}, { query: "" }, { query: 7 }])
    expect((await call("search_articles", input)).isError).toBe(true);
  for (const slug of ["../../robots", "nope", undefined])
    expect(await call("get_article", { slug })).toMatchObject({
      isError: true,
      hint: expect.stringContaining("posts-compost"),
    });
  const sizes = await Promise.all(
    [-1, 0, 2, 1000].map(async (limit) => (await call("list_articles", { limit })).articles.length),
  );
  expect(sizes).toEqual([1, 7, 2, 7]);
  expect((await call("list_articles", {})).articles[0].slug).toBe("posts-tomatoes");
  await expect(client.callTool({ name: "nope" })).rejects.toMatchObject({ code: -32602 });
  const statuses = await Promise.all(
    ["GET", "PUT", "DELETE", "OPTIONS"].map(async (method) => (await fetch(`${url}mcp`, { method })).status),
  );
  expect(statuses).toEqual([405, 405, 405, 204]);
});

test("a long article is read in parts that add up to the whole", async () => {
  const { call, url } = await tools();
  const parts = [];
  for (let part = 1; part; part = parts.at(-1).nextPart)
    parts.push(await call("get_article", { slug: "almanac", part }));
  expect(parts).toHaveLength(3);
  expect(parts.map(({ markdown }) => markdown).join("")).toBe(await (await fetch(`${url}almanac.md`)).text());
});

test("a data set has its own tools", async () => {
  const { call } = await tools();
  expect(await call("list_plants", { query: "SHADE" })).toEqual({
    total: 1,
    about: { source: "Our own beds" },
    records: [{ id: "mint", sun: "shade", spreads: true }],
  });
  expect((await call("get_plants", { id: "basil" })).record.sun).toBe("full");
  expect(await call("get_plants", { id: "basel" })).toMatchObject({
    isError: true,
    hint: expect.stringContaining("Did you mean basil"),
  });
});

test.each([
  ["netlify", (module) => module.default],
  ["vercel", (module) => module.default.fetch],
])("the file for %s answers plain curl, and a search downloads no article", async (target, handlerOf) => {
  const { dist, projectFiles, mcp } = await published(["--target", target]);
  const url = await previewOf(dist);
  const handler = handlerOf(
    await import(
      /* @vite-ignore */ `data:text/javascript,${encodeURIComponent(read(projectFiles.find((file) => file.endsWith("mcp.mjs"))))}`
    ),
  );
  const fetched = vi.spyOn(globalThis, "fetch");
  onTestFinished(() => fetched.mockRestore());
  const body = JSON.stringify({
    jsonrpc: "2.0",
    id: 1,
    method: "tools/call",
    params: { name: "search_articles", arguments: { query: "worm" } },
  });
  const response = await handler(
    new Request(new URL(new URL(mcp).pathname, url), {
      method: "POST",
      body,
      headers: { accept: "*/*", "content-type": "application/json" },
    }),
  );
  expect(await response.text()).toContain("posts-compost");
  expect(fetched.mock.calls.map(([address]) => address.pathname.split("/")[2])).toEqual(Array(4).fill("search"));
});

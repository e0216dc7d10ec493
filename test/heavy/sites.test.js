import fs from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { expect, onTestFinished, test } from "vitest";
import { connected, eventually, outputOf } from "../support/commands.js";
import { copyOf, folderWith, read, readJson } from "../support/files.js";
import { EVERYTHING, failuresOf, previewOf, published, remoteTools } from "../support/site.js";
import { browse, npmTool, TOOLS } from "../support/tools.js";

const QUIET = { ASTRO_TELEMETRY_DISABLED: "1", REDOCLY_TELEMETRY: "off", REDOCLY_SUPPRESS_UPDATE_NOTICE: "true" };

test.each([
  ["astro", [npmTool("astro"), "build"], "dist", "https://notes.example/garden/", ["index", "compost"]],
  ["eleventy", [npmTool("eleventy")], "_site", "https://notes.example/", ["index", "compost"]],
  ["hugo", ["hugo"], "public", "https://notes.example/", ["水やり", "compost", "index"]],
])("a site built by %s passes check-site", async (name, build, output, url, slugs) => {
  const project = copyOf(`sites/${name}`);
  if (name === "astro") fs.symlinkSync(join(TOOLS, "node_modules"), join(project, "node_modules"));
  await outputOf(build, { cwd: project, env: QUIET });
  const { dist } = await published([...EVERYTHING, "--url", url], join(project, output), project);
  expect(readJson(dist, "ard/articles.json").articles.map(({ slug }) => slug)).toEqual(slugs);
  expect(read(dist, "compost/index.md")).toContain(
    "| Cardboard | 2 |\n\n```python\nratio = browns / greens\nprint(ratio)\n```\n",
  );
  expect(await failuresOf(await previewOf(dist))).toEqual([]);
});

test("redocly passes the OpenAPI file", async () => {
  const { dist } = await published(EVERYTHING);
  expect(
    JSON.parse(
      await outputOf([npmTool("redocly"), "lint", "--format=json", join(dist, "openapi.json")], { env: QUIET }),
    ).problems,
  ).toEqual([]);
});

test("Chromium lists and calls the three tools through WebMCP, and nothing is fetched before", async () => {
  const url = await previewOf((await published(["--url", "https://notes.example/garden/"])).dist);
  const { page, said, fetched } = await browse({ args: ["--enable-features=WebMCP"] });
  await page.goto(`${url}posts/compost/`);
  await eventually(async () => (await page.webmcp.tools()).map(({ name }) => name).sort()).toEqual([
    "get_article",
    "list_articles",
    "search_articles",
  ]);
  expect(fetched.join()).not.toContain("ard/search");
  const call = (name, input) =>
    page.evaluate(
      async ([name, input]) =>
        JSON.parse(
          await document.modelContext.executeTool(
            (await document.modelContext.getTools()).find((tool) => tool.name === name),
            input,
          ),
        ),
      [name, input],
    );
  expect((await call("list_articles", { limit: 1000 })).total).toBe(5);
  const { slug } = (await call("search_articles", { query: "水を与える時間は？" })).results[0];
  expect(fetched.join()).not.toMatch(/\.md|llms-full/);
  expect((await call("get_article", { slug })).markdown).toContain("真夏は");
  expect(await call("search_articles", {})).toMatchObject({ isError: true, error: expect.stringContaining("missing") });
  expect(said).toEqual([]);
});

test("without WebMCP the page logs nothing and fetches no index", async () => {
  const url = await previewOf((await published()).dist);
  const { page, said, fetched } = await browse();
  await page.goto(url, { waitUntil: "networkidle" });
  expect([said, fetched]).toEqual([[], [url, `${url}ard/webmcp.js`]]);
});

test("the Cloudflare function runs in workerd, for both official clients and the conformance suite", async () => {
  const { Miniflare } = createRequire(join(TOOLS, "index.js"))("miniflare");
  const { dist, project, projectFiles } = await published(EVERYTHING);
  const assets = {
    directory: dist,
    binding: "ASSETS",
    routerConfig: { has_user_worker: true, invoke_user_worker_ahead_of_assets: true },
  };
  const worker = new Miniflare({
    cf: false,
    modules: true,
    modulesRoot: project,
    scriptPath: projectFiles[0],
    compatibilityDate: "2025-06-01",
    assets,
  });
  onTestFinished(() => worker.dispose());
  const url = new URL("/mcp", await worker.ready);
  const clients = [
    await connected(new StreamableHTTPClientTransport(url), new Client({ name: "test", version: "1" })),
    await remoteTools(url),
    await remoteTools(url, { pin: "2026-07-28" }),
  ];
  for (const { call } of clients) {
    const { slug } = (await call("search_articles", { query: "夏の水やり" })).results[0];
    expect((await call("get_article", { slug })).markdown).toContain("真夏は");
  }
  expect((await fetch(new URL("/.well-known/ard.json", url))).headers.get("access-control-allow-origin")).toBe("*");
  const asMarkdown = await fetch(new URL("/posts/compost/", url), { headers: { accept: "text/markdown" } });
  expect([asMarkdown.headers.get("vary"), await asMarkdown.text()]).toEqual([
    "Accept",
    read(dist, "posts/compost/index.md"),
  ]);
  for (const scenario of ["server-initialize", "ping", "tools-list", "dns-rebinding-protection"])
    expect(
      await outputOf([npmTool("conformance"), "server", "--url", url.href, "--scenario", scenario], {
        cwd: folderWith(),
      }),
    ).toContain("0 failed");
});

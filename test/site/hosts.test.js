import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { fitsPattern } from "../../src/util/text.ts";
import { contentsOf, copyOf, folderWith, read, readJson, write } from "../support/files.js";
import { previewOf, published } from "../support/site.js";

const ASKED = [
  ["posts/compost/", "text/markdown", "text/markdown"],
  ["ja/水やり/", "text/html;q=0.5, text/markdown;q=0.9, */*;q=0.1", "text/markdown"],
  ["posts/tomatoes.html", "text/markdown, text/html", "text/markdown"],
  ["posts/compost/", "text/html, text/markdown;q=0.9", "text/html"],
  ["posts/compost/", "text/markdown;q=0, */*", "text/html"],
  ["private.html", "text/markdown", "text/html"],
];

/** Each host's way to call its middleware, before the files at `url`. */
const CALLS = {
  preview: (_, request) => fetch(request),
  cloudflare: ({ onRequest }, request) =>
    onRequest({ request, env: { ASSETS: { fetch: fileFor } }, next: (asked = request) => fileFor(asked) }),
  netlify: async (module, request) => (await module.default(request, { next: fileFor })) ?? fileFor(request),
  async vercel(module, request) {
    const response = await module.default(request);
    return response.headers.has("x-middleware-next") ? fileFor(request) : response;
  },
};
const importFile = (file) => import(/* @vite-ignore */ `data:text/javascript,${encodeURIComponent(read(file))}`);
const fileFor = ({ url }) => fetch(url, { redirect: "manual" });

test.each(Object.keys(CALLS))("%s answers Accept: text/markdown with the Markdown, and with Vary", async (host) => {
  const { dist, projectFiles } = await published(host === "preview" ? [] : ["--target", host, "--negotiation"]);
  const url = await previewOf(dist);
  const module = host === "preview" ? {} : await importFile(projectFiles.at(-1));
  const ask = (path, accept) => CALLS[host](module, new Request(url + path, { headers: { accept } }));
  for (const [path, accept, type] of ASKED) {
    const response = await ask(path, accept);
    expect([response.headers.get("content-type").split(";")[0], (await response.text()).startsWith("# ")]).toEqual([
      type,
      type === "text/markdown",
    ]);
    expect(response.headers.get("vary")).toContain("Accept");
  }
  expect((await ask("gone/", "text/markdown")).status).toBe(404);
});

test.each(["cloudflare", "netlify", "vercel"])("%s keeps the page's headers on its Markdown", async (host) => {
  const { dist, projectFiles } = await published(["--target", host, "--negotiation"]);
  const own = { "content-security-policy": "default-src 'self'", "x-frame-options": "DENY" };
  const server = http.createServer((request, response) => {
    const isPage = request.url === "/";
    const headers = isPage ? { ...own, "content-type": "text/html", etag: '"page"', vary: "Cookie" } : {};
    response.writeHead(200, { ...headers, "content-encoding": "gzip" });
    response.end(gzipSync(read(dist, isPage ? "index.html" : request.url)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const request = new Request(`http://127.0.0.1:${server.address().port}/`, { headers: { accept: "text/markdown" } });
  const response = await CALLS[host](await importFile(projectFiles.at(-1)), request);
  expect(await response.text()).toBe(read(dist, "index.md"));
  expect(Object.fromEntries(response.headers)).toMatchObject({ ...own, vary: "Cookie, Accept" });
  expect(["etag", "content-encoding"].filter((name) => response.headers.has(name))).toEqual([]);
});

const ASSETS = ["/logo.avif", "/posts/compost/bin.pdf", "/posts/compost/index.md", "/fonts/a.woff2", "/llms.txt"];
const PAGES = ["/", "/posts/compost/", "/posts/tomatoes.html", "/posts/tomatoes", "/v1.2"];
const isInRules = (rules, path) => rules.some((rule) => fitsPattern(path, rule));

/** Whether each host runs the middleware for a path. */
const RUNS_FOR = {
  cloudflare: (_, dist, path) => !isInRules(readJson(dist, "_routes.json").exclude, path),
  netlify: ({ config }, _, path) => !isInRules(config.excludedPath, path),
  vercel: ({ config }, _, path) => config.runtime === "nodejs" && new RegExp(`^${config.matcher}$`).test(path),
};
const withAssets = (paths) => copyOf("sites/built", Object.fromEntries(paths.map((path) => [path, "x"])));

test.each(Object.keys(RUNS_FOR))("%s runs the middleware for pages and not for assets", async (host) => {
  const dist = withAssets(ASSETS.filter((path) => !/\.(md|txt)$/.test(path)));
  const { projectFiles } = await published(["--target", host, "--negotiation"], dist);
  const module = await importFile(projectFiles.at(-1));
  expect([...PAGES, ...ASSETS].filter((path) => RUNS_FOR[host](module, dist, path))).toEqual(PAGES);
});

test("assets are kept from our middleware, and never from the owner's functions", async () => {
  const dist = withAssets(["logo.png", "members/pay.png", "posts/bin.png"]);
  const project = folderWith({ "functions/members/_middleware.js": "mine", "functions/api/[[path]].js": "mine" });
  await published(["--target", "cloudflare", "--negotiation"], dist, project);
  const paths = ["/logo.png", "/posts/bin.png", "/ard/articles.json", "/members/pay.png", "/api/a.json", "/mcp"];
  expect(paths.filter((path) => RUNS_FOR.cloudflare({}, dist, path))).toEqual(paths.slice(3));
});

test.each([
  ["cloudflare", "functions/_middleware.js"],
  ["netlify", "netlify/edge-functions/ard-markdown.js"],
  ["vercel", "middleware.js"],
])("%s gets %s only on request, and loses it when that ends", async (target, file) => {
  const { dist, project, again } = await published(["--target", target]);
  const plain = [contentsOf(dist), Object.values(contentsOf(project)).filter(Boolean)];
  expect(fs.existsSync(join(project, file))).toBe(false);
  write(project, { "ard.config.yaml": "site:\n  negotiation: true\n" });
  expect((await again()).projectFiles).toContain(join(project, file));
  expect((await again(["--target", target, "--no-negotiation"])).removedProjectFiles).toEqual([join(project, file)]);
  await again();
  fs.rmSync(join(project, "ard.config.yaml"));
  await again();
  expect([contentsOf(dist), Object.values(contentsOf(project)).filter(Boolean)]).toEqual(plain);
});

test("the owner's middleware stays", async () => {
  const project = folderWith({ "functions/_middleware.js": "mine" });
  const { notes } = await published(["--target", "cloudflare", "--negotiation", "--assume-public"], undefined, project);
  expect([notes.join(), read(project, "functions/_middleware.js")]).toEqual([
    expect.stringContaining("its own functions/_middleware.js"),
    "mine",
  ]);
});

test.each(["_worker.js", "_worker.js/index.js"])(
  "with a %s, Cloudflare gets no function and none is advertised",
  async (worker) => {
    const { dist, project, again } = await published(["--target", "cloudflare"]);
    write(dist, { [worker]: "export default {}" });
    expect(await again(["--target", "cloudflare", "--assume-public"])).toMatchObject({
      projectFiles: [],
      notes: expect.arrayContaining([expect.stringContaining("_worker.js")]),
    });
    expect(JSON.stringify(contentsOf(dist))).not.toMatch(/example\/mcp|server-card.json":|mcp:site/);
    expect(fs.readdirSync(join(project, "functions"))).toEqual([]);
  },
);

test("a killed run's temporary files go, and the owner's hidden files stay", async () => {
  const left = [
    ".llms.txt.99999999-a1b2c3.tmp",
    "posts/gone/.index.md.99999999-a1b2c3.tmp",
    ".well-known/.ard.json.99999999-a.tmp",
  ];
  const { dist } = await published(
    [],
    copyOf("sites/built", Object.fromEntries([...left, ".own.tmp"].map((path) => [path, "x"]))),
    folderWith(),
  );
  expect(Object.keys(contentsOf(dist)).filter((path) => path.endsWith(".tmp"))).toEqual([".own.tmp"]);
});

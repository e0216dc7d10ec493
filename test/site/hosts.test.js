import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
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
const fileFor = ({ url }) => fetch(url, { redirect: "manual" });

test.each(Object.keys(CALLS))("%s answers Accept: text/markdown with the Markdown, and with Vary", async (host) => {
  const { dist, projectFiles } = await published(host === "preview" ? [] : ["--target", host]);
  const url = await previewOf(dist);
  const code = host === "preview" ? "" : read(projectFiles.at(-1));
  const module = await import(/* @vite-ignore */ `data:text/javascript,${encodeURIComponent(code)}`);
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

test("the owner's middleware stays, and ours can be turned off", async () => {
  const { dist, project, again } = await published(["--target", "cloudflare"]);
  expect(readJson(dist, "_routes.json").exclude).toEqual(["/.well-known/*", "/ard/*"]);
  await again(["--target", "cloudflare", "--no-negotiation"]);
  expect([fs.readdirSync(join(project, "functions")), fs.existsSync(join(dist, "_routes.json"))]).toEqual([
    ["mcp.js"],
    false,
  ]);
  write(project, { "functions/_middleware.js": "mine" });
  expect([(await again()).notes.join(), read(project, "functions/_middleware.js")]).toEqual([
    expect.stringContaining("its own functions/_middleware.js"),
    "mine",
  ]);
});

test.each(["_worker.js", "_worker.js/index.js"])(
  "with a %s, Cloudflare gets no function and none is advertised",
  async (worker) => {
    const { dist, project, again } = await published(["--target", "cloudflare"]);
    write(dist, { [worker]: "export default {}" });
    expect(await again()).toMatchObject({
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

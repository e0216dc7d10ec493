import { expect, test } from "vitest";
import { ard } from "../support/commands.js";
import { folderWith } from "../support/files.js";
import { serve } from "../support/http.js";
import { catalogFile, entry, registry } from "../support/registry.js";

const flags = () => ["--catalog", `payroll=${catalogFile([entry("a")])}`];

test("without its token, a registry's health names no source", async () => {
  const { ask } = await registry([...flags(), "--token", "opens"]);
  expect(await ask("/health")).toMatchObject({ code: 200, status: "ok", entries: 1, sources: [] });
  const { sources } = await ask("/health", undefined, { headers: { authorization: "Bearer opens" } });
  expect(sources).toMatchObject([{ name: "payroll" }]);
});

test("a request through a proxy is answered only with --public-url, which hides this machine's paths", async () => {
  const proxied = { headers: { "x-forwarded-for": "192.0.2.1" } };
  const codeWith = async (...more) =>
    (await (await registry([...flags(), ...more])).ask("/agents", undefined, proxied)).code;
  expect([await codeWith(), await codeWith("--public-url", "https://ard.example")]).toEqual([403, 200]);
});

test("the doctor sends a registry's token to no other registry", async () => {
  const sent = [];
  function health(request, response) {
    sent.push(request.headers.authorization);
    response.writeHead(503).end();
  }
  const { url } = await serve({ "/health": health });
  for (const ARD_REGISTRY_URL of ["http://127.0.0.1:9", url])
    await ard(folderWith(), ["doctor", "--url", url], { env: { ARD_REGISTRY_URL, ARD_REGISTRY_TOKEN: "opens" } });
  expect(sent).toEqual([undefined, "Bearer opens"]);
});

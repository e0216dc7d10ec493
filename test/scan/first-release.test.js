import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ard, ardJson, mcp, scanned } from "../support/commands.js";
import { contentsOf, read, readJson } from "../support/files.js";
import { firstRelease } from "../support/release.js";
import { failuresOf, previewOf } from "../support/site.js";

test("its catalog and sidecar open whole", async () => {
  const { shop } = firstRelease();
  const sidecar = readJson(shop, "ai-catalog.inspect.json");
  const { call, search } = await mcp(shop);
  expect((await ardJson(shop, ["verify", "--catalog", "ai-catalog.json"])).counts.UNVERIFIED).toBe(13);
  for (const { identifier } of readJson(shop, "ai-catalog.json").entries) {
    const { invoke, description, arguments: all } = sidecar[identifier];
    const reply = await call("ard_inspect", { identifier, all: true });
    expect(reply).toMatchObject({ invoke, description });
    expect(reply.arguments.map(({ name }) => name)).toEqual(all.map(({ name }) => name));
  }
  expect((await search("update the forex table"))[0]).toBe("script:scripts:fx.sh");
  const request = { identifier: "backup", command: ["dump"], values: { format: "zip", bucket: "a b" } };
  expect((await call("ard_inspect", request)).commandLine).toBe(
    "python3 scripts/backup.py dump --format zip --bucket 'a b'",
  );
});

test("its config and prose file still apply, and its identifiers outlive a rescan", async () => {
  const { shop } = firstRelease();
  const released = readJson(shop, "ai-catalog.json").entries;
  const { entries, stderr } = await scanned(shop);
  expect([stderr, entries["task:npm:lint"]]).toEqual(["", undefined]);
  expect(entries["script:scripts:fx.sh"].description).toBe("Download today's exchange rates");
  expect(Object.values(entries).find(({ displayName }) => displayName === "tickets").tags).toContain("helpdesk");
  expect(await ardJson(shop, ["lint"])).toMatchObject({ ok: true, expectations: 1 });
  for (const { identifier } of released) expect((await ard(shop, ["inspect", identifier])).status).toBe(0);
});

test("its site passes the checker, and a new publish still knows which files are its own", async () => {
  const { shop, site } = firstRelease();
  expect(await failuresOf(await previewOf(site))).toEqual([]);
  fs.rmSync(join(site, "posts/tomatoes.html"));
  expect((await ard(shop, ["publish", site])).status).toBe(0);
  expect(Object.keys(contentsOf(site)).filter((path) => path.includes("tomatoes"))).toEqual([]);
  expect(read(site, "index.html").match(/webmcp\.js/g)).toHaveLength(1);
  expect(await failuresOf(await previewOf(site))).toEqual([]);
});

import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ard, ardJson } from "../support/commands.js";
import { installedPath } from "../support/editors.js";
import { contentsOf, read, readJson, write } from "../support/files.js";
import { firstRelease } from "../support/release.js";
import { failuresOf, previewOf } from "../support/site.js";

const release = () => firstRelease("release-2");

test("its catalog and sidecar open whole, and its config and identifiers outlive a rescan", async () => {
  const { shop } = release();
  const records = Object.entries(readJson(shop, "ai-catalog.inspect.json")).filter(
    ([key]) => !key.endsWith("install-tools"),
  );
  expect(records).toHaveLength(13);
  const expectWhole = async (...flags) => {
    for (const [identifier, { invoke, description, arguments: all }] of records) {
      const reply = await ardJson(shop, ["inspect", identifier, ...flags]);
      expect(reply).toMatchObject({ invoke, description });
      expect(reply.arguments.map(({ name }) => name)).toEqual(all.map(({ name }) => name));
    }
  };
  await expectWhole("--catalog", "ai-catalog.json");
  expect((await ard(shop, ["catalogize"])).stderr).toBe("");
  await expectWhole("--catalog", "ai-catalog.json");
});

test("its trust list still lifts the entry that it names", async () => {
  const { shop, home } = release();
  const inspect = (config) => ard(shop, ["inspect", "install-tools"], { env: { XDG_CONFIG_HOME: config } });
  expect((await inspect(join(home, ".config"))).stdout).toContain("Install the tools of the shop.");
  expect((await inspect(join(home, "none"))).stderr).toContain("SUSPECT");
});

test("set-up renews its configs, hooks and block, and can take them out", async () => {
  const { shop, home } = release();
  write(shop, { Makefile: `${read(shop, "Makefile")}\ntest:\n\tpytest\n` });
  const setup = (...args) => ard(shop, ["setup", ...args], { env: { HOME: home, PATH: installedPath() } });
  expect((await setup("claude", "codex", "gemini")).status).toBe(0);
  expect(readJson(shop, ".mcp.json").mcpServers["ard-toolkit"]).toEqual({
    command: "ard-mcp",
    args: ["--checkout"],
    alwaysLoad: true,
  });
  expect(read(shop, ".codex/config.toml")).toContain("omit_tools_from");
  expect(readJson(shop, ".claude/settings.local.json").hooks.UserPromptSubmit).toEqual([
    { hooks: [{ type: "command", command: "ard-recommend --hook claude --type all --checkout", timeout: 5 }] },
  ]);
  expect(read(shop, "AGENTS.md")).toContain("- test: `make test`");
  expect(read(shop, "AGENTS.md")).not.toMatch(/rotate-logs|plain\s+words/);

  expect((await setup("--remove")).status).toBe(0);
  expect(read(shop, "AGENTS.md")).toBe("# Shop\n\nBe kind to the database.\n");
  const left = Object.entries(contentsOf(shop)).filter(([, text]) => /ard-(mcp|recommend)/.test(text ?? ""));
  expect(left).toEqual([]);
});

test("its site passes the checker, and a new publish still knows which files are its own", async () => {
  const { shop, site } = release();
  expect(await failuresOf(await previewOf(site))).toEqual([]);
  fs.rmSync(join(site, "posts/tomatoes.html"));
  expect((await ard(shop, ["publish", site])).status).toBe(0);
  expect(Object.keys(contentsOf(site)).filter((path) => path.includes("tomatoes"))).toEqual([]);
  expect(await failuresOf(await previewOf(site))).toEqual([]);
});

import { join } from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect } from "vitest";
import { ard, ardJson, connected, serving } from "./commands.js";
import { copyOf, folderWith, ROOT } from "./files.js";

export const EVERYTHING = [
  "--target",
  "cloudflare",
  "--license",
  "CC-BY-4.0",
  "--skills",
  join(ROOT, "fixtures/shop/.claude"),
  "--data",
  `plants=${join(ROOT, "fixtures/sites/plants.json")}`,
];

/** Publishes a folder, by default a copy of the sample site. `again` publishes it once more. */
export async function published(flags = [], dist = copyOf("sites/built"), project = folderWith()) {
  async function again(more = flags) {
    const { status, stdout, stderr } = await ard(project, [
      "publish",
      dist,
      "--url",
      "https://notes.example",
      ...more,
      "--json",
    ]);
    expect(status, stdout + stderr).toBe(0);
    return JSON.parse(stdout);
  }
  return { dist, project, again, ...(await again()) };
}

export const previewOf = async (dist) => (await serving(["preview", dist])).url;

export const remoteTools = (url, mode = "legacy") =>
  connected(
    new StreamableHTTPClientTransport(new URL(url)),
    new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } }),
  );

export const checksOf = async (url) => (await ardJson(process.env.HOME, ["check-site", url])).checks;
export const failuresOf = async (url) => (await checksOf(url)).filter(({ status }) => status === "FAIL");

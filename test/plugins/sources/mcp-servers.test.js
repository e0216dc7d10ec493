import { expect, test } from "vitest";
import { scanOf } from "../../support/plugins.js";

const TICKETS = { tickets: { command: "npx", args: ["-y", "tickets-mcp"] } };

test.each([
  [".mcp.json", { mcpServers: TICKETS }],
  [".cursor/mcp.json", { mcpServers: TICKETS }],
  [".vscode/mcp.json", { servers: TICKETS }],
  [".codex/config.toml", '[mcp_servers.tickets]\ncommand = "npx"\nargs = ["-y", "tickets-mcp"]\n'],
])("a server in %s", async (path, content) => {
  const { records } = await scanOf({ [path]: content });
  expect(Object.values(records).map(({ invoke }) => invoke)).toEqual(["npx -y tickets-mcp"]);
});

test("a server's variables are named, and their values are not", async () => {
  const tickets = { ...TICKETS.tickets, env: { TICKETS_TOKEN: "canary" } };
  const { catalog, sidecar } = await scanOf({ ".mcp.json": { mcpServers: { tickets } } });
  expect(JSON.stringify(sidecar)).toContain("TICKETS_TOKEN");
  expect(JSON.stringify([catalog, sidecar])).not.toContain("canary");
});

test("a broken file is named in a warning", async () => {
  expect(await scanOf({ ".mcp.json": "{" })).toMatchObject({
    catalog: { entries: [] },
    warnings: [{ path: ".mcp.json" }],
  });
});

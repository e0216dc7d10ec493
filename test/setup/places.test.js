import { join } from "node:path";
import { expect, test } from "vitest";
import { userPath } from "../../src/setup/places.ts";
import { folderWith } from "../support/files.js";

const LOCALAPPDATA = folderWith({ "Packages/Claude_abc/x": "" });

test.each([
  ["win32", { APPDATA: "/Roaming" }, "%/Code/User/mcp.json", "/Roaming/Code/User/mcp.json"],
  ["win32", { APPDATA: "/Roaming" }, "&/zed/settings.json", "/Roaming/zed/settings.json"],
  [
    "win32",
    { LOCALAPPDATA },
    "%/Claude/c.json",
    `${LOCALAPPDATA}/Packages/Claude_abc/LocalCache/Roaming/Claude/c.json`,
  ],
  ["darwin", {}, "%/Claude/c.json", "~/Library/Application Support/Claude/c.json"],
  ["darwin", {}, "&/devin/mcp_config.json", "~/.config/devin/mcp_config.json"],
  ["linux", { XDG_CONFIG_HOME: "/config" }, "&/zed/settings.json", "/config/zed/settings.json"],
  ["linux", { CLAUDE_CONFIG_DIR: "/claude" }, "~/.claude.json", "/claude/.claude.json"],
])("on %s with %j, %s is found", (platform, env, path, expected) => {
  expect(userPath(path, { platform, env })).toBe(expected.replace("~/", join(process.env.HOME, "/")));
});

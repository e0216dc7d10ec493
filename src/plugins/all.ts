import { mentions } from "./docs.ts";
import { justfiles } from "./just.ts";
import { makefiles } from "./make.ts";
import { mcpServers } from "./mcp-servers.ts";
import { nodePackages } from "./npm/commands.ts";
import { packageScripts } from "./npm/scripts.ts";
import type { Source } from "./plugin.ts";
import { pythonPackages } from "./python-packages.ts";
import { scripts } from "./scripts.ts";
import { skills } from "./skills.ts";
import { taskfiles } from "./task.ts";

/** A source sees what those before it listed. */
export const SOURCES: Source<unknown>[] = [
  scripts,
  nodePackages,
  pythonPackages,
  packageScripts,
  makefiles,
  justfiles,
  taskfiles,
  skills,
  mcpServers,
  mentions,
];

import type { JsonObject } from "../util/json.ts";

/** Where a project keeps MCP servers for one editor. */
export interface ProjectConfig {
  /** Relative to the project's folder. */
  path: string;
  /** The key that holds the servers. */
  key: string;
  /** Plugins may list servers at the top level, with no key around them. */
  bare?: boolean;
}

/** In order of precedence: of servers with one name, the first found here gets the plain identifier. */
export const PROJECT_CONFIGS: ProjectConfig[] = [
  { path: ".mcp.json", key: "mcpServers", bare: true },
  { path: ".cursor/mcp.json", key: "mcpServers" },
  { path: ".vscode/mcp.json", key: "servers" },
  { path: ".codex/config.toml", key: "mcp_servers" },
  { path: ".gemini/settings.json", key: "mcpServers" },
  { path: ".zed/settings.json", key: "context_servers" },
  { path: "opencode.json", key: "mcp" },
  { path: "opencode.jsonc", key: "mcp" },
  { path: ".devin/mcp_config.json", key: "mcpServers" },
  { path: ".roo/mcp.json", key: "mcpServers" },
  { path: ".kiro/settings/mcp.json", key: "mcpServers" },
  { path: ".qoder/settings.local.json", key: "mcpServers" },
  { path: ".claude-plugin/plugin.json", key: "mcpServers" },
  { path: "gemini-extension.json", key: "mcpServers" },
  { path: "mcp.json", key: "mcpServers" },
];

/** What people write about the servers of the config beside it. */
export const PROSE_FILE = ".mcp.ard.json";

/** Each may hold a `skills` folder. */
const SKILL_PARENTS = [
  ".claude",
  ".agents",
  ".github",
  ".cursor",
  ".codex",
  ".gemini",
  ".opencode",
  ".devin",
  ".windsurf",
  ".roo",
  ".kiro",
  ".qoder",
];

export const EDITOR_FOLDERS = new Set([
  ...SKILL_PARENTS,
  ...PROJECT_CONFIGS.filter(({ path }) => path.includes("/")).map(({ path }) => path.slice(0, path.indexOf("/"))),
]);

export function projectConfigAt(path: string): ProjectConfig | undefined {
  if (!/\.(jsonc?|toml)$/.test(path)) return undefined;
  return PROJECT_CONFIGS.find((config) => path === config.path || path.endsWith(`/${config.path}`));
}

export function isSkillsFolder(path: string): boolean {
  const [parent = "", name] = path.split("/").slice(-2);
  return name === "skills" && SKILL_PARENTS.includes(parent);
}

/** Whether a folder lies on the way to an editor's config or skills. */
export function leadsToEditorFiles(path: string): boolean {
  const parts = path.split("/");
  const lastTwo = `${parts.slice(-2).join("/")}/`;
  return EDITOR_FOLDERS.has(parts.at(-1) ?? "") || PROJECT_CONFIGS.some((config) => config.path.startsWith(lastTwo));
}

/** An editor that `ard setup` can mount the server in. */
export interface Editor {
  title: string;
  /** Its project configs, of which the first that exists is written, else the first. */
  project: string[];
  /** Likewise for the user. `~` is the home folder, and `%` the system's folder for applications' settings. */
  user: string[];
  /** The key that holds the servers. */
  key: string;
  /** Files and folders that show that it is in use, in the project or under `~` or `%`. */
  signs: string[];
  /** Its spelling of a stdio server, where that is not `{command, args}`. */
  entry?(command: string, args: string[]): JsonObject;
  /** Where it keeps prompt hooks. */
  hooks?: { project: string; user: string };
}

const typed = (command: string, args: string[]) => ({ type: "stdio", command, args });

export const EDITORS: Record<string, Editor> = {
  claude: {
    title: "Claude Code",
    project: [".mcp.json"],
    user: ["~/.claude.json"],
    key: "mcpServers",
    signs: [".claude", "CLAUDE.md", ".mcp.json", "~/.claude", "~/.claude.json"],
    hooks: { project: ".claude/settings.local.json", user: "~/.claude/settings.json" },
  },
  "claude-desktop": {
    title: "Claude Desktop",
    project: [],
    user: ["%/Claude/claude_desktop_config.json"],
    key: "mcpServers",
    signs: ["%/Claude"],
  },
  cursor: {
    title: "Cursor",
    project: [".cursor/mcp.json"],
    user: ["~/.cursor/mcp.json"],
    key: "mcpServers",
    signs: [".cursor", ".cursorrules", "~/.cursor"],
    entry: typed,
  },
  vscode: {
    title: "VS Code",
    project: [".vscode/mcp.json"],
    user: ["%/Code/User/mcp.json"],
    key: "servers",
    signs: [".vscode", "~/.vscode", "%/Code"],
    entry: typed,
  },
  codex: {
    title: "Codex",
    project: [".codex/config.toml"],
    user: ["~/.codex/config.toml"],
    key: "mcp_servers",
    signs: [".codex", "~/.codex"],
  },
  gemini: {
    title: "Gemini CLI",
    project: [".gemini/settings.json"],
    user: ["~/.gemini/settings.json"],
    key: "mcpServers",
    signs: [".gemini", "GEMINI.md", "~/.gemini"],
  },
  zed: {
    title: "Zed",
    project: [".zed/settings.json"],
    user: ["~/.config/zed/settings.json"],
    key: "context_servers",
    signs: [".zed", "~/.config/zed"],
  },
  opencode: {
    title: "opencode",
    project: ["opencode.json", "opencode.jsonc"],
    user: ["~/.config/opencode/opencode.json", "~/.config/opencode/opencode.jsonc"],
    key: "mcp",
    signs: ["opencode.json", "opencode.jsonc", ".opencode", "~/.config/opencode"],
    entry: (command, args) => ({ type: "local", command: [command, ...args] }),
  },
  windsurf: {
    title: "Windsurf",
    project: [],
    user: ["~/.codeium/windsurf/mcp_config.json", "~/.config/devin/mcp_config.json"],
    key: "mcpServers",
    signs: [".windsurf", ".windsurfrules", "~/.codeium/windsurf", "~/.config/devin"],
  },
  qoder: {
    title: "Qoder",
    project: [".mcp.json"],
    user: ["~/.qoder/settings.json"],
    key: "mcpServers",
    signs: [".qoder", "~/.qoder"],
    hooks: { project: ".qoder/settings.local.json", user: "~/.qoder/settings.json" },
  },
};

export const isSkillFile = (name: string) => name.toLowerCase() === "skill.md";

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
  { path: ".devin/config.json", key: "mcpServers" },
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

export const isSkillFile = (name: string) => name.toLowerCase() === "skill.md";

import type { JsonObject } from "../util/json.ts";

/** An editor that `ard setup` can mount the server in. */
export interface Editor {
  title: string;
  /** Its project configs, of which the first that exists is written, else the first. */
  project: string[];
  /**
   * Likewise for the user. `~` is the home folder, `%` the system's folder for applications' settings, and `&` the same
   * on Windows but `~/.config` elsewhere.
   */
  user: string[];
  /** The key that holds the servers. */
  key: string;
  /** Files and folders that show that it is in use, in the project or under `~` or `%`. */
  signs: string[];
  /** Its spelling of a stdio server, where that is not `{command, args}`. */
  entry?(command: string, args: string[]): JsonObject;
  /** The top-level TOML setting that makes it wait for a server before the first request, and the value to give. */
  waitsWith?: { key: string; value: number };
  /** Its variable for the open folder. Without one, a server must tell from the folder that it starts in. */
  folderVariable?: string;
  /** The configs whose servers it may start outside the project, so that they must name their repository. */
  startsAnywhere?: Scope[];
  /** What a person must do before it starts a project's server. */
  needs?: string;
  /** The file that it reads in place of AGENTS.md. */
  instructions?: string;
  hooks?: Record<Scope, string> & {
    event: string;
    /** Five seconds, in its own unit. */
    timeout: number;
    needs?: string;
  };
  /** The hook that it runs before each shell command. Its project file is one that teams commit. */
  guard?: Record<Scope, string> & {
    event: string;
    /** The name of its shell tool. */
    tool: string;
    /** Ten seconds, in its own unit. */
    timeout: number;
    /** It can put a question to the person, and refuses where there is nobody to ask. */
    canAsk?: boolean;
    /** Its refusal is a plain `decision`, where others have a `permissionDecision`. */
    decides?: boolean;
  };
}

export type Scope = "project" | "user";

const ON_PROMPT = { event: "UserPromptSubmit", timeout: 5 };
const BEFORE_SHELL = { event: "PreToolUse", tool: "Bash", timeout: 10 };
const WORKSPACE_FOLDER = "$" + "{workspaceFolder}";
const APPROVAL = "approve the server when it asks";

const typed = (command: string, args: string[]) => ({ type: "stdio", command, args });

export const EDITORS: Record<string, Editor> = {
  claude: {
    title: "Claude Code",
    project: [".mcp.json"],
    user: ["~/.claude.json"],
    key: "mcpServers",
    signs: [".claude", "CLAUDE.md", ".mcp.json", "~/.claude", "~/.claude.json"],
    needs: APPROVAL,
    instructions: "CLAUDE.md",
    hooks: { project: ".claude/settings.local.json", user: "~/.claude/settings.json", ...ON_PROMPT },
    guard: { project: ".claude/settings.json", user: "~/.claude/settings.json", ...BEFORE_SHELL, canAsk: true },
    // Without it, the first request may be sent before the server is there.
    entry: (command, args) => ({ command, args, alwaysLoad: true }),
  },
  "claude-desktop": {
    title: "Claude Desktop",
    project: [],
    user: ["%/Claude/claude_desktop_config.json"],
    key: "mcpServers",
    signs: ["%/Claude"],
    startsAnywhere: ["user"],
  },
  cursor: {
    title: "Cursor",
    project: [".cursor/mcp.json"],
    user: ["~/.cursor/mcp.json"],
    key: "mcpServers",
    signs: [".cursor", ".cursorrules", "~/.cursor"],
    entry: typed,
    folderVariable: WORKSPACE_FOLDER,
    needs: APPROVAL,
  },
  vscode: {
    title: "VS Code",
    project: [".vscode/mcp.json"],
    user: ["%/Code/User/mcp.json"],
    key: "servers",
    signs: [".vscode", "~/.vscode", "%/Code"],
    entry: typed,
    folderVariable: WORKSPACE_FOLDER,
    needs: APPROVAL,
  },
  codex: {
    title: "Codex",
    project: [".codex/config.toml"],
    user: ["~/.codex/config.toml"],
    key: "mcp_servers",
    signs: [".codex", "~/.codex"],
    needs: "trust the folder, or it lists no server of the project",
    hooks: {
      project: ".codex/hooks.json",
      user: "~/.codex/hooks.json",
      ...ON_PROMPT,
      needs: "trust the hook, in /hooks",
    },
    guard: { project: ".codex/hooks.json", user: "~/.codex/hooks.json", ...BEFORE_SHELL },
    // Without it, the tools are hidden until the model searches for them, and our instructions are cut short.
    entry: (command, args) => ({ command, args, omit_tools_from: ["deferred"] }),
    // It waits one second by default. `required` would wait too, but stop it wherever our server is not installed.
    waitsWith: { key: "mcp_optional_startup_grace_ms", value: 5000 },
  },
  gemini: {
    title: "Gemini CLI",
    project: [".gemini/settings.json"],
    user: ["~/.gemini/settings.json"],
    key: "mcpServers",
    signs: [".gemini", "GEMINI.md", "~/.gemini"],
    needs: "trust the folder, and start it at the repository's root",
    instructions: "GEMINI.md",
    hooks: { project: ".gemini/settings.json", user: "~/.gemini/settings.json", event: "BeforeAgent", timeout: 5000 },
    guard: {
      project: ".gemini/settings.json",
      user: "~/.gemini/settings.json",
      event: "BeforeTool",
      tool: "run_shell_command",
      timeout: 10_000,
      decides: true,
    },
  },
  zed: {
    title: "Zed",
    project: [".zed/settings.json"],
    user: ["&/zed/settings.json"],
    key: "context_servers",
    signs: [".zed", "&/zed"],
    startsAnywhere: ["project", "user"],
    needs: "leave Restricted Mode for the folder",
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
    user: ["~/.codeium/windsurf/mcp_config.json", "&/devin/mcp_config.json"],
    key: "mcpServers",
    signs: [".windsurf", ".windsurfrules", "~/.codeium/windsurf"],
    startsAnywhere: ["user"],
  },
  devin: {
    title: "Devin",
    project: [".devin/mcp_config.json", ".devin/config.json"],
    user: ["&/devin/mcp_config.json"],
    key: "mcpServers",
    signs: [".devin", "&/devin"],
    startsAnywhere: ["user"],
  },
  qoder: {
    title: "Qoder",
    project: [".mcp.json"],
    user: ["~/.qoder/settings.json"],
    key: "mcpServers",
    signs: [".qoder", "~/.qoder"],
    hooks: { project: ".qoder/settings.local.json", user: "~/.qoder/settings.json", ...ON_PROMPT },
  },
};

export const EDITORS_WITH_HOOKS = Object.keys(EDITORS).filter((name) => EDITORS[name]?.hooks);
export const EDITORS_WITH_GUARD = Object.keys(EDITORS).filter((name) => EDITORS[name]?.guard);

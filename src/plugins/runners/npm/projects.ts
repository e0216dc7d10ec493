import { posix } from "node:path";
import picomatch from "picomatch";
import { ancestors, tidy } from "../../../util/paths.ts";
import type { DeclaredProject, DefaultCommand } from "../../declared-project.ts";
import type { Project, Summarised } from "../../plugin.ts";
import { MANAGERS, packageManagerIn } from "./managers.ts";
import type { NodeManifest } from "./manifest.ts";

export const NODE_ENDINGS = [".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte"];
const OWN_LOCK_FILES = ["package-lock.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock", "bun.lockb"];

/** A tool's own command for a job, where the package depends on it and one of its config files lies beside it. */
const TOOL_DEFAULTS: (DefaultCommand & { dependency: string; config?: RegExp })[] = [
  { job: "test", dependency: "vitest", argv: ["vitest", "run"] },
  { job: "test", dependency: "jest", argv: ["jest"] },
  { job: "lint", dependency: "eslint", config: /^(eslint\.config\.|\.eslintrc)/, argv: ["eslint", "."] },
  { job: "lint", dependency: "@biomejs/biome", config: /^biome\.jsonc?$/, argv: ["biome", "check"] },
  {
    job: "format",
    dependency: "prettier",
    config: /^(prettier\.config\.|\.prettierrc)/,
    argv: ["prettier", "--write", "."],
  },
  { job: "format", dependency: "@biomejs/biome", config: /^biome\.jsonc?$/, argv: ["biome", "format", "--write"] },
];

/** The folder of the workspace that installs a package's dependencies along with its own. */
function workspaceOf(folder: string, manifests: Map<string, NodeManifest>, project: Project): string | undefined {
  const has = (place: string, name: string) => project.exists(posix.join(place, name));
  if (OWN_LOCK_FILES.some((name) => has(folder, name))) return undefined;
  return [...ancestors(folder)].slice(1).find((above) => {
    const members = manifests
      .get(above)
      ?.workspaces?.map(tidy)
      .filter((pattern) => !pattern.startsWith("!"));
    if (members?.length) return picomatch.isMatch(posix.relative(above, folder), members);
    return has(above, "pnpm-workspace.yaml") || has(above, "deno.lock");
  });
}

export async function nodeProjects(files: Summarised<NodeManifest>[], project: Project): Promise<DeclaredProject[]> {
  const manifests = new Map(files.map(({ path, facts }) => [posix.dirname(path), facts]));
  const projects: DeclaredProject[] = [];
  for (const [folder, { dependencies, tasks, workspaces }] of manifests) {
    // A package.json may only say what kind of modules its folder holds.
    if (!dependencies.length && !tasks.length && !workspaces) continue;
    const { name, evidence } = await packageManagerIn(folder, project);
    const partOf = workspaceOf(folder, manifests, project);
    const installed = [...dependencies, ...((partOf && manifests.get(partOf)?.dependencies) || [])];
    const start = (tool: string, packages: string[]) =>
      name !== "deno" && [tool, ...packages].some((each) => installed.includes(each))
        ? [...MANAGERS[name].runsTool, tool]
        : undefined;
    const isWorkspace = workspaces !== undefined || project.exists(posix.join(folder, "pnpm-workspace.yaml"));
    const ofTools = TOOL_DEFAULTS.flatMap(({ dependency, config, job, argv: [tool = "", ...rest] }) => {
      if (partOf || !dependencies.includes(dependency)) return [];
      const isConfigured = config ? project.list(folder).some((file) => config.test(file)) : !isWorkspace;
      const words = isConfigured && start(tool, [dependency]);
      return words ? { job, argv: [...words, ...rest] } : [];
    });
    // A library's package.json below the one with the lock file only says what it is published with.
    const isStandalone = tasks.length > 0 || !evidence || posix.dirname(evidence) === folder;
    const installs = !partOf && isStandalone && (dependencies.length > 0 || isWorkspace);
    projects.push({
      ecosystem: "npm",
      manifest: posix.join(folder, "package.json"),
      folder,
      partOf,
      tools: [name, "npm", "pnpm", "yarn", "bun", "node", "npx"],
      manager: evidence ? { name, rivals: Object.keys(MANAGERS).filter((each) => each !== name), evidence } : undefined,
      endings: NODE_ENDINGS,
      isOftenSecond: true,
      isToolbox: !tasks.length && !isWorkspace,
      defaults: [...(installs ? [{ job: "install" as const, argv: [name, "install"] }] : []), ...ofTools],
      start,
    });
  }
  return projects;
}

import { posix } from "node:path";
import { groupBy, unique } from "../../../util/json.ts";
import { ancestors } from "../../../util/paths.ts";
import { shorten } from "../../../util/text.ts";
import type { DeclaredProject } from "../../declared-project.ts";
import type { Project, RunnerPlugin, Summarised } from "../../plugin.ts";
import type { Resource } from "../../resource.ts";
import { nodeManifests } from "../npm/manifest.ts";
import { type BuildCommand, commandResource, defaultCommands } from "../shared/build-command.ts";
import { nodeTool } from "../shared/node-tool.ts";
import { finishTask } from "../shared/tasks.ts";
import { flag } from "../shared/tool.ts";
import { NX_TOOLS, nxCall } from "./calls.ts";
import { type NxProject, type NxWorkspace, readPackage, readProject, readWorkspace, type Target } from "./files.ts";

/** A target that more projects have is listed once, for all of them. */
const MOST_TWINS = 3;
const MOST_SERVERS = 12;
const JOBS = ["build", "test", "lint", "typecheck"] as const;

const READERS: Record<string, (path: string, text: string) => NxProject | NxWorkspace | undefined> = {
  "nx.json": readWorkspace,
  "project.json": readProject,
  "package.json": readPackage,
};

interface Owned {
  owner: string;
  path: string;
  target: Target;
}

interface Workspace {
  folder: string;
  manifest: string;
  start: string[];
  /** The root's own scripts, which come before Nx for a job. */
  scripts: Set<string>;
}

function projectCommand({ owner, path, target }: Owned, { start }: Workspace): BuildCommand {
  const name = `${owner}:${target.name}`;
  const byExecutor = `Run the ${target.name} target of ${owner}${target.executor ? `, with ${target.executor}` : ""}.`;
  return {
    name,
    path,
    line: target.line,
    description: target.description ?? (target.script ? undefined : byExecutor),
    argv: [...start, "run", name],
    task: { ...target, needs: target.needs?.map((needed) => `${owner}:${needed}`) },
    effects: target.isContinuous ? ["keeps-running"] : [],
  };
}

function everywhereCommand(name: string, owners: Owned[], { start, manifest, scripts }: Workspace): BuildCommand {
  const names = owners.map(({ owner }) => owner);
  const help = `Only these projects, with commas between${names.length ? `: ${shorten(names.join(", "), 400)}` : ""}.`;
  return {
    name,
    path: manifest,
    otherPaths: owners.slice(0, MOST_TWINS + 1).map(({ path }) => path),
    description: `Run the ${name} target of every project that has it.`,
    argv: [...start, "run-many", "-t", name],
    task: finishTask({
      name,
      commands: [],
      needs: names.map((owner) => `${owner}:${name}`),
      arguments: [flag("-p --projects", help, "string")],
    }),
    job: scripts.has(name) ? undefined : JOBS.find((job) => job === name),
  };
}

function listCommands(targets: Owned[], inferred: string[], workspace: Workspace): BuildCommand[] {
  const byName = groupBy(targets, ({ target }) => target.name);
  return unique([...byName.keys(), ...inferred]).flatMap((name) => {
    const owners = byName.get(name) ?? [];
    const isServer = owners.some(({ target }) => target.isContinuous);
    const isJob = JOBS.some((job) => job === name);
    const isFolded = owners.length > (isServer ? MOST_SERVERS : MOST_TWINS);
    const each = owners.map((owned) => ({ ...projectCommand(owned, workspace), isHidden: isFolded }));
    const isWhole = isFolded || isJob || inferred.includes(name);
    return isWhole ? [everywhereCommand(name, owners, workspace), ...each] : each;
  });
}

async function listTargets(files: Summarised<NxProject | NxWorkspace>[], project: Project): Promise<Owned[]> {
  const all: Owned[] = [];
  for (const { path, facts } of files) {
    if (facts.kind !== "project") continue;
    const folder = posix.dirname(path);
    const owner =
      facts.name ??
      (await project.factsOf(nodeManifests, posix.join(folder, "package.json")))?.name ??
      posix.basename(folder);
    all.push(...facts.targets.map((target) => ({ owner, path, target })));
  }
  return all;
}

export const nx: RunnerPlugin<NxProject | NxWorkspace> = {
  name: "nx",
  about: {
    group: "Tasks",
    title: "Nx",
    reads:
      "The targets of `project.json` and `package.json`, and those that plugins infer; once for all projects where many have one",
  },
  programs: ["nx"],
  taskCall: nxCall,
  tools: NX_TOOLS,
  wants: ({ name }) => Object.hasOwn(READERS, name),
  // Other tools have a project.json too.
  isOptional: ({ name }) => name !== "nx.json",
  summarise: ({ name, path, text }) => READERS[name]?.(path, text),

  async discover(files, project) {
    const findRoot = (path: string) =>
      [...ancestors(posix.dirname(path))].find((folder) => project.kindOf(posix.join(folder, "nx.json")));
    const resources: Resource[] = [];
    const projects: DeclaredProject[] = [];
    for (const [folder, own] of groupBy(files, ({ path }) => findRoot(path))) {
      if (folder === undefined) continue;
      const manifest = posix.join(folder, "nx.json");
      const root = await project.factsOf(nodeManifests, posix.join(folder, "package.json"));
      const hasWrapper = project.kindOf(posix.join(folder, "nx")) === "file";
      const start = hasWrapper ? ["./nx"] : await nodeTool("nx", folder, project);
      const workspace = { folder, manifest, start, scripts: new Set(root?.tasks.map(({ name }) => name)) };
      const inferred = own.flatMap(({ facts }) => (facts.kind === "workspace" ? facts.inferred : []));
      const commands = listCommands(await listTargets(own, project), inferred, workspace);
      resources.push(...commands.map((command) => commandResource(command, workspace, nx)));
      projects.push({
        ecosystem: "nx",
        manifest,
        folder,
        tools: ["nx"],
        endings: [],
        defaults: defaultCommands(commands),
        start: (tool, _packages, cwd) => (tool === "nx" && (!hasWrapper || cwd === folder) ? start : undefined),
      });
    }
    return { resources, projects };
  },
};

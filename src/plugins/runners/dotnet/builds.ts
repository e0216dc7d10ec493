import { posix } from "node:path";
import { groupBy } from "../../../util/json.ts";
import { ancestors } from "../../../util/paths.ts";
import type { Project, Summarised } from "../../plugin.ts";
import type { Build, Member } from "./commands.ts";
import type { Facts } from "./files.ts";

type Load = (path: string) => Promise<Facts | undefined>;

/** What `dotnet` looks for in a folder. With more than one of them there, it has to be told which. */
const BUILD_FILE = /\.(\w*proj|sln[xf]?)$/;

const isAmbiguous = (folder: string, project: Project) =>
  project.list(folder).filter((name) => BUILD_FILE.test(name)).length > 1;
const depth = (path: string) => path.split("/").length;

/** The solutions and projects to work from. Of those that share a folder or their projects, the highest and largest stands. */
function chooseRoots(files: Summarised<Facts>[]): { path: string; projects: string[] }[] {
  const candidates = files.flatMap(({ path, facts }) => {
    if (facts.kind === "solution") return { path, projects: facts.projects, isSolution: true };
    return facts.kind === "project" ? { path, projects: [path], isSolution: false } : [];
  });
  candidates.sort(
    (a, b) =>
      Number(b.isSolution) - Number(a.isSolution) ||
      depth(a.path) - depth(b.path) ||
      b.projects.length - a.projects.length,
  );
  const covered = new Set<string>();
  const roots = new Map<string, (typeof candidates)[number]>();
  for (const candidate of candidates) {
    const folder = posix.dirname(candidate.path);
    if (!roots.has(folder) && candidate.projects.some((path) => !covered.has(path))) roots.set(folder, candidate);
    for (const path of candidate.projects) covered.add(path);
  }
  return [...roots.values()];
}

async function findNearest(names: string[], folder: string, load: Load): Promise<Summarised<Facts> | undefined> {
  for (const path of [...ancestors(folder)].flatMap((each) => names.map((name) => posix.join(each, name)))) {
    const facts = await load(path);
    if (facts) return { path, facts };
  }
  return undefined;
}

export async function findBuilds(files: Summarised<Facts>[], project: Project, load: Load): Promise<Build[]> {
  const projectFolders = new Set(
    files.flatMap(({ path, facts }) => (facts.kind === "project" ? posix.dirname(path) : [])),
  );
  const snapshots = groupBy(
    files.flatMap(({ path, facts }) => (facts.kind === "snapshot" ? { path, facts } : [])),
    ({ path }) => [...ancestors(path)].find((folder) => projectFolders.has(folder)),
  );

  async function loadMember(path: string, root: string): Promise<Member[]> {
    const facts = await load(path);
    if (facts?.kind !== "project") return [];
    const folder = posix.dirname(path);
    const own = snapshots.get(folder) ?? [];
    // A factory mostly lies at the project's top, or beside the folder of migrations.
    const nearby = own.flatMap((snapshot) => [folder, posix.join(snapshot.path, "../..")]);
    const hasContextFactory = nearby.some((each) => project.list(each).some((name) => /Factor(y|ies)\.cs$/.test(name)));
    const target = posix.relative(root, isAmbiguous(folder, project) ? path : folder) || ".";
    return [{ path, facts, target, snapshots: own, hasContextFactory }];
  }

  const builds: Build[] = [];
  for (const { path: manifest, projects } of chooseRoots(files)) {
    const folder = posix.dirname(manifest);
    const members: Member[] = [];
    for (const path of projects) members.push(...(await loadMember(path, folder)));
    if (!members.length) continue;
    const tools = await findNearest([".config/dotnet-tools.json", "dotnet-tools.json"], folder, load);
    const sdk = (await findNearest(["global.json"], folder, load))?.facts;
    builds.push({
      folder,
      manifest,
      members,
      target: isAmbiguous(folder, project) ? [posix.basename(manifest)] : [],
      localTools: tools?.facts.kind === "tools" ? { path: tools.path, facts: tools.facts } : undefined,
      usesTestingPlatform: sdk?.kind === "sdk" && sdk.usesTestingPlatform,
    });
  }
  return builds;
}

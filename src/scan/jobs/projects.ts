import { posix } from "node:path";
import type { DeclaredProject } from "../../plugins/declared-project.ts";
import type { Call } from "../../plugins/mention.ts";
import type { Project } from "../../plugins/plugin.ts";
import { projectOfTool } from "../../plugins/sources/shared/through-project.ts";
import { groupBy, unique } from "../../util/json.ts";
import { ancestors } from "../../util/paths.ts";
import { compareText } from "../../util/text.ts";
import { isAside, isSample } from "../judge/places.ts";
import type { Work } from "./work.ts";

export interface RankedProject extends DeclaredProject {
  /** The main project has 0. */
  rank: number;
  /** It is an example, a fixture or a docs site, or another project's build drives it. */
  isAside: boolean;
  /** How many commands of the guides and CI work on it. */
  shown: number;
}

const depthOf = (folder: string) => (folder === "." ? 0 : folder.split("/").length);

const LARGE_PROJECT = 200;
/** The guides work on it, or it is large. They may reach a large one only through its tasks and containers. */
const isProminent = ({ shown, size }: { shown: number; size: number }) =>
  shown > 0 || (size >= LARGE_PROJECT && size < Number.MAX_SAFE_INTEGER);

const FLUTTER_PLATFORMS = new Set(["android", "ios", "linux", "macos", "web", "windows"]);

/** Whether it lies inside a workspace's member, or is a Flutter app's shell for one platform. */
function isEmbedded({ folder, partOf }: DeclaredProject, all: DeclaredProject[]): boolean {
  const isShell = FLUTTER_PLATFORMS.has(posix.basename(folder));
  const holds = (other: DeclaredProject) =>
    (other.partOf !== undefined && folder.startsWith(`${other.folder}/`)) ||
    (isShell && other.ecosystem === "dart" && other.folder === posix.dirname(folder));
  return partOf === undefined && all.some(holds);
}

/** How many source files a project has. Where the scan does not count its language, a build of its own makes it large. */
function sizeMeasure(files: Project): (project: DeclaredProject) => number {
  const counts = new Map<string, number>();
  for (const path of files.scripts.keys()) {
    const ending = posix.extname(path);
    for (let end = 0; end !== -1; end = path.indexOf("/", end + 1)) {
      const key = `${path.slice(0, end) || "."} ${ending}`;
      counts.set(key, (counts.get(key) ?? 0) + 1);
    }
  }
  return ({ folder, endings, defaults, testOne, isOftenSecond }) => {
    const counted = endings.reduce((sum, ending) => sum + (counts.get(`${folder} ${ending}`) ?? 0), 0);
    if (endings.some((ending) => files.hasScriptEnding(`x${ending}`)) && !testOne)
      return isOftenSecond ? Math.sqrt(counted) : counted;
    return testOne || defaults.some(({ job }) => job === "test") ? Number.MAX_SAFE_INTEGER : 0;
  };
}

/** The workspace's projects, the main one first, and which of them a command works on. */
export class Projects {
  readonly all: RankedProject[];
  private readonly byFolder: Map<string, RankedProject[]>;

  /** `taskFiles` are the task runners' files by their folders. One is a project itself where none lies beside it. */
  constructor(declared: DeclaredProject[], taskFiles: Map<string, string>, calls: Call[], files: Project) {
    const shown = calls.flatMap(({ invocation: { tool }, audience, folder = "." }) =>
      tool && audience ? (projectOfTool(tool, folder, declared) ?? []) : [],
    );
    const timesShown = groupBy(shown, (project) => project);
    const taken = new Set(declared.map(({ folder }) => folder));
    const ofRunners = [...new Map([[".", "."], ...taskFiles])]
      .filter(([folder]) => !taken.has(folder))
      .map(([folder, manifest]): DeclaredProject => {
        const above = [...ancestors(folder)].slice(1).find((each) => taken.has(each) || taskFiles.has(each));
        return { ecosystem: "tasks", manifest, folder, partOf: above, tools: [], endings: [], defaults: [] };
      });
    const sizeOf = sizeMeasure(files);
    this.all = [...declared, ...ofRunners]
      .filter(({ folder }) => !isSample(`${folder}/`) && !folder.startsWith(".."))
      .map((project) => ({
        ...project,
        isAside: isAside(project.folder) || (!timesShown.has(project) && isEmbedded(project, declared)),
        size: sizeOf(project),
        shown: timesShown.get(project)?.length ?? 0,
      }))
      .sort(
        (a, b) =>
          Number(a.isAside) - Number(b.isAside) ||
          Math.min(depthOf(a.folder), 1) - Math.min(depthOf(b.folder), 1) ||
          Number(a.partOf !== undefined) - Number(b.partOf !== undefined) ||
          Number(a.isToolbox ?? false) - Number(b.isToolbox ?? false) ||
          Number(isProminent(b)) - Number(isProminent(a)) ||
          (a.size === b.size ? b.shown - a.shown : b.size - a.size) ||
          depthOf(a.folder) - depthOf(b.folder) ||
          compareText(a.manifest, b.manifest),
      )
      .map(({ size, ...project }, rank) => ({ ...project, rank }));
    this.byFolder = groupBy(this.all, ({ folder }) => folder);
  }

  /** The main one of the projects that lie nearest to a folder. */
  nearest(folder: string): RankedProject | undefined {
    for (const above of ancestors(folder)) if (this.byFolder.has(above)) return this.byFolder.get(above)?.[0];
    return undefined;
  }

  /** The project whose job a command is, which is typed in `cwd`. `manifest` is the file that declares the command. */
  ownerOf(work: Work, cwd: string, manifest?: string): RankedProject | undefined {
    const beside = this.byFolder.get(cwd) ?? [];
    const own = work.tools.filter(({ isNeeded }) => !isNeeded);
    const touched = unique(own.flatMap(({ use, folder }) => projectOfTool(use, folder, this.all) ?? []));
    const [first] = touched.toSorted((a, b) => a.rank - b.rank);
    const declaring = beside.find((project) => project.manifest === manifest);
    // A script of package.json may well run another ecosystem's tool. A root task that reaches into members is the root's.
    if (first?.folder === cwd) return touched.includes(declaring ?? first) ? (declaring ?? first) : first;
    if (declaring) return declaring;
    return first && touched.length === 1 && first.partOf === undefined && !first.isAside ? first : this.nearest(cwd);
  }
}

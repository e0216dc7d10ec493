import { posix } from "node:path";
import { groupBy } from "../../../util/json.ts";
import { ancestors, tidy } from "../../../util/paths.ts";
import type { Project, Summarised } from "../../plugin.ts";
import { type BuildRoot, launcher } from "../shared/build-command.ts";
import { type AppliedPlugins, Conventions } from "./conventions.ts";
import type { Script } from "./script.ts";
import { type Catalog, type Settings, withoutRootVariable } from "./settings.ts";

export type Facts = Script | Settings | Catalog;
export type Load = (path: string) => Promise<Facts | undefined>;

/** One of a build's projects. */
export interface Module extends AppliedPlugins {
  folder: string;
  /** Such as `:libs:core`. Empty for the root. */
  projectPath: string;
  /** The settings do not give that path, so Gradle is given this folder with `-p`. */
  selector?: string;
  /** Its build script, and then those that it applies. */
  scripts: Summarised<Script>[];
  /** The settings include it only on some machines, so the build may lack its plugins. */
  isOptional: boolean;
}

export interface Build extends BuildRoot {
  launcher: string;
  modules: Module[];
  /** The plugins that a `subprojects` or `allprojects` block applies. */
  shared: AppliedPlugins;
  /** Code that may apply to any module sets Android's flavors. */
  hasSharedFlavors: boolean;
}

/** Where the code of a build's own plugins usually lies. */
export const BUILD_LOGIC = /(^|\/)(buildSrc|build-?(logic|plugins?|conventions?)|gradle\/plugins)(\/|$)/;
const SETTINGS = ["settings.gradle.kts", "settings.gradle"];

/** Some builds name each script after its project. */
const buildFiles = (folder: string) =>
  ["build", posix.basename(folder)]
    .flatMap((name) => [`${name}.gradle.kts`, `${name}.gradle`])
    .map((name) => posix.join(folder, name));

const ofKind = <Kind extends Facts["kind"]>(files: Summarised<Facts>[], kind: Kind) =>
  files.filter((file): file is Summarised<Extract<Facts, { kind: Kind }>> => file.facts.kind === kind);

/** Puts the scripts of a repository together as builds. */
export class BuildFinder {
  private readonly files: Summarised<Facts>[];
  private readonly project: Project;
  private readonly load: Load;

  constructor(files: Summarised<Facts>[], project: Project, load: Load) {
    this.files = files;
    this.project = project;
    this.load = load;
  }

  async findAll(): Promise<Build[]> {
    const pluginBuilds = ofKind(this.files, "settings").flatMap(({ path, facts }) =>
      facts.pluginBuilds.map((build) => tidy(posix.join(path, "..", build))),
    );
    const isLogic = (folder: string) =>
      BUILD_LOGIC.test(folder) || [...ancestors(folder)].some((each) => pluginBuilds.includes(each));
    const folders = this.files
      .filter(({ path, facts }) => facts.kind === "settings" || buildFiles(posix.dirname(path)).includes(path))
      .map(({ path }) => posix.dirname(path))
      .filter((folder) => !isLogic(folder));
    const roots = groupBy(
      new Set(folders),
      (folder) => [...ancestors(folder)].find((each) => this.settingsFile(each)) ?? folder,
    );
    const builds: Build[] = [];
    for (const [root, below] of roots) builds.push(...(await this.loadBuild(root, below)));
    return builds;
  }

  private settingsFile(folder: string): string | undefined {
    return SETTINGS.map((name) => posix.join(folder, name)).find((path) => this.project.kindOf(path));
  }

  private async loadScripts(folder: string, root: string): Promise<Summarised<Script>[]> {
    const paths = new Set(
      buildFiles(folder)
        .filter((path) => this.project.kindOf(path))
        .slice(0, 1),
    );
    const scripts: Summarised<Script>[] = [];
    for (const path of paths) {
      const facts = await this.load(path);
      if (facts?.kind !== "script") continue;
      scripts.push({ path, facts });
      for (const applied of facts.appliedFiles) {
        const places = [folder, root].map((base) => posix.join(base, withoutRootVariable(applied)));
        const found = places.find((place) => this.project.kindOf(place) === "file");
        if (found) paths.add(found);
      }
    }
    return scripts;
  }

  private async loadBuild(root: string, below: string[]): Promise<Build[]> {
    const settingsFile = this.settingsFile(root);
    const settings = settingsFile ? await this.load(settingsFile) : undefined;
    const { projects = [], optional = [], isComputed = false } = settings?.kind === "settings" ? settings : {};
    const included = new Map([
      [root, ""],
      ...projects.map(([path, folder]) => [tidy(posix.join(root, folder)), path] as const),
    ]);
    // Gradle makes a project of each part of a path, such as `:libs` for `:libs:core`.
    const isImplied = (folder: string) => projects.some(([path]) => path.startsWith(`${folderPath(root, folder)}:`));
    // The build's own catalog comes last, so that its aliases win.
    const isOwn = ({ path }: Summarised<Catalog>) => Number(posix.dirname(path) === posix.join(root, "gradle"));
    const catalogs = ofKind(this.files, "catalog").toSorted((a, b) => isOwn(a) - isOwn(b));
    const conventions = new Conventions(ofKind(this.files, "script"), catalogs);

    const modules: Module[] = [];
    for (const folder of new Set([...included.keys(), ...below.filter((each) => isComputed || isImplied(each))])) {
      if (this.project.kindOf(folder) !== "folder") continue;
      const scripts = await this.loadScripts(folder, root);
      const applied = conventions.expand(scripts.flatMap(({ facts }) => facts.plugins));
      const selector = included.has(folder) || isImplied(folder) ? undefined : posix.relative(root, folder);
      modules.push({
        folder,
        projectPath: included.get(folder) ?? folderPath(root, folder),
        selector,
        scripts,
        isOptional: optional.includes(included.get(folder) ?? ""),
        ...applied,
      });
    }
    const manifest = modules[0]?.scripts[0]?.path ?? settingsFile;
    if (!manifest) return [];
    const shared = modules.flatMap(({ scripts }) => scripts.flatMap(({ facts }) => facts.sharedPlugins));
    return [
      {
        folder: root,
        manifest,
        modules,
        launcher: launcher("gradle", "gradlew", root, this.project),
        shared: conventions.expand(shared),
        hasSharedFlavors: ofKind(this.files, "script").some(
          ({ path, facts }) => facts.flavors && BUILD_LOGIC.test(path),
        ),
      },
    ];
  }
}

/** The path that a project has if the settings do not move it. */
const folderPath = (root: string, folder: string) => `:${posix.relative(root, folder).replaceAll("/", ":")}`;

export const taskPath = ({ projectPath }: Module, task: string) => (projectPath ? `${projectPath}:${task}` : task);

/** The words after the launcher that run one module's task. */
export const taskWords = (module: Module, task: string) =>
  module.selector ? ["-p", module.selector, task] : [taskPath(module, task)];

import { posix } from "node:path";
import type { Files } from "../../analysis/host.ts";
import type { Resource } from "../../plugins/resource.ts";
import type { Invocation } from "../../shell/invocation.ts";
import { groupBy, unique } from "../../util/json.ts";
import { once, remembered } from "../../util/memo.ts";
import { tidy } from "../../util/paths.ts";
import { fitsPattern } from "../../util/text.ts";
import { isScriptName, moduleFiles } from "../summarise/identify.ts";

/** What a call means: something that is declared, or a file by its path. */
export type Callee = Resource | string;

type ProjectView = Files & { packages: Map<string, string> };

const MOST_SELECTED = 60;
const withoutSlashes = (word = "") => word.replace(/^\.\/|\/$/g, "");
const baseName = (path: string) => path.slice(path.lastIndexOf("/") + 1);

/** Finds what a call means. */
export class Callees {
  private readonly files: ProjectView;
  /** By runner and folder, then by name or alias. A file whose tasks are not known yet stands under no name. */
  private readonly tasks = new Map<string, Map<string, Resource>>();
  private readonly commands: Map<string, Resource[]>;
  private readonly tools: Map<string, Resource[]>;
  private readonly throughFiles: Map<string, Resource[]>;
  /** The programs that a command starts without naming them, by that command and its folder. */
  private readonly unnamed = new Map<string, Resource>();
  private readonly scriptsNamed: () => Map<string, string[]>;

  constructor(resources: Resource[], scripts: () => Iterable<string>, files: ProjectView) {
    this.files = files;
    for (const resource of resources) {
      const { recipe, splitsInto, record, name, aliases = [], startedUnnamed } = resource;
      if (startedUnnamed) this.unnamed.set(`${startedUnnamed.by} ${startedUnnamed.folder}`, resource);
      const runner = (recipe ?? splitsInto)?.runner;
      if (!runner) continue;
      const named = remembered(this.tasks, `${runner} ${record.cwd ?? "."}`, () => new Map<string, Resource>());
      for (const alias of splitsInto ? [] : aliases) if (!named.has(alias)) named.set(alias, resource);
      named.set(splitsInto ? "" : name, resource);
    }
    this.commands = groupBy(
      resources.filter(({ kind }) => kind === "cli"),
      ({ name }) => name,
    );
    this.tools = groupBy(
      resources.filter(({ toolWords }) => toolWords),
      ({ toolWords = [] }) => baseName(toolWords[0] ?? ""),
    );
    this.throughFiles = groupBy(
      resources.filter(({ calledAs }) => calledAs),
      ({ calledAs }) => `${calledAs?.path} ${calledAs?.word}`,
    );
    this.scriptsNamed = once(() => groupBy(scripts(), baseName));
  }

  /** The tasks of one folder that a name or a pattern means. Those in the caller's own namespace come first. */
  tasksNamed(runner: string, name: string, folder: string, prefix = ""): Resource[] {
    const named = this.tasks.get(`${runner} ${folder}`);
    const task = named?.get(prefix + name) ?? named?.get(name) ?? named?.get(name.replace(/^:/, "")) ?? named?.get("");
    if (task || !name.includes("*")) return task ? [task] : [];
    return unique([...(named ?? [])].flatMap(([each, resource]) => (fitsPattern(each, name) ? resource : [])));
  }

  /** The folders of the workspace's packages that a call selects, made from the folder `start`. */
  selectedBy({ runner, packages = [] }: NonNullable<Invocation["task"]>, start: string): string[] {
    const selects = (pattern: string, name: string, folder: string) =>
      pattern === "*" ||
      [name, name.replace(/^@[^/]*\//, "")].some((each) => fitsPattern(each, pattern)) ||
      [start, "."].some((base) => fitsPattern(folder, tidy(`${base}/${pattern}`)));
    return [...this.files.packages].flatMap(([key, folder]) => {
      const name = key.slice(key.indexOf(":") + 1);
      return key.startsWith(`${runner}:`) && packages.some((pattern) => selects(pattern, name, folder)) ? folder : [];
    });
  }

  /** From the first of these folders that has it. Unless `isExact`, a name that only one file has is enough too. */
  find(invocation: Invocation, folders: string[], { isExact = false, prefix = "" } = {}): Callee[] {
    const { callee, kind, task, folder, args } = invocation;
    const places = folder ? folders.map((each) => tidy(`${each}/${folder}`)) : folders;
    if (task && kind === "task")
      return [task.task, ...(task.others ?? [])].flatMap((name) => {
        const inFolder = (each: string) => this.tasksNamed(task.runner, name, each, prefix);
        if (task.packages)
          return this.selectedBy(task, folders[0] ?? ".")
            .flatMap(inFolder)
            .slice(0, MOST_SELECTED);
        return places.map(inFolder).find(({ length }) => length) ?? [];
      });
    const unnamed = task && places.map((place) => this.unnamed.get(`${callee} ${place}`)).find(Boolean);
    if (unnamed) return [unnamed];
    const path = kind === "module" ? this.moduleAt(callee, places) : this.fileAt(invocation, places, isExact);
    if (path) return [this.throughFiles.get(`${path} ${args[0]}`)?.[0] ?? path];
    const [command, twin] = this.commands.get(callee) ?? [];
    return [(twin ? undefined : command) ?? this.toolFor(invocation, places) ?? []].flat();
  }

  private toolFor({ callee, args }: Invocation, folders: string[]): Resource | undefined {
    const fitting = this.tools
      .get(baseName(callee))
      ?.filter(({ toolWords = [] }) =>
        toolWords.slice(1).every((word, at) => withoutSlashes(args[at]) === withoutSlashes(word)),
      );
    return fitting && folders.map((folder) => fitting.find(({ record }) => record.cwd === folder)).find(Boolean);
  }

  private moduleAt(name: string, folders: string[]): string | undefined {
    const paths = folders.flatMap((folder) => moduleFiles(name).map((file) => posix.join(folder, file)));
    return paths.find((path) => this.files.kindOf(path) === "file");
  }

  private fileAt({ callee, wrappers }: Invocation, folders: string[], isExact: boolean): string | undefined {
    const written = callee.replace(/^\$\{?[\w.]+\}?\/|^\$\(\w+\)\/|^\{\{[^}]*\}\}\//, "./");
    const name = baseName(written);
    if (!isScriptName(name) || this.commands.has(callee)) return undefined;
    // A bare name is looked for on the PATH, not in the folder.
    const places = wrappers.length || written.includes("/") ? folders.map((folder) => posix.join(folder, written)) : [];
    const found = places.find((path) => this.files.kindOf(path) === "file");
    if (found || isExact) return found;
    const tail = `/${written.replace(/^(\.\.?\/)+/, "")}`;
    const [only, other] =
      this.scriptsNamed()
        .get(name)
        ?.filter((path) => `/${path}`.endsWith(tail)) ?? [];
    return other ? undefined : only;
  }
}

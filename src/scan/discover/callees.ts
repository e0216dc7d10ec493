import { posix } from "node:path";
import type { Files } from "../../analysis/host.ts";
import type { Resource } from "../../plugins/resource.ts";
import { groupBy } from "../../util/json.ts";
import { once } from "../../util/memo.ts";
import { tidy } from "../../util/paths.ts";
import { fitsPattern } from "../../util/text.ts";
import { isScriptName } from "../summarise/identify.ts";
import type { Call } from "./calls.ts";

/** What a call means: something that is declared, or a file by its path. */
export type Callee = Resource | string;

const withoutSlashes = (word = "") => word.replace(/^\.\/|\/$/g, "");

/** Finds what a call means. */
export class Callees {
  private readonly files: Files & { packages: Map<string, string> };
  /** By runner, folder and name or alias. A file whose tasks are not known yet stands under no name. */
  private readonly tasks = new Map<string, Resource>();
  private readonly commands: Map<string, Resource[]>;
  private readonly tools: Map<string, Resource[]>;
  private readonly throughFiles: Map<string, Resource[]>;
  private readonly scriptsNamed: () => Map<string, string[]>;

  constructor(resources: Resource[], scripts: () => Iterable<string>, files: Callees["files"]) {
    this.files = files;
    for (const resource of resources) {
      const { recipe, splitsInto, record, name, aliases = [] } = resource;
      const start = `${(recipe ?? splitsInto)?.runner} ${record.cwd ?? "."} `;
      for (const each of splitsInto ? [""] : recipe ? [...aliases, name] : [])
        if (each === name || !this.tasks.has(start + each)) this.tasks.set(start + each, resource);
    }
    this.commands = groupBy(
      resources.filter(({ kind }) => kind === "cli"),
      ({ name }) => name,
    );
    this.tools = groupBy(
      resources.filter(({ toolWords }) => toolWords),
      ({ toolWords = [] }) => posix.basename(toolWords[0] ?? ""),
    );
    this.throughFiles = groupBy(
      resources.filter(({ calledAs }) => calledAs),
      ({ calledAs }) => `${calledAs?.path} ${calledAs?.word}`,
    );
    this.scriptsNamed = once(() => groupBy(scripts(), (path) => path.slice(path.lastIndexOf("/") + 1)));
  }

  taskNamed(runner: string | undefined, name: string, folder: string): Resource | undefined {
    return this.tasks.get(`${runner} ${folder} ${name}`) ?? this.tasks.get(`${runner} ${folder} `);
  }

  /** The folders of the workspace's packages that a call selects, made from the folder `start`. */
  selectedBy({ runner, packages = [] }: Call, start: string): string[] {
    const selects = (pattern: string, name: string, folder: string) =>
      pattern === "*" ||
      [name, name.replace(/^@[^/]*\//, "")].some((each) => fitsPattern(each, pattern)) ||
      [start, "."].some((base) => fitsPattern(folder, tidy(`${base}/${pattern}`)));
    return [...this.files.packages].flatMap(([key, folder]) =>
      key.startsWith(`${runner}:`) &&
      packages.some((pattern) => selects(pattern, key.slice(key.indexOf(":") + 1), folder))
        ? folder
        : [],
    );
  }

  /** From the first of these folders that has it. Unless `isExact`, a name that only one file has is enough too. */
  find(call: Call, folders: string[], { isExact = false, prefix = "" } = {}): Callee | undefined {
    const { callee, is, runner, folder } = call;
    if (is === "task") {
      const places = folder ? folders.map((each) => tidy(`${each}/${folder}`)) : folders;
      return places
        .map((each) => this.taskNamed(runner, prefix + callee, each) ?? this.taskNamed(runner, callee, each))
        .find(Boolean);
    }
    const path = is === "module" ? this.moduleAt(callee, folders) : this.fileAt(call, folders, isExact);
    if (path) return this.throughFiles.get(`${path} ${call.rest[0]}`)?.[0] ?? path;
    const [command, twin] = this.commands.get(callee) ?? [];
    return (twin ? undefined : command) ?? this.toolFor(call, folders);
  }

  private toolFor({ callee, rest }: Call, folders: string[]): Resource | undefined {
    const fitting = this.tools
      .get(callee.slice(callee.lastIndexOf("/") + 1))
      ?.filter(({ toolWords = [] }) =>
        toolWords.slice(1).every((word, at) => withoutSlashes(rest[at]) === withoutSlashes(word)),
      );
    return fitting && folders.map((folder) => fitting.find(({ record }) => record.cwd === folder)).find(Boolean);
  }

  private moduleAt(name: string, folders: string[]): string | undefined {
    const stem = name.replaceAll(".", "/");
    const paths = folders.flatMap((folder) =>
      [stem, `src/${stem}`].flatMap((each) =>
        [`${each}.py`, `${each}/__main__.py`].map((file) => posix.join(folder, file)),
      ),
    );
    return paths.find((path) => this.files.kindOf(path) === "file");
  }

  private fileAt({ callee, isWrapped }: Call, folders: string[], isExact: boolean): string | undefined {
    const written = callee.replace(/^\$\{?[\w.]+\}?\/|^\$\(\w+\)\/|^\{\{[^}]*\}\}\//, "./");
    const name = written.slice(written.lastIndexOf("/") + 1);
    if (!isScriptName(name) || this.commands.has(callee)) return undefined;
    // A bare name is looked for on the PATH, not in the folder.
    const places = isWrapped || written.includes("/") ? folders.map((folder) => posix.join(folder, written)) : [];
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

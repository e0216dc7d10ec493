import { posix } from "node:path";
import type { Files } from "../../analysis/host.ts";
import { isScriptName } from "../../languages/languages.ts";
import type { Resource } from "../../plugins/resource.ts";
import { groupBy } from "../../util/json.ts";
import { once } from "../../util/memo.ts";
import type { Call } from "./calls.ts";

/** What a call means: something that is declared, or a file by its path. */
export type Callee = Resource | string;

/** Finds what a call means. */
export class Callees {
  private readonly files: Files;
  private readonly tasks: Map<string, Resource[]>;
  private readonly commands: Map<string, Resource[]>;
  private readonly throughFiles: Map<string, Resource[]>;
  private readonly scriptsNamed: () => Map<string, string[]>;

  constructor(resources: Resource[], scripts: () => Iterable<string>, files: Files) {
    this.files = files;
    this.tasks = groupBy(
      resources.filter(({ recipe }) => recipe),
      ({ recipe, record }) => `${recipe?.runner} ${record.cwd ?? "."}`,
    );
    this.commands = groupBy(
      resources.filter(({ kind }) => kind === "cli"),
      ({ name }) => name,
    );
    this.throughFiles = groupBy(
      resources.filter(({ calledAs }) => calledAs),
      ({ calledAs }) => `${calledAs?.path} ${calledAs?.word}`,
    );
    this.scriptsNamed = once(() => groupBy(scripts(), (path) => path.slice(path.lastIndexOf("/") + 1)));
  }

  private readonly tasksByName = new Map<string, Map<string, Resource>>();

  taskNamed(runner: string | undefined, name: string, folder: string): Resource | undefined {
    const key = `${runner} ${folder}`;
    if (!this.tasksByName.has(key)) {
      const all = this.tasks.get(key) ?? [];
      this.tasksByName.set(
        key,
        new Map([
          ...all.flatMap((task) => (task.aliases ?? []).map((alias) => [alias, task] as const)),
          ...all.map((task) => [task.name, task] as const),
        ]),
      );
    }
    return this.tasksByName.get(key)?.get(name);
  }

  /** From the first of these folders that has it. Unless `isExact`, a name that only one file has is enough too. */
  find(call: Call, folders: string[], isExact = false): Callee | undefined {
    const { callee, is, runner, folder = "." } = call;
    if (is === "task")
      return folders.map((each) => this.taskNamed(runner, callee, posix.join(each, folder, "."))).find(Boolean);
    const path = is === "module" ? this.moduleAt(callee, folders) : this.fileAt(call, folders, isExact);
    const [command, twin] = path ? [] : (this.commands.get(callee) ?? []);
    return (path && (this.throughFiles.get(`${path} ${call.rest[0]}`)?.[0] ?? path)) || (twin ? undefined : command);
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

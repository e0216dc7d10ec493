import { posix, resolve } from "node:path";
import type { Host, LoadedFile } from "../../analysis/host.ts";
import type { Dependencies } from "../../catalog/record.ts";
import { isRacy, stampOf } from "../../util/files.ts";
import { sha256 } from "../../util/hash.ts";
import { groupBy } from "../../util/json.ts";
import { MIB } from "../../util/limits.ts";
import { remembered } from "../../util/memo.ts";
import { tidy } from "../../util/paths.ts";
import { compareText } from "../../util/text.ts";
import { flawOf, openFile } from "../open-file.ts";
import type { ProjectFiles } from "../project-files.ts";

/** Modules are kept, with all that was parsed from them, up to this much text. */
const MOST_KEPT = 24 * MIB;

/** Enough to notice a change, which is all that it is for. */
export const shortHash = (content: string | Uint8Array) => sha256(content).slice(0, 12);

interface Stored {
  flaw?: string;
  /** Absent for one that cannot be read, or is too large. */
  file?: LoadedFile;
  hash: string;
  stamp: string | undefined;
}

/** Where files were looked for and what was found, and which packages were used. */
class Lookups {
  readonly paths = new Map<string, boolean>();
  readonly packages = new Map<string, string>();
}

/** The modules that one thread has loaded, shared by the programs that import them. */
export class ModuleStore {
  readonly workspace: string;
  readonly files: ProjectFiles;
  readonly answers = new Map<string, { result: unknown; lookups: Lookups }>();
  private readonly stored = new Map<string, Stored>();
  private size = 0;

  constructor(workspace: string, files: ProjectFiles) {
    this.workspace = workspace;
    this.files = files;
  }

  load(path: string): Stored {
    const known = this.stored.get(path);
    if (known) return known;
    let stored: Stored = { hash: "", stamp: undefined };
    try {
      const opened = openFile(resolve(this.workspace, path));
      const { text, bytes, truncated, stats } = opened;
      stored = {
        file: truncated ? undefined : { path, text },
        hash: shortHash(bytes),
        flaw: flawOf(opened),
        stamp: isRacy(stats) ? undefined : stampOf(stats),
      };
    } catch {
      // To its importer it is a module that was not found.
    }
    if (this.size > MOST_KEPT) {
      this.stored.clear();
      this.size = 0;
    }
    this.size += stored.file?.text.length ?? 0;
    this.stored.set(path, stored);
    return stored;
  }
}

const byFolder = (paths: string[]) =>
  [...groupBy(paths.sort(), posix.dirname)].map(
    ([folder, inside]) => [folder, inside.map((path) => posix.basename(path)).join("/")] as const,
  );

/** The host of one program, which notes all that it is asked. */
export class RecordingHost implements Host {
  private readonly entry: LoadedFile;
  private readonly store: ModuleStore;
  private readonly packages: Map<string, string>;
  private readonly loaded = new Map<string, Stored>();
  private lookups = new Lookups();
  private readonly allLookups = new Set([this.lookups]);
  private readonly listed = new Map<string, string>();

  constructor(entry: LoadedFile, store: ModuleStore, packages: Map<string, string>) {
    this.entry = entry;
    this.store = store;
    this.packages = packages;
  }

  kindOf(written: string): "file" | "folder" | undefined {
    const path = tidy(written);
    const kind = this.store.files.kindOf(path);
    this.lookups.paths.set(path, kind !== undefined);
    return kind;
  }

  packageFolder(name: string): string | undefined {
    const folder = this.packages.get(name);
    if (folder !== undefined) this.lookups.packages.set(name, folder);
    return folder;
  }

  load(path: string): LoadedFile | undefined {
    if (path === this.entry.path) return this.entry;
    if (!this.loaded.has(path) && this.kindOf(path) === "file") this.loaded.set(path, this.store.load(path));
    return this.loaded.get(path)?.file;
  }

  list(folder: string): string[] {
    const names = this.store.files.list(folder);
    this.listed.set(folder, shortHash(names.join("/")));
    return names;
  }

  shared<Result>(key: string, work: () => Result): Result {
    // Work inside other shared work is part of that.
    if (!this.allLookups.has(this.lookups)) return work();
    const { result, lookups } = remembered(this.store.answers, key, () => {
      const outer = this.lookups;
      this.lookups = new Lookups();
      const answer = { result: work(), lookups: this.lookups };
      this.lookups = outer;
      return answer;
    });
    this.allLookups.add(lookups);
    return result as Result;
  }

  /** The stamp of each module. Undefined if one of them has none yet. */
  stamps(): Record<string, string> | undefined {
    const all = [...this.loaded].map(([path, { stamp }]) => [path, stamp]);
    return all.every(([, stamp]) => stamp) ? Object.fromEntries(all) : undefined;
  }

  dependencies(): Dependencies | undefined {
    const [looked, packages] = [new Map<string, boolean>(), new Map<string, string>()];
    for (const lookups of this.allLookups) {
      for (const [path, isThere] of lookups.paths) looked.set(path, isThere);
      for (const [name, folder] of lookups.packages) packages.set(name, folder);
    }
    if (!looked.size && !this.listed.size) return undefined;
    const paths = (wanted: boolean) => [...looked].flatMap(([path, isThere]) => (isThere === wanted ? path : []));
    // A file that is loaded shows that it and its folders are there.
    const implied = new Set<string>();
    for (const file of [this.entry.path, ...this.loaded.keys()])
      for (let path = file; !implied.has(path); path = posix.dirname(path)) implied.add(path);
    const tables = {
      files: [...this.loaded].map(([path, { hash }]) => [path, hash] as const).sort(([a], [b]) => compareText(a, b)),
      found: byFolder(paths(true).filter((path) => !implied.has(path))),
      missing: byFolder(paths(false).filter((path) => !path.startsWith("..") && !posix.isAbsolute(path))),
      listed: [...this.listed],
      packages: [...packages].sort(),
    };
    const filled = Object.entries(tables).filter(([, rows]) => rows.length);
    return filled.length
      ? Object.fromEntries(filled.map(([name, rows]) => [name, Object.fromEntries(rows)]))
      : undefined;
  }
}

/** The first path about which the project would now give another answer. `isSame` judges the files' contents. */
export function firstChange(
  { files = {}, found = {}, missing = {}, listed = {} }: Dependencies,
  project: ProjectFiles,
  isSame: (path: string, hash: string) => boolean,
): string | undefined {
  for (const path in files) if (project.kindOf(path) !== "file" || !isSame(path, files[path] ?? "")) return path;
  for (const [table, isThere] of [
    [found, true],
    [missing, false],
  ] as const) {
    for (const [folder, names] of Object.entries(table)) {
      const changed = names
        .split("/")
        .map((name) => (folder === "." ? name : `${folder}/${name}`))
        .find((path) => (project.kindOf(path) !== undefined) !== isThere);
      if (changed) return changed;
    }
  }
  return Object.entries(listed).find(([folder, hash]) => shortHash(project.list(folder).join("/")) !== hash)?.[0];
}

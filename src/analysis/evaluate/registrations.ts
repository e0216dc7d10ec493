import type { LoadedFile } from "../host.ts";
import { type LeadFinder, leadFinder, type Role, roleOf, type Watch } from "./fillers.ts";
import type { Machine } from "./machine.ts";
import type { Module } from "./module.ts";
import { handleOf, type Value } from "./values.ts";

/** Files that one program may import, directly or not. */
const MOST_IMPORTS = 2000;

/** Names, and the files that may use them. Each file has been searched for the first so many. */
class Searches {
  readonly watches: Watch[] = [];
  readonly files = new Map<LoadedFile, { searched: number; leadsOf: LeadFinder }>();
  readonly keys = new Set<string>();
}

/**
 * Importing a module runs all of it, and we run only what is asked for. So before a table or a parser is used, this
 * finds the statements that add to it, in every module that the program imports, and runs those.
 */
export class Registrations {
  /** The program imports more files than were searched. */
  isCutShort = false;
  private readonly machine: Machine;
  /** For what no other module can see, as in the main one, so that the program's imports need not be loaded. */
  private readonly unshared = new Searches();
  private readonly shared = new Searches();
  private readonly fillers = new Set<string>();
  private readonly imported = new Set<string>();
  private readonly unlisted: (() => string[])[] = [];
  private hasNews = false;

  constructor(machine: Machine) {
    this.machine = machine;
  }

  /** Whether any value can be reached from other modules. */
  get isShared(): boolean {
    return this.shared.watches.length > 0;
  }

  /** Whether a function of this name adds to something that is watched. */
  isFiller(name: string): boolean {
    return this.fillers.has(name);
  }

  noteImport(paths: () => string[]): void {
    this.unlisted.push(paths);
    this.hasNews = true;
  }

  /** A parser is settled when it parses. */
  watchParser(name: string, module: Module): void {
    if (!module.isMain) this.watch(name, "table", this.searchesFor(name, module));
  }

  /** Called for each top-level value that is read. */
  fill(name: string, value: Value, module: Module): void {
    const role = typeof value !== "object" || handleOf(value) ? undefined : roleOf(value);
    // With no parser in sight, what the program reads is only its work.
    if (role && this.machine.modules.hasMarkers) this.runUsersOf([name], role, module);
  }

  /** Runs every statement that matters for one of these names, which `module` defines. */
  runUsersOf(names: string[], role: Role, module?: Module): void {
    for (const name of names) this.watch(name, role, this.searchesFor(name, module));
    this.settle();
  }

  settle(): void {
    const { semantics, entry, calls } = this.machine;
    while (this.hasNews) {
      this.hasNews = false;
      this.include(entry.source.file, this.unshared);
      this.search(this.unshared);
      if (this.isShared) {
        for (const name of semantics.importers) this.watch(name, "importer", this.shared);
        this.listImports();
        this.search(this.shared);
      }
      calls.followSkipped();
    }
  }

  private searchesFor(name: string, module: Module | undefined): Searches {
    if (!module?.isMain && !module?.source.isPrivate?.(name)) return this.shared;
    this.include(module.source.file, this.unshared);
    return this.unshared;
  }

  private watch(name: string, role: Role, searches: Searches): void {
    const key = `${role} ${name}`;
    if (searches.keys.has(key)) return;
    searches.keys.add(key);
    searches.watches.push({ name, role, key });
    if (role === "filler" || role === "caller") this.fillers.add(name);
    this.hasNews = true;
  }

  private include(file: LoadedFile, { files }: Searches): void {
    if (files.has(file)) return;
    files.set(file, { searched: 0, leadsOf: leadFinder(file, this.machine.semantics) });
    this.hasNews = true;
  }

  private listImports(): void {
    const { host, semantics } = this.machine;
    const pending = this.unlisted.splice(0).flatMap((paths) => paths());
    for (const path of pending) {
      if (this.imported.has(path)) continue;
      this.isCutShort ||= this.imported.size >= MOST_IMPORTS;
      if (this.isCutShort) return;
      this.imported.add(path);
      const file = host.load(path);
      if (!file) continue;
      this.include(file, this.shared);
      pending.push(...semantics.importsOf(file, this.machine));
    }
  }

  private search(searches: Searches): void {
    const { watches, files } = searches;
    const { machine } = this;
    for (const [file, progress] of files) {
      // Running a statement may start a search of its own, which goes on from here.
      while (progress.searched < watches.length) {
        const watch = watches[progress.searched++] as Watch;
        for (const lead of progress.leadsOf(watch)) {
          if (lead.next) {
            // A function that fills a private table may itself be exported.
            const owner = searches === this.unshared ? machine.modules.open(file.path) : undefined;
            this.watch(...lead.next, this.searchesFor(lead.next[0], owner));
          }
          if (!lead.runs) continue;
          const module = machine.modules.open(file.path);
          if (this.isFiller(watch.name)) module.markRelevant(watch.name);
          machine.whileCertain(() => module.runLate(lead.position));
        }
      }
    }
  }
}

import { escapeRegExp } from "../../util/text.ts";
import type { Machine } from "./machine.ts";
import type { Module } from "./module.ts";
import type { Statement } from "./syntax.ts";
import { Class, Dict, handleOf, type Value } from "./values.ts";

/** Files that one program may import, directly or not. */
const MOST_IMPORTS = 2000;

/** Methods that leave their object as it is. */
const READS =
  "get|keys|values|items|entries|copy|index|indexOf|count|join|map|filter|includes|has|some|find|slice|forEach";
const CHANGE = String.raw`(?:\s*\[[^\n=]*\]|\.\w+)*(?:\s*[+|]=|(?<=[\]]|\.\w+) *=(?!=)|\s*\.(?!(?:${READS})\()\w+\()`;
const CHANGES_ITSELF =
  /\b(?:cls|self|this|[A-Z]\w*)\.\w+(?:\[[^\n=]*\] *=(?!=)|\.(?:append|add|push|set|update|setdefault)\()/;

/** A name that statements are searched for. */
interface Watch {
  name: string;
  /** A `table` matters where it is changed, and a `filler` wherever it is used. */
  role: "table" | "filler";
  /** The only module that can see it. */
  within: Module | undefined;
}

const isCollection = (value: Value | undefined) =>
  Array.isArray(value) || (value instanceof Dict && !value.instanceOf && !value.fields);

/** Whether other statements may add to a value, as decorators add to a registry. */
function roleOf(value: Value): Watch["role"] | undefined {
  if (isCollection(value)) return "table";
  if (value instanceof Dict) return [...value.entries.values()].some(isCollection) ? "table" : undefined;
  if (!(value instanceof Class)) return undefined;
  const holdsTable = (kind: Class) =>
    CHANGES_ITSELF.test(kind.code) &&
    kind.node.members().some(({ code }) => /^[^=(]*= *([[{]\s*[\]}]|(new )?\w+\(\))/.test(code));
  return holdsTable(value) || (value.metaclass && holdsTable(value.metaclass)) ? "filler" : undefined;
}

/**
 * Importing a module runs all of it, and we run only what is asked for. So before a table or a parser is used, this
 * finds the statements that add to it, in every module that the program imports, and runs those.
 */
export class Registrations {
  /** The program imports more files than were searched. */
  isCutShort = false;
  private readonly machine: Machine;
  private readonly watches = new Map<string, Watch>();
  private readonly fillers = new Set<string>();
  private readonly searched = new Map<string, Set<Watch>>();
  private readonly imported = new Set<string>();
  private readonly unlisted: (() => string[])[] = [];
  private hasNews = false;

  constructor(machine: Machine) {
    this.machine = machine;
  }

  /** Whether any value can be reached from other modules. */
  get isShared(): boolean {
    return [...this.watches.values()].some(({ within }) => !within);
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
    if (!module.isMain) this.watch(name, "table", undefined);
  }

  /** Called for each top-level value that is read. */
  fill(name: string, value: Value, module: Module): void {
    const role = handleOf(value) ? undefined : roleOf(value);
    if (!role) return;
    this.watch(name, role, module.isMain ? module : undefined);
    this.settle();
  }

  /** Runs every statement that uses one of these names. */
  runUsersOf(names: string[], module?: Module): void {
    for (const name of names) this.watch(name, "filler", module?.isMain ? module : undefined);
    this.settle();
  }

  settle(): void {
    while (this.hasNews) {
      this.hasNews = false;
      const watches = [...this.watches.values()];
      for (const watch of watches) if (watch.within) this.search(watch.within.path, [watch]);
      const shared = watches.filter(({ within }) => !within);
      if (shared.length) {
        for (const name of this.machine.semantics.importers) this.watch(name, "filler", undefined);
        for (const path of this.everyImport()) this.search(path, shared);
      }
      this.machine.calls.followSkipped();
    }
  }

  private watch(name: string, role: Watch["role"], within: Module | undefined): void {
    const key = `${name} ${role} ${within?.path ?? ""}`;
    if (this.watches.has(key)) return;
    this.watches.set(key, { name, role, within });
    if (role === "filler") this.fillers.add(name);
    this.hasNews = true;
  }

  private everyImport(): string[] {
    const { host, semantics } = this.machine;
    const pending = this.unlisted.splice(0).flatMap((paths) => paths());
    for (const path of pending) {
      if (this.imported.has(path)) continue;
      this.isCutShort ||= this.imported.size >= MOST_IMPORTS;
      if (this.isCutShort) break;
      this.imported.add(path);
      const file = host.load(path);
      if (file) pending.push(...semantics.importsOf(file, this.machine));
    }
    return [...this.imported];
  }

  private search(path: string, watches: Watch[]): void {
    const searched = this.searched.get(path) ?? new Set();
    this.searched.set(path, searched);
    const file = this.machine.host.load(path);
    for (const watch of watches) {
      if (!file || searched.has(watch)) continue;
      searched.add(watch);
      if (!file.text.includes(watch.name)) continue;
      const { uses, changes } = patternsOf(watch, file.text);
      if (!uses.test(file.text)) continue;
      for (const [position, statement] of this.machine.semantics.parse(file).statements.entries())
        if (statement.role !== "import" && uses.test(statement.code))
          this.visit(path, position, statement, watch, { uses, changes });
    }
  }

  private visit(path: string, position: number, statement: Statement, watch: Watch, { uses, changes }: Patterns): void {
    const { role, head = "", code, defines } = statement;
    const isRun =
      role === "definition" ? uses.test(head) : role === "action" || (role === "assignment" && changes.test(code));
    // A subclass registers its own heirs, and a function that fills a table is run by its callers.
    const isFiller = isRun ? /\bclass\b/.test(head) : changes.test(code);
    if (defines && isFiller) this.watch(defines, "filler", watch.within);
    if (!isRun) return;
    const module = this.machine.modules.open(path);
    if (watch.role === "filler") module.markRelevant(watch.name);
    this.machine.whileCertain(() => module.runLate(position));
  }
}

interface Patterns {
  uses: RegExp;
  changes: RegExp;
}

const patterns = new Map<string, Patterns>();

/** A file may import the name under another. */
function patternsOf({ name, role }: Watch, text: string): Patterns {
  const at = text.indexOf(`${name} as `);
  const alias = at === -1 ? undefined : text.slice(at + name.length + 4, at + 200).match(/^[\w$]+/)?.[0];
  const word = `(?<![\\w$])(?:${[name, ...(alias ? [alias] : [])].map(escapeRegExp).join("|")})(?![\\w$])`;
  const key = role + word;
  if (patterns.size > 5000) patterns.clear();
  const made = patterns.get(key) ?? {
    uses: new RegExp(word),
    changes: new RegExp(role === "table" ? word + CHANGE : `${word}\\s*[.(]`),
  };
  patterns.set(key, made);
  return made;
}

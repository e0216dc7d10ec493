import { escapeRegExp } from "../../util/text.ts";
import type { Machine } from "./machine.ts";
import { Scope } from "./scope.ts";
import type { ModuleSource, Statement } from "./syntax.ts";
import { handleOf, Unknown, type Value } from "./values.ts";

/** Callers of callers are followed this far when looking for the functions that lead to declarations. */
const LONGEST_CALL_CHAIN = 8;

const writerIndexes = new WeakMap<ModuleSource, Map<string, number[]>>();

/** For each name, the positions of the statements that may bind or change it. */
function writersIn(source: ModuleSource): Map<string, number[]> {
  let index = writerIndexes.get(source);
  if (index) return index;
  index = new Map();
  for (const [position, { writes }] of source.statements.entries())
    for (const name of writes) index.get(name)?.push(position) ?? index.set(name, [position]);
  writerIndexes.set(source, index);
  return index;
}

/**
 * A file's top level, in one program. Statements that are relevant, because they touch a parser, run in order.
 * The rest wait, unparsed, until one of their names is needed, which for most of a file is never.
 */
export class Module {
  readonly scope: Scope = new Scope(this);
  readonly source: ModuleSource;
  /** It is run as the program, and so no other module can import it. */
  readonly isMain: boolean;
  readonly markers: RegExp | undefined;
  /** The statement that is running. Code sees the module as it was at that place, even when it runs late. */
  private position = Infinity;
  private readonly machine: Machine;
  /** Names of parsers, and of functions that lead to declarations. */
  private readonly relevantNames = new Set<string>();
  private relevantPattern: RegExp | undefined;
  private readonly done = new Set<number>();
  private readonly lastWriter = new Map<string, number>();
  /** Statements that were asked for while an earlier one was running. */
  private readonly waiting = new Set<number>();
  /** Statements that were asked for before `run` came to them. */
  private readonly due = new Set<number>();
  /** How far `run` has come. */
  private reached = 0;

  constructor(source: ModuleSource, isMain: boolean, machine: Machine) {
    this.source = source;
    this.isMain = isMain;
    this.machine = machine;
    this.markers = machine.libraries.markersOf(source.file);
    if (this.markers) this.markCallers();
  }

  get path(): string {
    return this.source.file.path;
  }

  isRelevant(code: string): boolean {
    if (this.markers?.test(code)) return true;
    if (!this.relevantNames.size) return false;
    this.relevantPattern ??= new RegExp(
      `(?<![\\w$.])(?:${[...this.relevantNames].map(escapeRegExp).join("|")})(?![\\w$])`,
    );
    return this.relevantPattern.test(code);
  }

  markRelevant(name: string): void {
    if (this.relevantNames.has(name)) return;
    this.relevantNames.add(name);
    this.relevantPattern = undefined;
  }

  /** Runs the relevant statements, and those that `isNeeded` besides. */
  run(isNeeded: (statement: Statement) => boolean = () => false): void {
    try {
      for (const [position, statement] of this.source.statements.entries()) {
        this.reached = position;
        if (
          this.due.has(position) ||
          isNeeded(statement) ||
          (statement.role !== "import" && this.isRelevant(statement.head ?? statement.code))
        )
          this.runAt(position);
      }
    } finally {
      this.reached = Infinity;
    }
  }

  /** Runs a statement that was passed over. One that `run` has yet to reach is left to it. */
  runLate(position: number): void {
    if (position >= this.reached) this.due.add(position);
    // It may replace the very value that the running statement is about to change.
    else if (position > this.position) this.waiting.add(position);
    else this.runAt(position);
  }

  lookUp(name: string): Value | undefined {
    this.catchUp(name, this.position);
    // A function sees what is defined below it, and so does a module that this one imports in a circle.
    if (!this.scope.has(name)) this.catchUp(name, Infinity, true);
    if ((this.lastWriter.get(name) ?? -1) > this.position) return new Unknown();
    const value = this.scope.get(name);
    if (value !== undefined) this.machine.registrations.fill(name, value, this);
    return value;
  }

  private runAt(position: number): void {
    // What it may change has to exist first.
    for (const name of this.source.statements[position]?.writes ?? []) this.catchUp(name, position);
    this.execute(position);
  }

  private catchUp(name: string, before: number, definitionsOnly = false): void {
    for (const position of writersIn(this.source).get(name) ?? []) {
      const role = this.source.statements[position]?.role;
      if (position >= before) return;
      if (!definitionsOnly || (!this.isMain && role !== "action" && role !== "guard")) this.execute(position);
    }
  }

  private execute(position: number): void {
    const statement = this.source.statements[position];
    if (!statement || this.done.has(position)) return;
    this.done.add(position);
    const before = statement.writes.map((name) => this.scope.variables.get(name));
    const outer = this.position;
    this.position = position;
    try {
      this.machine.runStatement(statement.load(), this.scope);
    } finally {
      this.position = outer;
    }
    for (const [index, name] of statement.writes.entries()) {
      const value = this.scope.variables.get(name);
      if (value !== before[index] && before[index] !== undefined) this.lastWriter.set(name, position);
      if (!handleOf(value)) continue;
      this.markRelevant(name);
      this.machine.registrations.watchParser(name, this);
    }
    for (const later of this.waiting)
      if (later < outer && this.waiting.delete(later)) this.machine.whileCertain(() => this.runAt(later));
  }

  private markCallers(): void {
    let others = this.source.statements.filter(({ defines }) => defines);
    for (let round = 0; round < LONGEST_CALL_CHAIN; round++) {
      const found = others.filter(({ code }) => this.isRelevant(code));
      if (!found.length) break;
      for (const { defines = "" } of found) this.markRelevant(defines);
      others = others.filter(({ defines = "" }) => !this.relevantNames.has(defines));
    }
  }
}

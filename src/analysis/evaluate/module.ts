import { escapeRegExp } from "../../util/text.ts";
import type { Machine } from "./machine.ts";
import { Scope } from "./scope.ts";
import type { Statement } from "./syntax.ts";
import { Dict, isHandle, Unknown, type Value } from "./values.ts";

/**
 * A file's top level. Statements that touch a parser run in order. The rest wait, unparsed, until one
 * of their names is needed, which for most of a file is never.
 */
export class Module {
  readonly scope = new Scope();
  private readonly statements: Statement[];
  private readonly machine: Machine;
  private readonly markers: RegExp;
  /** Names of parsers, and of functions that lead to declarations. */
  private readonly hotNames = new Set<string>();
  private hotPattern: RegExp | undefined;
  private readonly waiting = new Map<string, number[]>();
  private readonly done = new Set<number>();
  private readonly lastWriter = new Map<string, number>();
  /** While a statement runs late, it must see the module as it was at its own place. */
  private horizon = Infinity;

  constructor(statements: Statement[], markers: RegExp, machine: Machine) {
    this.statements = statements;
    this.markers = markers;
    this.machine = machine;
    let cold = statements.filter(({ defines }) => defines);
    for (let round = 0; round < 8; round++) {
      const warming = cold.filter(({ code }) => this.isHot(code));
      if (!warming.length) break;
      for (const { defines = "" } of warming) this.heat(defines);
      cold = cold.filter(({ defines = "" }) => !this.hotNames.has(defines));
    }
  }

  isHot(code: string): boolean {
    if (this.markers.test(code)) return true;
    if (!this.hotNames.size) return false;
    this.hotPattern ??= new RegExp(`(?<![\\w$.])(?:${[...this.hotNames].map(escapeRegExp).join("|")})(?![\\w$])`);
    return this.hotPattern.test(code);
  }

  run(): void {
    for (const [position, statement] of this.statements.entries()) {
      if (this.isHot(statement.code)) {
        // What it may change has to exist first.
        for (const name of statement.writes) this.catchUp(name);
        this.execute(position);
      } else {
        for (const name of statement.writes) {
          const positions = this.waiting.get(name);
          if (positions) positions.push(position);
          else this.waiting.set(name, [position]);
        }
      }
    }
  }

  lookUp(name: string): Value | undefined {
    this.catchUp(name);
    return (this.lastWriter.get(name) ?? -1) > this.horizon ? new Unknown() : this.scope.variables.get(name);
  }

  private catchUp(name: string): void {
    const positions = this.waiting.get(name) ?? [];
    while ((positions[0] ?? Infinity) < this.horizon) {
      const position = positions.shift() ?? 0;
      const outer = this.horizon;
      this.horizon = position;
      try {
        this.execute(position);
      } finally {
        this.horizon = outer;
      }
    }
  }

  private execute(position: number): void {
    const statement = this.statements[position];
    if (!statement || this.done.has(position)) return;
    this.done.add(position);
    const before = statement.writes.map((name) => this.scope.variables.get(name));
    this.machine.runStatement(statement.load(), this.scope);
    for (const [index, name] of statement.writes.entries()) {
      const value = this.scope.variables.get(name);
      if (value !== before[index]) this.lastWriter.set(name, position);
      if (isHandle(value instanceof Dict ? value.base : value instanceof Unknown ? value.adopted : value))
        this.heat(name);
    }
  }

  private heat(name: string): void {
    if (this.hotNames.has(name)) return;
    this.hotNames.add(name);
    this.hotPattern = undefined;
  }
}

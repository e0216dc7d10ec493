import type { Module } from "./module.ts";
import type { Class, Value } from "./values.ts";

export class Scope {
  readonly variables = new Map<string, Value>();
  readonly parent: Scope | undefined;
  readonly module: Module;
  /** Names that Python's `global` or `nonlocal` leaves to an outer scope. */
  outerNames?: Set<string>;
  /** The class whose body this is. */
  owner?: Class;
  /** Imports and class members, which are worked out when they are first read. */
  private deferred?: Map<string, () => Value>;

  constructor(module: Module, parent?: Scope) {
    this.module = module;
    this.parent = parent;
  }

  child(): Scope {
    return new Scope(this.module, this);
  }

  defer(name: string, work: () => Value): void {
    this.variables.delete(name);
    this.deferred ??= new Map();
    this.deferred.set(name, work);
  }

  has(name: string): boolean {
    return this.variables.has(name) || this.deferred?.has(name) === true;
  }

  get(name: string): Value | undefined {
    const work = this.variables.has(name) ? undefined : this.deferred?.get(name);
    if (work) {
      this.deferred?.delete(name);
      this.variables.set(name, work());
    }
    return this.variables.get(name);
  }

  /** The nearest scope that has the name, or else the module's. */
  holderOf(name: string): Scope {
    return this.has(name) || !this.parent ? this : this.parent.holderOf(name);
  }
}

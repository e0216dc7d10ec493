import type { Value } from "./values.ts";

export class Scope {
  readonly variables = new Map<string, Value>();
  readonly parent: Scope | undefined;
  /** Names that Python's `global` or `nonlocal` leaves to an outer scope. */
  outerNames?: Set<string>;

  constructor(parent?: Scope) {
    this.parent = parent;
  }

  /** The nearest scope that has the name, or else the module's. */
  holderOf(name: string): Scope {
    return this.variables.has(name) || !this.parent ? this : this.parent.holderOf(name);
  }
}

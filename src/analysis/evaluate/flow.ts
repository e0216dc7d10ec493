import { either } from "./operators.ts";
import type { Scope } from "./scope.ts";
import type { Jump } from "./syntax.ts";
import type { Value } from "./values.ts";

type Writes = Map<Scope, Map<string, Value | undefined>>;

/** The control flow of one call: where it has jumped to, and which branches it could not decide. */
export class Flow {
  jump: Jump | undefined;
  /** Every value that the call may return. */
  readonly returns: Value[] = [];
  /** For each open branch, the values that it overwrote. */
  private readonly branches: Writes[] = [];

  write(scope: Scope, name: string, value: Value): void {
    const overwritten = this.branches.at(-1);
    if (overwritten && !overwritten.get(scope)?.has(name)) {
      overwritten.set(scope, (overwritten.get(scope) ?? new Map()).set(name, scope.variables.get(name)));
    }
    scope.variables.set(name, value);
  }

  /** Runs both sides of an undecided test, and leaves each variable with what is true after either. */
  both(yes: () => Value, no: () => Value): Value {
    const sides = [this.attempt(yes), this.attempt(no)];
    const goingOn = sides.filter(({ jump }) => jump !== "return" && jump !== "raise");
    for (const { writes } of goingOn) {
      for (const [scope, variables] of writes) {
        for (const name of [...variables.keys()]) {
          const [a, b] = goingOn.map((side) =>
            side.writes.get(scope)?.has(name) ? side.writes.get(scope)?.get(name) : scope.variables.get(name),
          );
          this.write(scope, name, either(a, b));
          for (const side of goingOn) side.writes.get(scope)?.delete(name);
        }
      }
    }
    if (!goingOn.length) this.jump = "return";
    return either(sides[0]?.value, sides[1]?.value);
  }

  /** Runs one side, then undoes its writes and returns them. */
  private attempt(side: () => Value): { value: Value; jump: Jump | undefined; writes: Writes } {
    const writes: Writes = new Map();
    this.branches.push(writes);
    const value = side();
    this.branches.pop();
    for (const [scope, variables] of writes) {
      for (const [name, old] of variables) {
        variables.set(name, scope.variables.get(name));
        if (old === undefined) scope.variables.delete(name);
        else scope.variables.set(name, old);
      }
    }
    const { jump } = this;
    this.jump = undefined;
    return { value, jump, writes };
  }
}

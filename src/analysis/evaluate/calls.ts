import { bindParameters } from "./bind.ts";
import type { Machine } from "./machine.ts";
import { instantiate, superOf } from "./objects.ts";
import { either } from "./operators.ts";
import { Scope } from "./scope.ts";
import { type FunctionNode, GiveUp } from "./syntax.ts";
import { Args, Class, Closure, Dict, type Handle, isHandle, Unknown, type Value } from "./values.ts";

/** A function this short may be a helper that returns a constant, and is cheap to follow. */
const SHORT_FUNCTION = 900;
const DEEPEST_CALL = 24;
/** Code that looks at a parser and adds nothing to it. */
const ONLOOKERS = /^(builtins|argcomplete|shtab|logging|console|sys|contextlib|functools|typing|Object)\b/;

function handlesIn({ values, named }: Args): Handle[] {
  const flat = [...values, ...named.entries.values()].flatMap((value) =>
    value instanceof Dict ? [value.base, ...value.entries.values()] : [value],
  );
  return flat.map((value) => (value instanceof Unknown ? value.adopted : value)).filter(isHandle);
}

/** Decides which calls are worth following, and follows them. */
export class Calls {
  private readonly machine: Machine;
  private readonly stack: FunctionNode[] = [];
  readonly followed = new Set<FunctionNode>();

  constructor(machine: Machine) {
    this.machine = machine;
  }

  call(callee: Value, args: Args, always: boolean): Value {
    if (typeof callee === "function") return callee(args);
    if (callee instanceof Class) return instantiate(callee, args, this.machine);
    if (callee instanceof Closure)
      return always || this.isWorthFollowing(callee, args) ? this.follow(callee, args) : new Unknown();
    const target = callee instanceof Dict ? callee.base : callee instanceof Unknown ? callee.adopted : callee;
    if (isHandle(target) && target.call) return target.call(args);

    const path = callee instanceof Unknown && !callee.args ? callee.path : undefined;
    const builtin = path && this.machine.language.builtin(path, this.machine);
    if (builtin) return builtin(args);
    if (!ONLOOKERS.test(path ?? "")) for (const handle of handlesIn(args)) handle.escaped?.();
    // A callback that declares arguments is there to be called, as in `load().then(() => ...)`.
    for (const value of args.values) {
      if (!this.machine.language.isPython && value instanceof Closure && this.machine.module.isHot(value.node.code))
        this.callBlindly(value);
    }
    return new Unknown({ path, args });
  }

  /** Calls a function whose caller we cannot see. */
  callBlindly(closure: Closure): Value {
    const parameters = closure.node.parameters.slice(closure.self && this.machine.language.isPython ? 1 : 0);
    const needed = parameters.findLastIndex(({ fallback, rest }) => !fallback && !rest) + 1;
    return this.follow(closure, new Args(Array.from({ length: needed }, () => new Unknown())));
  }

  private isWorthFollowing({ node, self }: Closure, args: Args): boolean {
    const holdsParser = handlesIn(args).length > 0 || handlesIn(new Args([self ?? null])).length > 0;
    const isCheap = node.code.length < SHORT_FUNCTION && this.stack.length < 8 && !this.stack.includes(node);
    return isCheap || holdsParser || this.machine.module.isHot(node.code);
  }

  private follow(closure: Closure, args: Args): Value {
    const { node, self, owner } = closure;
    const { machine } = this;
    // Walking a tree of subcommands recurses a little; anything deeper would not end.
    if (this.stack.length > DEEPEST_CALL || this.stack.filter((caller) => caller === node).length > 3) {
      if (machine.libraries.markers.test(node.code))
        throw new GiveUp("a function that declares arguments calls itself");
      return new Unknown();
    }
    this.followed.add(node);
    const scope = new Scope(closure.scope);
    const passesSelf = self !== undefined && machine.language.isPython;
    if (self !== undefined && !node.inheritsThis) scope.variables.set("this", self);
    if (self instanceof Dict && owner) scope.variables.set("super", superOf(self, owner, machine));
    this.stack.push(node);
    try {
      const flow = machine.inNewFlow(() => {
        bindParameters(
          node.parameters,
          passesSelf ? new Args([self, ...args.values], args.named) : args,
          scope,
          machine,
        );
        machine.evaluate(node.body(), scope);
      });
      const [first, ...others] = flow.jump ? flow.returns : [...flow.returns, null];
      return first === undefined ? new Unknown() : others.reduce(either, first);
    } finally {
      this.stack.pop();
    }
  }
}

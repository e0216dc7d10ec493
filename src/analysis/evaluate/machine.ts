import { bind } from "./bind.ts";
import { Calls } from "./calls.ts";
import { Flow } from "./flow.ts";
import type { Language, Libraries } from "./language.ts";
import { Module } from "./module.ts";
import { defineClass, getIndex, getMember, getSlice, setMember } from "./objects.ts";
import { bounded, concatenate, either, operate } from "./operators.ts";
import { Scope } from "./scope.ts";
import { type Call, GiveUp, type Node, type Statement, withinDepth } from "./syntax.ts";
import { Args, Closure, Dict, isHandle, isScalar, itemsOf, Unknown, type Value } from "./values.ts";

const MOST_STEPS = 400_000;

type NodeOf<Kind extends Node["is"]> = Extract<Node, { is: Kind }>;

/**
 * Works out what a program's declarations come to, without running it. Whatever depends on the outside
 * world is `Unknown`; nothing here can reach a file, the network or another process.
 */
export class Machine {
  readonly language: Language;
  readonly libraries: Libraries;
  readonly module: Module;
  readonly calls = new Calls(this);
  /** Every function that was defined, in order. */
  readonly closures: Closure[] = [];
  flow = new Flow();
  /** How many undecided branches are open. */
  doubt = 0;
  private steps = 0;
  private collected = { items: [] as Value[], doubt: 0 };

  constructor(statements: Statement[], language: Language, libraries: Libraries) {
    this.language = language;
    this.libraries = libraries;
    this.module = new Module(statements, libraries.markers, this);
  }

  get isCertain(): boolean {
    return this.doubt === 0;
  }

  imported(path: string): Value {
    return this.libraries.resolve(path) ?? new Unknown({ path });
  }

  call(callee: Value, args: Args, { always = false } = {}): Value {
    return this.calls.call(callee, args, always);
  }

  /** Undefined where the source does not tell. */
  truthOf(value: Value): boolean | undefined {
    if (value instanceof Unknown || (isHandle(value) && value.operate)) return undefined;
    if (!this.language.isPython) return Boolean(value);
    if (Array.isArray(value))
      return value.length > 0 && (value.some((item) => !(item instanceof Unknown)) || undefined);
    return value instanceof Dict && !value.instanceOf
      ? value.entries.size > 0 || (value.open ? undefined : false)
      : Boolean(value);
  }

  /** Items for a list. Plain data that may or may not be added leaves the list in doubt. */
  gathered(items: Value[], doubtBefore = 0): Value[] {
    return this.doubt > doubtBefore && items.some(isScalar) ? [...items, new Unknown()] : items;
  }

  inNewFlow(work: () => void): Flow {
    const [outer, inner] = [this.flow, new Flow()];
    this.flow = inner;
    try {
      work();
    } finally {
      this.flow = outer;
    }
    return inner;
  }

  runStatement(node: Node, scope: Scope): void {
    this.inNewFlow(() => this.evaluate(node, scope));
  }

  readonly evaluate: (node: Node, scope: Scope) => Value = withinDepth((node: Node, scope: Scope): Value => {
    if (++this.steps > MOST_STEPS) throw new GiveUp("following it takes too many steps");
    const value = (part: Node | undefined) => (part ? this.evaluate(part, scope) : null);
    switch (node.is) {
      case "literal":
        return node.value;
      case "name":
        return this.lookUp(node.name, scope);
      case "import":
        return this.imported(node.path);
      case "template":
        return concatenate(node.parts.map(value));
      case "list":
        return this.listOf(node.items, scope);
      case "dict":
        return this.dictOf(node.entries.map(([key, item]) => [key && value(key), value(item)]));
      case "member":
        return getMember(value(node.object), node.name, this);
      case "index":
        return getIndex(value(node.object), value(node.key), this);
      case "slice":
        return getSlice(value(node.object), value(node.from), value(node.to));
      case "call":
        return this.evaluateCall(node, scope);
      case "function": {
        const closure = new Closure(node, scope);
        this.closures.push(closure);
        return closure;
      }
      case "class":
        return this.evaluateClass(node, scope);
      case "decorate":
        return this.decorate(value(node.decorator), value(node.value));
      case "operator":
        return this.evaluateOperator(node, scope);
      case "if": {
        const truth = this.truthOf(value(node.test));
        return truth === undefined
          ? this.branch(
              () => value(node.yes),
              () => value(node.no),
            )
          : value(truth ? node.yes : node.no);
      }
      case "for":
        return this.evaluateLoop(node, scope);
      case "collect":
        return this.collect(node, scope);
      case "yield":
        return this.collected.items.push(...this.gathered([value(node.value)], this.collected.doubt));
      case "block": {
        let last: Value = null;
        for (const part of node.body) if (!this.flow.jump) last = value(part);
        return last;
      }
      case "assign": {
        const assigned = value(node.value);
        bind(node.target, assigned, scope, node.declares ?? false, this);
        return assigned;
      }
      case "global":
        scope.outerNames = new Set([...(scope.outerNames ?? []), ...node.names]);
        return null;
      case "jump": {
        const result = value(node.value);
        if (node.kind === "return") this.flow.returns.push(result);
        this.flow.jump = node.kind;
        return null;
      }
      case "unknown":
        node.parts?.forEach(value);
        return new Unknown();
      default:
        return new Unknown();
    }
  });

  private lookUp(name: string, scope: Scope): Value {
    const holder = scope.holderOf(name);
    const found = holder === this.module.scope ? this.module.lookUp(name) : holder.variables.get(name);
    return found === undefined ? this.language.global(name, this) : found;
  }

  private listOf(items: Node[], scope: Scope): Value[] {
    const values: Value[] = [];
    for (const item of items) {
      if (item.is === "spread") bounded(values).push(...itemsOf(this.evaluate(item.value, scope)).slice(0, 20_001));
      else values.push(this.evaluate(item, scope));
    }
    return bounded(values);
  }

  private dictOf(entries: [key: Value | undefined, value: Value][]): Dict {
    const dict = new Dict();
    for (const [key, value] of entries) {
      if (key === undefined) dict.merge(value);
      else if (isScalar(key) || key === null) dict.entries.set(key, value);
      else setMember(dict, key, value, this);
    }
    return dict;
  }

  private evaluateCall({ callee, args: items, named = [] }: Call, scope: Scope): Value {
    const receiver = callee.is === "member" ? this.evaluate(callee.object, scope) : undefined;
    let target = receiver === undefined ? this.evaluate(callee, scope) : null;
    const args = new Args(
      this.listOf(items, scope),
      this.dictOf(named.map(([name, item]) => [name, this.evaluate(item, scope)])),
    );
    if (callee.is !== "member" || receiver === undefined) return this.call(target, args);

    // A parser from elsewhere shows what it is by the methods that are called on it.
    const stranger = receiver instanceof Dict ? receiver.base : receiver;
    const origin = stranger instanceof Unknown ? (stranger.origin ?? stranger) : undefined;
    if (origin && !origin.adopted && !(origin.path && this.libraries.resolve(`${origin.path}.${callee.name}`))) {
      origin.adopted = this.libraries.adopt(callee.name, args.values[0]);
    }
    target = getMember(receiver, callee.name, this);
    if (target instanceof Closure && target.self === undefined && !this.language.isPython)
      target = target.boundTo(receiver);
    const result = this.call(target, args);
    if (result instanceof Unknown && origin && !origin.path && result.args === args) result.origin = origin;
    return result;
  }

  private evaluateClass({ name, code, bases, body }: NodeOf<"class">, scope: Scope): Value {
    const inner = new Scope(scope);
    const extended = bases.map((base) => this.evaluate(base, scope));
    this.runStatement(body(), inner);
    // Methods do not see the class's own names.
    const members = new Map(inner.variables);
    inner.variables.clear();
    return defineClass(name, code, extended, members);
  }

  private decorate(decorator: Value, target: Value): Value {
    const result = this.call(decorator, new Args([target]), { always: true });
    if (!(result instanceof Unknown)) return result;
    if (target instanceof Closure) target.original.tampered = true;
    return target;
  }

  private evaluateOperator({ operator, operands: [left, right] }: NodeOf<"operator">, scope: Scope): Value {
    const a = left ? this.evaluate(left, scope) : null;
    const second = () => (right ? this.evaluate(right, scope) : null);
    if (operator === "not") {
      const truth = this.truthOf(a);
      return truth === undefined ? new Unknown() : !truth;
    }
    if (operator === "and" || operator === "or" || operator === "??") {
      const truth = this.truthOf(a);
      const isDecided = operator === "??" ? truth !== undefined && a !== null : truth === (operator === "or");
      if (truth !== undefined) return isDecided ? a : second();
      const b = this.branch(second, () => null, true);
      if (isHandle(a) && operator !== "and") a.operate?.("or", b);
      return operator === "and" ? new Unknown() : either(a, b);
    }
    const b = second();
    return this.language.operate?.(operator, a, b) ?? operate(operator, a, b) ?? new Unknown();
  }

  private branch(yes: () => Value, no: () => Value, onlyYes = false): Value {
    let first: Value = null;
    this.doubt++;
    const merged = this.flow.both(() => {
      first = yes();
      return first;
    }, no);
    this.doubt--;
    return onlyYes ? first : merged;
  }

  private evaluateLoop({ target, items, body }: NodeOf<"for">, scope: Scope): Value {
    for (const item of [...itemsOf(this.evaluate(items, scope))]) {
      const turn = () => {
        bind(target, item, scope, true, this);
        return this.evaluate(body, scope);
      };
      if ((item instanceof Unknown && !item.args) || (isHandle(item) && item.operate)) this.branch(turn, () => null);
      else turn();
      const { jump } = this.flow;
      if (jump === "break" || jump === "continue") this.flow.jump = undefined;
      if (jump && jump !== "continue") break;
    }
    return null;
  }

  private collect({ body, asDict }: NodeOf<"collect">, scope: Scope): Value {
    const outer = this.collected;
    const items: Value[] = [];
    this.collected = { items, doubt: this.doubt };
    this.evaluate(body, new Scope(scope));
    this.collected = outer;
    return asDict ? this.dictOf(items.map(itemsOf).map(([key = null, value = null]) => [key, value])) : bounded(items);
  }
}

import type { Host, LoadedFile } from "../host.ts";
import { bind } from "./bind.ts";
import type { CallOptions } from "./calls.ts";
import { Calls } from "./calls.ts";
import { defineClass } from "./classes.ts";
import { Flow } from "./flow.ts";
import { deleteMember } from "./methods.ts";
import type { Module } from "./module.ts";
import { Modules } from "./modules.ts";
import { getIndex, getMember, getSlice, setMember } from "./objects.ts";
import { bounded, concatenate, either, operate } from "./operators.ts";
import { Registrations } from "./registrations.ts";
import type { Scope } from "./scope.ts";
import type { Libraries, Semantics } from "./semantics.ts";
import { type Call, DEEPEST, GiveUp, type Node } from "./syntax.ts";
import { Args, Class, Closure, Dict, isHandle, isScalar, itemsOf, pathOf, Unknown, type Value } from "./values.ts";

type NodeOf<Kind extends Node["is"]> = Extract<Node, { is: Kind }>;

export interface Setting {
  semantics: Semantics;
  host: Host;
  /** The program's first file. Unless it `isMain`, it is imported, and something in it is called. */
  file: LoadedFile;
  isMain: boolean;
  /** Shared by every run of one program. */
  budget: { steps: number };
}

/**
 * Works out what a program's declarations come to, without running it. Whatever depends on the outside
 * world is `Unknown`; nothing here can reach the network, another process, or a file but through the host.
 */
export class Machine {
  readonly semantics: Semantics;
  readonly libraries: Libraries;
  readonly host: Host;
  readonly calls = new Calls(this);
  readonly modules = new Modules(this);
  readonly registrations = new Registrations(this);
  readonly entry: Module;
  /** Files in which a statement that was needed has a syntax error. */
  readonly broken = new Set<string>();
  flow = new Flow();
  /** How many undecided branches are open. */
  branchDepth = 0;
  /** Whether this is the loading of a module or class, and not the program's own way from its start. */
  isLoading = false;
  /** The module whose code makes the current call. */
  callingModule: Module | undefined;
  /** The last call that was a statement of its own, and so is made only for what it changes. */
  private statementCall: Call | undefined;
  private nesting = 0;
  private readonly budget: Setting["budget"];
  private collected = { items: [] as Value[], branchDepth: 0 };

  constructor({ semantics, host, file, isMain, budget }: Setting, libraries: Libraries) {
    this.semantics = semantics;
    this.libraries = libraries;
    this.host = host;
    this.budget = budget;
    this.entry = this.modules.add(file, isMain);
  }

  get isCertain(): boolean {
    return this.branchDepth === 0;
  }

  /** For code that really ran earlier, and so not in the branch that happens to need it. */
  whileCertain<Result>(work: () => Result): Result {
    const { branchDepth, isLoading, flow } = this;
    this.branchDepth = 0;
    this.isLoading = true;
    this.flow = new Flow();
    try {
      return work();
    } finally {
      this.branchDepth = branchDepth;
      this.isLoading = isLoading;
      this.flow = flow;
    }
  }

  /** A dotted name from outside the project. */
  external(path: string): Value {
    return this.libraries.resolve(path) ?? new Unknown({ path });
  }

  call(callee: Value, args: Args, how: CallOptions = {}): Value {
    return this.calls.call(callee, args, how);
  }

  /** Undefined where the source does not tell. */
  truthOf(value: Value): boolean | undefined {
    if (value instanceof Unknown || (isHandle(value) && value.operate)) return undefined;
    if (!this.semantics.isPython) return Boolean(value);
    if (value instanceof Dict && value.fields) return true;
    if (Array.isArray(value))
      return value.length > 0 && (value.some((item) => !(item instanceof Unknown)) || undefined);
    return value instanceof Dict && !value.instanceOf
      ? value.entries.size > 0 || (value.open ? undefined : false)
      : Boolean(value);
  }

  /** Items for a list. Plain data that may or may not be added leaves the list partly unknown. */
  gathered(items: Value[], depthBefore = 0): Value[] {
    return this.branchDepth > depthBefore && items.some(isScalar) ? [...items, new Unknown()] : items;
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
    this.inNewFlow(() => this.execute(node, scope));
  }

  private execute(statement: Node, scope: Scope): Value {
    if (statement.is === "call") this.statementCall = statement;
    return this.evaluate(statement, scope);
  }

  evaluate(node: Node, scope: Scope): Value {
    if (node.is === "literal") return node.value;
    if (--this.budget.steps < 0) throw new GiveUp("following it takes too many steps");
    if (this.nesting >= DEEPEST) throw new GiveUp("it is nested too deeply");
    this.nesting++;
    try {
      return this.step(node, scope);
    } finally {
      this.nesting--;
    }
  }

  private step(node: Node, scope: Scope): Value {
    const value = (part: Node | undefined) => (part ? this.evaluate(part, scope) : null);
    switch (node.is) {
      case "name":
        return this.lookUp(node.name, scope);
      case "import":
        return this.modules.import(node.path, scope.module, node.runs);
      case "defer":
        return this.defer(node, scope);
      case "lazy":
        return value(node.load());
      case "broken":
        this.broken.add(scope.module.path);
        return null;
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
      case "function":
        // Methods do not see their class's own names.
        return Object.assign(new Closure(node, (scope.owner && scope.parent) ?? scope), { owner: scope.owner });
      case "class":
        return this.libraries.copyOf(node.name) ?? defineClass(node, scope, this);
      case "decorate":
        return this.decorate(value(node.decorator), value(node.value), scope);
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
        return this.collected.items.push(...this.gathered([value(node.value)], this.collected.branchDepth));
      case "block": {
        let last: Value = null;
        for (const part of node.body) if (!this.flow.jump) last = this.execute(part, scope);
        return last;
      }
      case "assign": {
        const assigned = value(node.value);
        bind(node.target, assigned, scope, node.declares ?? false, this);
        return assigned;
      }
      case "delete":
        return deleteMember(value(node.object), value(node.key), this);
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
  }

  lookUp(name: string, scope: Scope): Value {
    const holder = scope.holderOf(name);
    const found = holder.parent ? holder.get(name) : holder.module.lookUp(name);
    return found === undefined ? this.semantics.global(name, scope.module, this) : found;
  }

  private defer({ name, value, imports }: NodeOf<"defer">, scope: Scope): null {
    const { path } = scope.module;
    scope.defer(name, () => this.evaluate(value, scope));
    if (imports) this.registrations.noteImport(() => imports.flatMap((each) => this.modules.find(each, path) ?? []));
    return null;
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

  private evaluateCall(node: Call, scope: Scope): Value {
    const { callee, args: items, named = [] } = node;
    const how = { isStatement: node === this.statementCall };
    const receiver = callee.is === "member" ? this.evaluate(callee.object, scope) : undefined;
    let target = receiver === undefined ? this.evaluate(callee, scope) : null;
    const args = new Args(this.listOf(items, scope));
    for (const keyword of named) {
      const value = this.evaluate(keyword[1], scope);
      if (keyword[0] === undefined) args.named.merge(value);
      else args.named.entries.set(keyword[0], value);
    }
    this.callingModule = scope.module;
    if (callee.is !== "member" || receiver === undefined) return this.call(target, args, how);

    // A parser from elsewhere shows what it is by the methods that are called on it.
    const object = receiver instanceof Dict ? receiver.base : receiver;
    const origin = object instanceof Unknown ? (object.origin ?? object) : undefined;
    if (origin && !origin.adopted && !(origin.path && this.libraries.resolve(`${origin.path}.${callee.name}`))) {
      origin.adopted = this.libraries.adopt(callee.name, args.values[0], scope.module.source.file);
    }
    target = getMember(receiver, callee.name, this);
    if (target instanceof Closure && target.self === undefined && !this.semantics.isPython)
      target = target.boundTo(receiver);
    const result = this.call(target, args, how);
    if (result instanceof Unknown && origin && !origin.path && result.args === args) result.origin = origin;
    return result;
  }

  private decorate(decorator: Value, target: Value, scope: Scope): Value {
    this.callingModule = scope.module;
    const { handedTo } = this.calls;
    const result = this.call(decorator, new Args([target]), { always: true });
    // Only a call of the decorated function hands anything over.
    this.calls.handedTo = handedTo;
    // In JavaScript, one that returns nothing keeps its target.
    if (result === null && !this.semantics.isPython) return target;
    if (!(result instanceof Unknown)) return result;
    const name = pathOf(decorator) ?? (decorator instanceof Unknown ? decorator.memberOf : undefined) ?? "a decorator";
    if (target instanceof Class) target.decorators.push(name);
    if (target instanceof Closure && !this.semantics.isStandard(name)) target.original.unknownDecorator = name;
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
      return operator === "and" ? b !== false && new Unknown() : either(a, b);
    }
    const b = second();
    return this.semantics.operate?.(operator, a, b) ?? operate(operator, a, b) ?? new Unknown();
  }

  private branch(yes: () => Value, no: () => Value, onlyYes = false): Value {
    let first: Value = null;
    this.branchDepth++;
    const merged = this.flow.both(() => {
      first = yes();
      return first;
    }, no);
    this.branchDepth--;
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
    this.collected = { items, branchDepth: this.branchDepth };
    this.evaluate(body, scope.child());
    this.collected = outer;
    return asDict ? this.dictOf(items.map(itemsOf).map(([key = null, value = null]) => [key, value])) : bounded(items);
  }
}

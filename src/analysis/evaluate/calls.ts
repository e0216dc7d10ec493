import { bindParameters } from "./bind.ts";
import { instantiate, superOf } from "./classes.ts";
import type { Machine } from "./machine.ts";
import { forgetContents } from "./methods.ts";
import type { Module } from "./module.ts";
import { either } from "./operators.ts";
import { type FunctionNode, GiveUp } from "./syntax.ts";
import { Args, Class, Closure, Dict, type Handle, handleOf, Unknown, type Value } from "./values.ts";

/** A function this short may be a helper that returns a constant, and is cheap to follow. */
const SHORT_FUNCTION = 900;
const DEEPEST_CALL = 24;
const DEEPEST_HELPER = 8;
/** Calls this near the top of the program may be the ones that start it. */
const DEEPEST_START = 3;
/** Code that looks at a parser and adds nothing to it. */
const READS_ONLY = /^(builtins|argcomplete|shtab|logging|console|sys|contextlib|functools|typing|Object)\b/;
/** Methods that take a function to work on data with. */
const TAKES_CALLBACK = /\.(\w*map\w*|filter|apply\w*|sort\w*|reduce|transform|submit|forEach)$/;
const STARTS = /(^|[._])(\w*[mM]ain\w*|cli|run(_?[cC]li|_app)?|app|start|launch|dispatch|execute\w*|entry_?point)$/;

/** The library objects among these values, and those that they hold. */
function handlesIn(values: Value[]): Handle[] {
  const handles: Handle[] = [];
  const add = (value: Value) => {
    const handle = typeof value === "object" ? handleOf(value) : undefined;
    if (handle) handles.push(handle);
  };
  for (const value of values) {
    add(value);
    if (value instanceof Dict) value.entries.forEach(add);
  }
  return handles;
}

const valuesOf = ({ values, named }: Args) => [...values, ...named.entries.values()];

/** Code that adds to a collection, or takes from it. */
const CHANGES_A_COLLECTION = /\.(append|extend|insert|add|update|remove|pop|push|set)\(|\] *=[^=]|\bdel(ete)? /;

export interface CallOptions {
  /** Follow it even if it seems to have nothing to do with the command line. */
  always?: boolean;
  /** Its result is not used. */
  isStatement?: boolean;
}

/** Decides which calls are worth following, and follows them. */
export class Calls {
  readonly followed = new Set<FunctionNode>();
  /** The modules whose code was run from the top of the program. */
  readonly entered = new Set<Module>();
  /** The first thing in another package that the program seems to hand its command line to. */
  handedTo: string | undefined;
  private readonly machine: Machine;
  private readonly stack: FunctionNode[] = [];
  /** Calls that seemed not to matter. One may turn out to fill a table. */
  private skipped: [Closure, Args][] = [];

  constructor(machine: Machine) {
    this.machine = machine;
  }

  call(callee: Value, args: Args, how: CallOptions): Value {
    if (typeof callee === "function") return callee(args);
    if (callee instanceof Class) return instantiate(callee, args, this.machine);
    if (callee instanceof Closure) {
      if (callee.original.unknownDecorator) this.noteHandOver(callee.original.unknownDecorator);
      if (how.always || this.isWorthFollowing(callee, args)) return this.follow(callee, args);
      if (how.isStatement && CHANGES_A_COLLECTION.test(callee.node.code)) valuesOf(args).forEach(forgetContents);
      this.skipped.push([callee, args]);
      return new Unknown();
    }
    const own = callee instanceof Dict ? callee.instanceOf?.find("__call__") : undefined;
    if (own instanceof Closure) return this.call(own.boundTo(callee), args, how);
    if (how.isStatement && this.isForeign(callee)) valuesOf(args).forEach(forgetContents);
    return handleOf(callee)?.call?.(args) ?? this.callUnknown(callee, args);
  }

  /** A function of another package, which may fill a list that it is given. */
  private isForeign(callee: Value): boolean {
    const { semantics, libraries } = this.machine;
    const name = callee instanceof Unknown ? (callee.path ?? callee.memberOf) : undefined;
    return name !== undefined && !semantics.isStandard(name) && !libraries.isLibrary(name) && !READS_ONLY.test(name);
  }

  private callUnknown(callee: Value, args: Args): Value {
    const { semantics } = this.machine;
    const path = callee instanceof Unknown && !callee.args ? callee.path : undefined;
    const builtin = path && semantics.builtin(path, this.machine);
    if (builtin) return builtin(args);
    const source = callee instanceof Dict ? callee.base : callee;
    const name = source instanceof Unknown ? (source.path ?? source.memberOf) : undefined;
    if (!READS_ONLY.test(path ?? "")) for (const handle of handlesIn(valuesOf(args))) handle.escaped?.(name);
    const takesCode =
      !TAKES_CALLBACK.test(name ?? "") &&
      valuesOf(args).some((value) => value instanceof Closure || value instanceof Class);
    if (
      name &&
      !semantics.isStandard(name) &&
      (takesCode || STARTS.test(name) || (!path && !args.values.length && source instanceof Unknown && source.args))
    )
      this.noteHandOver(name);
    // A callback is there to be called, as in `load().then(() => ...)`.
    for (const value of semantics.isPython ? [] : args.values)
      if (value instanceof Closure && isRelevant(value)) this.callBlindly(value);
    return new Unknown({ path, args });
  }

  noteHandOver(to: string | Module): void {
    if (this.machine.isLoading || this.stack.length > DEEPEST_START) return;
    if (typeof to !== "string") this.entered.add(to);
    else if (this.stack.length < 2) this.handedTo ??= to;
  }

  /** Calls a function whose caller we cannot see. */
  callBlindly(closure: Closure): Value {
    const parameters = closure.node.parameters.slice(closure.self && this.machine.semantics.isPython ? 1 : 0);
    const needed = parameters.findLastIndex(({ fallback, rest }) => !fallback && !rest) + 1;
    return this.follow(closure, new Args(Array.from({ length: needed }, () => new Unknown())));
  }

  followSkipped(): void {
    const due = this.skipped.filter(([{ node }]) => this.machine.registrations.isFiller(node.name));
    if (!due.length) return;
    this.skipped = this.skipped.filter((call) => !due.includes(call));
    for (const [closure, args] of due) this.machine.whileCertain(() => this.follow(closure, args));
  }

  private isWorthFollowing(closure: Closure, args: Args): boolean {
    const { node, self = null, scope } = closure;
    const { libraries, registrations, entry } = this.machine;
    if (handlesIn([self, ...valuesOf(args)]).length || registrations.isFiller(node.name) || isRelevant(closure))
      return true;
    if (
      this.stack.includes(node) ||
      (libraries.stage === "parsed" && !this.machine.isLoading && scope.module !== entry)
    )
      return false;
    const mayStart = libraries.stage === "before" && this.stack.length < DEEPEST_START;
    if (mayStart && (STARTS.test(node.name) || !node.name || (scope.module.markers && scope.module !== entry)))
      return true;
    // Until a library is in sight, the program's other modules are only its work.
    const isNearLibrary =
      libraries.stage !== "before" || scope.module === entry || [entry, ...this.entered].some(({ markers }) => markers);
    const isDecorator = valuesOf(args).some((value) => value instanceof Closure || value instanceof Class);
    return (
      (isNearLibrary || isDecorator || this.machine.isLoading) && this.stack.length < DEEPEST_HELPER && isShort(node)
    );
  }

  private follow(closure: Closure, args: Args): Value {
    const { node, self, owner } = closure;
    const { machine } = this;
    // Walking a tree of subcommands recurses a little; anything deeper would not end.
    if (this.stack.length > DEEPEST_CALL || this.stack.filter((caller) => caller === node).length > 3) {
      if (callsLibrary(closure))
        throw new GiveUp(`${node.name || "a function"}, which declares arguments, calls itself`);
      for (const handle of handlesIn(valuesOf(args))) handle.escaped?.(node.name);
      return new Unknown();
    }
    this.followed.add(node);
    this.noteHandOver(closure.scope.module);
    const scope = closure.scope.child();
    const passesSelf = self !== undefined && machine.semantics.isPython;
    if (self !== undefined && !node.inheritsThis) scope.variables.set("this", self);
    if (self !== undefined && owner) scope.variables.set("super", superOf(self, owner, machine));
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

export const isRelevant = ({ node, scope }: Closure) => scope.module.isRelevant(node.code);

/** Whether it calls the library, and does not only name one of its types. */
function callsLibrary({ node: { code }, scope }: Closure): boolean {
  const { markers } = scope.module;
  const found = markers ? [...code.matchAll(new RegExp(markers, "g"))] : [];
  return found.some(({ 0: marker, index }) => marker.endsWith("(") || code[index + marker.length] === "(");
}

/** Comments and docstrings do not count. */
const isShort = ({ code }: FunctionNode) =>
  code.length < SHORT_FUNCTION ||
  (code.length < 8 * SHORT_FUNCTION && code.replace(/ {2,}/g, "  ").length < SHORT_FUNCTION * 0.7);

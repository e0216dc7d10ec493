import type { Machine } from "./machine.ts";
import { baseMember, inheritedMember } from "./objects.ts";
import type { Scope } from "./scope.ts";
import { withoutSecret } from "./secrets.ts";
import type { ClassNode } from "./syntax.ts";
import { Args, Class, Closure, Dict, type Handle, handleOf, pathOf, Unknown, type Value } from "./values.ts";

/** The name that both languages' constructors are lowered to. */
export const CONSTRUCTOR = "constructor";

export function defineClass(node: ClassNode, outer: Scope, machine: Machine): Class {
  const scope = outer.child();
  const bases = node.bases.map((base) => machine.evaluate(base, outer));
  const defined = new Class(node, bases, scope);
  scope.owner = defined;
  const isEnum = defined.enumerated() !== undefined;
  for (const { name, code, value } of node.members()) {
    if (name === undefined) {
      machine.runStatement(value, scope);
      continue;
    }
    scope.defer(name, () =>
      withoutSecret(
        name,
        machine.whileCertain(() => machine.evaluate(value, scope)),
        isEnum,
      ),
    );
    // A decorator may add a method to a parser.
    if (code.startsWith("@") && outer.module.isRelevant(code.slice(0, code.search(/\bdef\b/)))) scope.get(name);
    if (isEnum && !name.startsWith("_")) addEnumMember(defined, name);
  }
  announce(defined, machine);
  return defined;
}

function addEnumMember(kind: Class, name: string): void {
  const value = kind.scope.get(name) ?? null;
  if (value instanceof Closure) return;
  const isAutoName = pathOf(value)?.endsWith("auto") && kind.bases.some((base) => pathOf(base)?.endsWith("StrEnum"));
  const member = new Dict([
    ["name", name],
    ["value", isAutoName ? name.toLowerCase() : value],
  ]);
  member.instanceOf = kind;
  kind.scope.variables.set(name, member);
}

/** Tells its base classes and its metaclass of a new class, which is how many programs collect their commands. */
function announce(defined: Class, machine: Machine): void {
  const { metaclass, name } = defined.node;
  const above = defined.classes().slice(1);
  for (const base of defined.bases) if (base instanceof Class) base.subclasses.push(defined);
  const hook = above.find(({ scope }) => scope.has("__init_subclass__"))?.scope.get("__init_subclass__");
  const keywords = new Dict(
    defined.node.keywords?.map(([key, value]) => [key, machine.evaluate(value, defined.scope)]),
  );
  if (hook instanceof Closure) machine.call(hook.boundTo(defined), new Args([], keywords), { always: true });

  const given = metaclass && machine.evaluate(metaclass, defined.scope);
  const maker = given instanceof Class ? given : above.find((base) => base.metaclass)?.metaclass;
  defined.metaclass = maker;
  const namespace = new Dict();
  namespace.open = true;
  for (const method of maker ? [maker.find("__new__"), maker.find(CONSTRUCTOR)] : [])
    if (method instanceof Closure)
      machine.call(method.boundTo(defined), new Args([name, defined.bases, namespace], keywords));
}

/** What `super` means in a method of `owner`: the classes after it in the receiver's lineage, as mixins expect. */
export function superOf(self: Value, owner: Class, machine: Machine): Handle {
  const kind = self instanceof Dict ? self.instanceOf : self;
  const all = kind instanceof Class && kind.classes().includes(owner) ? kind.classes() : owner.classes();
  const above = all.slice(all.indexOf(owner) + 1);
  return {
    subject: undefined,
    get: (name) =>
      inheritedMember(self, above, name, machine) ??
      (name === "__new__" ? () => self : self instanceof Dict ? baseMember(self, name, machine) : undefined),
  };
}

export function instantiate(kind: Class, args: Args, machine: Machine): Value {
  if (kind.enumerated()) return new Unknown();
  const instance = new Dict();
  instance.instanceOf = kind;
  const own = kind.find(CONSTRUCTOR);
  const lineage = kind.lineage();
  const library = lineage.find((base) => typeof base === "function");
  const unknown = lineage.filter((base) => base instanceof Unknown);
  const foreign = unknown.find(({ path }) => !path || !machine.semantics.isStandard(path)) ?? unknown[0];
  // With a constructor of its own, the class hands the library its settings through `super`.
  if (library) instance.base = library(own ? new Args() : args);
  else if (foreign) instance.base = new Unknown({ memberOf: foreign.path });
  handleOf(instance)?.extendedBy?.(instance);
  if (own instanceof Closure) machine.call(own.boundTo(instance), args);
  else if (!library && machine.semantics.isPython) {
    // A dataclass or named tuple takes its fields in order.
    const fields = kind
      .classes()
      .reverse()
      .flatMap(({ node }) => node.fields?.() ?? [])
      .map(({ target }) => (target.is === "name" ? target.name : ""));
    for (const [position, value] of args.values.entries()) instance.entries.set(fields[position] ?? "", value);
    instance.merge(args.named);
    if (unknown.some(({ path }) => path?.endsWith("NamedTuple"))) instance.fields = fields;
  }
  return instance;
}

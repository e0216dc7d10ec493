import type { Machine } from "./machine.ts";
import { either } from "./operators.ts";
import { Args, Class, Closure, Dict, type Handle, isHandle, isScalar, pathOf, Unknown, type Value } from "./values.ts";

/** The name that both languages' constructors are lowered to. */
export const CONSTRUCTOR = "constructor";

export function getMember(object: Value, name: string, machine: Machine): Value {
  if (isHandle(object)) return object.get(name) ?? new Unknown();
  if (object instanceof Unknown) return unknownMember(object, name, machine);
  if (object instanceof Class) {
    const found = object.find(name);
    return found instanceof Closure && found.binding === "class"
      ? found.boundTo(object)
      : (found ?? machine.language.member(object, name, machine) ?? new Unknown());
  }
  if (object instanceof Dict && object.instanceOf) {
    return object.entries.has(name)
      ? (object.entries.get(name) ?? null)
      : inheritedMember(object, [object.instanceOf], name, machine);
  }
  if (typeof object === "function") {
    if (name === "default") return object;
    // As in `argparse.ArgumentParser.__init__(self, ...)`.
    return ({ values: [self, ...values], named }) =>
      self instanceof Dict && self.base
        ? machine.call(getMember(self.base, name, machine), new Args(values, named))
        : new Unknown();
  }
  const found = machine.language.member(object, name, machine);
  return found === undefined ? new Unknown() : found;
}

function unknownMember(object: Unknown, name: string, machine: Machine): Value {
  const adopted = object.adopted ?? object.origin?.adopted;
  if (adopted) return getMember(adopted, name, machine);
  if (object.members?.has(name)) return object.members.get(name) ?? null;
  const method = object.text === undefined ? undefined : machine.language.member(object, name, machine);
  if (method !== undefined) return method;
  if (object.path && !object.args && name === "default") return object;
  const member = object.path && !object.args ? machine.imported(`${object.path}.${name}`) : new Unknown();
  object.members ??= new Map();
  object.members.set(name, member);
  return member;
}

function inheritedMember(self: Dict, classes: Value[], name: string, machine: Machine): Value {
  for (const each of classes) {
    const found = each instanceof Class ? each.find(name) : undefined;
    if (found === undefined) continue;
    if (!(found instanceof Closure) || found.binding === "static") return found;
    const method = found.boundTo(found.binding === "class" ? each : self);
    return found.binding === "property" ? machine.call(method, new Args()) : method;
  }
  const inherited = self.base ? getMember(self.base, name, machine) : new Unknown();
  if (typeof inherited !== "function") return inherited;
  // A chain of calls has to keep the subclass's own methods in reach.
  return (args) => {
    const result = inherited(args);
    return result === self.base ? self : result;
  };
}

/** What `super` means in a method of `owner`. */
export function superOf(self: Dict, owner: Class, machine: Machine): Handle {
  return { subject: undefined, get: (name) => inheritedMember(self, owner.bases, name, machine) };
}

export function setMember(object: Value, key: Value, value: Value, machine: Machine): void {
  if (typeof key === "string") {
    const handle = object instanceof Dict ? object.base : object;
    if (isHandle(handle)) handle.set?.(key, value);
    if (object instanceof Unknown) object.members = (object.members ?? new Map()).set(key, value);
  }
  if (Array.isArray(object)) {
    if (typeof key === "number" && key >= 0 && key <= object.length) object[key] = value;
    else object.push(new Unknown());
  }
  if (!(object instanceof Dict)) return;
  if (!isScalar(key)) object.open = true;
  else object.entries.set(key, machine.isCertain ? value : either(object.entries.get(key), value));
}

export function getIndex(object: Value, key: Value, machine: Machine): Value {
  if (isHandle(object) && object.index) return object.index(key);
  let found: Value | undefined;
  if (typeof key === "number" && typeof object === "string") found = object.at(key);
  else if (typeof key === "number" && Array.isArray(object)) found = object.at(key);
  else if (typeof key === "string" && (!machine.language.isPython || object instanceof Class))
    return getMember(object, key, machine);
  else if (object instanceof Dict && isScalar(key)) found = object.entries.get(key);
  // A type such as `Optional[int]`.
  else if (pathOf(object))
    return new Unknown({ path: pathOf(object), args: new Args(Array.isArray(key) ? key : [key]) });
  return found === undefined ? new Unknown() : found;
}

export function getSlice(object: Value, from: Value, to: Value): Value {
  if (isHandle(object)) return object.slice?.(from, to) ?? new Unknown();
  const isBound = (value: Value): value is number | null => value === null || typeof value === "number";
  const canSlice = (typeof object === "string" || Array.isArray(object)) && isBound(from) && isBound(to);
  return canSlice ? object.slice(from ?? undefined, to ?? undefined) : new Unknown();
}

export function defineClass(name: string, code: string, bases: Value[], members: Map<string, Value>): Class {
  const defined = new Class(name, code, bases, members);
  const isEnum = defined.enumerated() !== undefined;
  for (const [key, member] of members) {
    if (member instanceof Closure) member.owner = defined;
    else if (isEnum && !key.startsWith("_")) {
      const isAutoName = pathOf(member)?.endsWith("auto") && bases.some((base) => pathOf(base)?.endsWith("StrEnum"));
      const item = new Dict([
        ["name", key],
        ["value", isAutoName ? key.toLowerCase() : member],
      ]);
      item.instanceOf = defined;
      members.set(key, item);
    }
  }
  return defined;
}

export function instantiate(kind: Class, args: Args, machine: Machine): Value {
  if (kind.enumerated()) return new Unknown();
  const instance = new Dict();
  instance.instanceOf = kind;
  const own = kind.find(CONSTRUCTOR);
  const lineage = kind.lineage();
  const library = lineage.find((base) => typeof base === "function");
  // With a constructor of its own, the class hands the library its settings through `super`.
  if (library) instance.base = library(own ? new Args() : args);
  else if (lineage.some((base) => base instanceof Unknown)) instance.base = new Unknown();
  if (own instanceof Closure) machine.call(own.boundTo(instance), args);
  else if (!library && machine.language.isPython) {
    // A dataclass or named tuple takes its fields in order.
    const fields = [...kind.members].filter(([, member]) => !(member instanceof Closure));
    for (const [position, value] of args.values.entries()) instance.entries.set(fields[position]?.[0] ?? "", value);
    instance.merge(args.named);
  }
  return instance;
}

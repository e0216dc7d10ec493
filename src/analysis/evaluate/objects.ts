import type { Machine } from "./machine.ts";
import { either } from "./operators.ts";
import { withoutSecret } from "./secrets.ts";
import {
  Args,
  Class,
  Closure,
  Dict,
  isHandle,
  isScalar,
  itemsOf,
  Namespace,
  pathOf,
  Unknown,
  type Value,
  Word,
} from "./values.ts";

export function getMember(object: Value, name: string, machine: Machine): Value {
  const found = findMember(object, name, machine);
  return found === undefined ? new Unknown() : found;
}

/** Undefined where the object is not known to have it. */
export function findMember(object: Value, name: string, machine: Machine): Value | undefined {
  const { semantics } = machine;
  if (isHandle(object)) return object.get(name);
  if (object instanceof Unknown) return unknownMember(object, name, machine);
  if (object instanceof Namespace) return semantics.exported(object.module, name, machine);
  if (object instanceof Class) return classMember(object, name, machine);
  if (object instanceof Closure && object.attributes?.has(name)) return object.attributes.get(name);
  if (object instanceof Dict && (object.instanceOf || object.fields)) {
    if (object.entries.has(name)) return object.entries.get(name);
    const kind = object.instanceOf;
    if (!kind || name === "__class__") return kind;
    const inherited = name === "__doc__" ? kind.node.doc : inheritedMember(object, kind.classes(), name, machine);
    return inherited !== undefined || !object.base ? inherited : baseMember(object, name, machine);
  }
  if (typeof object !== "function") return semantics.member(object, name, machine);
  if (name === "default") return object;
  // As in `argparse.ArgumentParser.__init__(self, ...)`.
  return ({ values: [self, ...values], named }) =>
    self instanceof Dict && self.base
      ? machine.call(getMember(self.base, name, machine), new Args(values, named))
      : new Unknown();
}

/** A member that an instance, or a class, has from these classes. */
export function inheritedMember(self: Value, classes: Class[], name: string, machine: Machine): Value | undefined {
  const found = classes.find(({ scope }) => scope.has(name))?.scope.get(name);
  if (!(found instanceof Closure) || found.binding === "static") return found;
  if (found.binding === "class") return found.boundTo(self instanceof Dict ? (self.instanceOf ?? null) : self);
  return found.binding === "property" ? machine.call(found.boundTo(self), new Args()) : found.boundTo(self);
}

/** A member of the library object, or of the unknown, that an instance's class extends. */
export function baseMember(self: Dict, name: string, machine: Machine): Value {
  const inherited = self.base ? getMember(self.base, name, machine) : new Unknown();
  if (typeof inherited !== "function") return inherited;
  // A chain of calls has to keep the subclass's own methods in reach.
  return (args) => {
    const result = inherited(args);
    return result === self.base ? self : result;
  };
}

function classMember(kind: Class, name: string, machine: Machine): Value | undefined {
  const own = kind.find(name);
  const found = own === undefined ? kind.metaclass?.find(name) : own;
  const takesClass = found instanceof Closure && (found.binding === "class" || !machine.semantics.isPython);
  if (found !== undefined) return takesClass ? found.boundTo(kind) : found;
  // A library's base class may have methods that are called on the class itself.
  for (const base of kind.lineage()) {
    const method = isHandle(base) ? base.get(name) : undefined;
    if (typeof method === "function") return ({ values, named }) => method(new Args([kind, ...values], named));
  }
  return machine.semantics.member(kind, name, machine);
}

function unknownMember(object: Unknown, name: string, machine: Machine): Value {
  const adopted = object.adopted ?? object.origin?.adopted;
  if (adopted) return getMember(adopted, name, machine);
  if (object.members?.has(name)) return object.members.get(name) ?? null;
  const method = machine.semantics.member(object, name, machine);
  if (method !== undefined) return method;
  if (object.path && !object.args && name === "default") return object;
  const owner = object.path ?? object.memberOf;
  const member =
    object.path && !object.args
      ? machine.external(`${object.path}.${name}`)
      : new Unknown({ memberOf: owner && `${owner}.${name}` });
  object.members ??= new Map();
  object.members.set(name, member);
  return member;
}

export function setMember(object: Value, key: Value, given: Value, machine: Machine): void {
  const value = withoutSecret(key, given);
  if (typeof key === "string") {
    const handle = object instanceof Dict ? object.base : object;
    if (isHandle(handle)) handle.set?.(key, value);
    if (object instanceof Unknown) object.members = (object.members ?? new Map()).set(key, value);
    if (object instanceof Closure) object.attributes = (object.attributes ?? new Map()).set(key, value);
    if (object instanceof Class) object.scope.variables.set(key, value);
    if (object instanceof Namespace) object.module.scope.variables.set(key, value);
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
  if (key instanceof Word && object instanceof Dict) key.offer(itemsOf(object));
  else if (typeof key === "number" && typeof object === "string") found = object.at(key);
  else if (typeof key === "number" && (Array.isArray(object) || (object instanceof Dict && object.fields)))
    found = itemsOf(object).at(key);
  else if (typeof key === "string" && (!machine.semantics.isPython || object instanceof Class))
    found = getMember(object, key, machine);
  else if (object instanceof Dict && isScalar(key)) found = object.entries.get(key);
  // A generic class with its parameters is that class.
  else if (object instanceof Class) found = object;
  // A type such as `Optional[int]`.
  else if (pathOf(object))
    found = new Unknown({ path: pathOf(object), args: new Args(Array.isArray(key) ? key : [key]) });
  return found === undefined ? new Unknown() : withoutSecret(key, found);
}

export function getSlice(object: Value, from: Value, to: Value): Value {
  if (isHandle(object)) return object.slice?.(from, to) ?? new Unknown();
  const isBound = (value: Value): value is number | null => value === null || typeof value === "number";
  const canSlice = (typeof object === "string" || Array.isArray(object)) && isBound(from) && isBound(to);
  return canSlice ? object.slice(from ?? undefined, to ?? undefined) : new Unknown();
}

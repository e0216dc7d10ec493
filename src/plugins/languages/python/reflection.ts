import type { Machine } from "../../../analysis/evaluate/machine.ts";
import { findMember, getMember } from "../../../analysis/evaluate/objects.ts";
import type { Builtin } from "../../../analysis/evaluate/semantics.ts";
import {
  Args,
  AroundWord,
  Class,
  Closure,
  Dict,
  handleOf,
  isScalar,
  listOf,
  Namespace,
  pathOf,
  stringOf,
  Unknown,
  type Value,
  Word,
} from "../../../analysis/evaluate/values.ts";
import { annotationOf, fieldsOf, nameOf } from "./annotations.ts";

const record = (members: Record<string, Value>) =>
  Object.assign(new Dict(Object.entries(members)), { fields: Object.keys(members) });

function annotationsOf(value: Value | undefined, machine: Machine): Value {
  const own = value instanceof Closure ? value.original : undefined;
  const all =
    own?.node.parameters.map((field) => ({ field, owner: own })) ??
    (value instanceof Class ? fieldsOf(value) : undefined);
  if (!all) return new Unknown();
  return new Dict(
    all.flatMap(({ field, owner }) =>
      field.annotation ? [[nameOf(field), annotationOf(field, owner.scope, machine) ?? null]] : [],
    ),
  );
}

export function functionAttribute(closure: Closure, name: string, machine: Machine): Value | undefined {
  const { node } = closure.original;
  if (name === "__annotations__") return annotationsOf(closure, machine);
  return name === "__doc__" ? (node.doc ?? null) : name === "__name__" ? node.name : undefined;
}

/** Every class that extends this one in any module that the program imports. */
export function subclassesOf(kind: Class, machine: Machine): Class[] {
  machine.registrations.runUsersOf([kind.name], "base", kind.scope.module);
  return kind.subclasses;
}

export function classAttribute(kind: Class, name: string, machine: Machine): Value | undefined {
  if (name === "__name__") return kind.name;
  if (name === "__doc__") return kind.node.doc ?? null;
  if (name === "__annotations__") return annotationsOf(kind, machine);
  if (name === "__module__") return getMember(new Namespace(kind.scope.module), "__name__", machine);
  if (name === "__subclasses__") return () => [...subclassesOf(kind, machine)];
  const members = name === "__members__" ? kind.enumerated() : undefined;
  return members && new Dict(members.map((member) => [stringOf(getMember(member, "name", machine)) ?? "", member]));
}

/** The names that `dir` would give, as far as the project defines them. */
export function namesOf(object: Value | undefined): string[] | undefined {
  if (object instanceof Namespace)
    return [...new Set(object.module.source.statements.flatMap(({ writes }) => writes))]
      .filter((name) => name !== "*")
      .sort();
  const kind = object instanceof Dict ? object.instanceOf : object;
  const own = object instanceof Dict ? [...object.entries.keys()].map(String) : [];
  return kind instanceof Class
    ? [...new Set([...own, ...kind.classes().flatMap(({ memberNames }) => memberNames)])].sort()
    : undefined;
}

export const membersOf = (module: Namespace, machine: Machine) =>
  new Dict((namesOf(module) ?? []).map((name) => [name, getMember(module, name, machine)]));

/** Whether the object has no members but those that the project gives it. */
const isClosed = (object: Value, machine: Machine) => {
  const kind = object instanceof Dict ? object.instanceOf : object;
  const isKnown = (base: Value) => base instanceof Class || machine.semantics.isStandard(pathOf(base) ?? "");
  return (
    object instanceof Namespace || object instanceof Closure || (kind instanceof Class && kind.lineage().every(isKnown))
  );
};

/** Null where it has no such member, and undefined where that cannot be told. */
function attribute(object: Value, name: Value | undefined, machine: Machine): { value: Value } | null | undefined {
  // Each method may be a subcommand, as in `getattr(self, args.command)()`.
  const [before, word] = name instanceof AroundWord ? [name.before, name.word] : ["", name];
  const names = word instanceof Word ? namesOf(object) : undefined;
  if (word instanceof Word && names) {
    const methods = names.filter(
      (each) =>
        each.startsWith(before) && each !== "constructor" && getMember(object, each, machine) instanceof Closure,
    );
    word.offer(methods.map((each) => each.slice(before.length)));
  }
  if (typeof name !== "string") return undefined;
  const value = findMember(object, name, machine);
  if (value === undefined || (object instanceof Dict && value instanceof Unknown && !object.entries.has(name)))
    return isClosed(object, machine) ? null : undefined;
  return object instanceof Unknown ? undefined : { value };
}

function isKindOf(kind: Value | undefined, others: Value | undefined): Value {
  const wanted = listOf(others);
  if (!(kind instanceof Class)) return new Unknown();
  if (wanted.some((each) => kind.lineage().includes(each))) return true;
  return wanted.every((each) => each instanceof Class) ? false : new Unknown();
}

const isA =
  (test: (value: Value | undefined) => boolean): Builtin =>
  ({ values: [value] }) =>
    value instanceof Unknown && (value.args || !value.path) ? new Unknown() : test(value);
const PLAIN_TYPES: Record<string, (value: Value) => boolean> = {
  "builtins.str": (value) => typeof value === "string",
  "builtins.bool": (value) => typeof value === "boolean",
  "builtins.dict": (value) => value instanceof Dict && !value.instanceOf,
  "builtins.type": (value) => value instanceof Class,
};

/** The functions by which a program looks at its own classes, functions and modules. */
export const REFLECTION: Record<string, Builtin> = {
  "builtins.getattr"({ values: [object = null, name, fallback] }, machine) {
    const found = attribute(object, name, machine);
    if (found === null && fallback !== undefined) return fallback;
    return found ? found.value : typeof name === "string" ? getMember(object, name, machine) : new Unknown();
  },
  "builtins.hasattr"({ values: [object = null, name] }, machine) {
    const found = attribute(object, name, machine);
    return found === undefined ? new Unknown() : found !== null;
  },
  "builtins.dir": ({ values: [object] }) => namesOf(object) ?? new Unknown(),
  "builtins.type": ({ values: [object] }) => (object instanceof Dict && object.instanceOf) || new Unknown(),
  "builtins.vars": ({ values: [object] }, machine) =>
    object instanceof Namespace ? membersOf(object, machine) : new Unknown(),
  "builtins.issubclass": ({ values: [kind, others] }) => isKindOf(kind, others),
  "builtins.isinstance"({ values: [object = null, others = null] }) {
    if (object instanceof Unknown)
      return object.path && !object.args && others instanceof Class ? false : new Unknown();
    const plain = PLAIN_TYPES[pathOf(others) ?? ""];
    if (plain && !handleOf(object)) return plain(object);
    if (object instanceof Dict && object.instanceOf) return isKindOf(object.instanceOf, others);
    const isOwn = object instanceof Class || object instanceof Closure || object instanceof Namespace;
    // A library's class is a function here, and its objects are handles.
    if (typeof others === "function") return handleOf(object) !== undefined;
    return others instanceof Class && (isOwn || isScalar(object) || object === null) ? false : new Unknown();
  },
  "builtins.callable": isA(
    (value) => value instanceof Closure || value instanceof Class || handleOf(value) !== undefined,
  ),
  "inspect.isclass": isA((value) => value instanceof Class),
  "inspect.isfunction": isA((value) => value instanceof Closure),
  "inspect.ismethod": isA((value) => value instanceof Closure),
  "inspect.getdoc": ({ values: [object = null] }, machine) => getMember(object, "__doc__", machine),
  "inspect.getmembers"({ values: [object = null, test] }, machine) {
    const members = namesOf(object)?.map((name) => [name, getMember(object, name, machine)]);
    const isKept = ([, value = null]: Value[]) =>
      test === undefined || machine.truthOf(machine.call(test, new Args([value]), { always: true })) === true;
    return members?.filter(isKept) ?? new Unknown();
  },
  "inspect.getfullargspec": ({ values: [value] }, machine) =>
    value instanceof Closure
      ? record({
          args: value.original.node.parameters.filter(({ rest }) => !rest).map(nameOf),
          annotations: annotationsOf(value, machine),
        })
      : new Unknown(),
  "inspect.signature"({ values: [value] }, machine) {
    if (!(value instanceof Closure)) return new Unknown();
    const { node, scope } = value.original;
    const parameters = node.parameters.slice(value.self ? 1 : 0).map((parameter) => {
      const fallback = parameter.fallback ? machine.evaluate(parameter.fallback, scope) : new Unknown();
      return [
        nameOf(parameter),
        record({
          name: nameOf(parameter),
          annotation: annotationOf(parameter, scope, machine) ?? new Unknown(),
          default: fallback,
        }),
      ] as const;
    });
    return record({ parameters: new Dict(parameters) });
  },
  "typing.get_type_hints": ({ values: [value] }, machine) => annotationsOf(value, machine),
  "dataclasses.fields"({ values: [value] }, machine) {
    const kind = value instanceof Dict ? value.instanceOf : value;
    if (!(kind instanceof Class)) return new Unknown();
    return fieldsOf(kind).map(({ field, owner }) => {
      const given = field.fallback ? (owner.scope.get(nameOf(field)) ?? null) : new Unknown();
      const settings = given instanceof Unknown ? given.args : undefined;
      return record({
        name: nameOf(field),
        type: annotationOf(field, owner.scope, machine) ?? null,
        default: settings ? (settings.get("default") ?? new Unknown()) : given,
        metadata: settings?.get("metadata") ?? new Dict(),
      });
    });
  },
};

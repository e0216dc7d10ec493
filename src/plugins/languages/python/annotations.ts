import type { Machine } from "../../../analysis/evaluate/machine.ts";
import type { Scope } from "../../../analysis/evaluate/scope.ts";
import type { Parameter } from "../../../analysis/evaluate/syntax.ts";
import { type Class, pathOf, stringOf, Unknown, type Value } from "../../../analysis/evaluate/values.ts";
import { lastNameOf } from "./types.ts";

export const nameOf = ({ target }: Parameter) => (target.is === "name" ? target.name : "");

/** A parameter's type. One that is written as a string is looked up. */
export function annotationOf({ annotation }: Parameter, scope: Scope, machine: Machine): Value | undefined {
  const type = annotation && machine.evaluate(annotation, scope);
  const name = stringOf(type)?.match(/^(?:Optional\[)?(\w+)(?:\]| *\| *None)?$/)?.[1];
  return name ? machine.lookUp(name, scope) : type;
}

/** A class's fields with those that it inherits, each with the class that declares it. */
export function fieldsOf(kind: Class): { field: Parameter; owner: Class }[] {
  const all = kind
    .classes()
    .reverse()
    .flatMap((owner) => (owner.node.fields?.() ?? []).map((field) => [nameOf(field), { field, owner }] as const));
  return [...new Map(all).values()];
}

export interface Unwrapped {
  type: Value | undefined;
  /** What `Annotated` adds to it. */
  metadata: Value[];
  /** The types of a union, where it has several. */
  alternatives?: Value[];
  isOptional?: boolean;
  isList?: boolean;
  /** Of a tuple. */
  length?: number;
  itemTypes?: Value[];
}

const partsOf = (type: Value | undefined) => (type instanceof Unknown ? (type.args?.values ?? []) : []);
const isUnion = (type: Value | undefined) =>
  partsOf(type).length > 0 && /^(Optional|Union)$/.test(lastNameOf(type) ?? "");
const membersOf = (type: Value, depth = 0): Value[] =>
  isUnion(type) && depth < 20 ? partsOf(type).flatMap((each) => membersOf(each, depth + 1)) : [type];

/** Peels `Annotated`, `Optional`, unions and lists off a type. */
export function unwrap(type: Value | undefined, depth = 0): Unwrapped {
  const [first, ...others] = depth < 8 ? partsOf(type) : [];
  if (type === undefined || first === undefined) return { type, metadata: [] };
  const name = lastNameOf(type) ?? "";
  if (isUnion(type)) {
    const all = membersOf(type);
    const types = all.filter((each) => each !== null);
    const isOptional = name === "Optional" || types.length < all.length;
    return { ...unwrap(types[0], depth + 1), isOptional, ...(types.length > 1 && { alternatives: types }) };
  }
  const inner = () => unwrap(first, depth + 1);
  if (name === "Annotated") return { ...inner(), metadata: [...inner().metadata, ...others] };
  // Markers such as `tyro.conf.Positional[int]`.
  if (/\.conf\./.test(pathOf(type) ?? "")) return { ...inner(), metadata: [...inner().metadata, type] };
  const isOpenTuple = /^tuple$/i.test(name) && lastNameOf(others[0]) === "Ellipsis";
  if (/^(list|sequence|set|iterable)$/i.test(name) || isOpenTuple) return { ...inner(), isList: true };
  return /^tuple$/i.test(name)
    ? { type: undefined, metadata: [], length: others.length + 1, itemTypes: [first, ...others] }
    : { type, metadata: [] };
}

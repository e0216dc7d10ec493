import type { Machine } from "./machine.ts";
import { bounded, concatenate } from "./operators.ts";
import { Args, Dict, isHandle, isScalar, itemsOf, type Native, textOf, Unknown, type Value } from "./values.ts";

/** Looks a name up in a table without meeting `Object.prototype`. */
export const lookUp = <Item>(table: Record<string, Item>, name: string): Item | undefined =>
  Object.hasOwn(table, name) ? table[name] : undefined;

export type StringMethod = (text: string, ...args: string[]) => Value;

/** A method of a string whose arguments are strings. On a partly known string it gives a partly known one. */
export function stringMethod(subject: Value, method: StringMethod | undefined): Native | undefined {
  const text = textOf(subject);
  if (text === undefined || !method) return undefined;
  return ({ values }) => {
    if (!values.every((value) => typeof value === "string")) return new Unknown({ text });
    const result = bounded(method(text, ...values));
    return typeof subject === "string" ? result : new Unknown({ text: textOf(result) });
  };
}

export function replaceAll(text: string, from = "", to = ""): Value {
  return joinItems(text.split(from), to);
}

export function joinItems(items: Value[], separator: Value): Value {
  return concatenate(items.flatMap((item, index) => (index ? [separator, item] : [item])));
}

export function sortItems(items: Value[]): Value[] {
  return items.every(isScalar) ? items.toSorted((a, b) => (a < b ? -1 : Number(a > b))) : [...items];
}

export function viewOf(dict: Dict, view: "keys" | "values" | "entries"): Value[] {
  const items: Value[] = view === "entries" ? [...dict.entries] : [...dict.entries[view]()];
  return dict.open ? [...items, new Unknown()] : items;
}

/** Adds to a list in place. */
export function extend(list: Value[], items: Value[], at = list.length): null {
  list.splice(at, 0, ...bounded(items));
  bounded(list);
  return null;
}

/** For a change that is not followed: the list is no longer wholly known. */
export function forget(list: Value[]): Value {
  if (!(list.at(-1) instanceof Unknown)) list.push(new Unknown());
  return new Unknown();
}

/** The same for any value that code which is not followed may have changed. */
export function forgetContents(value: Value): void {
  if (Array.isArray(value)) forget(value);
  else if (value instanceof Dict && !value.instanceOf) value.open = true;
}

export function deleteMember(object: Value, key: Value, machine: Machine): null {
  if (object instanceof Dict && isScalar(key) && machine.isCertain) object.entries.delete(key);
  else forgetContents(object);
  return null;
}

export const removeItem = (list: Value[], item: Value, machine: Machine): Value =>
  machine.isCertain && list.includes(item) ? list.splice(list.indexOf(item), 1) : forget(list);

export const firstItems = ({ values }: Args): Value[] => (values.length ? [...itemsOf(values[0])] : []);

export const identity: Native = ({ values }) => (values[0] === undefined ? new Unknown() : values[0]);

/** Only a list without unknown parts has a known length. */
export const lengthOf = (items: Value[]): Value =>
  items.some((item) => item instanceof Unknown) ? new Unknown() : items.length;

export const mapItems = (items: Value[], change: Value, machine: Machine): Value[] =>
  items.map((item, index) =>
    machine.call(change, new Args(machine.semantics.isPython ? [item] : [item, index]), { always: true }),
  );

/** A conversion such as `int(x)`. A word of the command line learns its type from it. */
export function convert(value: Value | undefined, type: "string" | "integer" | "number" | "path"): Value {
  if (isHandle(value) && value.operate) {
    value.operate("as", type);
    return value;
  }
  if (!isScalar(value) || typeof value === "boolean") return new Unknown({ text: textOf(value) });
  if (type === "string") return String(value);
  const number = type === "integer" ? Math.trunc(Number(value)) : Number(value);
  return Number.isFinite(number) ? number : new Unknown();
}

import type { Machine } from "../../../analysis/evaluate/machine.ts";
import {
  deleteMember,
  extend,
  firstItems,
  forget,
  lookUp,
  removeItem,
  replaceAll,
  type StringMethod,
  sortItems,
  viewOf,
} from "../../../analysis/evaluate/methods.ts";
import { bounded } from "../../../analysis/evaluate/operators.ts";
import { Dict, isScalar, itemsOf, type Native, Unknown, type Value, Word } from "../../../analysis/evaluate/values.ts";
import { dictOf } from "./builtins.ts";

function strip(text: string, letters = " \t\n", fromStart = true, fromEnd = true): string {
  let [start, end] = [0, text.length];
  while (fromStart && start < end && letters.includes(text.charAt(start))) start++;
  while (fromEnd && end > start && letters.includes(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

const cutAt = (text: string, at: number, separator: string) =>
  at === -1 ? undefined : [text.slice(0, at), separator, text.slice(at + separator.length)];

/** `split` and `rsplit` with a most number of cuts. */
export function splitAtMost(text: string, separator: string, most: number, fromEnd: boolean): string[] {
  const parts = text.split(separator);
  if (parts.length <= most + 1) return parts;
  return fromEnd
    ? [parts.slice(0, parts.length - most).join(separator), ...parts.slice(parts.length - most)]
    : [...parts.slice(0, most), parts.slice(most).join(separator)];
}

export const STRING_METHODS: Record<string, StringMethod> = {
  lower: (text) => text.toLowerCase(),
  upper: (text) => text.toUpperCase(),
  capitalize: (text) => text.charAt(0).toUpperCase() + text.slice(1).toLowerCase(),
  strip: (text, letters) => strip(text, letters),
  lstrip: (text, letters) => strip(text, letters, true, false),
  rstrip: (text, letters) => strip(text, letters, false),
  replace: replaceAll,
  split: (text, separator) => (separator ? text.split(separator) : (text.match(/\S+/g) ?? [])),
  splitlines: (text) => text.replace(/\n$/, "").split("\n"),
  startswith: (text, start = "") => text.startsWith(start),
  endswith: (text, end = "") => text.endsWith(end),
  title: (text) => text.toLowerCase().replace(/(?<![a-z])[a-z]/g, (letter) => letter.toUpperCase()),
  rsplit: (text, separator) => (separator ? text.split(separator) : (text.match(/\S+/g) ?? [])),
  partition: (text, separator = "") => cutAt(text, text.indexOf(separator), separator) ?? [text, "", ""],
  rpartition: (text, separator = "") => cutAt(text, text.lastIndexOf(separator), separator) ?? ["", "", text],
  removesuffix: (text, end = "") => (end && text.endsWith(end) ? text.slice(0, -end.length) : text),
  removeprefix: (text, start = "") => (text.startsWith(start) ? text.slice(start.length) : text),
};

export function listMethod(list: Value[], name: string, machine: Machine): Native | undefined {
  const addAll: Native = (args) => extend(list, machine.gathered(firstItems(args)));
  const remove: Native = ({ values: [item = null] }) => removeItem(list, item, machine);
  const change = () => forget(list);
  return lookUp<Native>(
    {
      append: ({ values }) => extend(list, machine.gathered(values)),
      add: ({ values }) => extend(list, machine.gathered(values)),
      extend: addAll,
      update: addAll,
      insert: ({ values: [at, item = null] }) =>
        extend(list, machine.gathered([item]), typeof at === "number" ? at : 0),
      remove,
      discard: remove,
      pop: change,
      clear: change,
      difference_update: change,
      intersection_update: change,
      sort: () => list.splice(0, list.length, ...sortItems(list)),
      reverse: () => list.reverse(),
      copy: () => [...list],
      union: (args) => bounded([...list, ...firstItems(args)]),
    },
    name,
  );
}

export function dictMethod(dict: Dict, name: string, machine: Machine): Native | undefined {
  const get: Native = ({ values: [key, fallback = null] }) => {
    if (key instanceof Word && key.offer(itemsOf(dict))) return fallback;
    if (isScalar(key) && dict.entries.has(key)) return dict.entries.get(key) ?? null;
    return isScalar(key) && !dict.open ? fallback : new Unknown();
  };
  return lookUp<Native>(
    {
      keys: () => viewOf(dict, "keys"),
      values: () => viewOf(dict, "values"),
      items: () => viewOf(dict, "entries"),
      get,
      pop(args) {
        const value = get(args);
        deleteMember(dict, args.values[0] ?? null, machine);
        return value;
      },
      popitem: () => deleteMember(dict, new Unknown(), machine),
      clear: () => deleteMember(dict, new Unknown(), machine),
      setdefault(args) {
        const value = get(args);
        if (isScalar(args.values[0])) dict.entries.set(args.values[0], value);
        return value;
      },
      update: (args) => dict.merge(dictOf(args)),
      copy: () => new Dict().merge(dict),
    },
    name,
  );
}

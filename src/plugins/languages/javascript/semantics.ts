import type { Machine } from "../../../analysis/evaluate/machine.ts";
import {
  convert,
  extend,
  firstItems,
  forget,
  identity,
  joinItems,
  lengthOf,
  lookUp,
  mapItems,
  removeItem,
  replaceAll,
  type StringMethod,
  sortItems,
  stringMethod,
  viewOf,
} from "../../../analysis/evaluate/methods.ts";
import { getIndex, getSlice, setMember } from "../../../analysis/evaluate/objects.ts";
import { bounded, contains } from "../../../analysis/evaluate/operators.ts";
import type { Builtin, Semantics } from "../../../analysis/evaluate/semantics.ts";
import {
  Args,
  Closure,
  Dict,
  isScalar,
  itemsOf,
  Namespace,
  type Native,
  Place,
  textOf,
  Unknown,
  type Value,
} from "../../../analysis/evaluate/values.ts";
import { isStandard, resolveImport } from "./imports.ts";
import { exported, exportsOf, globalName, importsOf, MODULE_BUILTINS, moduleValue, partsOf } from "./modules.ts";

const view =
  (kind: "keys" | "values" | "entries"): Builtin =>
  ({ values: [given] }, machine) => {
    const object = given instanceof Namespace ? exportsOf(given, machine) : given;
    return object instanceof Dict ? viewOf(object, kind) : new Unknown();
  };

function fromEntries({ values: [pairs] }: Args): Dict {
  const dict = new Dict();
  for (const [key, value = null] of itemsOf(pairs).map(itemsOf)) {
    if (isScalar(key)) dict.entries.set(key, value);
    else dict.open = true;
  }
  return dict;
}

const BUILTINS: Record<string, Builtin> = {
  ...MODULE_BUILTINS,
  "Object.keys": view("keys"),
  "Object.values": view("values"),
  "Object.entries": view("entries"),
  "Object.fromEntries": fromEntries,
  "Object.freeze": identity,
  "Object.assign": ({ values: [target, ...sources] }) =>
    target instanceof Dict ? sources.reduce<Dict>((all, source) => all.merge(source), target) : (target ?? null),
  "Array.from": firstItems,
  "Array.isArray": ({ values: [value] }) => (value instanceof Unknown ? new Unknown() : Array.isArray(value)),
  Set: firstItems,
  Map: (args) => Object.assign(fromEntries(new Args([args.values[0] ?? []])), { isMap: true }),
  String: ({ values: [value] }) => convert(value, "string"),
  Number: ({ values: [value] }) => convert(value, "number"),
  parseFloat: ({ values: [value] }) => convert(value, "number"),
  parseInt: ({ values: [value] }) => convert(value, "integer"),
  "Number.parseInt": ({ values: [value] }) => convert(value, "integer"),
  dedent: identity,
};

/** Colouring leaves a text as it reads. */
const COLOURS = /^(chalk|picocolors|kleur|colors|colorette|ansi-colors|yoctocolors|ansis)\b/;

const STRING_METHODS: Record<string, StringMethod> = {
  toLowerCase: (text) => text.toLowerCase(),
  toUpperCase: (text) => text.toUpperCase(),

  trim: (text) => text.trim(),
  trimStart: (text) => text.trimStart(),
  trimEnd: (text) => text.trimEnd(),
  replace: (text, from = "", to = "") => text.replace(from, () => to),
  replaceAll,
  split: (text, separator = "\0") => text.split(separator),
  startsWith: (text, start = "") => text.startsWith(start),
  endsWith: (text, end = "") => text.endsWith(end),
  includes: (text, part = "") => text.includes(part),
  concat: (text, ...parts) => text.concat(...parts),
};

function listMember(list: Value[], name: string, machine: Machine): Value | undefined {
  if (name === "length") return lengthOf(list);
  const map: Native = ({ values: [change = null] }) => mapItems([...list], change, machine);
  const flatten = (items: Value[]) => bounded(items.flatMap((item) => (Array.isArray(item) ? item : [item])));
  return lookUp<Native>(
    {
      push: ({ values }) => extend(list, machine.gathered(values)),
      add: ({ values }) => extend(list, machine.gathered(values)),
      unshift: ({ values }) => extend(list, machine.gathered(values), 0),
      delete: ({ values: [item = null] }) => removeItem(list, item, machine),
      splice: () => forget(list),
      pop: () => forget(list),
      shift: () => forget(list),
      concat: ({ values }) => flatten([list, ...values]),
      slice: ({ values: [from = null, to = null] }) => getSlice(list, from, to),
      join: ({ values: [separator = ","] }) => joinItems(list, separator),
      includes: ({ values: [item = null] }) => contains(list, item) ?? new Unknown(),
      sort: () => sortItems(list),
      flat: () => flatten(list),
      map,
      forEach: map,
      flatMap: (args) => flatten(itemsOf(map(args))),
      filter(args) {
        const verdicts = itemsOf(map(args)).map((verdict) => machine.truthOf(verdict));
        return [
          ...list.filter((_, index) => verdicts[index] !== false),
          ...(verdicts.includes(undefined) ? [new Unknown()] : []),
        ];
      },
      reduce: ({ values: [step = null, start = null] }) =>
        list.reduce((sum, item) => machine.call(step, new Args([sum, item]), { always: true }), start),
    },
    name,
  );
}

function mapMember(map: Dict, name: string, machine: Machine): Value | undefined {
  return lookUp<Native>(
    {
      set: ({ values: [key = null, value = null] }) => setMember(map, key, value, machine) ?? map,
      get: ({ values: [key = null] }) =>
        isScalar(key) ? (map.entries.get(key) ?? new Unknown()) : getIndex(map, key, machine),
      has: ({ values: [key = null] }) => contains(viewOf(map, "keys"), key) ?? new Unknown(),
      keys: () => viewOf(map, "keys"),
      values: () => viewOf(map, "values"),
      entries: () => viewOf(map, "entries"),
      forEach: ({ values: [visit = null] }) =>
        viewOf(map, "entries").map((entry) =>
          machine.call(visit, new Args(itemsOf(entry).toReversed()), { always: true }),
        ),
    },
    name,
  );
}

export const semantics: Semantics = {
  isPython: false,
  global: globalName,
  isStandard,
  parse: (file) => partsOf(file).source(),
  resolve: (specifier, from, { host }) => resolveImport(specifier, from, host),
  importsOf,
  valueOf: moduleValue,
  exported,
  importers: ["readdirSync", "readdir"],

  builtin(path, machine) {
    const builtin = COLOURS.test(path) ? identity : lookUp(BUILTINS, path);
    return builtin && ((args) => builtin(args, machine));
  },

  member(object, name, machine) {
    if (Array.isArray(object)) return listMember(object, name, machine);
    if (object instanceof Place) return name === "href" || name === "pathname" ? object : undefined;
    if (object instanceof Dict && object.isMap) return mapMember(object, name, machine);
    if (object instanceof Dict)
      return object.entries.has(name) ? object.entries.get(name) : object.open ? undefined : null;
    if (object instanceof Closure) {
      if (name === "bind") return ({ values: [self = null] }) => object.boundTo(self);
      return name === "call"
        ? ({ values: [self = null, ...values] }) => machine.call(object.boundTo(self), new Args(values))
        : undefined;
    }
    if (textOf(object) === undefined) return undefined;
    if (name === "length") return typeof object === "string" ? object.length : undefined;
    if (name === "slice") return ({ values: [from = null, to = null] }) => getSlice(object, from, to);
    return stringMethod(object, lookUp(STRING_METHODS, name));
  },
};

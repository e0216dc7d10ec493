import type { Language } from "../../analysis/evaluate/language.ts";
import type { Machine } from "../../analysis/evaluate/machine.ts";
import {
  convert,
  extend,
  firstItems,
  identity,
  joinItems,
  lengthOf,
  lookUp,
  mapItems,
  replaceAll,
  type StringMethod,
  sortItems,
  stringMethod,
  viewOf,
} from "../../analysis/evaluate/methods.ts";
import { getMember, setMember } from "../../analysis/evaluate/objects.ts";
import { bounded } from "../../analysis/evaluate/operators.ts";
import {
  Args,
  Class,
  Closure,
  Dict,
  isHandle,
  isScalar,
  itemsOf,
  type Native,
  stringOf,
  textOf,
  Unknown,
  type Value,
} from "../../analysis/evaluate/values.ts";
import { formatWithBraces, formatWithPercent } from "./strings.ts";

const LONGEST_RANGE = 1000;

type Builtin = (args: Args, machine: Machine) => Value;

const bindAs =
  (binding: Closure["binding"]): Builtin =>
  ({ values: [method = null] }) =>
    method instanceof Closure ? Object.assign(method, { binding }) : method;

function wrap(wrapper: Value | undefined, wrapped: Value | undefined): Value {
  if (wrapper instanceof Closure && wrapped instanceof Closure && wrapped.original !== wrapper) wrapper.wraps = wrapped;
  return wrapper ?? null;
}

function dictOf({ values: [source], named }: Args): Value {
  const dict = new Dict();
  if (!Array.isArray(source)) return dict.merge(source).merge(named);
  for (const [key, value = null] of source.map(itemsOf)) {
    if (isScalar(key)) dict.entries.set(key, value);
    else dict.open = true;
  }
  return dict.merge(named);
}

function range({ values }: Args): Value {
  if (!values.every((value) => typeof value === "number")) return new Unknown();
  const [from = 0, to = 0, step = 1] = values.length === 1 ? [0, ...values] : values;
  const length = Math.ceil((to - from) / step);
  return length <= LONGEST_RANGE ? Array.from({ length }, (_, index) => from + index * step) : new Unknown();
}

/** By the last part of their dotted name. */
const BUILTINS: Record<string, Builtin> = {
  list: (args) => (isHandle(args.values[0]) ? args.values[0] : firstItems(args)),
  tuple: firstItems,
  set: firstItems,
  frozenset: firstItems,
  sorted: (args) => sortItems(firstItems(args)),
  reversed: (args) => firstItems(args).reverse(),
  enumerate: (args) => firstItems(args).map((item, index) => [index + Number(args.get("start", 1) ?? 0), item]),
  zip: ({ values }) =>
    itemsOf(values[0]).map((_, index) => values.map((list) => itemsOf(list)[index] ?? new Unknown())),
  chain: ({ values }) => bounded(values.flatMap(itemsOf)),
  map: ({ values: [change = null, items] }, machine) => mapItems(itemsOf(items), change, machine),
  range,
  dict: dictOf,
  OrderedDict: dictOf,
  len: ({ values: [value] }) => (isHandle(value) ? new Unknown() : lengthOf(itemsOf(value))),
  str: ({ values: [value] }) => convert(value, "string"),
  int: ({ values: [value] }) => convert(value, "integer"),
  float: ({ values: [value] }) => convert(value, "number"),
  Path: ({ values: [value] }) => (isHandle(value) ? convert(value, "path") : new Unknown()),
  repr: ({ values: [value] }) => (typeof value === "string" ? `'${value}'` : convert(value, "string")),
  getattr: ({ values: [object = null, name] }, machine) =>
    typeof name === "string" ? getMember(object, name, machine) : new Unknown(),
  setattr: ({ values: [object = null, name = null, value = null] }, machine) =>
    setMember(object, name, value, machine) ?? null,
  staticmethod: bindAs("static"),
  classmethod: bindAs("class"),
  property: bindAs("property"),
  cached_property: bindAs("property"),
  partial:
    ({ values: [callee = null, ...first], named }, machine) =>
    (args) =>
      machine.call(callee, new Args([...first, ...args.values], new Dict().merge(named).merge(args.named))),
  reduce: ({ values: [step = null, items, start = null] }, machine) =>
    itemsOf(items).reduce((sum, item) => machine.call(step, new Args([sum, item])), start),
  wraps:
    ({ values: [wrapped] }) =>
    ({ values: [wrapper] }) =>
      wrap(wrapper, wrapped),
  update_wrapper: ({ values: [wrapper, wrapped] }) => wrap(wrapper, wrapped),
  cast: ({ values }) => values[1] ?? null,
  get_args: ({ values: [type] }) => (type instanceof Unknown && type.args?.values) || new Unknown(),
  copy: identity,
  deepcopy: identity,
  dedent: identity,
  cleandoc: identity,
  contextmanager: identity,
};

const STANDARD_MODULES =
  /^(builtins|functools|itertools|collections|typing(_extensions)?|copy|textwrap|inspect|pathlib|contextlib)\.(\w+)$/;

function strip(text: string, letters = " \t\n", fromStart = true, fromEnd = true): string {
  let [start, end] = [0, text.length];
  while (fromStart && start < end && letters.includes(text.charAt(start))) start++;
  while (fromEnd && end > start && letters.includes(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

const STRING_METHODS: Record<string, StringMethod> = {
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
  removeprefix: (text, start = "") => (text.startsWith(start) ? text.slice(start.length) : text),
};

function listMethod(list: Value[], name: string, machine: Machine): Native | undefined {
  return lookUp<Native>(
    {
      append: ({ values }) => extend(list, machine.gathered(values)),
      add: ({ values }) => extend(list, machine.gathered(values)),
      extend: (args) => extend(list, machine.gathered(firstItems(args))),
      insert: ({ values: [at, item = null] }) =>
        extend(list, machine.gathered([item]), typeof at === "number" ? at : 0),
      remove: ({ values: [item = null] }) =>
        machine.isCertain && list.includes(item) ? list.splice(list.indexOf(item), 1) : extend(list, [new Unknown()]),
      sort: () => list.splice(0, list.length, ...sortItems(list)),
      reverse: () => list.reverse(),
      copy: () => [...list],
      union: (args) => bounded([...list, ...firstItems(args)]),
    },
    name,
  );
}

function dictMethod(dict: Dict, name: string): Native | undefined {
  const get: Native = ({ values: [key, fallback = null] }) => {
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
        dict.entries.delete(stringOf(args.values[0]) ?? null);
        return value;
      },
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

export const python: Language = {
  isPython: true,
  global: (name, machine) => (name === "__name__" ? "__main__" : machine.imported(`builtins.${name}`)),

  builtin(path, machine) {
    const builtin = lookUp(BUILTINS, path.match(STANDARD_MODULES)?.[3] ?? "");
    return builtin && ((args) => builtin(args, machine));
  },

  member(object, name, machine) {
    if (Array.isArray(object)) return listMethod(object, name, machine);
    if (object instanceof Dict) return dictMethod(object, name);
    if (object instanceof Closure)
      return name === "__doc__"
        ? object.original.node.doc
        : name === "__name__"
          ? object.original.node.name
          : undefined;
    if (object instanceof Class) {
      const members = object
        .enumerated()
        ?.map((member) => [stringOf(getMember(member, "name", machine)) ?? "", member] as const);
      return name === "__name__" ? object.name : name === "__members__" && members ? new Dict(members) : undefined;
    }
    if (textOf(object) === undefined) return undefined;
    if (name === "format") return (args) => formatWithBraces(object, args);
    if (name === "join") return (args) => joinItems(firstItems(args), object);
    return stringMethod(object, lookUp(STRING_METHODS, name));
  },

  operate(operator, a, b) {
    if (operator === "%" && textOf(a) !== undefined) return formatWithPercent(a, b);
    return operator === "-" && Array.isArray(a) && Array.isArray(b) ? a.filter((item) => !b.includes(item)) : undefined;
  },
};

import {
  convert,
  firstItems,
  identity,
  lengthOf,
  lookUp,
  mapItems,
  sortItems,
} from "../../../analysis/evaluate/methods.ts";
import { setMember } from "../../../analysis/evaluate/objects.ts";
import { bounded } from "../../../analysis/evaluate/operators.ts";
import type { Builtin } from "../../../analysis/evaluate/semantics.ts";
import {
  Args,
  Closure,
  Dict,
  isHandle,
  isScalar,
  itemsOf,
  Place,
  stringOf,
  Unknown,
  type Value,
} from "../../../analysis/evaluate/values.ts";

import { MODULE_BUILTINS } from "./modules.ts";
import { REFLECTION } from "./reflection.ts";

const LONGEST_RANGE = 1000;

const bindAs =
  (binding: Closure["binding"]): Builtin =>
  ({ values: [method = null] }) =>
    method instanceof Closure ? Object.assign(method, { binding }) : method;

function wrap(wrapper: Value | undefined, wrapped: Value | undefined): Value {
  if (wrapper instanceof Closure && wrapped instanceof Closure && wrapped.original !== wrapper) wrapper.wraps = wrapped;
  return wrapper ?? null;
}

export function dictOf({ values: [source], named }: Args): Value {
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
  defaultdict: () => Object.assign(new Dict(), { open: true }),
  namedtuple:
    ({ values: [, names] }) =>
    ({ values, named }) => {
      const fields = stringOf(names)?.match(/\w+/g) ?? itemsOf(names).map(String);
      return Object.assign(new Dict(values.map((value, at) => [fields[at] ?? "", value])).merge(named), { fields });
    },
  filter: ({ values: [test = null, items] }, machine) =>
    itemsOf(items).flatMap((item) => {
      const isKept = machine.truthOf(test === null ? item : machine.call(test, new Args([item]), { always: true }));
      return isKept === false ? [] : isKept ? [item] : [item, new Unknown()];
    }),
  len: ({ values: [value] }) => (isHandle(value) ? new Unknown() : lengthOf(itemsOf(value))),
  str: ({ values: [value] }) => (value instanceof Place ? value : convert(value, "string")),
  int: ({ values: [value] }) => convert(value, "integer"),
  float: ({ values: [value] }) => convert(value, "number"),
  Path: ({ values: [value] }) =>
    value instanceof Place ? value : isHandle(value) ? convert(value, "path") : new Unknown(),
  repr: ({ values: [value] }) => (typeof value === "string" ? `'${value}'` : convert(value, "string")),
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
  cache: identity,
  lru_cache: (args) => (args.values[0] instanceof Closure ? args.values[0] : identity),
};

const STANDARD_MODULES =
  /^(builtins|functools|itertools|collections|typing(_extensions)?|copy|textwrap|inspect|pathlib|contextlib)\.(\w+)$/;

export function builtinAt(path: string): Builtin | undefined {
  return (
    lookUp(MODULE_BUILTINS, path) ??
    lookUp(REFLECTION, path) ??
    lookUp(BUILTINS, path.match(STANDARD_MODULES)?.[3] ?? "")
  );
}

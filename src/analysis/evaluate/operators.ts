import { posix } from "node:path";
import { GiveUp } from "./syntax.ts";
import {
  Args,
  AroundWord,
  Class,
  Dict,
  isHandle,
  isScalar,
  itemsOf,
  Namespace,
  Place,
  pathOf,
  textOf,
  Unknown,
  type Value,
  Word,
} from "./values.ts";

const LONGEST_STRING = 200_000;
const LONGEST_LIST = 20_000;

/** Stops a value that doubles on every line. */
export function bounded<Result extends Value>(value: Result): Result {
  const isTooLong = Array.isArray(value) ? value.length > LONGEST_LIST : (textOf(value)?.length ?? 0) > LONGEST_STRING;
  if (isTooLong) throw new GiveUp("it builds a value that is too large");
  return value;
}

/** Joins parts into a string; unknown parts leave a text that is good only for help. */
export function concatenate(parts: Value[]): Value {
  let text = "";
  for (const part of parts) text = bounded(text + (isScalar(part) ? String(part) : (textOf(part) ?? "…")));
  if (parts.every(isScalar)) return text;
  const [first, second, ...rest] = parts.filter((part) => part !== "");
  if (first instanceof Place && [second ?? "", ...rest].every(isScalar))
    return new Place(posix.normalize(first.location + text.slice(1)));
  const at = parts.findIndex((part) => !isScalar(part));
  const word = parts[at];
  if (word instanceof AroundWord && at === 0) return new AroundWord(text, word.before, word.word);
  return word instanceof Word ? new AroundWord(text, parts.slice(0, at).join(""), word) : new Unknown({ text });
}

const isPlain = (value: Value) => isScalar(value) || value === null;

function equals(a: Value, b: Value): boolean | undefined {
  if (isPlain(a) && isPlain(b)) return a === b;
  if ((a instanceof Word && a.offer([b])) || (b instanceof Word && b.offer([a]))) return false;
  if (a instanceof Unknown || b instanceof Unknown || [a, b].some((side) => isHandle(side) && side.operate))
    return undefined;
  return isPlain(a) || isPlain(b) ? false : a === b || undefined;
}

export function contains(collection: Value, item: Value): boolean | undefined {
  if (isHandle(collection)) collection.operate?.("in", item);
  if (typeof collection === "string") return typeof item === "string" ? collection.includes(item) : undefined;
  const verdicts = itemsOf(collection).map((each) => equals(each, item));
  // Asking for help is not the way through the program that we are after.
  if (!verdicts.includes(true) && /^(-h|--help)$/.test(textOf(item) ?? "")) return false;
  return verdicts.includes(true) || (verdicts.includes(undefined) ? undefined : false);
}

const ARITHMETIC: Record<string, (a: number, b: number) => number | boolean> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "//": (a, b) => Math.floor(a / b),
  "**": (a, b) => a ** b,
  "<<": (a, b) => a * 2 ** b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

function negate(verdict: boolean | undefined) {
  return verdict === undefined ? undefined : !verdict;
}

/** The binary operators that Python and JavaScript share. Undefined where the result is not known. */
export function operate(operator: string, a: Value, b: Value): Value | undefined {
  if (operator === "in") return contains(b, a);
  if (operator === "not in") return negate(contains(b, a));
  if (isHandle(a)) a.operate?.(operator, b);
  if (operator === "==") return equals(a, b);
  if (operator === "!=") return negate(equals(a, b));
  if (typeof a === "number" && typeof b === "number") {
    const result = ARITHMETIC[operator]?.(a, b);
    return typeof result === "number" && !Number.isFinite(result) ? undefined : result;
  }
  if (operator === "|" && a instanceof Dict) return new Dict().merge(a).merge(b);
  if (operator !== "+" && operator !== "|") return undefined;
  if (Array.isArray(a) || Array.isArray(b)) return bounded([...itemsOf(a), ...itemsOf(b)]);
  if (operator === "|") return new Unknown({ path: "typing.Union", args: new Args([a, b]) });
  return textOf(a) !== undefined || textOf(b) !== undefined ? concatenate([a, b]) : undefined;
}

const isThing = (value: Value) =>
  isHandle(value) ||
  typeof value === "function" ||
  value instanceof Class ||
  value instanceof Namespace ||
  value instanceof Word ||
  (value instanceof Dict && value.instanceOf !== undefined) ||
  (typeof value === "object" && value !== null && "node" in value);

/** One value for "this or that". Parsers and functions take the branch; data that differs becomes unknown. */
export function either(a: Value | undefined, b: Value | undefined): Value {
  if (a === undefined || b === undefined || a === b) return a === undefined ? (b ?? null) : a;
  if (isThing(a) || isThing(b)) return isThing(a) ? a : b;
  if (Array.isArray(a) && Array.isArray(b)) {
    const [shorter, longer] = a.length < b.length ? [a, b] : [b, a];
    return shorter.every((item) => longer.includes(item)) ? longer : [...longer, new Unknown()];
  }
  if (a instanceof Dict && b instanceof Dict) {
    const keys = new Set([...a.entries.keys(), ...b.entries.keys()]);
    const both = new Dict(
      [...keys].map(
        (key) =>
          [
            key,
            a.entries.has(key) && b.entries.has(key) && a.entries.get(key) === b.entries.get(key)
              ? (a.entries.get(key) ?? null)
              : new Unknown({ text: textOf(a.entries.get(key)) }),
          ] as const,
      ),
    );
    both.open = a.open || b.open;
    return both;
  }
  if (pathOf(a) && (b === null || pathOf(b)) && !(a as Unknown).args) return a;
  return new Unknown({ text: textOf(a) || textOf(b) || undefined });
}

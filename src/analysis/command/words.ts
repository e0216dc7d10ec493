import { type Handle, Unknown, type Value } from "../evaluate/values.ts";

/**
 * The command line as a list, for a program that has a parser. `first` is the word after the program's name, and
 * `offset` the place of the list's own start, counted from that word.
 */
export function wordList(first: Value, offset = 0): Handle {
  let start = offset;
  const at = (index: Value | undefined) => (typeof index === "number" && start + index === 0 ? first : new Unknown());
  const shift = () => [at(0), start++][0] ?? null;
  const slice = (from: Value = null, to: Value = null): Value => {
    const begin = from ?? 0;
    if (typeof begin !== "number" || begin < 0) return new Unknown();
    return to === begin + 1 ? [at(begin)] : wordList(first, start + begin);
  };
  return {
    subject: undefined,
    index: at,
    slice,
    unpack: (count, restAt) =>
      Array.from({ length: count }, (_, index) => (index === restAt ? slice(index) : at(index))),
    get(name) {
      if (name === "slice" || name === "copy") return ({ values }) => slice(values[0], values[1]);
      if (name === "shift") return shift;
      return name === "pop" ? ({ values: [index] }) => (index === 0 ? shift() : at(index)) : undefined;
    },
  };
}

import type { Handle, Value } from "../evaluate/values.ts";
import { Unknown } from "../evaluate/values.ts";

/**
 * The command line as a list, for a program that has a parser. `first` is the word after the program's name, and
 * `offset` the place of the list's own start, counted from that word. `onSkip` learns how many words are taken off.
 */
export function wordList(first: Value, onSkip: (count: number) => void, offset = 0): Handle {
  let start = offset;
  const at = (index: Value | undefined) => (typeof index === "number" && start + index === 0 ? first : new Unknown());
  const shift = () => {
    const word = at(0);
    onSkip(++start);
    return word;
  };
  const slice = (from: Value = null, to: Value = null): Value => {
    const begin = from ?? 0;
    if (typeof begin !== "number" || begin < 0) return new Unknown();
    if (to === begin + 1) return [at(begin)];
    onSkip(start + begin);
    return wordList(first, onSkip, start + begin);
  };
  const pop = (index: Value | undefined) => {
    if (index === 0) return shift();
    if (at(index) === first) onSkip(1);
    return at(index);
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
      return name === "pop" ? ({ values: [index] }) => pop(index) : undefined;
    },
  };
}

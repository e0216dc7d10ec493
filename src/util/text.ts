export const oneLine = (text: string) => text.replace(/\s+/g, " ").trim();

/** Order by code unit, which is the same on every machine. */
export const compareText = (a: string, b: string) => (a < b ? -1 : a > b ? 1 : 0);

/** Cuts at a word's end where one is near, and marks the cut. */
export function shorten(text: string, limit: number): string {
  if (text.length <= limit) return text;
  if (limit < 2) return "";
  const cut = text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, "");
  const space = cut.lastIndexOf(" ");
  return `${space > limit * 0.7 ? cut.slice(0, space) : cut}…`;
}

export function count(amount: number, singular: string, plural = `${singular}s`): string {
  return `${amount} ${amount === 1 ? singular : plural}`;
}

export const splitCamelCase = (text: string) =>
  text.replace(/(\p{Ll}|\p{N})(\p{Lu}\p{Ll})|(\p{Ll})(\p{Lu})|(\p{Lu})(\p{Lu}\p{Ll}{2})/gu, "$1$3$5 $2$4$6");

export function wordsOfName(name: string): string[] {
  // Most names need no splitting, and are spared the slow Unicode classes.
  if (/^[a-z\d_.-]*$/.test(name)) return name.match(/[a-z\d]+/g) ?? [];
  return (
    splitCamelCase(name)
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  );
}

/** The description of last resort: `rotate_keys` becomes "Rotate keys". */
export function spellOut(name: string): string {
  const words = wordsOfName(name).join(" ") || name;
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export const firstSentence = (text: string) => text.match(/^.{10,}?(?:[.!?](?=\s)|[。！？])/s)?.[0] ?? text;

export const escapeRegExp = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** The 1-based line of an offset. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at !== -1 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

/** Edits between two words, where swapping neighbours is one edit: the commonest typo. */
export function editDistance(a: string, b: string): number {
  let beforeLast: number[] = [];
  let last = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      row[j] = Math.min(
        (last[j] ?? 0) + 1,
        (row[j - 1] ?? 0) + 1,
        (last[j - 1] ?? 0) + (a[i - 1] === b[j - 1] ? 0 : 1),
        swapped ? (beforeLast[j - 2] ?? 0) + 1 : Infinity,
      );
    }
    [beforeLast, last] = [last, row];
  }
  return last[b.length] ?? 0;
}

/** The candidate that a mistyped word most likely meant, if any is near. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const typed = word.toLowerCase().slice(0, 100);
  let best: string | undefined;
  let least = Math.max(2, typed.length / 3) + 0.5;
  for (const candidate of candidates) {
    const known = candidate.toLowerCase().slice(0, 100);
    const contained = Math.min(known.length, typed.length) > 2 && (known.includes(typed) || typed.includes(known));
    const edits = editDistance(typed, known);
    const distance = contained ? Math.min(edits, 2 + edits / 1000) : edits;
    if (distance < least && distance < Math.max(typed.length, known.length)) [best, least] = [candidate, distance];
  }
  return best;
}

/** Whether a text is the pattern, in which a `*` stands for anything. */
export function fitsPattern(text: string, pattern: string): boolean {
  const [first = "", ...others] = pattern.split("*");
  const last = others.pop();
  if (last === undefined) return text === pattern;
  let at = text.startsWith(first) ? first.length : -1;
  for (const part of others) at = at === -1 || !text.includes(part, at) ? -1 : text.indexOf(part, at) + part.length;
  return at !== -1 && text.length - last.length >= at && text.endsWith(last);
}

/** The same for many offsets of one text. */
export function lineIndex(text: string): (offset: number) => number {
  let ends: number[] | undefined;
  return (offset) => {
    ends ??= Array.from(text.matchAll(/\n/g), ({ index }) => index);
    let low = 0;
    for (let high = ends.length; low < high; ) {
      const middle = (low + high) >> 1;
      if ((ends[middle] ?? 0) < offset) low = middle + 1;
      else high = middle;
    }
    return low + 1;
  };
}

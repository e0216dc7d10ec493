import { type InvertedIndex, wholesIn } from "./inverted-index.ts";
import { codeTerm, nameTerm, phrasalsIn, termsOfWord, wordsOf } from "./tokens.ts";
import { findSorted, termsStartingWith } from "./vocabulary.ts";

export interface QueryTerm {
  /** In the index, or -1 for a word that no document holds. */
  position: number;
  /** Its inverse document frequency. */
  rarity: number;
  /** 1 for the word as typed, less for a guess at what was meant. */
  trust: number;
  /** The same word where it stands only in code, or -1. */
  inCode: number;
}

const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];
/** Guessing costs time, and a long text has enough words that are spelled right. */
const MOST_GUESSES = 3;
const MOST_PAIRS = 30;

/** How many documents hold a term. Parts do not count, as their owners hold their words too. */
function frequencyOf(index: InvertedIndex, position: number): number {
  if (position === -1) return 0;
  const start = index.starts[position] ?? 0;
  let end = index.starts[position + 1] ?? 0;
  if (index.owners) while (end > start && (index.documents[end - 1] ?? 0) >= wholesIn(index)) end--;
  return end - start;
}

/**
 * Spellings one slip away, the likeliest kind first. In a short word, a changed letter mostly makes another
 * real word, which the user meant and the catalog lacks.
 */
function* slipsOf(word: string): Generator<[spellings: string[], trust: number]> {
  const places = Array.from({ length: word.length - 1 }, (_, index) => index + 1);
  const edit = (at: number, removed: number, added = "") => word.slice(0, at) + added + word.slice(at + removed);
  yield [places.map((at) => edit(at - 1, 2, word.charAt(at) + word.charAt(at - 1))), 1];
  if (word.length < 5) return;
  yield [places.flatMap((at) => (word[at] === word[at - 1] ? edit(at, 1) : edit(at, 0, word[at]))), 0.9];
  yield [
    places.flatMap((at) => [
      ...(word.length > 5 ? [edit(at, 1)] : []),
      ...LETTERS.map((letter) => edit(at, 0, letter)),
    ]),
    0.7,
  ];
  if (word.length > 6) yield [places.flatMap((at) => LETTERS.map((letter) => edit(at, 1, letter))), 0.7];
}

/** The term that a word which the index lacks most likely stands for: by a small typo, or as a word's start. */
function guess(index: InvertedIndex, word: string): { position: number; trust: number } | undefined {
  const commonest = (positions: number[]) =>
    positions.reduce((a, b) => (frequencyOf(index, b) > frequencyOf(index, a) ? b : a), -1);
  // A spelling can stem to a term only if they start alike, which spares most of them the stemmer.
  const mayBeKnown = (spelling: string) =>
    termsStartingWith(index.terms, spelling.slice(0, Math.max(spelling.length - 7, 3)), 1).length > 0;
  for (const [spellings, trust] of slipsOf(word)) {
    const position = commonest(
      spellings.filter(mayBeKnown).map((spelling) => findSorted(index.terms, termsOfWord(spelling)[0] ?? "")),
    );
    if (position !== -1) return { position, trust };
  }
  const position = commonest(termsStartingWith(index.terms, word, 50));
  return position === -1 ? undefined : { position, trust: 0.7 };
}

/** In a request these say nothing, unless they are all that it says. */
const EMPTY_WORDS = new Set(["run", "all"]);

export function contentWords(query: string): string[] {
  const words = wordsOf(query);
  const content = words.filter((word) => !EMPTY_WORDS.has(word.toLowerCase()));
  return content.some((word) => termsOfWord(word).length) ? content : words;
}

/** The name that is one wrong letter away from a short word. */
function nameNear(index: InvertedIndex, word: string): number {
  const places = [...Array(word.length + 1).keys()];
  const spellings = places.flatMap((at) => [
    word.slice(0, at) + word.slice(at + 1),
    ...LETTERS.flatMap((letter) => [0, 1].map((removed) => word.slice(0, at) + letter + word.slice(at + removed))),
  ]);
  const meant = spellings.find((spelling) => spelling.length > 2 && findSorted(index.terms, nameTerm(spelling)) !== -1);
  return findSorted(index.terms, (meant && termsOfWord(meant)[0]) || "");
}

export function termsOfQuery(index: InvertedIndex, query: string): QueryTerm[] {
  const terms = new Map<string, QueryTerm>();
  let guesses = 0;
  const words = contentWords(query);
  // Names run words together, as `manpages` does.
  const pairs = words.slice(1, MOST_PAIRS).flatMap((word, at) => {
    const pair = `${words[at]} ${word}`;
    return /^[a-z]{3,} [a-z]{4,}$/i.test(pair) ? pair.replace(" ", "").toLowerCase() : [];
  });
  const joined = [...phrasalsIn(query), ...pairs].filter(
    (word) => findSorted(index.terms, termsOfWord(word)[0] ?? "") !== -1,
  );
  for (const word of new Set([...words, ...joined])) {
    const own = termsOfWord(word);
    for (const term of own) {
      const typed = { position: findSorted(index.terms, term), trust: 1 };
      const inCode = findSorted(index.terms, codeTerm(term));
      const mayGuess =
        typed.position === -1 &&
        inCode === -1 &&
        own.length === 1 &&
        /^[a-z]{4,24}$/i.test(word) &&
        guesses++ < MOST_GUESSES;
      const { position, trust } = (mayGuess && guess(index, word.toLowerCase())) || typed;
      const found = Math.max(frequencyOf(index, position), 1);
      const key = index.terms[position] ?? term;
      if (trust > (terms.get(key)?.trust ?? 0))
        terms.set(key, {
          position,
          trust,
          inCode,
          rarity: Math.log(1 + (wholesIn(index) - found + 0.5) / (found + 0.5)),
        });
    }
  }
  const all = [...terms.values()];
  const [only = ""] = words;
  const isLost = all.length === 1 && all[0]?.position === -1 && all[0].inCode === -1 && /^[a-z]{3,7}$/i.test(only);
  return isLost ? all.map((term) => ({ ...term, position: nameNear(index, only.toLowerCase()), trust: 0.7 })) : all;
}

import { type InvertedIndex, ownerOf, wholesIn } from "./inverted-index.ts";
import { type QueryTerm, termsOfQuery } from "./query.ts";
import { nameTerm } from "./tokens.ts";
import { findSorted, termsStartingWith } from "./vocabulary.ts";

export interface Ranking {
  /** For each document, from 0 (no match) to 1. Comparable between queries. */
  scores: Float32Array;
  /** The documents that match, in no order. */
  matches: number[];
  /** The parts that match, which `matches` leaves out. */
  partMatches?: number[];
  /** For a document, the part of it that matches best, where that says more than the whole. */
  parts?: Map<number, number>;
  /** Nothing matches well. */
  isWeak: boolean;
}

/** Scores above this are kept for exact names. */
export const BEST_BY_WORDS = 0.95;
/** The share of a query's rare words that the best entry must cover. */
const ENOUGH_COVERAGE = 0.32;
/** However long the query, this many of the rarest possible words are evidence enough. */
const ENOUGH_RARE_WORDS = 1.4;
/** A word of this strength, as one in a description has, counts as wholly covered. */
const FULL_STRENGTH = 0.25;

/** For a record that says nothing of it, as those of other scanners do not. */
export const USUAL_IMPORTANCE = 0.5;
/** How much of its score a document of no importance loses. */
const WEIGHT_OF_IMPORTANCE = 0.3;
/** The whole holds its parts' words too, so a part that scores this share of it is what matched. */
const PART_SHARE = 0.7;

/** Where some entry speaks of a word, one that only has it in its code is found, but hardly lifted. */
const CODE_BESIDE_PROSE = 0.02;

/** A document's first name is stronger than this, and its other names are not. */
const FIRST_NAME = 0.4;
/** So many letters of a name find it, with about the score of a word in a description. */
const FEWEST_LETTERS = 3;
const BEST_BY_START = 0.4;
const MOST_STARTED_NAMES = 1000;

/** The documents whose own name starts with the query, each with a score. The more of it is typed, the higher. */
function namesStartingWith(index: InvertedIndex, query: string): Map<number, number> {
  const { terms, starts, documents, strengths } = index;
  const [start, scores] = [nameTerm(query), new Map<number, number>()];
  for (const position of termsStartingWith(terms, start, MOST_STARTED_NAMES)) {
    const score = BEST_BY_START * (0.75 + (0.25 * start.length) / (terms[position]?.length ?? 1));
    for (let at = starts[position] ?? 0; at < (starts[position + 1] ?? 0); at++) {
      const document = documents[at] ?? 0;
      // A part's first name starts with its owner's, and its own comes second.
      if ((strengths[at] ?? 0) > FIRST_NAME === document < wholesIn(index)) scores.set(document, score);
    }
  }
  return scores;
}

/** Gives each owner the score of its best part, and takes the parts out of the matches. */
function foldParts(index: InvertedIndex, scores: Float32Array, found: number[]) {
  const firstPart = wholesIn(index);
  const matches: number[] = [];
  const partMatches: number[] = [];
  for (let i = 0; i < found.length; i++) {
    const document = found[i] ?? 0;
    (document < firstPart ? matches : partMatches).push(document);
  }
  const parts = new Map<number, number>();
  for (const part of partMatches) {
    const owner = ownerOf(index, part);
    const [score, own, rival] = [scores[part] ?? 0, scores[owner] ?? 0, parts.get(owner)];
    if (score < own * PART_SHARE || (own > BEST_BY_WORDS && own >= score)) continue;
    if (rival === undefined || (score - (scores[rival] ?? 0) || rival - part) > 0) parts.set(owner, part);
  }
  for (const [owner, part] of parts) {
    if (scores[owner] === 0) matches.push(owner);
    scores[owner] = Math.max(scores[owner] ?? 0, scores[part] ?? 0);
  }
  return { matches, partMatches, parts };
}

/** Ranks by BM25F. `accepts` leaves documents out. */
export function rank(index: InvertedIndex, query: string, accepts?: (document: number) => boolean): Ranking {
  const { size, starts, documents, strengths, importance } = index;
  const scores = new Float32Array(size);
  const found: number[] = [];
  const terms = termsOfQuery(index, query);
  const total = terms.reduce((sum, { rarity }) => sum + rarity, 0);
  const inCode = terms.map((term) => ({
    ...term,
    position: term.inCode,
    trust: term.position === -1 ? 1 : CODE_BESIDE_PROSE,
  }));
  for (const { position, rarity, trust } of [...terms, ...inCode]) {
    const share = (BEST_BY_WORDS * rarity * trust) / total;
    const end = position === -1 ? 0 : (starts[position + 1] ?? 0);
    for (let at = starts[position] ?? 0; at < end; at++) {
      const document = documents[at] ?? 0;
      const score = scores[document] ?? 0;
      if (score === 0) found.push(document);
      scores[document] = score + share * (strengths[at] ?? 0);
    }
  }
  if (importance)
    for (const document of found)
      scores[document] = (scores[document] ?? 0) * (1 - WEIGHT_OF_IMPORTANCE * (1 - (importance[document] ?? 1)));

  const started = query.trim().length >= FEWEST_LETTERS ? namesStartingWith(index, query) : new Map<number, number>();
  for (const [document, score] of started) {
    if (scores[document] === 0) found.push(document);
    scores[document] = Math.max(scores[document] ?? 0, score);
  }

  const named = findSorted(index.terms, nameTerm(query));
  for (let at = starts[named] ?? 0; named !== -1 && at < (starts[named + 1] ?? 0); at++) {
    const document = documents[at] ?? 0;
    const score = scores[document] ?? 0;
    if (score === 0) found.push(document);
    scores[document] =
      ((strengths[at] ?? 0) > FIRST_NAME ? 0.99 : 0.96) + score / 1000 + (importance?.[document] ?? 0) / 120;
  }
  const accepted = accepts ? found.filter((document) => accepts(ownerOf(index, document))) : found;
  const ranked = index.owners?.length ? foldParts(index, scores, accepted) : { matches: accepted, parts: undefined };
  const enough = Math.min(
    ENOUGH_COVERAGE * total,
    ENOUGH_RARE_WORDS * Math.log(1 + Math.max(wholesIn(index), 20) / 1.5),
  );
  const isGood = (document: number, place: number) => {
    const part = ranked.parts?.get(document) ?? document;
    if ((scores[document] ?? 0) > BEST_BY_WORDS || started.has(part)) return true;
    const share = coverage(index, terms, part) / enough;
    const isInCode = ({ position, inCode }: QueryTerm) =>
      strengthIn(index, position, part) + strengthIn(index, inCode, part) > 0;
    // As with grep, one word that is there is a hit.
    if (terms.length === 1 && terms.every(isInCode) && place === 0 && terms[0]?.position === -1) return true;
    // People mostly ask for a project's main commands, so those need less evidence, and count below the first row too.
    if ((importance?.[document] ?? 0) <= USUAL_IMPORTANCE) return place === 0 && share >= 1;
    const words = terms.filter(({ position, trust }) => trust * strengthIn(index, position, part) >= FULL_STRENGTH);
    return share >= (words.length > 1 ? 0.6 : 0.8);
  };
  return { scores, ...ranked, isWeak: !best({ scores, matches: ranked.matches }, 3).some(isGood) };
}

/** How strongly a document holds the term at `position`; 0 if it does not. */
export function strengthIn(
  { starts, documents, strengths }: InvertedIndex,
  position: number,
  document: number,
): number {
  if (position === -1) return 0;
  let [low, high] = [starts[position] ?? 0, (starts[position + 1] ?? 0) - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((documents[middle] ?? 0) < document) low = middle + 1;
    else high = middle;
  }
  return documents[low] === document ? (strengths[low] ?? 0) : 0;
}

/** The rarity of the query's words that one document holds. */
const coverage = (index: InvertedIndex, terms: QueryTerm[], document: number) =>
  terms.reduce(
    (sum, { position, rarity, trust }) =>
      sum + rarity * trust * Math.min(strengthIn(index, position, document) / FULL_STRENGTH, 1),
    0,
  );

/** A score as people read it: 0 to 100, where a match on every word of a description is about 60. */
export const toPercent = (score: number) => Math.max(1, Math.round(100 * Math.sqrt(Math.min(score, 1))));

/** The `count` best matches, best first. Ties go to the earlier document. */
export function best({ scores, matches }: Pick<Ranking, "scores" | "matches">, count: number): number[] {
  const order = (a: number, b: number) => (scores[b] ?? 0) - (scores[a] ?? 0) || a - b;
  if (count > 200) return matches.toSorted(order).slice(0, count);
  // A first page needs no sort of all the matches.
  const top: number[] = [];
  let least = 0;
  for (let i = 0; i < matches.length; i++) {
    const document = matches[i] ?? 0;
    if ((scores[document] ?? 0) < least) continue;
    let at = top.length;
    while (at > 0 && order(document, top[at - 1] ?? 0) < 0) at--;
    if (at >= count) continue;
    top.splice(at, 0, document);
    if (top.length > count) top.pop();
    if (top.length === count) least = scores[top[count - 1] ?? 0] ?? 0;
  }
  return top;
}

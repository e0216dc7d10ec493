import { compareText } from "../util/text.ts";
import { codeTerm, nameTerm, termsOfWord, wordsOf } from "./tokens.ts";

/** `weight` is what one occurrence counts; `b` is how much a longer field dilutes it. */
const FIELDS = [
  { name: "name", weight: 3.5, b: 0.6 },
  { name: "description", weight: 1, b: 0.6 },
  { name: "keywords", weight: 1, b: 0.5 },
  // Generators fill these from the name and description, so only their new words count.
  { name: "aliases", weight: 2, b: 0.5, newWordsOnly: true },
  { name: "queries", weight: 1, b: 0.5, newWordsOnly: true },
  { name: "use", weight: 0.5, b: 0.5 },
  { name: "body", weight: 0.25, b: 0.5 },
  { name: "code", weight: 0.1, b: 0.5 },
] as const;

/** How soon repeats of a term stop adding to the score. */
const K1 = 2;

export type SearchDocument = { [Field in (typeof FIELDS)[number]["name"]]?: string } & {
  /** What it is called. A query that is one of these ranks it first, the first name before the others. */
  exactNames: string[];
};

/** Flat arrays, so that an index is saved, sent to a thread or published as it is. */
export interface InvertedIndex {
  size: number;
  /** Sorted. */
  terms: string[];
  /** The postings of `terms[i]` lie from `starts[i]` to `starts[i + 1]`. */
  starts: ArrayLike<number>;
  documents: ArrayLike<number>;
  /** BM25F's saturated term frequency, between 0 and 1. */
  strengths: ArrayLike<number>;
  /** For each document, from 0 to 1. It breaks near ties. */
  importance?: ArrayLike<number>;
  /** The last documents are parts of earlier ones, as subcommands are. This is the owner of each. */
  owners?: ArrayLike<number>;
}

/** How many documents are no parts. */
export const wholesIn = ({ size, owners }: InvertedIndex) => size - (owners?.length ?? 0);

export const ownerOf = (index: InvertedIndex, document: number) =>
  document < wholesIn(index) ? document : (index.owners?.[document - wholesIn(index)] ?? document);

class NumberList {
  items = new Uint32Array(1024);
  length = 0;

  push(value: number): void {
    if (this.length === this.items.length) {
      const grown = new Uint32Array(this.length * 2);
      grown.set(this.items);
      this.items = grown;
    }
    this.items[this.length++] = value;
  }
}

const SLOTS = FIELDS.length + 1;

/** Every document as term ids. Slot `document * SLOTS + field` ends at `ends[slot]`; the last slot holds exact names. */
function tokenize(documents: Iterable<SearchDocument>) {
  const ids = new Map<string, number>();
  const idOf = (term: string) => ids.get(term) ?? ids.set(term, ids.size).size - 1;
  const idsInProse = new Map<string, number[]>();
  const idsInCode = new Map<string, number[]>();
  const tokens = new NumberList();
  const ends = new NumberList();
  const lastSeenIn: number[] = [];
  let size = 0;
  for (const document of documents) {
    for (const field of FIELDS) {
      const isCode = field.name === "code";
      const wordIds = isCode ? idsInCode : idsInProse;
      for (const word of wordsOf(document[field.name] ?? "")) {
        let known = wordIds.get(word);
        if (!known) {
          known = termsOfWord(word).map((term) => idOf(isCode ? codeTerm(term) : term));
          wordIds.set(word, known);
        }
        for (const id of known) {
          if ("newWordsOnly" in field && lastSeenIn[id] === size) continue;
          lastSeenIn[id] = size;
          tokens.push(id);
        }
      }
      ends.push(tokens.length);
    }
    for (const name of document.exactNames) tokens.push(idOf(nameTerm(name)));
    ends.push(tokens.length);
    size++;
  }
  return { size, ids, tokens: tokens.items, ends: ends.items };
}

export function buildIndex(source: Iterable<SearchDocument>): InvertedIndex {
  const { size, ids, tokens, ends } = tokenize(source);
  const startOf = (slot: number) => (slot ? (ends[slot - 1] ?? 0) : 0);
  const lengthOf = (slot: number) => (ends[slot] ?? 0) - startOf(slot);
  const meanLengths = FIELDS.map((_, field) => {
    let [total, filled] = [0, 0];
    for (let slot = field; slot < size * SLOTS; slot += SLOTS) {
      total += lengthOf(slot);
      if (lengthOf(slot)) filled++;
    }
    return total / filled || 1;
  });

  const frequencies = new Float32Array(ids.size);
  function eachPosting(visit: (id: number, document: number, frequency: number) => void): void {
    for (let document = 0; document < size; document++) {
      const first = document * SLOTS;
      for (let field = 0; field < SLOTS; field++) {
        const { weight, b } = FIELDS[field] ?? { weight: 1, b: 0 };
        const [from, length] = [startOf(first + field), lengthOf(first + field)];
        const worth = weight / (1 - b + (b * length) / (meanLengths[field] ?? 1));
        for (let at = from; at < from + length; at++) {
          const id = tokens[at] ?? 0;
          if (field < FIELDS.length) frequencies[id] = (frequencies[id] ?? 0) + worth;
          else frequencies[id] ||= at === from ? 2 : 1;
        }
      }
      for (let at = startOf(first); at < startOf(first + SLOTS); at++) {
        const id = tokens[at] ?? 0;
        if (frequencies[id]) visit(id, document, frequencies[id]);
        frequencies[id] = 0;
      }
    }
  }

  const next = new Uint32Array(ids.size);
  eachPosting((id) => {
    next[id] = (next[id] ?? 0) + 1;
  });
  const terms = [...ids.keys()].sort(compareText);
  const starts = new Uint32Array(terms.length + 1);
  let total = 0;
  for (const [position, term] of terms.entries()) {
    const id = ids.get(term) ?? 0;
    const postings = next[id] ?? 0;
    next[id] = total;
    total += postings;
    starts[position + 1] = total;
  }
  const documents = new Uint32Array(total);
  const strengths = new Float32Array(total);
  eachPosting((id, document, frequency) => {
    const at = next[id] ?? 0;
    next[id] = at + 1;
    documents[at] = document;
    strengths[at] = frequency / (K1 + frequency);
  });
  return { size, terms, starts, documents, strengths };
}

// What BM25 cannot see, weighed for the few best matches.

import { startsWith } from "../inspect/scope.ts";
import { writtenOut } from "../search/abbreviations.ts";
import { ownerOf } from "../search/inverted-index.ts";
import { contentWords } from "../search/query.ts";
import { BEST_BY_WORDS, best, type Ranking, USUAL_IMPORTANCE } from "../search/rank.ts";
import { termsOf, termsOfWord } from "../search/tokens.ts";
import { wordsOfName } from "../util/text.ts";
import type { Offer } from "./offers.ts";
import { offerAt } from "./offers.ts";
import { entryAt, type Snapshot } from "./snapshot.ts";

/** How much a name gains that the query holds whole, as `reset` does over `reset-cache`. */
const WHOLE_NAME_GAIN = 0.4;
/** What a command loses that does nothing without a subcommand. */
const GROUP_LOSS = 0.3;
const WEIGHT_OF_IMPORTANCE = 0.8;
const MOST_WEIGHED = 12;

/** The share of a name's words that the query holds, as they are or written out. */
function coveredShare(name: string, asked: Set<string>): number {
  const words = wordsOfName(name);
  const isAsked = (word: string) =>
    [word, writtenOut(word)].some((form) => termsOf(form).some((term) => asked.has(term)));
  return words.length ? words.filter(isAsked).length / words.length : 0;
}

const isBelow = (offer: Offer | undefined, { command = [] }: Offer) =>
  offer?.command !== undefined && !offer.needsCommand && startsWith(offer.command, command);

export function reranked(snapshot: Snapshot, ranking: Ranking, text: string): Ranking {
  const asked = new Set(contentWords(text).flatMap(termsOfWord));
  const scores = ranking.scores.slice();
  const parts = new Map(ranking.parts);
  for (const position of best(ranking, MOST_WEIGHED)) {
    const shown = offerAt(snapshot, parts.get(position) ?? position);
    if (shown?.needsCommand && (scores[position] ?? 0) <= BEST_BY_WORDS) {
      // The program alone would do nothing, so its row shows the subcommand that matches best.
      const own =
        ranking.partMatches?.filter(
          (part) => ownerOf(snapshot.index, part) === position && isBelow(offerAt(snapshot, part), shown),
        ) ?? [];
      const [first, second] = best({ scores, matches: own }, 2);
      if (first !== undefined && (scores[first] ?? 0) > (second === undefined ? 0 : 1.1 * (scores[second] ?? 0)))
        parts.set(position, first);
    }
    const offer = offerAt(snapshot, parts.get(position) ?? position);
    const score = scores[position] ?? 0;
    if (!offer || score > BEST_BY_WORDS) continue;
    const name = offer.command?.join(" ") ?? entryAt(snapshot, position).displayName;
    const importance = snapshot.index.importance?.[position] ?? USUAL_IMPORTANCE;
    const factors = [
      1 + WHOLE_NAME_GAIN * coveredShare(name, asked),
      offer.needsCommand ? 1 - GROUP_LOSS : 1,
      1 + WEIGHT_OF_IMPORTANCE * (importance - USUAL_IMPORTANCE),
    ];
    scores[position] = Math.min(
      factors.reduce((product, factor) => product * factor, score),
      BEST_BY_WORDS,
    );
  }
  return { ...ranking, scores, parts };
}

// What BM25 cannot see, weighed for the few best matches.

import { writtenOut } from "../search/abbreviations.ts";
import { contentWords } from "../search/query.ts";
import { BEST_BY_WORDS, best, type Ranking, USUAL_IMPORTANCE } from "../search/rank.ts";
import { termsOf, termsOfWord } from "../search/tokens.ts";
import { wordsOfName } from "../util/text.ts";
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

export function reranked(snapshot: Snapshot, ranking: Ranking, text: string): Ranking {
  const asked = new Set(contentWords(text).flatMap(termsOfWord));
  const scores = ranking.scores.slice();
  for (const position of best(ranking, MOST_WEIGHED)) {
    const offer = offerAt(snapshot, ranking.parts?.get(position) ?? position);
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
  return { ...ranking, scores };
}

import { setTimeout as sleep } from "node:timers/promises";
import { BEST_BY_WORDS, type Ranking } from "../../search/rank.ts";
import { isUnspaced, wordsOf } from "../../search/tokens.ts";
import { ArdError } from "../../util/errors.ts";
import type { Blender } from "../finder.ts";
import type { Snapshot } from "../snapshot.ts";
import { Embedder } from "./embedder.ts";
import { dot, Vectors } from "./vectors.ts";

/** How long a search waits for vectors that are nearly ready. */
const GRACE_MS = 300;
/** Below this cosine, an entry that shares no word with the query is no match. */
const RELATED = 0.2;
/** From this cosine on, a match is good even if the words differ. */
const CLOSE = 0.5;

/** How much meaning counts beside words. */
function weightOfMeaning(text: string): number {
  const words = wordsOf(text);
  const unspaced = words.filter(isUnspaced).join("").length / (words.join("").length || 1);
  // The default model knows only English.
  return unspaced > 0.3 ? 0.3 : 0.75;
}

/** Blends BM25F with the cosine of local embeddings. */
export class SemanticBlender implements Blender {
  private readonly embedder: Embedder;
  private readonly waits: boolean;
  private latest: { snapshot: Snapshot; vectors: Vectors } | undefined;

  constructor(model: string | undefined, waits: boolean) {
    this.embedder = new Embedder(model);
    this.waits = waits;
  }

  prepare(snapshot: Snapshot): Vectors {
    if (this.latest?.snapshot !== snapshot) {
      this.latest?.vectors.stop();
      this.latest = { snapshot, vectors: new Vectors(snapshot, this.embedder) };
      // The next search reports a failure.
      this.latest.vectors.ready.catch(() => {});
    }
    return this.latest.vectors;
  }

  async blend(
    snapshot: Snapshot,
    text: string,
    byWords: Ranking,
    accepts = (_: number) => true,
  ): Promise<Ranking & { notice?: string }> {
    const vectors = this.prepare(snapshot);
    try {
      await (this.waits || vectors.isComplete ? vectors.ready : Promise.race([vectors.ready, sleep(GRACE_MS)]));
      if (!vectors.isComplete)
        return { ...byWords, notice: "Ranked by words only: the catalog is still being embedded." };
      const [query = new Float32Array()] = await this.embedder.embed([text.slice(0, 2000)]);
      return blended(vectors, query, byWords, weightOfMeaning(text), accepts);
    } catch (error) {
      if (this.waits || !(error instanceof ArdError)) throw error;
      return { ...byWords, notice: `Ranked by words only: ${error.message}` };
    }
  }

  close(): void {
    this.latest?.vectors.stop();
    this.embedder.close();
  }
}

function blended(
  { all, lengths }: Vectors,
  query: Float32Array,
  byWords: Ranking,
  weight: number,
  accepts: (position: number) => boolean,
): Ranking {
  const bestByWords = byWords.scores.reduce(
    (most, score) => (score <= BEST_BY_WORDS ? Math.max(most, score) : most),
    1e-9,
  );
  const scores = new Float32Array(all.length);
  const matches: number[] = [];
  let closest = 0;
  for (const [position, vector] of all.entries()) {
    if (!accepts(position)) continue;
    const cosine = Math.max(dot(query, vector) / (lengths[position] ?? 1), 0);
    const own = byWords.scores[position] ?? 0;
    if (own === 0 && cosine < RELATED) continue;
    closest = Math.max(closest, cosine);
    // Squared, because scores are shown by their root.
    scores[position] =
      own > BEST_BY_WORDS ? own : BEST_BY_WORDS * (weight * cosine + ((1 - weight) * own) / bestByWords) ** 2;
    matches.push(position);
  }
  return { scores, matches, parts: byWords.parts, isWeak: byWords.isWeak && closest < CLOSE };
}

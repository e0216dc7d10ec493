import { CacheFile } from "../../util/cache.ts";
import { sha256 } from "../../util/hash.ts";
import { wordsOfName } from "../../util/text.ts";
import { entryAt, recordAt, type Snapshot } from "../snapshot.ts";
import type { Embedder } from "./embedder.ts";

/** Small, so that a query's own vector never waits long behind the catalog's. */
const BATCH_SIZE = 8;
const SAVE_EVERY_MS = 5000;
const MOST_CACHED = 50_000;
/** About the 256 tokens that small models were trained on. */
const LONGEST_TEXT = 1100;

/** Bytes are enough for a cosine, and a quarter of the size. */
export type Vector = Int8Array;

export function toVector(floats: Float32Array): Vector {
  const scale = 127 / floats.reduce((most, value) => Math.max(most, Math.abs(value)), 1e-9);
  return Int8Array.from(floats, (value) => Math.round(value * scale));
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] ?? 0) * (b[at] ?? 0);
  return sum;
}

function textAt(snapshot: Snapshot, position: number): string {
  const { displayName, description = "", tags = [] } = entryAt(snapshot, position);
  const record = recordAt(snapshot, position);
  const details = [
    ...(record?.tools ?? []).map((tool) => tool.description),
    ...(record?.commands ?? []).map((sub) => sub.description),
  ];
  return `${wordsOfName(displayName).join(" ")}: ${description} ${tags.join(" ")} ${details.join(" ")}`
    .trim()
    .slice(0, LONGEST_TEXT);
}

/** The vectors of one snapshot's entries, filled in as they are made. They are cached by the text that they were made from. */
export class Vectors {
  readonly all: Vector[] = [];
  readonly lengths: number[] = [];
  readonly ready: Promise<void>;
  isComplete = false;
  private isStopped = false;

  constructor(snapshot: Snapshot, embedder: Embedder) {
    this.ready = this.fill(snapshot, embedder);
  }

  stop(): void {
    this.isStopped = true;
  }

  private async fill(snapshot: Snapshot, embedder: Embedder): Promise<void> {
    const cache = new CacheFile<Map<string, Vector>>("vectors", embedder.model, "1");
    const known = cache.load() ?? new Map<string, Vector>();
    const texts = snapshot.identifiers.map((_, position) => textAt(snapshot, position));
    const keys = texts.map((text) => sha256(text).slice(0, 20));
    const missing = [
      ...new Map(keys.flatMap((key, position) => (known.has(key) ? [] : [[key, texts[position] ?? ""] as const]))),
    ];
    const save = () => {
      const own = new Set(keys);
      const others = [...known].filter(([key]) => !own.has(key)).slice(-MOST_CACHED);
      cache.save(new Map([...others, ...[...known].filter(([key]) => own.has(key))]));
    };
    let savedAt = performance.now();
    for (let from = 0; from < missing.length && !this.isStopped; from += BATCH_SIZE) {
      const batch = missing.slice(from, from + BATCH_SIZE);
      const vectors = await embedder.embed(batch.map(([, text]) => text));
      for (const [index, vector] of vectors.entries()) known.set(batch[index]?.[0] ?? "", toVector(vector));
      if (performance.now() - savedAt < SAVE_EVERY_MS && from + BATCH_SIZE < missing.length && !this.isStopped)
        continue;
      save();
      savedAt = performance.now();
    }
    if (this.isStopped) return;
    for (const key of keys) {
      const vector = known.get(key) ?? new Int8Array();
      this.all.push(vector);
      this.lengths.push(Math.sqrt(dot(vector, vector)) || 1);
    }
    this.isComplete = true;
  }
}

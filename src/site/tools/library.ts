import type { InvertedIndex } from "../../search/inverted-index.ts";
import { termsOfQuery } from "../../search/query.ts";
import { best, rank, toPercent } from "../../search/rank.ts";
import { nameTerm, termsOf } from "../../search/tokens.ts";
import { ArdError, usageError } from "../../util/errors.ts";
import { unique } from "../../util/json.ts";
import {
  ARTICLES_IN_A_SHARD,
  type Article,
  type ArticleShard,
  type Directory,
  PATHS,
  type Shard,
  type TextShard,
} from "./site.ts";
import { passageIn, type Sought } from "./snippet.ts";

const FRESH_FOR_MS = 300_000;
const MOST_KEPT = 200;
/** A host allows a function only so many requests. */
const MOST_SHARDS = 24;
const MOST_TEXT_SHARDS = 12;

export type Fetch = (path: string) => Promise<Response>;
/** Finished results only: on some hosts one request may not wait for what another began. */
export type Cache = Map<string, { value: unknown; at: number }>;

function indexOf(size: number, shards: Shard[]): InvertedIndex {
  const [starts, documents, strengths]: [number[], number[], number[]] = [[0], [], []];
  for (const shard of shards) {
    for (const [term, gaps] of shard.gaps.entries()) {
      let document = 0;
      for (const [at, gap] of gaps.entries()) {
        document += gap;
        documents.push(document);
        strengths.push((shard.strengths[term]?.[at] ?? 0) / 100);
      }
      starts.push(documents.length);
    }
  }
  return { size, terms: shards.flatMap(({ terms }) => terms), starts, documents, strengths };
}

/** A published site's files, fetched when they are first needed. */
export class Library {
  private readonly fetch: Fetch;
  private readonly cache: Cache;

  constructor(fetch: Fetch, cache: Cache) {
    this.fetch = fetch;
    this.cache = cache;
  }

  async text(path: string): Promise<string> {
    const response = await this.fetch(path).catch(() => undefined);
    if (response?.ok) return response.text();
    // The site may have been deployed anew.
    this.cache.clear();
    throw new ArdError(`the site did not serve ${path}`, "Try once more.");
  }

  async json<Value>(path: string): Promise<Value> {
    const kept = this.cache.get(path);
    if (kept && Date.now() - kept.at < FRESH_FOR_MS) return kept.value as Value;
    const text = await this.text(path);
    if (this.cache.size >= MOST_KEPT || text.startsWith("<")) this.cache.clear();
    if (text.startsWith("<")) throw new ArdError(`the site served a page in place of ${path}`, "Try once more.");
    const value = JSON.parse(text);
    this.cache.set(path, { value, at: Date.now() });
    return value;
  }

  directory(): Promise<Directory> {
    return this.json(PATHS.directory);
  }

  async articlesAt(positions: number[]): Promise<Article[]> {
    return (await this.rowsAt(positions)).map(({ textShard, ...article }) => article);
  }

  private async rowsAt(positions: number[]): Promise<ArticleShard> {
    const { revision } = await this.directory();
    const shardOf = (position: number) => Math.floor(position / ARTICLES_IN_A_SHARD);
    const numbers = unique(positions.map(shardOf));
    const shards = await Promise.all(
      numbers.map((number) => this.json<ArticleShard>(PATHS.articleShard(revision, number))),
    );
    return positions.flatMap(
      (position) => shards[numbers.indexOf(shardOf(position))]?.[position % ARTICLES_IN_A_SHARD] ?? [],
    );
  }

  /** Tells the articles in a language. `en` takes in `en-US`, and the other way round where the site has no such region. */
  async inLanguage(asked: string | undefined): Promise<(position: number) => boolean> {
    if (!asked) return () => true;
    const { languages = [], languageOf } = await this.directory();
    const within = (wanted: string) => languages.map((each) => `${each}-`.toLowerCase().startsWith(`${wanted}-`));
    const tag = asked.trim().toLowerCase().replace("_", "-");
    const passes = [tag, tag.replace(/-.*/, "")].map(within).find((each) => each.includes(true));
    if (passes) return (position) => passes[languageOf?.[position] ?? 0] === true;
    const known = languages.filter(Boolean).join(", ");
    throw usageError(
      "no article is in that language",
      known ? `Leave it out, or give one of: ${known}.` : "Leave it out.",
    );
  }

  private async withPassages(rows: ArticleShard, sought: Sought[]) {
    const names = unique(rows.flatMap(({ textShard }) => textShard ?? [])).slice(0, MOST_TEXT_SHARDS);
    const shards = await Promise.all(names.map((name) => this.json<TextShard>(PATHS.textShard(name))));
    return rows.map(({ textShard = "", ...article }) => {
      const { section, snippet } = passageIn(shards[names.indexOf(textShard)]?.[article.slug] ?? [], sought) ?? {};
      const headingUrl = section?.anchor && `${article.url}#${encodeURIComponent(section.anchor)}`;
      return { ...article, heading: section && (section.heading ?? article.title), headingUrl, snippet };
    });
  }

  async search(query: string, limit: number, language?: string) {
    const { revision, slugs, firstTerms, firstListing = Infinity } = await this.directory();
    const shardOf = (term: string) => Math.max(firstTerms.filter((first) => first <= term).length - 1, 0);
    const numbers = unique([nameTerm(query), ...termsOf(query)].map(shardOf))
      .slice(0, MOST_SHARDS)
      .sort((a, b) => a - b);
    const shards = await Promise.all(numbers.map((number) => this.json<Shard>(PATHS.termShard(revision, number))));
    const index = indexOf(slugs.length, shards);
    const ranking = rank(index, query, await this.inLanguage(language));
    const bestOf = (areListings: boolean) =>
      best({ ...ranking, matches: ranking.matches.filter((each) => each >= firstListing === areListings) }, limit);
    // A tag's page repeats its articles' titles, and would outrank them.
    const positions = [...bestOf(false), ...bestOf(true)].slice(0, limit);
    const sought = termsOfQuery(index, query).flatMap(({ position, rarity }) =>
      position === -1 ? [] : { term: index.terms[position] ?? "", weight: rarity },
    );
    const results = (await this.withPassages(await this.rowsAt(positions), sought)).map((article, at) => ({
      ...article,
      score: toPercent(ranking.scores[positions[at] ?? 0] ?? 0),
    }));
    return { total: ranking.matches.length, results, weak: ranking.isWeak || undefined };
  }
}

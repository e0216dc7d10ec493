import type { InvertedIndex } from "../../search/inverted-index.ts";

// What the publisher writes, and the page script and the function read. Nothing in this folder uses a Node API.

/** Built into the page script and the function. */
export interface Site {
  name: string;
  /** Ends in a slash. */
  url: string;
  /** The licence and the citation rule, as sentences. */
  terms: string;
  dataSets: string[];
}

export interface Article {
  slug: string;
  title: string;
  description: string;
  url: string;
  markdownUrl: string;
  publishedAt?: string;
  language?: string;
}

/** The index is cut into shards, so that a search downloads and parses only those of its own words. */
export interface Directory {
  /** Names the folder of the shards, so that no cache mixes two deployments. */
  revision: string;
  /** Newest first. A slug's position is its article's in the index. */
  slugs: string[];
  /** The first term of each shard. */
  firstTerms: string[];
  /** The positions from this one on are tag and archive pages. Release 0.1.0 wrote neither this nor the languages. */
  firstListing?: number;
  languages?: string[];
  /** For each position its place in `languages`, where the pages differ in it. */
  languageOf?: number[];
}

/** `gaps` holds each term's documents as differences, and `strengths` whole percents. */
export interface Shard extends Pick<InvertedIndex, "terms"> {
  gaps: number[][];
  strengths: number[][];
}

export type ArticleShard = (Article & { textShard?: string })[];

/** A heading with the plain text below it, a block to a line. The first of a page has no heading. */
export interface Section {
  heading?: string;
  anchor?: string;
  text: string;
}

/** By slug. */
export type TextShard = Record<string, Section[]>;

export const ARTICLES_IN_A_SHARD = 100;

/** Relative to the site's address. */
export const PATHS = {
  articles: "ard/articles.json",
  article: (slug: string) => `ard/articles/${slug}.md`,
  data: (name: string) => `ard/data/${name}.json`,
  directory: "ard/search/index.json",
  termShard: (revision: string, number: number) => `ard/search/${revision}/terms-${number}.json`,
  articleShard: (revision: string, number: number) => `ard/search/${revision}/articles-${number}.json`,
  textShard: (name: string) => `ard/search/text/${name}.json`,
  script: "ard/webmcp.js",
  serverCard: ".well-known/mcp/server-card.json",
  skills: ".well-known/agent-skills",
};

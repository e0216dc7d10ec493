import { buildIndex, type InvertedIndex, type SearchDocument } from "../../search/inverted-index.ts";
import { sha256 } from "../../util/hash.ts";
import { unique } from "../../util/json.ts";
import type { Output } from "../output.ts";
import type { Page } from "../pages/page-writer.ts";
import { ARTICLES_IN_A_SHARD, type Directory, PATHS, type Shard } from "../tools/site.ts";

/** About 50 KB of JSON. */
const POSTINGS_IN_A_SHARD = 8000;

/** A page's words, without its heading, the lines below that, and its links' addresses. */
const wordsOf = (markdown: string) => markdown.replace(/^.*\n\n.*\n.*\n/, "").replace(/\]\([^)\s]*/g, "]");

function* shardsOf({ terms, starts, documents, strengths }: InvertedIndex): Generator<Shard> {
  let [shard, size]: [Shard, number] = [{ terms: [], gaps: [], strengths: [] }, 0];
  for (const [position, term] of terms.entries()) {
    // Words that start alike stay together where they can, since a typo is looked for among them.
    if (size > POSTINGS_IN_A_SHARD * (term.slice(0, 2) === terms[position - 1]?.slice(0, 2) ? 4 : 1)) {
      yield shard;
      [shard, size] = [{ terms: [], gaps: [], strengths: [] }, 0];
    }
    const from = starts[position] ?? 0;
    const postings = { length: (starts[position + 1] ?? 0) - from };
    shard.terms.push(term);
    shard.gaps.push(
      Array.from(postings, (_, at) => (documents[from + at] ?? 0) - (at ? (documents[from + at - 1] ?? 0) : 0)),
    );
    shard.strengths.push(Array.from(postings, (_, at) => Math.ceil((strengths[from + at] ?? 0) * 100)));
    size += postings.length + 2;
  }
  yield shard;
}

/** The index that the tools search. */
export function writeSearchIndex(output: Output, pages: Page[]): void {
  function* documents(): Generator<SearchDocument> {
    for (const { article, headings } of pages) {
      const { slug, title, description } = article;
      const body = wordsOf(String(output.bytesOf(PATHS.article(slug))));
      yield { name: title, description, keywords: headings, queries: slug, use: body, exactNames: [title] };
    }
  }
  const firstTerms: string[] = [];
  const termShards = Array.from(shardsOf(buildIndex(documents())), (shard) => {
    firstTerms.push(shard.terms[0] ?? "");
    return JSON.stringify(shard);
  });
  const articles = pages.map(({ article, textShard }) => ({ ...article, textShard }));
  const articleShards = Array.from({ length: Math.ceil(articles.length / ARTICLES_IN_A_SHARD) }, (_, number) =>
    JSON.stringify(articles.slice(number * ARTICLES_IN_A_SHARD, (number + 1) * ARTICLES_IN_A_SHARD)),
  );
  const revision = sha256([...termShards, ...articleShards].map(sha256).join()).slice(0, 10);
  for (const [number, text] of termShards.entries()) output.write(PATHS.termShard(revision, number), text);
  for (const [number, text] of articleShards.entries()) output.write(PATHS.articleShard(revision, number), text);
  const languages = unique(articles.map(({ language = "" }) => language));
  const directory: Directory = {
    revision,
    slugs: articles.map(({ slug }) => slug),
    firstTerms,
    firstListing: pages.filter(({ isListing }) => !isListing).length,
    languages,
    languageOf: languages.length > 1 ? articles.map(({ language = "" }) => languages.indexOf(language)) : undefined,
  };
  output.write(PATHS.directory, JSON.stringify(directory));
}

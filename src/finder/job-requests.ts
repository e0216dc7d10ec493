// A request for an everyday job is answered by that job's rows, whatever their commands are called.

import type { Job } from "../catalog/record.ts";
import type { InvertedIndex } from "../search/inverted-index.ts";
import { contentWords } from "../search/query.ts";
import { BEST_BY_WORDS, best, type Ranking, strengthIn } from "../search/rank.ts";
import { termsOf, termsOfWord } from "../search/tokens.ts";
import { findSorted } from "../search/vocabulary.ts";
import { once } from "../util/memo.ts";
import { jobsOfPath, type ListedJob } from "./jobs.ts";
import type { Snapshot } from "./snapshot.ts";
import { entryAt } from "./snapshot.ts";

/** For each job, the words that ask for it, and those that only come with them. */
const REQUEST_WORDS: Record<Job, [asks: string, accompanies: string]> = {
  install: [
    "install setup bootstrap",
    "set up dependencies deps packages requirements sync environment env dev development",
  ],
  build: ["build compile", "bundle make package binary"],
  test: ["test spec", "unit suite check"],
  "test-one": ["single one specific individual only", "test spec file unit case class filter"],
  lint: ["lint linter", "check style static analysis"],
  format: ["format fmt formatter reformat", "fix style auto"],
  typecheck: ["typecheck type typing", "check checker errors static"],
  dev: ["dev develop development serve start", "server local locally up web launch watch reload"],
  migrate: ["migrate migration", "database db schema apply upgrade pending up latest"],
};
const FILLER = "code project repo repository app application source whole entire everything command execute";
/** The words for a project's language, by an ending of its files. */
const LANGUAGE_WORDS: Record<string, string> = {
  ".js": "javascript js typescript ts node frontend ui client assets",
  ".py": "python py",
  ".rb": "ruby rails",
  ".php": "php laravel",
  ".go": "go golang",
  ".rs": "rust crate",
  ".java": "java kotlin jvm",
  ".cs": "csharp dotnet",
  ".ex": "elixir phoenix",
  ".cpp": "c cpp",
};
const SERVER_SIDE = "backend api server";

function languageTerms({ project: { endings } }: ListedJob): string[] {
  const words = endings.map((ending) => LANGUAGE_WORDS[ending] ?? "");
  return termsOf([...words, endings.includes(".js") ? "" : SERVER_SIDE].join(" "));
}

/** The share of a request's words that a job and its entry have to account for. */
const ENOUGH = 0.75;
const JOB_SCORE = 0.99;
const MOST_ROWS = 3;

const termsByJob = once(() =>
  Object.entries(REQUEST_WORDS).map(([job, [asks, accompanies]]) => ({
    job,
    asks: new Set(termsOf(asks)),
    fits: new Set(termsOf(`${asks} ${accompanies} ${FILLER}`)),
  })),
);

/** How well a row answers a request, from 0 to 1. A word that no entry holds is taken for a synonym. */
function fitOf(row: ListedJob, terms: string[], index: InvertedIndex, { parts }: Ranking): number {
  const { job, position, cwd = "", run } = row;
  const { asks, fits } = termsByJob().find((each) => each.job === job) ?? {};
  const asksForIt = terms.some((term) => asks?.has(term)) && (job !== "test-one" || terms.includes("test"));
  if (!asksForIt) return 0;
  const own = [...termsOf(`${cwd} ${run}`), ...languageTerms(row)];
  const isExplained = (term: string) => fits?.has(term) || own.includes(term);
  const shares = terms.map((term): number => {
    const at = findSorted(index.terms, term);
    if (isExplained(term)) return 1;
    if (at === -1) return 0.4;
    // A program's entry holds the words of its other subcommands too.
    return !parts?.has(position) && strengthIn(index, at, position) > 0.1 ? 0.8 : 0;
  });
  return shares.includes(0) ? 0 : shares.reduce((sum, share) => sum + share) / shares.length;
}

/** Whether the request has the name of its best match by words, as `detekt`, and that is no word for these jobs. */
function namesAnother(snapshot: Snapshot, ranking: Ranking, terms: string[], rows: ListedJob[]): boolean {
  const [first] = best(ranking, 1);
  if (first === undefined || rows.some(({ position }) => position === first)) return false;
  const isOfJobs = (term: string) =>
    termsByJob().some(({ fits }) => fits.has(term)) ||
    rows.some((row) => [...termsOf(`${row.cwd} ${row.run}`), ...languageTerms(row)].includes(term));
  return termsOf(entryAt(snapshot, first).displayName).some((term) => terms.includes(term) && !isOfJobs(term));
}

/** The ranking with the rows of the job that is asked for on top, and those rows by their entries' positions. */
export function withJobsFirst(
  snapshot: Snapshot,
  ranking: Ranking,
  text: string,
  { path, accepts }: { path?: string; accepts?: (position: number) => boolean },
): Ranking & { jobs: Map<number, ListedJob> } {
  const { jobs, index } = snapshot;
  const terms = contentWords(text).flatMap(termsOfWord);
  const rows = (path ? jobsOfPath(jobs, path) : jobs.filter(({ isLocal }) => !isLocal)).filter(
    ({ position, isKept }) => !isKept && (accepts?.(position) ?? true),
  );
  const fitting = rows
    .map((row) => ({ row, fit: fitOf(row, terms, index, ranking) }))
    .filter(({ fit }) => fit >= ENOUGH);
  const most = Math.max(...fitting.map(({ fit }) => fit));
  const chosen = fitting.filter(({ fit }) => fit > most - 0.01).slice(0, MOST_ROWS);
  if (
    !chosen.length ||
    namesAnother(
      snapshot,
      ranking,
      terms,
      chosen.map(({ row }) => row),
    )
  )
    return { ...ranking, jobs: new Map() };

  const scores = ranking.scores.slice();
  const asked = new Map(chosen.toReversed().map(({ row }) => [row.position, row]));
  // "test" is also the exact name of every package's task.
  for (const position of ranking.matches) scores[position] = Math.min(scores[position] ?? 0, BEST_BY_WORDS);
  for (const [at, position] of [...asked.keys()].entries()) scores[position] = JOB_SCORE + at / 1000;
  return {
    ...ranking,
    scores,
    matches: [...new Set([...asked.keys(), ...ranking.matches])],
    isWeak: false,
    jobs: asked,
  };
}

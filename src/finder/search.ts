import { posix } from "node:path";
import type { Kind } from "../catalog/entry.ts";
import { checkPageSize } from "../search/paging.ts";
import { BEST_BY_WORDS, best, type Ranking } from "../search/rank.ts";
import { asStrings } from "../util/json.ts";
import { LIMITS } from "../util/limits.ts";
import { shorten } from "../util/text.ts";
import { rankedPage } from "./find.ts";
import { hitAt, type SearchHit } from "./hits.ts";
import { withJobsFirst } from "./job-requests.ts";
import { jobRowFor, pathInWorkspace } from "./jobs.ts";
import { type Menu, menuOf } from "./menu.ts";
import { offerAt } from "./offers.ts";
import { type Repository, repositoryOf } from "./repository.ts";
import { reranked } from "./rerank.ts";
import type { Snapshot } from "./snapshot.ts";

export interface SearchRequest {
  text: string;
  /** Only these media types. */
  type?: string | string[];
  kind?: Kind | Kind[];
  /** Only this one of a registry's repositories. */
  repository?: string;
  /** A file or folder, whose project's commands come first. */
  path?: string;
  /** Without it a page has up to five rows, and fewer where the rest are much weaker. */
  pageSize?: number;
  pageToken?: string;
  /** False leaves the menu out. */
  menu?: boolean;
}

export interface SearchReply extends Menu {
  /** The folder that each `cwd` is counted from. */
  workspace?: string;
  totalResults: number;
  results: SearchHit[];
  pageToken?: string;
  /** Nothing matches well. */
  weak?: true;
  hint?: string;
  /** Why the answer may not be the best or the latest. */
  notice?: string;
}

const FULL_PAGE = 5;
/** By how sure the first row is: the most rows, and the menu's room in characters. */
const SHAPES = {
  clear: { rows: 2, menu: 550 },
  likely: { rows: 3, menu: 800 },
  unsure: { rows: 3, menu: 1500 },
  weak: { rows: 2, menu: 1800 },
};
/** A row below this share of the first one's score goes to the menu. */
const ROW_SHARE = 0.6;
/** A first row with this score holds most of the query's rare words in its name or description. */
const GOOD_SCORE = 0.17;
/** What a command of another project keeps of its score, where a path is given. */
const OTHER_PROJECT_SHARE = 0.6;

function shapeOf({ scores, isWeak }: Ranking, [first = 0, second]: number[]) {
  const score = scores[first] ?? 0;
  if (isWeak) return SHAPES.weak;
  if (score < GOOD_SCORE) return SHAPES.unsure;
  const isAhead = second === undefined || (scores[second] ?? 0) < score * 0.7;
  return score > BEST_BY_WORDS || isAhead ? SHAPES.clear : SHAPES.likely;
}

/** Commands that run in the nearest folder above the path come before those of other folders. */
function preferringPath(snapshot: Snapshot, ranking: Ranking, path: string): Ranking {
  const folders = new Map(ranking.matches.map((position) => [position, offerAt(snapshot, position)?.cwd ?? "."]));
  const isAbove = (folder: string) => !posix.relative(folder, path).startsWith("..");
  const [own] = [...folders.values()].filter(isAbove).sort((a, b) => b.length - a.length);
  const scores = ranking.scores.slice();
  for (const [position, folder] of folders) {
    const share = isAbove(folder) ? (1 + OTHER_PROJECT_SHARE) / 2 : OTHER_PROJECT_SHARE;
    if (folder !== own) scores[position] = (scores[position] ?? 0) * share;
  }
  return { ...ranking, scores };
}

function weakHint(hasMenu: boolean, { guide }: Repository): string {
  const first = hasMenu ? "Look through the menu, where it may go by another name" : "Try other words";
  return `No row matches these words well. ${first}; if that fails, read ${guide ?? "the project's own docs"}.`;
}

/** Shortens the longest descriptions until the reply is under the limit. */
function fitted(reply: SearchReply, limit: number): SearchReply {
  let result = reply;
  for (let length = 1200; length > 10 && JSON.stringify(result).length >= limit; length *= 0.8) {
    const results = reply.results.map((hit) => ({ ...hit, description: shorten(hit.description, Math.floor(length)) }));
    result = { ...reply, results };
  }
  return result;
}

/** One page of a ranking, as short as its certainty allows. */
export function searchReply(
  snapshot: Snapshot,
  request: SearchRequest,
  byWords: Ranking,
  { accepts, notice }: { accepts?: (position: number) => boolean; notice?: string },
): SearchReply {
  const { text, type, kind, pageSize, pageToken } = request;
  const repository = repositoryOf(snapshot, request.repository);
  const path = request.path === undefined ? undefined : pathInWorkspace(request.path, repository.workspace);
  const weighed = reranked(snapshot, byWords, text);
  const ranking = withJobsFirst(snapshot, path ? preferringPath(snapshot, weighed, path) : weighed, text, {
    path,
    accepts,
  });
  const hasMenu = request.menu !== false && !pageToken && snapshot.byImportance.length > 0;

  const top = best(ranking, FULL_PAGE);
  const shape = shapeOf(ranking, top);
  const isStrong = (position: number) =>
    (ranking.scores[position] ?? 0) >= ROW_SHARE * (ranking.scores[top[0] ?? 0] ?? 0);
  // A skill or a server is on no menu, so it keeps its row.
  const earnsRow = (position: number, at: number) =>
    isStrong(position) && (at < shape.rows || !offerAt(snapshot, position));
  const rows = ranking.jobs.size || top.findLastIndex(earnsRow) + 1;
  // With no menu to hold the weaker rows, only a clear answer does without them.
  const isShort = hasMenu || (shape === SHAPES.clear && !pageToken);
  const size = checkPageSize(pageSize, isShort ? Math.max(rows, 1) : FULL_PAGE);
  const query = [text, [type ?? []].flat(), [kind ?? []].flat(), ...asStrings(request.repository), ...asStrings(path)];
  const { positions, nextToken } = rankedPage(snapshot, ranking, query, size, pageToken);

  const results = positions.map((position, at) => {
    const job = ranking.jobs.get(position);
    return hitAt(snapshot, position, ranking, { text, isFirst: at === 0, job: job && jobRowFor(job, path) });
  });
  const limit = (LIMITS.searchReplyCharacters * Math.max(size, FULL_PAGE)) / FULL_PAGE;
  const doubt = ranking.isWeak && { weak: true as const, hint: weakHint(hasMenu, repository) };
  const whole = {
    workspace: repository.workspace,
    totalResults: ranking.matches.length,
    results,
    pageToken: nextToken,
    ...doubt,
    notice,
  };
  const reply = fitted(whole, limit - 1500);
  if (!hasMenu) return reply;
  const room = Math.min(limit - JSON.stringify(reply).length - 200, shape.menu);
  const shown = positions.map((position) => ranking.parts?.get(position) ?? position);
  return { ...reply, ...menuOf(snapshot, ranking, shown, room, accepts) };
}

import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MEDIA_TYPES } from "../catalog/entry.ts";
import { termsOfQuery } from "../search/query.ts";
import { best, rank, strengthIn, toPercent } from "../search/rank.ts";
import { readText, replaceFile } from "../util/files.ts";
import { sha256 } from "../util/hash.ts";
import { asObject, asStrings, asText, type JsonObject } from "../util/json.ts";
import { LIMITS, MIB } from "../util/limits.ts";
import { oneLine, shorten } from "../util/text.ts";
import { groupFilter } from "./find.ts";
import { entryAt, groupAt, type Snapshot } from "./snapshot.ts";

export interface Recommendation {
  name: string;
  identifier: string;
  type: string;
  path: string;
  description: string;
  invoke: string;
  /** From 0 to 1. */
  score: number;
  /** How many of the prompt's words it holds. */
  overlap: number;
}

/** Nobody asked for these, so the bar is higher than in search: a weak match, a lone word or a tie gives none. */
export function recommend(
  snapshot: Snapshot,
  prompt: string,
  type: "skill" | "script" | "mcp" | "all",
): Recommendation[] {
  const text = prompt.slice(0, LIMITS.queryCharacters);
  const isOfType = groupFilter(snapshot, { type: type === "all" ? undefined : MEDIA_TYPES[type] }) ?? (() => true);
  const ranking = rank(
    snapshot.index,
    text,
    (position) => isOfType(position) && !groupAt(snapshot, position).isSuspect,
  );
  const positions = best(ranking, LIMITS.pageSize);
  const [top = 0, , third] = positions.map((position) => ranking.scores[position] ?? 0);
  if (ranking.isWeak || top === third) return [];
  const terms = termsOfQuery(snapshot.index, text);
  return positions.flatMap((position) => {
    const score = ranking.scores[position] ?? 0;
    // A guess at a word, such as "read" for "README", is no evidence.
    const overlap = terms.filter(
      (term) => term.trust === 1 && strengthIn(snapshot.index, term.position, position) > 0,
    ).length;
    if (score < top / 2 || overlap < (terms.length > 2 ? 2 : 1)) return [];
    const { displayName, identifier, type: mediaType, description = "", metadata } = entryAt(snapshot, position);
    return {
      name: shorten(oneLine(displayName), 120),
      identifier,
      type: mediaType,
      path: oneLine(asText(metadata?.path) ?? ""),
      description: shorten(oneLine(description), 300),
      invoke: asText(metadata?.invoke) ?? "",
      score: toPercent(score) / 100,
      overlap,
    };
  });
}

const REMEMBERED = 40;
const WEEK_SECONDS = 7 * 24 * 3600;

function readState(path: string): JsonObject {
  try {
    return asObject(JSON.parse(readText(path, MIB)));
  } catch {
    return {};
  }
}

const isExpired = ({ seen, ts }: JsonObject) => Array.isArray(seen) && Date.now() / 1000 - Number(ts) > WEEK_SECONDS;

/** Leaves out what this conversation was shown before, and notes the rest as shown. */
export function withoutRepeats(found: Recommendation[], harness: string, session: string): Recommendation[] {
  const folder = process.env.ARD_RECOMMEND_STATE || join(tmpdir(), "ard-kit-recommend");
  const path = join(
    folder,
    `${harness}-${/^[\w.-]{1,80}$/.test(session) ? session : sha256(session).slice(0, 24)}.json`,
  );
  const state = readState(path);
  const seen = isExpired(state) ? [] : asStrings(state.seen);
  const fresh = found.filter(({ identifier }) => !seen.includes(identifier));
  if (!fresh.length) return fresh;
  try {
    const now = [...seen, ...fresh.map(({ identifier }) => identifier)].slice(-REMEMBERED);
    replaceFile(path, JSON.stringify({ seen: now, ts: Date.now() / 1000 }), { durable: false });
    for (const name of fs.readdirSync(folder).filter((each) => /^(cli|hermes|qoder|claude)-.+\.json$/.test(each)))
      if (isExpired(readState(join(folder, name)))) fs.rmSync(join(folder, name));
  } catch {
    // A repeat is better than a failed prompt.
  }
  return fresh;
}

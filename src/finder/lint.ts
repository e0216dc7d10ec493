import { kindOf } from "../catalog/entry.ts";
import type { Config } from "../config/config.ts";
import { isNamedBy } from "../scan/assemble/overrides.ts";
import { best, rank } from "../search/rank.ts";
import { termsOf } from "../search/tokens.ts";
import { spellOut } from "../util/text.ts";
import type { Finder } from "./finder.ts";
import { entryAt, groupAt, recordAt, type Snapshot } from "./snapshot.ts";

export interface Problem {
  rule: "undescribed" | "near-duplicate" | "partly-read" | "suspect" | "expectation";
  /** An identifier; for an expectation, the entry as the config names it. */
  entry: string;
  message: string;
}

const TOP = 3;
/** The share of their words that two descriptions have in common. */
const ALIKE = 0.8;

function isUndescribed(snapshot: Snapshot, position: number): boolean {
  const { displayName, description = "" } = entryAt(snapshot, position);
  if (recordAt(snapshot, position)?.tools?.length) return false;
  const named = new Set(termsOf(spellOut(displayName)));
  return (
    /^Runs: |^MCP server .* \((stdio|http)\)\.$/.test(description) ||
    termsOf(description).every((term) => named.has(term))
  );
}

/** An earlier entry that reads nearly the same. A task and the script that it calls are meant to. */
function twinOf(snapshot: Snapshot, position: number): string | undefined {
  const { identifier, description = "" } = entryAt(snapshot, position);
  const own = new Set(termsOf(description));
  const runs = recordAt(snapshot, position)?.runs ?? identifier;
  const twin = best(rank(snapshot.index, description.slice(0, 500)), 6).find((other) => {
    if (other >= position || groupAt(snapshot, other).isSuspect) return false;
    // Each package has its own `lint`, which its folder tells apart.
    if (recordAt(snapshot, other)?.cwd !== recordAt(snapshot, position)?.cwd) return false;
    if ((recordAt(snapshot, other)?.runs ?? snapshot.identifiers[other]) === runs) return false;
    const theirs = new Set(termsOf(entryAt(snapshot, other).description ?? ""));
    const shared = [...own].filter((term) => theirs.has(term)).length;
    return shared >= ALIKE * (own.size + theirs.size - shared);
  });
  return twin === undefined ? undefined : snapshot.identifiers[twin];
}

function* problemsAt(snapshot: Snapshot, position: number): Generator<Problem> {
  const listed = entryAt(snapshot, position);
  const entry = listed.identifier;
  const path = String(listed.metadata?.path ?? "");
  const { isSuspect, findings } = groupAt(snapshot, position);
  if (isSuspect) {
    yield { rule: "suspect", entry, message: `${path}: ${findings.join("; ")}` };
    return;
  }
  if (isUndescribed(snapshot, position)) {
    yield {
      rule: "undescribed",
      entry,
      message: kindOf(listed) === "mcp" ? `run: ard probe ${listed.displayName}` : path,
    };
  } else {
    const twin = twinOf(snapshot, position);
    if (twin) yield { rule: "near-duplicate", entry, message: `reads like ${twin}` };
  }
  // Of a task, or a script in a language that is not parsed, nothing more could be read.
  const { complete, parser } = recordAt(snapshot, position) ?? {};
  if (complete === false && parser && kindOf(listed) !== "task") yield { rule: "partly-read", entry, message: path };
}

/** Why entries may be hard to find or to call. */
export async function lint(finder: Finder, expectations: Config["expect"] = []): Promise<Problem[]> {
  const { snapshot } = await finder.feed.current();
  const positions = [...snapshot.identifiers.keys()];
  const problems = positions.flatMap((position) => [...problemsAt(snapshot, position)]);
  const entries = expectations.length ? positions.map((position) => entryAt(snapshot, position)) : [];
  for (const { query, entry } of expectations) {
    const meant = entries.map(
      (each) => each.displayName === entry || isNamedBy(entry, each.identifier, each.metadata?.path),
    );
    const found = best(await finder.rank(snapshot, query), 100);
    const place = found.findIndex((position) => meant[position]) + 1;
    if (place >= 1 && place <= TOP) continue;
    const ahead = found.slice(0, TOP).map((position) => snapshot.identifiers[position]?.split(":").slice(3).join(":"));
    const outcome = !meant.includes(true)
      ? "there is no such entry"
      : place
        ? `it comes at place ${place}`
        : "it is not found";
    problems.push({
      rule: "expectation",
      entry,
      message: `for ${JSON.stringify(query)} ${outcome}${ahead.length ? `; first come ${ahead.join(", ")}` : ""}`,
    });
  }
  return problems;
}

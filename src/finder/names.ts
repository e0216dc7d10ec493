import { BEST_BY_WORDS, best, rank } from "../search/rank.ts";
import { ArdError } from "../util/errors.ts";
import { entryAt, groupAt, positionOf, type Snapshot } from "./snapshot.ts";

/** The identifier that a person means by an identifier, its end, a name or a path. What matches nothing comes back as it is. */
export function identifierNamed(snapshot: Snapshot, name: string): string {
  if (positionOf(snapshot, name) !== undefined) return name;
  const ranking = rank(snapshot.index, name.replace(/^\.\//, ""));
  const named = best(ranking, 50)
    .filter((position) => (ranking.scores[position] ?? 0) > BEST_BY_WORDS)
    .map((position) => entryAt(snapshot, position));
  const attempts = [
    named.filter(({ displayName }) => displayName === name).map(({ identifier }) => identifier),
    snapshot.identifiers.filter((identifier) => identifier.endsWith(`:${name}`)),
    named.map(({ identifier }) => identifier),
  ];
  const [only = name, ...others] = attempts.find(({ length }) => length) ?? [];
  if (others.length)
    throw new ArdError(
      `${others.length + 1} entries are called ${JSON.stringify(name)}`,
      `Give one of:\n  ${[only, ...others].slice(0, 20).join("\n  ")}`,
    );
  return only;
}

/** The name of some entry that can be searched for and inspected. */
export function firstNameIn(snapshot: Snapshot): string | undefined {
  const position = snapshot.identifiers.findIndex((_, each) => !groupAt(snapshot, each).isSuspect);
  return position === -1 ? undefined : entryAt(snapshot, position).displayName;
}

import { ownerOf } from "../search/inverted-index.ts";
import { best, type Ranking } from "../search/rank.ts";
import { groupBy } from "../util/json.ts";
import { type Offer, offerAt, runOf } from "./offers.ts";
import type { Snapshot } from "./snapshot.ts";

/** Its `run`, a space and one of its `commands` make a command. */
export interface MenuGroup {
  run: string;
  /** From the workspace; absent at the root. */
  cwd?: string;
  commands: string[];
}

export interface Menu {
  /** The repository's other commands. */
  menu?: MenuGroup[];
  /** How many commands the menu had no room for. */
  notShown?: number;
}

const MOST_RELEVANT = 30;
/** A match below this share of the best has only a common word, and waits its turn by importance. */
const RELEVANT_SHARE = 0.15;
/** So many commands in a row that do not fit end the search for one that does. */
const MOST_MISFITS = 12;

const keyOf = ({ start, cwd = "" }: Offer) => `${cwd}\0${start}`;

function groupsOf(offers: Offer[]): MenuGroup[] {
  const sizes = groupBy(offers, keyOf);
  // A group of one is longer than its command.
  const merged = offers.map((offer) =>
    sizes.get(keyOf(offer))?.length === 1 ? { ...offer, start: "", end: runOf(offer) } : offer,
  );
  return [...groupBy(merged, keyOf).values()].map((group) => ({
    run: group[0]?.start ?? "",
    cwd: group[0]?.cwd,
    commands: group.map(({ end }) => end),
  }));
}

/** The commands beside those in `shown`, in about `room` characters of JSON: the most relevant, then the most important. */
export function menuOf(
  snapshot: Snapshot,
  { scores, matches, partMatches = [] }: Ranking,
  shown: number[],
  room: number,
  accepts?: (position: number) => boolean,
): Menu {
  const { index, byImportance } = snapshot;
  const all = accepts ? byImportance.filter((document) => accepts(ownerOf(index, document))) : byImportance;
  if (!all.length) return {};
  const near = best({ scores, matches: partMatches.length ? matches.concat(partMatches) : matches }, MOST_RELEVANT);
  const relevant = near.filter((each) => (scores[each] ?? 0) >= RELEVANT_SHARE * (scores[near[0] ?? 0] ?? 0));

  const [seen, groups, chosen] = [new Set(shown), new Set<string>(), [] as Offer[]];
  let [left, misfits] = [room, 0];
  for (const list of [relevant, all]) {
    for (const document of list) {
      const offer = seen.has(document) ? undefined : offerAt(snapshot, document);
      if (!offer || offer.needsCommand) continue;
      seen.add(document);
      const opening = groups.has(keyOf(offer)) ? 0 : JSON.stringify({ run: offer.start, cwd: offer.cwd }).length + 15;
      const size = opening + JSON.stringify(offer.end).length + 1;
      if (size > left && ++misfits > MOST_MISFITS) break;
      if (size > left) continue;
      left -= size;
      groups.add(keyOf(offer));
      chosen.push(offer);
    }
  }
  const inRows = shown
    .flatMap((document) => offerAt(snapshot, document) ?? [])
    .filter(({ needsCommand }) => !needsCommand);
  return { menu: groupsOf(chosen), notShown: all.length - inRows.length - chosen.length || undefined };
}

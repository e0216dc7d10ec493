import type { EffectName } from "../catalog/record.ts";
import { ownerOf } from "../search/inverted-index.ts";
import { best, type Ranking } from "../search/rank.ts";
import { remembered } from "../util/memo.ts";
import { type Offer, offerAt, runOf } from "./offers.ts";
import type { Snapshot } from "./snapshot.ts";

/** Its `run`, a space and one of its `commands` make a command. */
export interface MenuGroup {
  run: string;
  /** From the workspace; absent at the root. */
  cwd?: string;
  /** Whose commands they are, where there are several repositories. */
  repository?: string;
  /** What each of its commands does that calls for care. */
  effects?: EffectName[];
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

/** Of one task in many packages, or one service in many files, the menu has only so many. */
const MOST_TWINS = 2;

/** An offer with what it costs in characters of JSON, which each search would otherwise count again. */
interface Item {
  offer: Offer;
  group: string;
  /** The same for its near-twins. */
  twin: string;
  size: number;
  /** What its group costs, if it is the first of it. */
  opening: number;
}

const items = new WeakMap<Offer, Item>();

const groupKeyOf = ({ repository, cwd, dangers }: Offer, run: string) => [repository, cwd, dangers, run].join("\0");

const itemOf = (offer: Offer) =>
  remembered(items, offer, () => ({
    offer,
    group: groupKeyOf(offer, offer.start),
    twin: [offer.repository, offer.start.split(" ")[0], offer.end].join("\0"),
    size: JSON.stringify(offer.end).length + 1,
    opening:
      JSON.stringify({ run: offer.start, cwd: offer.cwd, repository: offer.repository, effects: offer.dangers })
        .length + 15,
  }));

function groupsOf(chosen: Item[], sizes: Map<string, number>): MenuGroup[] {
  const groups = new Map<string, MenuGroup>();
  for (const { offer, group } of chosen) {
    const { start, end, cwd, repository, dangers: effects } = offer;
    // A group of one is longer than its command.
    const isAlone = sizes.get(group) === 1;
    const key = isAlone ? groupKeyOf(offer, "") : group;
    const { commands } = remembered(
      groups,
      key,
      (): MenuGroup => ({ run: isAlone ? "" : start, cwd, repository, effects, commands: [] }),
    );
    commands.push(isAlone ? runOf(offer) : end);
  }
  return [...groups.values()];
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

  const seen = new Set(shown);
  const groups = new Map<string, number>();
  const twins = new Map<string, number>();
  const chosen: Item[] = [];
  let left = room;
  let misfits = 0;
  for (const list of [relevant, all]) {
    for (const document of list) {
      const offer = seen.has(document) ? undefined : offerAt(snapshot, document);
      if (!offer || offer.needsCommand) continue;
      seen.add(document);
      const item = itemOf(offer);
      const earlierTwins = twins.get(item.twin) ?? 0;
      if (earlierTwins >= MOST_TWINS) continue;
      const siblings = groups.get(item.group) ?? 0;
      const size = item.size + (siblings ? 0 : item.opening);
      if (size > left && ++misfits > MOST_MISFITS) break;
      if (size > left) continue;
      left -= size;
      groups.set(item.group, siblings + 1);
      twins.set(item.twin, earlierTwins + 1);
      chosen.push(item);
    }
  }
  const inRows = shown
    .flatMap((document) => offerAt(snapshot, document) ?? [])
    .filter(({ needsCommand }) => !needsCommand);
  return { menu: groupsOf(chosen, groups), notShown: all.length - inRows.length - chosen.length || undefined };
}

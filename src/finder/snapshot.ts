import type { Entry, Kind } from "../catalog/entry.ts";
import { spellingsOf } from "../catalog/identifier.ts";
import type { InspectRecord } from "../catalog/record.ts";
import type { InvertedIndex } from "../search/inverted-index.ts";
import { findSorted } from "../search/vocabulary.ts";
import type { JsonObject } from "../util/json.ts";
import type { ListedJob } from "./jobs.ts";
import type { Checkout } from "./reread.ts";
import { type Rows, rowAt } from "./rows.ts";

/** What entries with much in common share, so that filters and summaries parse none of them. */
export interface Group {
  type: string;
  kind: Kind | undefined;
  /** The catalog's file or address. */
  origin: string;
  /** Absent where none is at hand. */
  checkout?: Checkout;
  /** What a registry calls that source. */
  repository?: string;
  isSuspect: boolean;
  /** What made it so. */
  findings: string[];
  size: number;
}

/** An entry that a catalog lists, and that its checkout no longer holds. */
export interface Gone {
  identifier: string;
  names: string[];
  reason: string;
}

/** Catalogs at one moment, ready to search. Plain data: it is cached, and sent between threads. */
export interface Snapshot {
  host: JsonObject | undefined;
  /** The names of a registry's sources, the empty ones too. */
  repositories: string[];
  /** Sorted. An entry's position here is its position in the rows and the index. */
  identifiers: string[];
  /** Other identifiers that inspect answers to. In a registry, several repositories may have one. */
  aliases: Map<string, number[]>;
  entries: Rows;
  records: Rows;
  /** By document: the entries, and then their subcommands. */
  offers: Rows;
  /** The documents that are commands, the most important first. */
  byImportance: Uint32Array;
  /** The everyday jobs, the main projects first. */
  jobs: ListedJob[];
  /** The documents of the project's own commands that are forbidden or destroy data. */
  hazards: number[];
  groups: Group[];
  groupOf: Uint32Array;
  index: InvertedIndex;
  gone: Gone[];
  warnings: string[];
}

export const entryAt = ({ entries }: Snapshot, position: number) => rowAt<Entry>(entries, position) as Entry;
export const recordAt = ({ records }: Snapshot, position: number) => rowAt<InspectRecord>(records, position);
export const groupAt = ({ groups, groupOf }: Snapshot, position: number) => groups[groupOf[position] ?? 0] as Group;

/** The entries that an identifier may mean. */
export function positionsOf({ identifiers, aliases }: Snapshot, identifier: string): number[] {
  const spellings = spellingsOf(identifier);
  const own = spellings.map((spelling) => findSorted(identifiers, spelling)).find((position) => position !== -1);
  return own === undefined ? (spellings.map((spelling) => aliases.get(spelling)).find(Boolean) ?? []) : [own];
}

/** Whose entry it is, where a reply has to say so. */
export const repositoryAt = (snapshot: Snapshot, position: number) =>
  snapshot.repositories.length > 1 ? groupAt(snapshot, position).repository : undefined;

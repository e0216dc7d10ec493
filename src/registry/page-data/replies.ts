// What the page asks the registry for. These routes are the page's own, and no part of the API.
import type { Entry, Kind } from "../../catalog/entry.ts";
import type { EffectName, InspectRecord } from "../../catalog/record.ts";
import type { JobRow } from "../../finder/jobs.ts";

export const FILTERS = ["repository", "kind", "tag"] as const;
export type FilterName = (typeof FILTERS)[number];

export type ListQuery = Partial<Record<"q" | FilterName | "pageToken", string>>;
/** A peer's entry is found again by the search that showed it. */
export type EntryQuery = Partial<Record<"entry" | "peer" | "q", string>>;

export interface Row {
  identifier: string;
  name: string;
  description: string;
  kind: Kind | undefined;
  type: string;
  repository: string;
  isFromPeer?: boolean;
  /** Which of a peer's repositories it is from, where the peer has several. */
  repositoryAtPeer?: string;
  /** What to type, with the subcommand that matched best. */
  run?: string;
  command?: string;
  path?: string;
  effects?: EffectName[];
  /** It shares too little with the query to count as a match. */
  isWeak?: boolean;
}

/** `identifier` is absent for a job that has no entry. */
export type PageJob = JobRow & { identifier?: string; command?: string };

export interface Bucket {
  value: string;
  /** Absent for a peer, which is not counted. */
  count?: number;
}

export interface ListReply {
  revision: string;
  rows: Row[];
  pageToken?: string;
  /** How many entries of this registry's own match well, and how many would with no filter. */
  total: number;
  unfiltered: number;
  isWeak: boolean;
  /** Each is counted under the other filters, so that one can switch between its values. */
  facets: Record<FilterName, Bucket[]>;
  /** How many tags the facet leaves out. */
  otherTags: number;
  silentPeers: string[];
  /** Where the list is all of one repository. */
  jobs?: { repository: string; rows: PageJob[] };
}

export interface MarkdownElement {
  tag: string;
  children: MarkdownNode[];
  href?: string;
  start?: number;
}
export type MarkdownNode = string | MarkdownElement;

/** What the checkout's files say beyond the record. */
export interface SourceFacts {
  /** The words that a task already gives to its script. */
  passed?: string[];
  /** By each flag's name. */
  defaults?: Record<string, string>;
  requiredVariables?: string[];
}

export interface EntryReply {
  revision: string;
  /** Several where the identifier is of the form that repositories share. */
  candidates: Row[];
  entry?: Entry;
  record?: InspectRecord;
  /** Why there is no record. */
  problem?: string;
  /** A skill's own text. */
  instructions?: { text: string; tree: MarkdownNode[] };
  facts?: SourceFacts;
  /** Why its text is withheld. */
  findings?: string[];
}

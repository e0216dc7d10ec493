import type { Briefing } from "./briefing.ts";
import type { Snapshot } from "./snapshot.ts";

export interface View {
  snapshot: Snapshot;
  /** Why the snapshot may be out of date. */
  notice?: string;
}

/** Where the entries come from: a catalog file, a repository that is scanned as it changes, or a registry's many sources. */
export interface Feed {
  /** The entries as they are now. Throws an `ArdError` if there have never been any. */
  current(): Promise<View>;
  /** Where its first answer may take a scan: how long anything but a search should wait for it. */
  readonly longestStartMs?: number;
  /** Settles where a slow first scan knows the jobs well before the rest. */
  readonly earlyBriefing?: Promise<Briefing>;
  /** The repository that it scans. */
  readonly workspace?: string;
  close?(): void;
}

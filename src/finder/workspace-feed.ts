import { setImmediate as nextTurn } from "node:timers/promises";
import type { Footprint } from "../scan/freshness/footprint.ts";
import { FolderWatch } from "../scan/freshness/watch.ts";
import type { Warning } from "../scan/report.ts";
import { stampOfTrust } from "../trust/trust-file.ts";
import { ArdError } from "../util/errors.ts";
import { KeptThread } from "../util/thread.ts";
import type { Briefing } from "./briefing.ts";
import type { Feed, View } from "./feed.ts";
import { entriesFrom, type Kept, noticeOfUnread } from "./last-good.ts";
import type { Snapshot } from "./snapshot.ts";
import { TRUSTED_FOR_MS } from "./source-watch.ts";

export interface ScanJob {
  workspace: string;
  /** Entries to carry over while their files cannot be read. */
  kept: Kept[];
}

export interface Scanned {
  snapshot: Snapshot;
  footprint: Footprint;
  /** The files that could not be read, or not as they are meant. */
  unread: Warning[];
}

/** Scans a repository itself, and again when it has changed. It writes nothing there. */
export class WorkspaceFeed implements Feed {
  /** An editor gives a server only seconds to start: Claude Code waits five for its first request. */
  readonly longestStartMs = 4000;
  readonly earlyBriefing: Promise<Briefing>;
  readonly workspace: string;
  private readonly warn: (message: string) => void;
  private readonly thread = new KeptThread<ScanJob, Scanned, Briefing>("workspace-worker");
  private onBriefing: (briefing: Briefing) => void = () => {};
  private readonly watch = new FolderWatch(() => {
    this.scannedAt = -Infinity;
  });
  private scannedAt = -Infinity;
  private lastGood: Snapshot | undefined;
  private unread: Warning[] = [];
  private kept: Kept[] = [];
  private trust = "";
  private failure: ArdError | undefined;
  private scanning: Promise<void> = Promise.resolve();

  constructor(workspace: string, warn: (message: string) => void) {
    this.workspace = workspace;
    this.warn = warn;
    this.earlyBriefing = new Promise((resolve) => {
      this.onBriefing = resolve;
    });
  }

  async current(): Promise<View> {
    // A change made just before this call may still be waiting in the event loop.
    if (this.lastGood) await nextTurn();
    const refresh = () => this.refresh();
    this.scanning = this.scanning.then(refresh, refresh);
    await this.scanning;
    if (!this.lastGood) throw this.failure;
    const notices = [
      this.failure && `This answer is from the last good scan: ${this.failure.message}`,
      noticeOfUnread(this.unread, this.kept),
      this.watch.problem && `Each call scans the repository again, as ${this.watch.problem}.`,
    ];
    return { snapshot: this.lastGood, notice: notices.filter(Boolean).join(" ") || undefined };
  }

  private async scan(): Promise<Scanned> {
    const run = () => this.thread.run({ workspace: this.workspace, kept: this.kept }, this.onBriefing);
    const scanned = await run();
    const paths = new Set(scanned.unread.map(({ path }) => path));
    const isNew = (path: string) => !this.unread.some((each) => each.path === path);
    if (!paths.size) this.kept = [];
    if (!this.lastGood || ![...paths].some(isNew)) return scanned;
    this.kept = entriesFrom(this.lastGood, paths);
    return this.kept.length ? run() : scanned;
  }

  private async refresh(): Promise<void> {
    const [trust, { problem }] = [stampOfTrust(), this.watch];
    if (!problem && trust === this.trust && performance.now() - this.scannedAt < TRUSTED_FOR_MS) return;
    [this.scannedAt, this.trust] = [performance.now(), trust];
    const startedAt = Date.now();
    try {
      const { snapshot, footprint, unread } = await this.scan();
      const told = new Set(this.lastGood?.warnings);
      for (const warning of snapshot.warnings) if (!told.has(warning)) this.warn(warning);
      [this.lastGood, this.unread, this.failure] = [snapshot, unread, undefined];
      if (this.watch.follow(footprint, startedAt)) this.scannedAt = -Infinity;
      if (this.watch.problem && !problem) this.warn(this.watch.problem);
    } catch (error) {
      this.scannedAt = -Infinity;
      if (!(error instanceof ArdError)) throw error;
      this.failure = error;
    }
  }

  close(): void {
    this.thread.close();
    this.watch.close();
  }
}

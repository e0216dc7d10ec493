import { setImmediate as nextTurn } from "node:timers/promises";
import { FolderWatch } from "../scan/freshness/watch.ts";
import { ArdError } from "../util/errors.ts";
import { runOnThread } from "../util/thread.ts";
import type { Feed, View } from "./feed.ts";
import type { Snapshot } from "./snapshot.ts";

export interface Scanned {
  snapshot: Snapshot;
  folders: string[];
}

/** Some file systems report no changes, so a scan is trusted only this long. */
const TRUSTED_FOR_MS = 60_000;

/** Scans a repository itself, and again when it has changed. It writes nothing there. */
export class WorkspaceFeed implements Feed {
  readonly isSlowToStart = true;
  readonly workspace: string;
  private readonly warn: (message: string) => void;
  private readonly stop = new AbortController();
  private readonly watch = new FolderWatch(() => {
    this.scannedAt = -Infinity;
  });
  private scannedAt = -Infinity;
  private lastGood: Snapshot | undefined;
  private failure: ArdError | undefined;
  private scanning: Promise<void> = Promise.resolve();

  constructor(workspace: string, warn: (message: string) => void) {
    this.workspace = workspace;
    this.warn = warn;
  }

  async current(): Promise<View> {
    // A change made just before this call may still be waiting in the event loop.
    await nextTurn();
    const refresh = () => this.refresh();
    this.scanning = this.scanning.then(refresh, refresh);
    await this.scanning;
    if (!this.lastGood) throw this.failure;
    return {
      snapshot: this.lastGood,
      notice: this.failure && `This answer is from the last good scan: ${this.failure.message}`,
    };
  }

  private async refresh(): Promise<void> {
    if (this.watch.isReliable && performance.now() - this.scannedAt < TRUSTED_FOR_MS) return;
    this.scannedAt = performance.now();
    try {
      const { snapshot, folders } = await runOnThread<Scanned>("workspace-worker", this.workspace, this.stop.signal);
      const told = new Set(this.lastGood?.warnings);
      for (const warning of snapshot.warnings) if (!told.has(warning)) this.warn(warning);
      [this.lastGood, this.failure] = [snapshot, undefined];
      if (this.watch.follow(folders)) this.scannedAt = -Infinity;
    } catch (error) {
      this.scannedAt = -Infinity;
      if (!(error instanceof ArdError)) throw error;
      this.failure = error;
    }
  }

  close(): void {
    this.stop.abort();
    this.watch.close();
  }
}

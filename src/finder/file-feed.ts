import { sidecarPathOf } from "../catalog/entry.ts";
import { stampOfTrust } from "../trust/trust-file.ts";
import { CacheFile } from "../util/cache.ts";
import { ArdError } from "../util/errors.ts";
import { isRacy, stampOf, statOf } from "../util/files.ts";
import type { Feed, View } from "./feed.ts";
import type { Snapshot } from "./snapshot.ts";

/** Changes whenever the catalog, its sidecar or the user's trust does. Undefined right after a write, when the next one might not show. */
export function stampOfCatalog(path: string): string | undefined {
  const stats = [statOf(path), statOf(sidecarPathOf(path))];
  return stats.some((each) => each && isRacy(each)) ? undefined : [...stats.map(stampOf), stampOfTrust()].join(" ");
}

/** Follows a catalog file. The index is built again only when the file or its sidecar has changed. */
export class FileFeed implements Feed {
  private readonly path: string;
  private readonly warn: (message: string) => void;
  private readonly cache: CacheFile<{ stamp: string; snapshot: Snapshot }>;
  private stamp: string | undefined;
  private lastGood: Snapshot | undefined;
  private failure: ArdError | undefined;
  private loading: Promise<void> = Promise.resolve();

  constructor(path: string, warn: (message: string) => void) {
    this.path = path;
    this.warn = warn;
    this.cache = new CacheFile("indexes", path);
  }

  async current(): Promise<View> {
    const refresh = () => this.refresh();
    this.loading = this.loading.then(refresh, refresh);
    await this.loading;
    if (!this.lastGood) throw this.failure;
    return {
      snapshot: this.lastGood,
      notice:
        this.failure && `This answer is from the last good catalog: ${this.failure.message}. ${this.failure.hint}`,
    };
  }

  private async refresh(): Promise<void> {
    const stamp = stampOfCatalog(this.path);
    if (stamp !== undefined && stamp === this.stamp) return;
    try {
      const cached = this.lastGood ? undefined : this.cache.load();
      this.lastGood = stamp && cached?.stamp === stamp ? cached.snapshot : await this.build(stamp);
      this.failure = undefined;
      for (const warning of this.lastGood.warnings.slice(0, 20)) this.warn(warning);
    } catch (error) {
      if (!(error instanceof ArdError)) throw error;
      this.failure = error;
    }
    this.stamp = stamp;
  }

  private async build(stamp: string | undefined): Promise<Snapshot> {
    const { buildSnapshot, readPart } = await import("./build-snapshot.ts");
    const snapshot = buildSnapshot([readPart(this.path)]);
    if (stamp && stamp === stampOfCatalog(this.path)) this.cache.save({ stamp, snapshot });
    return snapshot;
  }
}

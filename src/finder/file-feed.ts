import { setImmediate as nextTurn } from "node:timers/promises";
import { sidecarPathOf } from "../catalog/entry.ts";
import { stampOfTrust } from "../trust/trust-file.ts";
import { CacheFile } from "../util/cache.ts";
import { ArdError } from "../util/errors.ts";
import { isRacy, stampOf, statOf } from "../util/files.ts";
import type { Feed, View } from "./feed.ts";
import { SourceWatch, type Watched } from "./source-watch.ts";

/** Changes whenever the catalog, its sidecar or the user's trust does. Undefined right after a write, when the next one might not show. */
export function stampOfCatalog(path: string): string | undefined {
  const stats = [statOf(path), statOf(sidecarPathOf(path))];
  return stats.some((each) => each && isRacy(each)) ? undefined : [...stats.map(stampOf), stampOfTrust()].join(" ");
}

interface Built extends View {
  /** Of the catalog. */
  stamp: string | undefined;
  watched: Watched;
}

/** Follows a catalog file and its checkout. The index is built again only when one of them has changed. */
export class FileFeed implements Feed {
  /** A checkout that has a catalog was mostly scanned here before, so its scan is a short one. */
  readonly longestStartMs = 5000;
  readonly path: string;
  private readonly foundIn: string | undefined;
  private readonly warn: (message: string) => void;
  private readonly cache: CacheFile<Built>;
  private readonly sources = new SourceWatch();
  private readonly stop = new AbortController();
  private stamp: string | undefined;
  private lastGood: Built | undefined;
  private failure: ArdError | undefined;
  private loading: Promise<void> = Promise.resolve();

  /** `foundIn` is the folder in which a catalog that nobody named was looked for. */
  constructor(path: string, warn: (message: string) => void, foundIn?: string) {
    this.path = path;
    this.warn = warn;
    this.foundIn = foundIn;
    this.cache = new CacheFile("indexes", JSON.stringify([path, foundIn]));
  }

  async current(): Promise<View> {
    await this.refreshed();
    return this.view();
  }

  /** Takes in what has changed, and gives the reason why the file cannot be read, if there is one. */
  async refreshed(): Promise<ArdError | undefined> {
    // A change made just before this call may still be waiting in the event loop.
    if (this.lastGood?.watched.folders.length) await nextTurn();
    const refresh = () => this.refresh();
    this.loading = this.loading.then(refresh, refresh);
    await this.loading;
    return this.failure;
  }

  view(): View {
    const { lastGood, failure } = this;
    if (!lastGood) throw failure;
    return {
      snapshot: lastGood.snapshot,
      notice: failure
        ? `This answer is from the last good catalog: ${failure.message}. ${failure.hint}`
        : lastGood.notice,
    };
  }

  private async refresh(): Promise<void> {
    const stamp = stampOfCatalog(this.path);
    if (stamp !== undefined && stamp === this.stamp && (this.failure || !this.sources.hasChanged())) return;
    try {
      const told = new Set(this.lastGood?.snapshot.warnings);
      this.lastGood = this.recall(stamp) ?? (await this.build(stamp));
      this.failure = undefined;
      for (const warning of this.lastGood.snapshot.warnings.slice(0, 20)) if (!told.has(warning)) this.warn(warning);
    } catch (error) {
      if (!(error instanceof ArdError)) throw error;
      this.failure = error;
    }
    this.stamp = stamp;
  }

  private recall(stamp: string | undefined): Built | undefined {
    const cached = stamp && !this.lastGood ? this.cache.load() : undefined;
    if (!cached || cached.stamp !== stamp) return undefined;
    this.sources.follow(cached.watched);
    return this.sources.hasChanged() ? undefined : cached;
  }

  private async build(stamp: string | undefined): Promise<Built> {
    const { buildSnapshot, readPart } = await import("./build-snapshot.ts");
    const { reconcile } = await import("./reconcile.ts");
    const options = { foundIn: this.foundIn, signal: this.stop.signal };
    const { part, watched, notice } = await reconcile(readPart(this.path), options);
    const built = { stamp, snapshot: buildSnapshot([part]), watched, notice };
    this.sources.follow(watched);
    if (stamp && watched.stamp && stamp === stampOfCatalog(this.path)) this.cache.save(built);
    return built;
  }

  close(): void {
    this.stop.abort();
    this.sources.close();
  }
}

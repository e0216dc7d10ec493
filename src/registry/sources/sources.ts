import { setMaxListeners } from "node:events";
import { basename, dirname, join, sep } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { sidecarPathOf } from "../../catalog/entry.ts";
import type { Feed, View } from "../../finder/feed.ts";
import { stampOfCatalog } from "../../finder/file-feed.ts";
import { NOTHING_WATCHED, SourceWatch, type Watched } from "../../finder/source-watch.ts";
import { shownUrl } from "../../net/fetch.ts";
import { CacheFile } from "../../util/cache.ts";
import { ArdError, reasonOf } from "../../util/errors.ts";
import { statOf } from "../../util/files.ts";
import { MIB } from "../../util/limits.ts";
import { runOnThread } from "../../util/thread.ts";
import type { Peer } from "../peers.ts";
import type { Settings } from "../settings.ts";
import type { Ingested } from "./ingest.ts";
import type { LocalCatalog, Merged } from "./merge.ts";
import type { Source } from "./names.ts";
import type { Job } from "./worker.ts";

/** Catalogs up to this size are indexed in a moment, so a request waits for the new ones. */
const WORTH_WAITING_BYTES = MIB;
const NOTHING_INGESTED: Ingested = { claims: "[]", entries: 0, replies: {} };
const POLL_MS = 1000;
/** How long the start waits for sites that have nothing saved. */
const FIRST_FETCH_MS = 5000;

const sizeOf = (catalogs: Source[]) =>
  catalogs.reduce(
    (sum, { location: path }) => sum + (statOf(path)?.size ?? 0) + (statOf(sidecarPathOf(path))?.size ?? 0),
    0,
  );

export interface RegistryView extends View {
  revision: string;
  peers: Peer[];
}

/** The registry's catalogs and sites as one feed. Fetching and indexing happen on other threads. */
export class Sources implements Feed {
  private readonly settings: Settings;
  private readonly warn: (message: string) => void;
  private readonly stop = new AbortController();
  private readonly sites = new Map<string, Ingested>();
  private catalogs: LocalCatalog[];
  /** One for each catalog's checkout. */
  private readonly watches: SourceWatch[];
  private merged: Merged | undefined;
  private changesToSites = 0;
  private indexedStamp: string | undefined;
  private indexing: Promise<void> | undefined;
  private told = new Set<string>();

  constructor(settings: Settings, warn: (message: string) => void) {
    this.settings = settings;
    this.warn = warn;
    setMaxListeners(0, this.stop.signal);
    this.catalogs = settings.catalogs;
    this.watches = settings.catalogs.map(() => new SourceWatch());
  }

  async start(): Promise<void> {
    const fetches = this.settings.sites.map(
      ({ location }) => new Promise<void>((fetched) => void this.follow(location, fetched)),
    );
    await Promise.race([Promise.all(fetches), sleep(FIRST_FETCH_MS, undefined, { ref: false })]);
    await this.refresh();
    const timer = setInterval(() => this.refresh(), POLL_MS);
    this.stop.signal.addEventListener("abort", () => clearInterval(timer));
  }

  private run<Result>(job: Job): Promise<Result> {
    return runOnThread("registry-worker", job, this.stop.signal);
  }

  private async follow(site: string, onReady: () => void): Promise<void> {
    const { named, refreshMs } = this.settings;
    const cache = new CacheFile<Ingested>("ingested", site, "1");
    const saved = cache.load();
    if (saved) onReady();
    for (let old = saved ?? NOTHING_INGESTED; !this.stop.signal.aborted; ) {
      this.sites.set(site, old);
      const now = await this.run<Ingested>({ site, named, old }).catch((error) => ({ ...old, error: reasonOf(error) }));
      if (this.stop.signal.aborted) break;
      if (now.error && now.error !== old.error) this.warn(`${shownUrl(new URL(site))}: ${now.error}`);
      if (now.claims !== old.claims) this.changesToSites++;
      if (now.lastSuccess || now.entries) cache.save({ ...now, error: undefined });
      old = now;
      this.sites.set(site, now);
      onReady();
      await sleep(refreshMs, undefined, { signal: this.stop.signal }).catch(() => {});
    }
  }

  private ingestedFrom({ location }: Source): Ingested {
    return this.sites.get(location) ?? NOTHING_INGESTED;
  }

  private stampNow(): string | undefined {
    const stamps = this.settings.catalogs.map(({ location }) => stampOfCatalog(location));
    return stamps.includes(undefined) ? undefined : `${this.changesToSites} ${stamps}`;
  }

  /** Starts indexing if anything has changed. Gives the work that is under way. */
  private refresh(): Promise<void> | undefined {
    if (this.indexing || this.stop.signal.aborted) return this.indexing;
    const stamp = this.stampNow();
    const isIndexed = stamp !== undefined && stamp === this.indexedStamp;
    if (isIndexed && !this.watches.some((watch) => watch.hasChanged())) return undefined;
    this.indexing = this.index().finally(() => {
      this.indexing = undefined;
    });
    return this.indexing;
  }

  private async index(): Promise<void> {
    // A file that has only just been written has no stamp yet.
    if (this.stampNow() === undefined) await sleep(25);
    const stamp = this.stampNow();
    const { peers } = this.settings;
    const sites = this.settings.sites.map((site) => ({ ...site, claims: this.ingestedFrom(site).claims }));
    let warnings: string[];
    let watched: (Watched | undefined)[] = [];
    try {
      this.merged = await this.run<Merged>({ merge: { catalogs: this.catalogs, sites, peers } });
      this.catalogs = this.merged.catalogs;
      watched = this.catalogs.map((catalog) => catalog.watched);
      warnings = [...this.catalogs.flatMap(({ error }) => error ?? []), ...this.merged.snapshot.warnings.slice(0, 20)];
    } catch (error) {
      warnings = this.stop.signal.aborted ? [] : [`cannot index the catalogs: ${reasonOf(error)}`];
    }
    this.indexedStamp = stamp;
    for (const [at, watch] of this.watches.entries()) watch.follow(watched[at] ?? NOTHING_WATCHED);
    for (const warning of warnings) if (!this.told.has(warning)) this.warn(warning);
    this.told = new Set(warnings);
  }

  private async settled(): Promise<Merged | undefined> {
    // Twice, because the work under way may have begun before the change.
    for (let round = 0; round < 2 && this.refresh(); round++) {
      if (
        (this.merged?.snapshot.entries.bytes.length ?? 0) > WORTH_WAITING_BYTES ||
        sizeOf(this.settings.catalogs) > WORTH_WAITING_BYTES
      )
        break;
      await this.indexing;
    }
    return this.merged;
  }

  private errorsOfCatalogs(): string | undefined {
    return this.catalogs.flatMap((catalog) => shownError(catalog) ?? []).join("; ") || undefined;
  }

  async current(): Promise<RegistryView> {
    const merged = await this.settled();
    const errors = this.errorsOfCatalogs();
    const hasNothing =
      errors && !this.sites.size && !this.settings.peers.length && !this.catalogs.some(({ lastGood }) => lastGood);
    if (!merged || hasNothing)
      throw new ArdError(
        errors ?? "the catalogs could not be indexed",
        "Run ard-catalogize on the registry's machine.",
      );
    return {
      snapshot: merged.snapshot,
      revision: merged.revision,
      peers: merged.peers,
      notice: errors && `Some entries may be out of date: ${errors}.`,
    };
  }

  async health() {
    const merged = await this.settled();
    const standingOf = ({ location }: Source) => merged?.sources.get(location);
    const sources = [
      ...this.catalogs.map((catalog) => ({
        ...standingOf(catalog),
        // Repositories mostly give their catalogs one name.
        catalog: join(this.catalogs.length > 1 ? basename(dirname(catalog.location)) : "", basename(catalog.location)),
        entries: catalog.entries ?? 0,
        generatedAt: catalog.generatedAt,
        error: shownError(catalog),
      })),
      ...this.settings.sites.map((site) => {
        const { entries, skipped, lastSuccess, error } = this.ingestedFrom(site);
        return { ...standingOf(site), url: shownUrl(new URL(site.location)), entries, skipped, lastSuccess, error };
      }),
    ];
    const [first] = this.catalogs;
    return {
      status: sources.some(({ error }) => error) ? "degraded" : "ok",
      catalog: first && basename(first.location),
      specVersion: "1.0",
      entries: merged?.snapshot.identifiers.length ?? 0,
      dropped: sources.reduce((sum, { dropped = 0 }) => sum + dropped, 0),
      revision: merged?.revision,
      catalogGeneratedAt: first?.generatedAt,
      catalogError: this.errorsOfCatalogs(),
      sources: sources.map((source) => ({ ...source, status: statusOf(source) })),
    };
  }

  close(): void {
    this.stop.abort();
    for (const watch of this.watches) watch.close();
  }
}

/** A site is pending until its first fetch has ended. */
function statusOf({ url, lastSuccess, error }: { url?: string; lastSuccess?: string; error?: string }): string {
  if (error) return "failing";
  return url && !lastSuccess ? "pending" : "ok";
}

const shownError = ({ location, error }: LocalCatalog) =>
  error?.replaceAll(` ${dirname(location).replace(/[/\\]$/, "")}${sep}`, " ");

import { CacheFile } from "../util/cache.ts";
import type { PackedResult } from "./summarise/summarise-file.ts";

/** Columns, which load faster than an object for each file. */
interface Columns {
  keys: string[];
  stamps: string[];
  results: PackedResult[];
}

/** Up to this share of the files, changes are saved apart, so that one edit does not rewrite everything. */
const RECENT_SHARE = 0.1;

const noColumns = (): Columns => ({ keys: [], stamps: [], results: [] });

function add(columns: Columns, key: string, stamp: string, result: PackedResult): void {
  columns.keys.push(key);
  columns.stamps.push(stamp);
  columns.results.push(result);
}

class Layer {
  readonly file: CacheFile<Columns>;
  readonly columns: Columns;
  private readonly positions = new Map<string, number>();

  constructor(key: string) {
    this.file = new CacheFile("scans", key);
    this.columns = this.file.load() ?? noColumns();
    for (const [position, each] of this.columns.keys.entries()) this.positions.set(each, position);
  }

  get(key: string, stamp: string): PackedResult | undefined {
    const position = this.positions.get(key) ?? -1;
    return this.columns.stamps[position] === stamp ? this.columns.results[position] : undefined;
  }
}

/** What earlier scans made of each file. A result counts only while its file's stamp is the same. */
export class ScanCache {
  private readonly settled: Layer;
  private readonly recent: Layer;
  private readonly all = noColumns();
  private readonly unsettled = noColumns();
  private hasNews = false;

  constructor(key: string) {
    this.settled = new Layer(key);
    this.recent = new Layer(`recent ${key}`);
  }

  get(key: string, stamp: string): PackedResult | undefined {
    const settled = this.settled.get(key, stamp);
    const result = settled ?? this.recent.get(key, stamp);
    if (result) add(this.all, key, stamp, result);
    if (result && !settled) add(this.unsettled, key, stamp, result);
    return result;
  }

  set(key: string, stamp: string, result: PackedResult): void {
    add(this.all, key, stamp, result);
    add(this.unsettled, key, stamp, result);
    this.hasNews = true;
  }

  save(): void {
    const [total, changed] = [this.all.keys.length, this.unsettled.keys.length];
    const outdated = this.settled.columns.keys.length - (total - changed);
    if (Math.max(changed, outdated) > total * RECENT_SHARE) this.settled.file.save(this.all);
    else if (this.hasNews) this.recent.file.save(this.unsettled);
  }
}

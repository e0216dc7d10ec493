import { CacheFile } from "../util/cache.ts";
import { once } from "../util/memo.ts";

/** A result as JSON, which is saved and sent between threads much faster than the objects are. */
export type PackedResult = string;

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

/** What earlier scans made of each file and program. A result counts only while its file's stamp is the same. */
export class ScanCache {
  private readonly layers: () => [recent: Layer, settled: Layer];
  private readonly all = noColumns();
  private readonly unsettled = noColumns();
  private hasNews = false;

  constructor(key: string) {
    this.layers = once(() => [new Layer(`recent ${key}`), new Layer(key)]);
  }

  /** `isValid` says whether all else that a result was made from is still the same. */
  get<Result>(key: string, stamp: string | undefined, isValid?: (result: Result) => boolean): Result | undefined {
    for (const layer of this.layers()) {
      const packed = stamp && layer.get(key, stamp);
      const result: Result | undefined = packed ? JSON.parse(packed) : undefined;
      if (!stamp || !packed || !result || isValid?.(result) === false) continue;
      add(this.all, key, stamp, packed);
      if (layer === this.layers()[0]) add(this.unsettled, key, stamp, packed);
      return result;
    }
    return undefined;
  }

  set(key: string, stamp: string | undefined, result: PackedResult): void {
    if (!stamp) return;
    add(this.all, key, stamp, result);
    add(this.unsettled, key, stamp, result);
    this.hasNews = true;
  }

  /** Some results were known and some were not, as while somebody works on the files. */
  get isBeingEdited(): boolean {
    return this.hasNews && this.layers()[1].columns.keys.length > 0;
  }

  save(): void {
    const [recent, settled] = this.layers();
    const [total, changed] = [this.all.keys.length, this.unsettled.keys.length];
    const outdated = settled.columns.keys.length - (total - changed);
    if (Math.max(changed, outdated) > total * RECENT_SHARE) {
      settled.file.save(this.all);
      if (recent.columns.keys.length) recent.file.save(noColumns());
    } else if (this.hasNews) recent.file.save(this.unsettled);
  }
}

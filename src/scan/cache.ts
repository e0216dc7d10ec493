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

const noColumns = (): Columns => ({ keys: [], stamps: [], results: [] });

/** What earlier scans made of each file and program. A result counts only while its file's stamp is the same. */
export class ScanCache {
  private readonly file: CacheFile<Columns>;
  private readonly earlier: Columns | undefined;
  /** Loaded on first use, as a repository that has not changed needs none of it. */
  private readonly saved = once(() => {
    const columns = this.earlier ?? this.file.load() ?? noColumns();
    return { ...columns, positions: new Map(columns.keys.map((key, position) => [key, position])) };
  });
  private readonly current = noColumns();
  private hasNewResults = false;

  /** A thread that scans again and again gives the cache of its last scan, which spares it the file. */
  constructor(key: string, earlier?: ScanCache) {
    this.file = new CacheFile("scans", key);
    this.earlier = earlier?.current.keys.length ? earlier.current : undefined;
  }

  /** Nothing has been scanned here before. */
  get isEmpty(): boolean {
    return this.saved().keys.length === 0;
  }

  /** `isValid` says whether all else that a result was made from is still the same. */
  get<Result>(key: string, stamp: string | undefined, isValid?: (result: Result) => boolean): Result | undefined {
    const { positions, stamps, results } = this.saved();
    const position = positions.get(key) ?? -1;
    const packed = results[position];
    if (!stamp || !packed || stamps[position] !== stamp) return undefined;
    const result: Result = JSON.parse(packed);
    if (isValid?.(result) === false) return undefined;
    this.add(key, stamp, packed);
    return result;
  }

  set(key: string, stamp: string | undefined, result: PackedResult): void {
    if (!stamp) return;
    this.add(key, stamp, result);
    this.hasNewResults = true;
  }

  /** Some results were known and some were not, as while somebody works on the files. */
  get isBeingEdited(): boolean {
    return this.hasNewResults && this.saved().keys.length > 0;
  }

  save(): void {
    if (this.hasNewResults || this.current.keys.length < this.saved().keys.length) this.file.save(this.current);
  }

  private add(key: string, stamp: string, result: PackedResult): void {
    this.current.keys.push(key);
    this.current.stamps.push(stamp);
    this.current.results.push(result);
  }
}

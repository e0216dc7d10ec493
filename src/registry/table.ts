import type { Entry } from "../catalog/entry.ts";
import { entryAt, groupAt, type Snapshot } from "../finder/snapshot.ts";
import { compareText } from "../util/text.ts";
import { type Field, type Filter, isVirtual, valuesOf } from "./fields.ts";
import { publicEntry, withheldEntry } from "./public-entry.ts";

const MOST_KEPT = 32;
const tables = new WeakMap<Snapshot, Table>();

/** A snapshot's entries as they are served, to filter and count. Filters see nothing that a reply would hide. */
export class Table {
  readonly snapshot: Snapshot;
  readonly positions: number[];
  private readonly entries: (Entry | undefined)[];
  private readonly kept = new Map<string, unknown>();

  static of(snapshot: Snapshot): Table {
    const table = tables.get(snapshot) ?? new Table(snapshot);
    tables.set(snapshot, table);
    return table;
  }

  private constructor(snapshot: Snapshot) {
    this.snapshot = snapshot;
    this.positions = [...snapshot.identifiers.keys()];
    this.entries = new Array(this.positions.length);
  }

  entryAt(position: number): Entry {
    const { snapshot } = this;
    const { isSuspect, type, findings, repository } = groupAt(snapshot, position);
    this.entries[position] ??= {
      ...(isSuspect
        ? withheldEntry(snapshot.identifiers[position] ?? "", type, findings)
        : publicEntry(entryAt(snapshot, position))),
      repository,
    };
    return this.entries[position];
  }

  /** Keeps the results of the latest kinds of work over all entries. */
  once<Result>(key: unknown, work: () => Result): Result {
    const name = JSON.stringify(key);
    const result = (this.kept.get(name) as Result | undefined) ?? work();
    this.kept.delete(name);
    if (this.kept.set(name, result).size > MOST_KEPT) this.kept.delete(this.kept.keys().next().value ?? "");
    return result;
  }

  /** The positions that have each value. */
  private column(field: Field): Map<string, number[]> {
    return this.once(field, () => {
      const { snapshot } = this;
      const column = new Map<string, number[]>();
      for (const [position, identifier] of snapshot.identifiers.entries()) {
        const { type, repository } = groupAt(snapshot, position);
        const entry = isVirtual(field) ? { identifier, type, repository } : this.entryAt(position);
        for (const value of valuesOf(entry, field))
          if (!column.get(value)?.push(position)) column.set(value, [position]);
      }
      return column;
    });
  }

  /** Tells the entries that pass every filter; undefined where there is none. */
  accepting(filters: Filter[]): ((position: number) => boolean) | undefined {
    if (!filters.length) return undefined;
    const passed = new Uint8Array(this.positions.length);
    for (const [index, { field, values }] of filters.entries()) {
      const column = this.column(field);
      for (const value of new Set(values))
        for (const position of column.get(value) ?? []) if (passed[position] === index) passed[position] = index + 1;
    }
    return (position) => passed[position] === filters.length;
  }

  facet(field: Field, among: number[], limit: number, minCount: number) {
    const isAmong = new Set(among);
    const all = [...this.column(field)]
      .map(([value, positions]) => ({ value, count: positions.filter((position) => isAmong.has(position)).length }))
      .filter(({ count }) => count >= Math.max(minCount, 1))
      .sort((a, b) => b.count - a.count || compareText(a.value, b.value));
    return {
      buckets: all.slice(0, limit),
      otherCount: all.slice(limit).reduce((sum, { count }) => sum + count, 0) || undefined,
    };
  }
}

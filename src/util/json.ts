export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export const asObject = (value: unknown): JsonObject => (isObject(value) ? value : {});

export const asText = (value: unknown): string | undefined =>
  typeof value === "string" && value.trim() ? value : undefined;

export const asArray = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** The strings of a list, or a lone string as a list. */
export function asStrings(value: unknown): string[] {
  return (Array.isArray(value) ? value : [value]).filter((item) => typeof item === "string");
}

export const unique = <T>(items: Iterable<T>): T[] => [...new Set(items)];

/** For optional fields, which are left out in place of an empty list. */
export const unlessEmpty = <T>(items: T[] | undefined): T[] | undefined => (items?.length ? items : undefined);

export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** A copy of a JSON value with every string changed. */
export function mapStrings<T>(value: T, change: (text: string) => string): T {
  if (typeof value === "string") return change(value) as T;
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change)) as T;
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapStrings(item, change)])) as T;
}

/** Each item with how often it occurs, the commonest first. */
export const commonest = <T>(items: T[]): [item: T, count: number][] =>
  [...groupBy(items, (item) => item)]
    .map(([item, { length }]): [T, number] => [item, length])
    .sort((a, b) => b[1] - a[1]);

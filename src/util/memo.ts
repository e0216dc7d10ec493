export function once<Result>(make: () => Result): () => Result {
  let made: { result: Result } | undefined;
  return () => {
    made ??= { result: make() };
    return made.result;
  };
}

/** The value under a key, which is made and kept on first use. */
export function remembered<Key, Value>(
  table: { get(key: Key): Value | undefined; has(key: Key): boolean; set(key: Key, value: Value): unknown },
  key: Key,
  make: () => Value,
): Value {
  const known = table.get(key);
  if (known !== undefined || table.has(key)) return known as Value;
  const made = make();
  table.set(key, made);
  return made;
}

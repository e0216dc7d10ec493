/** Takes off what both lists start and end with, and tells how many items each of those was. */
export function trimShared(a: string[], b: string[]): [head: number, tail: number] {
  const most = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < most && a[head] === b[head]) head++;
  while (head + tail < most && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  for (const items of [a, b]) {
    items.length -= tail;
    items.splice(0, head);
  }
  return [head, tail];
}

/**
 * Every match of a global pattern. `matchAll` gives the same, but copies the pattern on each call, which costs more
 * than searching a short text does.
 */
export function matchesOf(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    matches.push(match);
    if (!match[0]) pattern.lastIndex++;
  }
  return matches;
}

/** A test for what stands right before an offset. It reads backwards, where a closing `$` would try every place. */
export function precededBy(pattern: RegExp): (text: string, offset: number) => boolean {
  const behind = new RegExp(`(?<=${pattern.source})`, `${pattern.flags}y`);
  return (text, offset) => {
    behind.lastIndex = offset;
    return behind.test(text);
  };
}

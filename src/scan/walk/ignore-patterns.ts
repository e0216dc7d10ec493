/** `*` among the characters of a name, or `**` among the names of a path. */
const ANY = Symbol("any number of items");
type Glob<Item> = (typeof ANY | ((item: Item) => boolean))[];

/** Only the latest star is ever tried again, so no pattern takes exponential time, as a regular expression could. */
function matches<Item>(glob: Glob<Item>, items: ArrayLike<Item>): boolean {
  let step = 0;
  let star = -1;
  let resumeAt = 0;
  for (let at = 0; at < items.length; ) {
    const test = glob[step++];
    if (test === ANY) {
      star = step;
      resumeAt = at;
    } else if (test?.(items[at] as Item)) at++;
    else if (star === -1) return false;
    else {
      step = star;
      at = ++resumeAt;
    }
  }
  while (glob[step] === ANY) step++;
  return step === glob.length;
}

const NAMED_CLASSES = new Map(
  Object.entries({
    alnum: "0-9A-Za-z",
    alpha: "A-Za-z",
    blank: " \t",
    cntrl: "\0-\x1f\x7f",
    digit: "0-9",
    graph: "!-~",
    lower: "a-z",
    print: " -~",
    punct: "!-/:-@[-`{-~",
    space: " \t\n\r",
    upper: "A-Z",
    xdigit: "0-9A-Fa-f",
  }),
);

/** For what stands between the brackets of `[!a-z_]`. */
function classTest(body: string): (character: string) => boolean {
  const isNegated = /^[!^]/.test(body);
  const members = body.slice(Number(isNegated)).replace(/\[:(\w+):\]/g, (_, name) => NAMED_CLASSES.get(name) ?? "");
  const ranges = [...members.matchAll(/\\?(.)(?:-\\?(.))?/gs)];
  return (character) =>
    ranges.some(([, low = "", high = low]) => character === low || (character > low && character <= high)) !==
    isNegated;
}

const GLOB_TOKEN =
  /\*+|\\.|\[(?:[!^]|(?![!^]))(?:\[:\w+:\]|\\.|[^\\])(?:\[:\w+:\]|\\.|\[(?!:\w+:\])|[^\\[\]]){0,200}\]|./gs;
const WILDCARD = /[*?[\]\\]/;

function nameTest(written: string): (name: string) => boolean {
  if (!WILDCARD.test(written)) return (name) => name === written;
  const glob = (written.match(GLOB_TOKEN) ?? []).map((token): Glob<string>[number] => {
    if (token.startsWith("*")) return ANY;
    if (token === "?") return () => true;
    // To git, an unclosed bracket or a backslash at the end matches nothing.
    if (token === "[" || token === "\\") return () => false;
    return token.startsWith("[") ? classTest(token.slice(1, -1)) : (character) => character === token.at(-1);
  });
  return (name) => matches(glob, name);
}

function pathTest(body: string): (path: string) => boolean {
  if (!body.includes("/")) {
    const test = nameTest(body);
    return (path) => test(path.slice(path.lastIndexOf("/") + 1));
  }
  const names = body.replace(/^\//, "").split("/");
  const glob = names.flatMap((name, index): Glob<string> => {
    if (!/^\*\*+$/.test(name)) return [nameTest(name)];
    // `build/**` is what lies in the folder, and not the folder itself.
    return index === names.length - 1 ? [() => true, ANY] : [ANY];
  });
  return (path) => matches(glob, path.split("/"));
}

interface Pattern {
  isNegated: boolean;
  foldersOnly: boolean;
  body: string;
  /** Text that every matching path holds. */
  clue: string;
  /** The character that every matching path ends with, or "". */
  ending: string;
  /** Most patterns never come near a match, so this is made only when one does. */
  test: ((path: string) => boolean) | undefined;
}

function patternOf(line: string): Pattern {
  const isNegated = line.startsWith("!");
  const foldersOnly = line.endsWith("/");
  const body = line.slice(Number(isNegated), line.length - Number(foldersOnly));
  const literals = body.split(/\/?\*\*\/?|[*?\\]|\[(?:.*\])?|^\//);
  const clue = literals.reduce((longest, each) => (each.length > longest.length ? each : longest));
  return { isNegated, foldersOnly, body, clue, ending: literals.at(-1)?.slice(-1) ?? "", test: undefined };
}

/** Longer lines name no real path, and would be slow to compile. */
const LONGEST_PATTERN = 1024;

/** Spaces at the end of a line count only behind a backslash. */
function trimmed(line: string): string {
  let end = line.length;
  while (line[end - 1] === " ") end--;
  let start = end;
  while (line[start - 1] === "\\") start--;
  return line.slice(0, end + ((end - start) % 2));
}

/** The patterns of one ignore file: https://git-scm.com/docs/gitignore#_pattern_format */
export class IgnorePatterns {
  /** The last line first, since it wins. */
  private readonly patterns: Pattern[];
  /** A path's last character rules out most patterns. */
  private readonly byLastCharacter = new Map<string, Pattern[]>();

  constructor(text: string) {
    this.patterns = text
      .split(/\r?\n/)
      .filter((line) => line && line.length <= LONGEST_PATTERN && !line.startsWith("#"))
      .map((line) => patternOf(trimmed(line)))
      .reverse();
  }

  /** Undefined where no pattern speaks of the path. The folders above it are the caller's to check. */
  ignores(path: string, isFolder: boolean): boolean | undefined {
    for (const pattern of this.candidatesFor(path.slice(-1))) {
      if ((pattern.foldersOnly && !isFolder) || !path.includes(pattern.clue)) continue;
      pattern.test ??= pathTest(pattern.body);
      if (pattern.test(path)) return !pattern.isNegated;
    }
    return undefined;
  }

  private candidatesFor(last: string): Pattern[] {
    let candidates = this.byLastCharacter.get(last);
    if (!candidates) {
      candidates = this.patterns.filter(({ ending }) => !ending || ending === last);
      this.byLastCharacter.set(last, candidates);
    }
    return candidates;
  }
}

import type { Dialect, Interface } from "../catalog/record.ts";

const POSIX: Dialect = { equals: true, glues: true, takesAnyWord: true, doubleDash: true };
const LOOSE: Dialect = { equals: true, operandsFirst: true, negates: true };

/** For records that name their parser and hold no dialect, as the first release wrote them. No parser is added here. */
const FIRST_DIALECTS: Record<string, Dialect> = {
  argparse: { equals: true, glues: true, doubleDash: true, dropsDoubleDash: true, knowsNegativeNumbers: true },
  optparse: POSIX,
  click: POSIX,
  typer: POSIX,
  getopt: POSIX,
  commander: POSIX,
  parseArgs: { equals: true, glues: true, doubleDash: true },
  docopt: { equals: true, glues: true },
  getopts: { takesAnyWord: true, doubleDash: true },
  case: { takesAnyWord: true, mayReadByPlace: true },
  argv: { mayReadByPlace: true },
  yargs: { ...LOOSE, knowsNegativeNumbers: true },
  cac: LOOSE,
  sade: { ...LOOSE, doubleDash: true },
  meow: { ...LOOSE, doubleDash: true },
  minimist: { ...LOOSE, doubleDash: true },
  make: {},
  just: { equals: true, doubleDash: true, mayReadByPlace: true },
  task: {},
};

export function dialectOf({ parser = "", dialect, doubleDash, complete, arguments: all }: Interface): Dialect {
  const known = dialect ?? (Object.hasOwn(FIRST_DIALECTS, parser) ? FIRST_DIALECTS[parser] : undefined) ?? {};
  const readsByPlaceOnly = known.mayReadByPlace && complete === true && all.every(({ kind }) => kind === "positional");
  return { ...known, doubleDash: known.doubleDash || doubleDash, hasNoFlags: readsByPlaceOnly };
}

import type { Plugin } from "../plugin.ts";

// The languages read these themselves, as no library is involved.

export const argv: Plugin = {
  name: "argv",
  about: {
    group: "Shell",
    title: "`$1`, `sys.argv`, `process.argv`",
    reads: "Positionals, named after their variables, and the flags that words are compared with",
  },
  dialect: { mayReadByPlace: true },
};

export const shellCase: Plugin = {
  name: "case",
  about: {
    group: "Shell",
    title: "`case`",
    reads: 'Flags, subcommands, `${1:?}`, functions that are given `"$@"` or are run by their names',
  },
  dialect: { takesAnyWord: true, mayReadByPlace: true, flagSpelling: "exact" },
};

export const getopts: Plugin = {
  name: "getopts",
  about: { group: "Shell", title: "`getopts`", reads: "Flags; help from the usage text" },
  dialect: { takesAnyWord: true, doubleDash: true },
};

// A suggested command keeps the words as they were written, so that variables and globs still expand.

import type { Step } from "../shell/step.ts";

const WRITTEN_WORD = /(?:[^\s'"\\]|\\.|'[^']*'|"(?:\\.|[^"\\])*")+/g;

/** Each word of `argv` with its quotes. Undefined where the text cannot be split so simply. */
export function writtenWords({ text, argv, env = [], redirects = [] }: Step): string[] | undefined {
  const bare = redirects.reduce((rest, redirect) => rest.replace(` ${redirect}`, ""), text);
  const words = bare.match(WRITTEN_WORD) ?? [];
  return words.length === env.length + argv.length ? words.slice(env.length) : undefined;
}

/** The step with its variables, and with other words. */
export function retype(step: Step, change: (words: string[]) => string[]): string | undefined {
  const words = writtenWords(step);
  const variables = step.text.match(WRITTEN_WORD)?.slice(0, step.env?.length ?? 0) ?? [];
  return words && [...variables, ...change(words)].join(" ");
}

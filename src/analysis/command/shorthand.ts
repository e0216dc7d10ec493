import type { Draft } from "./command.ts";

/**
 * An argument of a well-known tool, as tables spell it: `--flag`, `--flag=` for one that takes a value, `name` for an
 * operand and `name!` for a required one. A closing `*` says that it repeats.
 */
export function draftOf(written: string): Draft {
  const [, name = "", mark, star] = written.match(/^(.*?)([=!])?(\*)?$/) ?? [];
  if (!name.startsWith("-")) return mark ? { name, required: true } : { name, nargs: star ? "*" : "?" };
  return {
    flags: [name],
    takesValue: Boolean(mark),
    type: mark ? "string" : "boolean",
    repeats: Boolean(star) || undefined,
  };
}

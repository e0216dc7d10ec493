import type { Draft } from "./command.ts";

/** One option for each letter of `ab:c::` and each long name, where `:` or `=` marks a value and `::` an optional one. */
export function optionsOfSpec(short: string, long: string[]): Draft[] {
  const draftOf = (flag: string, mark: string): Draft => ({
    flags: [flag],
    takesValue: mark !== "",
    type: mark ? "string" : "boolean",
    ...(mark === "::" && { nargs: "?", joined: true }),
  });
  return [
    ...[...short.matchAll(/([A-Za-z0-9?@#%])(:{0,2})/g)].map(([, letter, mark = ""]) => draftOf(`-${letter}`, mark)),
    ...long.flatMap((written) => {
      const [, name, mark = ""] = written.trim().match(/^(\w[\w.-]*)(=|:{0,2})$/) ?? [];
      return name ? [draftOf(`--${name}`, mark)] : [];
    }),
  ];
}

/** Makes one option of those that the program treats as one. */
export function mergeAliases(options: Draft[], groups: string[][]): Draft[] {
  let merged = options;
  for (const group of groups) {
    const [first, ...others] = merged.filter(({ flags }) => flags?.some((flag) => group.includes(flag)));
    if (!first) continue;
    for (const other of others)
      Object.assign(first, other.takesValue ? other : {}, { flags: [...(first.flags ?? []), ...(other.flags ?? [])] });
    merged = merged.filter((option) => !others.includes(option));
  }
  return merged;
}

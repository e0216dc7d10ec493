import type { Effect, InspectRecord } from "./record.ts";

/** More lines than this tell a reader nothing new. */
const MOST_OF_A_KIND = 3;

/** Without repeats, and with only the first few places of each effect. One place is enough in another file. */
export function condenseEffects(all: Effect[]): Effect[] {
  const kept: Effect[] = [];
  for (const each of all) {
    const alike = kept.filter(({ effect }) => effect === each.effect);
    const isKnown = alike.some(({ line, path }) => line === each.line && path === each.path);
    if (!isKnown && alike.length < (each.path ? 1 : MOST_OF_A_KIND)) kept.push(each);
  }
  return kept;
}

/** The effects of a program, or of one of its subcommands. */
export function effectsOfCommand(
  record: Pick<InspectRecord, "effects" | "commands">,
  command: string[] = [],
): Effect[] {
  const key = command.join(" ");
  const subcommand = key ? record.commands?.find((each) => each.command.join(" ") === key) : undefined;
  return subcommand?.effects ?? record.effects ?? [];
}

export const effectNames = (effects: Effect[]) => [...new Set(effects.map(({ effect }) => effect))];

import { helpForWord, positionalsOf, type UsageText } from "../text/usage.ts";
import type { Command } from "./command.ts";

/**
 * For a parser that hands its leftover words to the program: lists the positionals that the usage line names.
 * The parser does not insist on them, so neither do we.
 */
export function addOperands(command: Command, usage: UsageText | undefined, readsLeftovers = false): void {
  if (command.children.length || command.arguments.some(({ flags }) => !flags)) return;
  const named = usage?.synopses.map(positionalsOf).find((drafts) => drafts.length) ?? [];
  for (const { name = "", nargs } of named) {
    command.add({ name, help: usage && helpForWord(name, usage), nargs: nargs === "+" || nargs === "*" ? "*" : "?" });
  }
  if (!named.length && readsLeftovers) command.add({ name: "args", help: "The words after the options.", nargs: "*" });
}

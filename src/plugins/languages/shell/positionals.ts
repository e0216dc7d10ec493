import type { Command, Draft } from "../../../analysis/command/command.ts";
import { matchesOf } from "../../../analysis/text/matching.ts";
import { helpForWord, positionalsOf, type UsageText } from "../../../analysis/text/usage.ts";
import { remembered } from "../../../util/memo.ts";
import type { Cursor } from "./cursor.ts";

const MOST_POSITIONS = 12;

/** The words that one command takes by their place. Positions count from the start of the script's command line. */
export class Positionals {
  readonly command: Command;
  readonly parent: Positionals | undefined;
  /** The position of this command's own name. */
  readonly base: number;
  /** The position of its subcommand's name. */
  dispatchAt: number | undefined;
  private readonly drafts = new Map<number, Draft>();
  /** The position from which each of its options is looked for. It is `Infinity` for one that stays among the words. */
  private readonly optionPositions = new Map<Draft, number>();
  /** The last position that is read by its number, and the last that has been put in a variable so far. */
  private lastNumbered = 0;
  lastAssigned = 0;
  /** Flags that are looked for at one position and not shifted away. Only one word can stand there. */
  private readonly rivals = new Map<number, object>();
  private rest: { from: number; name: string | undefined } | undefined;

  constructor(command: Command, parent?: Positionals, base = 0) {
    this.command = command;
    this.parent = parent;
    this.base = base;
  }

  at(position: number): Draft {
    if (position <= this.base && this.parent) return this.parent.at(position);
    const draft = this.drafts.get(position) ?? {};
    if (position - this.base <= MOST_POSITIONS) this.drafts.set(position, draft);
    return draft;
  }

  noteRead(position: number, variable: string | undefined): Draft {
    this.lastNumbered = Math.max(this.lastNumbered, position);
    if (variable) this.lastAssigned = Math.max(this.lastAssigned, position);
    const draft = this.at(position);
    draft.name ??= variable;
    return draft;
  }

  placeOption(option: Draft, position: number): void {
    if (!this.optionPositions.has(option)) this.optionPositions.set(option, position);
  }

  rivalsAt(position: number): object {
    return remembered(this.rivals, position, () => ({}));
  }

  private get last(): number {
    return Math.max(this.base, ...this.drafts.keys());
  }

  /** Says of each option which of the command's other words come before it. */
  private orderOptions(): void {
    const { dispatchAt = Infinity, base } = this;
    for (const [option, position] of this.optionPositions) {
      const isLate = position > dispatchAt;
      const before = Math.min(position - 1, isLate ? Infinity : this.lastNumbered) - (isLate ? dispatchAt : base);
      if (isLate) option.afterCommand = true;
      if (before > 0) option.afterOperands = before === Infinity ? "all" : before;
    }
  }

  takeRest(from: number, name: string | undefined): void {
    this.rest = { from: Math.max(from, this.rest?.from ?? 0), name: name ?? this.rest?.name };
  }

  finish(usage: UsageText | undefined): void {
    const { command, last, dispatchAt = Infinity } = this;
    this.orderOptions();
    // A word that the parent reads after the subcommand's name is the parent's argument.
    const first = Math.max(this.base, this.parent?.last ?? 0) + 1;
    const positions = Array.from({ length: last - first + 1 }, (_, index) => first + index).filter(
      (position) => position !== dispatchAt,
    );
    const drafts = positions.map((position): Draft => {
      const draft = this.drafts.get(position);
      const exclusiveGroup = draft?.required ? undefined : this.rivals.get(position);
      return { ...draft, exclusiveGroup, afterCommand: position > dispatchAt || undefined };
    });
    const lastRequired = drafts.findLastIndex(({ required }) => required);
    if (this.rest && !command.children.length) {
      // A script that checks `$1` and then uses `"$@"` takes one list.
      const absorbed = this.rest.from <= last && !drafts.at(-1)?.name ? drafts.pop() : undefined;
      if (absorbed || this.rest.from > last)
        drafts.push({ ...absorbed, name: this.rest.name, nargs: absorbed?.required ? "+" : "*" });
    }
    const documented = this.parent || command.children.length ? [] : positionalsOf(usage?.synopses[0]);
    const names = new Set<string>();
    for (const [index, draft] of drafts.entries()) {
      const told = documented[index]?.name;
      let name =
        draft.name?.toLowerCase().replace(/^_+(?=.)/, "") ?? told ?? (draft.nargs ? "args" : `arg${index + 1}`);
      if (names.has(name)) name += index + 1;
      names.add(name);
      const required = index <= lastRequired;
      const help = (usage && (helpForWord(name, usage) ?? helpForWord(told ?? "", usage))) ?? draft.help;
      command.add({ ...draft, name, help, required, nargs: draft.nargs ?? (required ? undefined : "?") });
    }
  }
}

/** The script stops when `test` holds, or when it fails if `isNegated`: see which words that makes required. */
export function demand(test: string, isNegated: boolean, cursor: Cursor, positionals: Positionals): void {
  if ((isNegated ? /\|\|| -o / : /&&| -a /).test(test)) return;
  const [, relation = "", amount] = test.match(/\$\{?#\}?"? *(-\w\w|[=!<>]+) *"?(\d+)/) ?? [];
  const least = (
    isNegated
      ? { "-ge": 0, "-eq": 0, "=": 0, "==": 0, ">=": 0, "-gt": 1, ">": 1 }
      : { "-lt": 0, "-ne": 0, "!=": 0, "<": 0, "-le": 1 }
  )[relation as "-ge"];
  const needed =
    least === undefined
      ? Number(amount === "0" && (isNegated ? /ne|!=/ : /eq|^==?$/).test(relation))
      : Number(amount) + least;
  if (needed > 0) positionals.at(cursor.shifted + needed).required = true;
  for (const [, word = ""] of matchesOf(test, isNegated ? /(?<!! )-n +(\S+)/g : /(?<!! )-z +(\S+)/g)) {
    const position = cursor.positionOf(word);
    // A word with a fallback is already known to be optional.
    if (position !== undefined) positionals.at(position).required ??= true;
  }
}

/** What the `:?message` or `:-fallback` of an expansion says about its word. */
export function readModifier(modifier: string, draft: Draft, isCertain: boolean): void {
  const [, mark, word = ""] = modifier.match(/^:?([-=?])["']?(.*?)["']?$/s) ?? [];
  if (mark === "?" && isCertain)
    Object.assign(draft, { required: true, help: /usage|\$/i.test(word) ? undefined : word });
  else if (mark && mark !== "?" && word) {
    draft.required ??= false;
    if (!/[$`~]/.test(word)) draft.default ??= word;
  }
}

import type { Argument, Interface, Subcommand } from "../../catalog/record.ts";
import { isList, startsWith } from "../../inspect/scope.ts";
import type { Resource } from "../../plugins/resource.ts";
import { unlessEmpty } from "../../util/json.ts";

const isSamePath = (a: string[], b: string[]) => a.length === b.length && startsWith(a, b);

/** Reads the words that a task always gives its program, as that program would, to learn what it still takes. */
class FixedWords {
  /** The subcommand that they choose. */
  path: string[] = [];
  remaining: Argument[];
  /** They choose a subcommand that was not read, so nothing is known of what may follow. */
  isLost = false;
  /** How many flags and operands they give that subcommand. */
  private flags = 0;
  private operands = 0;
  private hasEndedOptions = false;
  private readonly commands: Subcommand[];

  constructor({ arguments: all = [], commands = [] }: Partial<Interface>, words: string[]) {
    this.remaining = all.map((argument) => ({ ...argument }));
    this.commands = commands;
    for (let at = 0; at < words.length; at++) {
      const word = words[at] ?? "";
      if (word === "--") this.hasEndedOptions = true;
      else if (/^-./.test(word) && !this.hasEndedOptions) at += this.readFlag(word);
      else this.readOperand(word);
    }
  }

  /** Gives the number of further words that the flag takes. */
  private readFlag(word: string): number {
    this.flags++;
    const find = (flag: string | undefined) =>
      this.remaining.find(({ flags, command = [] }) => startsWith(this.path, command) && flags?.includes(flag ?? ""));
    const whole = find(word.split("=")[0]);
    // In `-ve prod` the last letter takes the value.
    const letters = whole || word.startsWith("--") ? [] : [...word.slice(1)].map((letter) => find(`-${letter}`));
    const valued = letters.findIndex((option) => option?.takesValue);
    for (const option of [whole, ...(valued === -1 ? letters : letters.slice(0, valued + 1))])
      if (option) this.markGiven(option);
    if (whole?.takesValue && !whole.joined && !word.includes("=")) return Number(whole.nargs) || 1;
    return valued !== -1 && valued === letters.length - 1 ? 1 : 0;
  }

  private readOperand(word: string): void {
    const children = this.commands.filter(({ command }) => isSamePath(command.slice(0, -1), this.path));
    const chosen = children.find(({ command, aliases }) => command.at(-1) === word || aliases?.includes(word));
    if (chosen && !this.isLost) {
      this.path = chosen.command;
      this.flags = 0;
      this.operands = 0;
      return;
    }
    this.operands++;
    const positional = this.remaining.find((each) => each.kind === "positional" && this.isAtThisLevel(each));
    this.isLost ||= !positional && children.length > 0;
    if (!positional) return;
    this.markGiven(positional);
    if (isList(positional)) positional.nargs = "*";
    else this.remaining = this.remaining.filter((argument) => argument !== positional);
  }

  /** It may be given again, but no longer has to be. Its group is met, and its rivals are out. */
  private markGiven(argument: Argument): void {
    const { conflicts = [], oneOf = [], command = [] } = argument;
    const isBeside = (other: Argument, keys: string[]) =>
      isSamePath(other.command ?? [], command) && keys.includes(other.key ?? "");
    for (const other of this.remaining) if (isBeside(other, oneOf)) other.oneOf = undefined;
    this.remaining = this.remaining.filter((other) => !isBeside(other, conflicts));
    Object.assign(argument, { required: false, default: undefined, conflicts: undefined });
  }

  isAtThisLevel({ command = [], afterCommand }: Argument): boolean {
    return isSamePath(command, this.path) || (afterCommand === true && startsWith(this.path, command));
  }

  /** Whether the program would still look for this argument after the fixed words. */
  heeds(argument: Argument): boolean {
    if (argument.kind === "positional" || !this.isAtThisLevel(argument)) return true;
    const { heeded, afterOperands = 0 } = argument;
    if (this.hasEndedOptions || (heeded === "in-place" && this.flags > 0)) return false;
    return !heeded || afterOperands === "all" || this.operands <= afterOperands;
  }

  /** The argument as one of the task's own. */
  rebase(argument: Argument): Argument {
    const { afterOperands, command = [] } = argument;
    const isCounted = typeof afterOperands === "number" && this.isAtThisLevel(argument);
    return {
      ...argument,
      command: unlessEmpty(command.slice(this.path.length)),
      afterOperands: isCounted ? Math.max(afterOperands - this.operands, 0) || undefined : afterOperands,
    };
  }
}

/**
 * What is left of a program's interface for the caller of a task that gives it the words `before`. Where the task has
 * words `after` the caller's too, an operand of the caller's would take their place, so only flags are left.
 */
export function interfaceAfter(
  { record, description }: Resource,
  before: string[],
  after: string[] = [],
): Interface & { description: string | undefined } {
  const fixed = new FixedWords(record, before);
  if (fixed.isLost) return { description: undefined, arguments: [], complete: false };
  const whole = after.length ? new FixedWords(record, [...before, ...after]) : fixed;
  const hasLaterOperand = after.some((word) => !word.startsWith("-"));
  const { path } = fixed;
  const isBelow = (command: string[] = []) => !hasLaterOperand && startsWith(command, path);
  const fitsBetween = ({ kind, afterOperands }: Argument) => !hasLaterOperand || (kind === "option" && !afterOperands);
  const reachable = whole.remaining.filter((each) => fixed.isAtThisLevel(each) || isBelow(each.command));
  const usable = reachable.filter((each) => fixed.heeds(each) && fitsBetween(fixed.rebase(each)));
  const chosen = record.commands?.find(({ command }) => isSamePath(command, whole.path));
  const below = record.commands?.filter(({ command }) => command.length > path.length && isBelow(command)) ?? [];
  return {
    description: chosen?.description || description,
    arguments: usable.map((argument) => fixed.rebase(argument)),
    unheededFlags: unlessEmpty(reachable.flatMap((each) => (usable.includes(each) ? [] : (each.flags ?? [])))),
    commands: unlessEmpty(below.map((sub) => ({ ...sub, command: sub.command.slice(path.length) }))),
    needsCommand: (chosen ?? record).needsCommand,
    parser: record.parser,
    complete: chosen?.complete ?? record.complete,
    doubleDash: record.doubleDash,
    usageText: record.usageText,
  };
}

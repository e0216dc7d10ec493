import type { Dialect } from "../catalog/record.ts";
import type { Problem } from "./problems.ts";
import { problemWith } from "./problems.ts";
import type { Keyed } from "./scope.ts";
import { operandsBefore } from "./scope.ts";
import { type Given, Refusal } from "./values.ts";

export const LEADING_DASH = "starts with a dash, which this program would take for a flag";

interface Spelled {
  option: Keyed;
  words: string[];
}

/** Whether the next word would be taken for one more of its values. */
function isOpenEnded({ option: { nargs, joined, flags }, words }: Spelled): boolean {
  return nargs === "+" || nargs === "*" || (nargs === "?" && !joined && flags.includes(words.at(-1) ?? ""));
}

const impliedWords = ({ choiceWords = {} }: Keyed, choice: string) =>
  Object.hasOwn(choiceWords, choice) ? (choiceWords[choice] ?? []) : [];

/** Writes checked values as words, in the order and spelling that one parser understands. */
export class Speller {
  readonly problems: Problem[] = [];
  private readonly dialect: Dialect;
  private readonly given: Map<Keyed, Given>;

  constructor(dialect: Dialect, given: Map<Keyed, Given>) {
    this.dialect = dialect;
    this.given = given;
  }

  /** The words of one command's own arguments. `isLast` says that no subcommand follows. */
  level(group: Keyed[], isLast: boolean): string[] {
    const positionals = group.filter(({ kind }) => kind === "positional");
    const options = group
      .filter(({ kind }) => kind === "option")
      .map((option) => ({ option, words: this.attempt(option, () => this.option(option)) }))
      .filter(({ words }) => words.length);
    const ending = options.filter(({ option }) => option.takesRest);
    if (ending[0] && (ending.length > 1 || !isLast))
      this.problems.push(problemWith(ending[0].option, "takes the rest of the line, so nothing can follow it"));
    const after = (count: number) =>
      options.filter(({ option }) => !option.takesRest && operandsBefore(option, positionals) === count);

    // A program that reads its first operands by their place would take an earlier flag for one of them.
    const leading = Math.max(0, ...options.map(({ option }) => operandsBefore(option, positionals)));
    const start = positionals.slice(0, leading).flatMap((positional, place) => {
      const flag = options.find(({ option }) => operandsBefore(option, positionals) > place)?.option.name;
      const operand = this.attempt(positional, () => this.operand(positional, false, flag));
      return [...after(place).flatMap(({ words }) => words), ...operand];
    });
    const middle = this.optionsAndOperands(
      after(leading),
      positionals.slice(leading),
      isLast,
      isLast && !ending.length,
    );
    const implied = positionals.flatMap((each) => this.wordsGiven(each).flatMap((word) => impliedWords(each, word)));
    return [...start, ...middle, ...implied, ...ending.flatMap(({ words }) => words)];
  }

  private optionsAndOperands(options: Spelled[], positionals: Keyed[], isLast: boolean, endsLine: boolean): string[] {
    const { dialect } = this;
    // An option that takes any number of words goes first, where the next flag ends it.
    const ordered = [...options.filter(isOpenEnded), ...options.filter((each) => !isOpenEnded(each))];
    const flags = ordered.flatMap(({ words }) => words);
    const open = ordered.slice(-1).find(isOpenEnded);
    if (open && !isLast)
      this.problems.push(problemWith(open.option, "would swallow the subcommand's name; give another option with it"));

    const canEndOptions = endsLine && dialect.doubleDash === true;
    const remainder = positionals.find((each) => each.takesRest && this.wordsGiven(each).length);
    const operands = this.operands(positionals, canEndOptions);
    const rest = remainder ? this.attempt(remainder, () => this.remainder(remainder, operands, open)) : [];
    if (operands.some((word) => this.looksLikeFlag(word))) return [...flags, "--", ...operands, ...rest];
    const stopsAtOperand = options.some(({ option }) => option.heeded);
    if (!stopsAtOperand && (dialect.operandsFirst || (open && !canEndOptions))) return [...operands, ...flags, ...rest];
    const needsSeparator = operands.length > 0 && canEndOptions && (open || (dialect.operandsFirst && flags.length));
    return [...flags, ...(needsSeparator ? ["--"] : []), ...operands, ...rest];
  }

  /** The words of argparse's REMAINDER. It would be handed any `--` that we put before them. */
  private remainder(positional: Keyed, operands: string[], open: Spelled | undefined): string[] {
    const words = this.wordsGiven(positional);
    const [first = ""] = words;
    if (operands.length && first === "--") throw new Refusal('starts with "--", which this program\'s parser drops');
    if (operands.length || first === "--") return words;
    if (this.looksLikeFlag(first)) throw new Refusal(LEADING_DASH);
    if (open) throw new Refusal(`would be swallowed by ${open.option.name}; give another option with it`);
    return words;
  }

  private wordsGiven(argument: Keyed): string[] {
    return [this.given.get(argument) ?? []].flat(2);
  }

  /** The `[a,b]` after a task's name. An empty place leaves an argument at its default. */
  brackets(positionals: Keyed[]): string {
    const places = positionals.flatMap((positional) =>
      this.attempt(positional, () => {
        const words = this.wordsGiven(positional);
        if (words.some((word) => /^$|^\s|\s$|\n/.test(word)))
          throw new Refusal("cannot be empty, hold a line break, or start or end with a space");
        return words.length ? words.map((word) => word.replace(/[\\,]/g, "\\$&")) : [""];
      }),
    );
    const used = places.slice(0, places.findLastIndex(Boolean) + 1);
    return used.length ? `[${used.join(",")}]` : "";
  }

  private attempt(argument: Keyed, spell: () => string[]): string[] {
    try {
      return spell();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.problems.push(problemWith(argument, error.message));
      return [];
    }
  }

  private looksLikeFlag(word: string): boolean {
    const { hasNoFlags, knowsNegativeNumbers } = this.dialect;
    return !hasNoFlags && /^-./s.test(word) && !(knowsNegativeNumbers && /^-(\d+|\d*\.\d+)$/.test(word));
  }

  private option(option: Keyed): string[] {
    const { negation } = option;
    const given = this.given.get(option) ?? [];
    if (given !== "off") return given.flatMap((words) => this.flagWith(option, words));
    if (negation) return [negation];
    if (option.default !== true || option.name.startsWith("--no")) return [];
    if (this.dialect.negates) return [`--no-${option.key}`];
    // argparse's `store_false` is on by default too, but there the flag is what turns it off.
    if (option.staysOn) throw new Refusal("is on by default, and has no flag that turns it off");
    return [];
  }

  private flagWith({ name, joined, nargs, takesRest }: Keyed, words: string[]): string[] {
    const { equals, glues, takesAnyWord, dropsDoubleDash } = this.dialect;
    const [word] = words;
    if (word === undefined) return [name];
    if (dropsDoubleDash && words.includes("--")) throw new Refusal('is "--", which this program\'s parser drops');
    if (takesRest) return [name, ...words];
    if (this.dialect.joinsWithColon) return joined || /^[-–—―]/.test(word) ? [`${name}:${word}`] : [name, word];
    const isShort = /^-[^-]$/.test(name);
    const attached = isShort ? name + word : `${name}=${word}`;
    if (joined) {
      if (isShort && !word) throw new Refusal("cannot be empty");
      return [attached];
    }
    const hasDash = words.some((each) => (words.length > 1 ? this.looksLikeFlag(each) : each.startsWith("-")));
    if (!hasDash) return [name, ...words];
    if (nargs === "?" && this.dialect.optionalTakesNoDash) throw new Refusal(LEADING_DASH);
    if (words.length === 1 && (isShort ? glues : equals)) return [attached];
    if (words.length === 1 && equals) return [`${name}=${word}`];
    if (word === "-" && words.length === 1) return [name, word];
    if (takesAnyWord && typeof (nargs ?? 1) === "number") return [name, ...words];
    throw new Refusal(LEADING_DASH);
  }

  private operands(positionals: Keyed[], canEndOptions: boolean): string[] {
    const lastOptional = positionals.findLastIndex((each) => each.required === false && this.wordsGiven(each).length);
    return positionals.flatMap((positional, index) => {
      const follower = index < lastOptional ? positionals[lastOptional]?.key : undefined;
      if (positional.takesRest) return [];
      return this.attempt(positional, () => this.operand(positional, canEndOptions, follower));
    });
  }

  /** With a `follower`, its place has to be filled even if it is optional. */
  private operand(positional: Keyed, mayHaveDash: boolean, follower: string | undefined): string[] {
    const words = this.wordsGiven(positional);
    if (this.dialect.dropsDoubleDash && words.includes("--"))
      throw new Refusal('is "--", which this program\'s parser drops');
    if (!mayHaveDash && words.some((word) => this.looksLikeFlag(word))) throw new Refusal(LEADING_DASH);
    if (words.length || !follower || positional.required !== false) return words;
    if (positional.default !== undefined) return [positional.default].flat().map(String);
    throw new Refusal(`is missing: it must be given, because "${follower}" comes after it`);
  }
}

import { split } from "shlex";
import type { Dialect, InspectRecord } from "../catalog/record.ts";
import { ArdError, usageError } from "../util/errors.ts";
import { isObject, unlessEmpty } from "../util/json.ts";
import { escapeRegExp, shorten } from "../util/text.ts";
import { dialectOf } from "./dialects.ts";
import { joinForPosix, plainWordsOf } from "./posix.ts";
import { lineForPowerShell } from "./powershell.ts";
import { powerShellHazards } from "./powershell-hazards.ts";
import { type Problem, problemWith, ValuesError } from "./problems.ts";
import { depthOf, type Keyed, namesOf, type Scope } from "./scope.ts";
import { argvFor, isAddress, POSIX_TERMINAL, respell, respellRecord, type Terminal } from "./terminal.ts";
import { usageLine } from "./usage-line.ts";
import { checkValues, type Given, Refusal } from "./values.ts";

export interface CommandLine {
  argv: string[];
  /** `argv`, quoted for the shell that was asked for. */
  commandLine: string;
  /** The folder to run it in. */
  cwd: string;
  warnings?: string[];
}

const LEADING_DASH = "starts with a dash, which this program would take for a flag";

/** Writes checked values as words, in the order and spelling that one parser understands. */
class Speller {
  readonly problems: Problem[] = [];
  private readonly dialect: Dialect;
  private readonly given: Map<Keyed, Given>;

  constructor(dialect: Dialect, given: Map<Keyed, Given>) {
    this.dialect = dialect;
    this.given = given;
  }

  /** The words of one command's own arguments. `isLast` says that no subcommand follows. */
  level(group: Keyed[], isLast: boolean): string[] {
    const { dialect } = this;
    const options = group.filter(({ kind }) => kind === "option");
    const spelled = options
      .map((option) => ({ option, words: this.attempt(option, () => this.option(option)) }))
      .filter(({ words }) => words.length);
    // An option that takes any number of words goes first, where the next flag ends it.
    const isOpen = ({ option, words }: (typeof spelled)[number]) =>
      option.nargs === "+" ||
      option.nargs === "*" ||
      (option.nargs === "?" && !option.joined && option.flags.includes(words.at(-1) ?? ""));
    const ordered = [...spelled.filter(isOpen), ...spelled.filter((each) => !isOpen(each))];
    const flags = ordered.flatMap(({ words }) => words);
    const open = ordered.slice(-1).find(isOpen);
    const canEndOptions = isLast && dialect.doubleDash === true;
    const operands = this.operands(
      group.filter(({ kind }) => kind === "positional"),
      canEndOptions,
    );
    if (open && !isLast)
      this.problems.push(problemWith(open.option, "would swallow the subcommand's name; give another option with it"));
    if (operands.some((word) => this.looksLikeFlag(word))) return [...flags, "--", ...operands];
    if (dialect.operandsFirst || (open && !canEndOptions)) return [...operands, ...flags];
    return [...flags, ...(open && operands.length ? ["--"] : []), ...operands];
  }

  /** The `[a,b]` after a task's name. An empty place leaves an argument at its default. */
  brackets(positionals: Keyed[]): string {
    const places = positionals.flatMap((positional) =>
      this.attempt(positional, () => {
        const words = [this.given.get(positional) ?? []].flat(2);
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

  private flagWith({ name, joined, nargs }: Keyed, words: string[]): string[] {
    const { equals, glues, takesAnyWord, dropsDoubleDash } = this.dialect;
    const [word] = words;
    if (word === undefined) return [name];
    if (dropsDoubleDash && words.includes("--")) throw new Refusal('is "--", which this program\'s parser drops');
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
    const wordsOf = (positional: Keyed) => [this.given.get(positional) ?? []].flat(2);
    const lastOptional = positionals.findLastIndex((each) => each.required === false && wordsOf(each).length > 0);
    return positionals.flatMap((positional, index) =>
      this.attempt(positional, () => {
        const words = wordsOf(positional);
        if (this.dialect.dropsDoubleDash && words.includes("--"))
          throw new Refusal('is "--", which this program\'s parser drops');
        if (!canEndOptions && words.some((word) => this.looksLikeFlag(word))) throw new Refusal(LEADING_DASH);
        if (words.length || index > lastOptional || positional.required !== false) return words;
        if (positional.default !== undefined) return [positional.default].flat().map(String);
        throw new Refusal(`is missing: it must be given, because "${positionals[lastOptional]?.key}" comes after it`);
      }),
    );
  }
}

function wordsOfInvoke(invoke: string): string[] {
  try {
    return split(invoke);
  } catch {
    throw new ArdError("its recorded command is not well quoted", "Run ard-catalogize again.");
  }
}

/** The command that gives the program exactly these values, or an error that names every wrong one. */
export function buildCommandLine(
  record: InspectRecord,
  scope: Scope,
  values: unknown,
  terminal = POSIX_TERMINAL,
): CommandLine {
  if (!isObject(values))
    throw usageError("values must be an object", 'Use the arguments\' keys, as in {"format": "zip"}.');
  if (!record.invoke)
    throw new ArdError("it has no known way to start", record.note ?? "Read its source to see how it is used.");
  if (isAddress(record.invoke))
    throw usageError("it is a remote server, and has no command line", "Mount its address in the editor.");
  const { given, problems, warnings } = checkValues(scope, values, scope.complete === true);
  // A subcommand that could not be read is given among the further words.
  if (scope.needsCommand && ![...given.keys()].some(({ isVerbatim }) => isVerbatim))
    problems.push({
      text: `a subcommand is missing: give one of ${shorten(namesOf(scope.children).join(", "), 600)} as command`,
      keys: [],
    });

  const all = [...new Set([...scope.arguments, ...given.keys()])].filter(
    ({ isVerbatim, fills }) => !isVerbatim && !fills,
  );
  const [speller, runnerSpeller] = [
    new Speller(dialectOf(record), given),
    new Speller(record.runnerDialect ?? {}, given),
  ];
  const brackets = dialectOf(record).bracketsOperands ? speller.brackets(all.splice(0)) : "";
  const words = [...scope.path, undefined].flatMap((subcommand, depth) => {
    const isLast = subcommand === undefined;
    const group = all.filter((each) => !each.ofRunner && (each.afterCommand ? isLast : depthOf(each) === depth));
    return [...speller.level(group, isLast), ...(isLast ? [] : [subcommand])];
  });
  for (const [{ isVerbatim }, turns] of given) if (isVerbatim && turns !== "off") words.push(...turns.flat());
  const forRunner = runnerSpeller.level(
    all.filter(({ ofRunner }) => ofRunner),
    true,
  );
  const direct = words.length ? record.directInvoke : undefined;
  if (direct && forRunner.length)
    problems.push({
      text: "the task's own parameters cannot be given together with those of the program that it calls",
      keys: [...given.keys()].flatMap(({ key, ofRunner }) => (ofRunner ? key : [])),
    });
  const start = direct ? wordsOfInvoke(direct) : (record.argv ?? wordsOfInvoke(record.invoke));
  const filled = fillIn(start, given, problems);
  problems.push(...speller.problems, ...runnerSpeller.problems);
  if (problems.length) throw new ValuesError(problems, usageLine(respellRecord(record, terminal), scope));

  const isDropped = record.dropsDashes === "first" ? words.includes("--") : record.dropsDashes && words[0] === "--";
  const separator = words.length ? (record.passThrough ?? (isDropped ? "--" : undefined)) : undefined;
  const added = [...forRunner, ...(separator ? [separator] : []), ...words];
  const own = brackets ? [...start.slice(0, -1), start.at(-1) + brackets] : filled;
  const argv = argvFor([...own, ...added], terminal);
  const [written, cwd] = [direct ?? record.invoke, record.cwd ?? "."];
  if (terminal.shell === "powershell") {
    // A value in shell code was checked to be one plain word.
    const chosen = [...own.filter((word, at) => word !== start[at] && start[at - 1] !== "-c"), ...added];
    warnings.push(...checkForPowerShell(written, argv, chosen, terminal));
    return { argv, commandLine: lineForPowerShell(argv), cwd, warnings: unlessEmpty(warnings) };
  }
  const commandLine =
    own === start ? `${respell(written, terminal)} ${joinForPosix(added)}`.trimEnd() : joinForPosix(argv);
  return { argv, commandLine, cwd, warnings: unlessEmpty(warnings) };
}

/** Refuses what PowerShell cannot pass on, and returns the warnings about the rest. */
function checkForPowerShell(written: string, argv: string[], chosen: string[], { isWindows }: Terminal): string[] {
  if (!plainWordsOf(written))
    throw usageError(
      "its command holds POSIX shell syntax, which PowerShell would read differently",
      "Ask again for the shell posix, and run the line in one, such as Git Bash.",
    );
  const { problems, warnings } = powerShellHazards(argv, chosen, isWindows);
  if (problems.length)
    throw usageError(
      shorten(problems.join("; "), 6000),
      "Give another value, or ask again for the shell posix and run the line in one, such as Git Bash.",
    );
  return warnings;
}

/** The command's own words, with values in place of their placeholders. */
function fillIn(start: string[], given: Map<Keyed, Given>, problems: Problem[]): string[] {
  const values = new Map(
    [...given].flatMap(([argument, turns]) =>
      argument.fills && turns !== "off" ? [[argument.fills, { argument, value: turns[0]?.[0] ?? "" }]] : [],
    ),
  );
  if (!values.size) return start;
  const placeholders = new RegExp([...values.keys()].map(escapeRegExp).join("|"), "g");
  return start.map((word) =>
    word.replace(placeholders, (placeholder, offset) => {
      const { argument, value = placeholder } = values.get(placeholder) ?? {};
      if (argument && offset === 0 && value.startsWith("-")) problems.push(problemWith(argument, LEADING_DASH));
      return value;
    }),
  );
}

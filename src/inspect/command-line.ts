import { split } from "shlex";
import type { InspectRecord } from "../catalog/record.ts";
import { REDACTED } from "../trust/placeholders.ts";
import { ArdError, usageError } from "../util/errors.ts";
import { isObject, unlessEmpty } from "../util/json.ts";
import { escapeRegExp, shorten } from "../util/text.ts";
import { dialectOf } from "./dialects.ts";
import { joinForPosix, plainWordsOf } from "./posix.ts";
import { lineForPowerShell } from "./powershell.ts";
import { powerShellHazards } from "./powershell-hazards.ts";
import { type Problem, problemWith, ValuesError } from "./problems.ts";
import { depthOf, type Keyed, namesOf, type Scope } from "./scope.ts";
import { LEADING_DASH, Speller } from "./speller.ts";
import { argvFor, isAddress, POSIX_TERMINAL, respell, respellRecord, type Terminal } from "./terminal.ts";
import { usageLine } from "./usage-line.ts";
import { checkValues, type Given } from "./values.ts";

export interface CommandLine {
  argv: string[];
  /** `argv`, quoted for the shell that was asked for. */
  commandLine: string;
  /** The folder to run it in. */
  cwd: string;
  warnings?: string[];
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

  problems.push(...operandsThatNameCommands(scope, given));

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
  if (filled.some((word) => word.includes(REDACTED)))
    throw new ArdError("its recorded command held a secret, which is not kept", "Take the command from its source.");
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

/** A program with a default command would run its subcommand `build` when its first operand is that word. */
function operandsThatNameCommands({ arguments: all, children }: Scope, given: Map<Keyed, Given>): Problem[] {
  const first = all.find(({ kind, notInherited }) => kind === "positional" && notInherited);
  const [word = ""] = first ? [given.get(first) ?? []].flat(2) : [];
  const isTaken = children.some(({ command, aliases = [] }) => command.at(-1) === word || aliases.includes(word));
  return first && isTaken ? [problemWith(first, `is "${word}", which this program would take for its subcommand`)] : [];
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

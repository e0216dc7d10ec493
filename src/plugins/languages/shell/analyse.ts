import type { Analysis } from "../../../analysis/analysis.ts";
import { Command, commandPaths } from "../../../analysis/command/command.ts";
import { GiveUp } from "../../../analysis/evaluate/syntax.ts";
import { matchesOf } from "../../../analysis/text/matching.ts";
import {
  addHelp,
  documentsFlags,
  findUsage,
  helpForWord,
  parseUsage,
  type UsageText,
} from "../../../analysis/text/usage.ts";
import { simpleCommands } from "../../../shell/simple-commands.ts";
import { mentionsSecret } from "../../../trust/secret-names.ts";
import type { ReadRequest } from "../../language.ts";
import { BehaviourReader } from "./behaviour.ts";
import { ShellScript } from "./script.ts";
import { Walk } from "./walk.ts";

const MOST_SUBCOMMANDS = 150;
const LONGEST_SHORT_SCRIPT = 1000;

/** The shell sets these itself, or every login does. */
const ALWAYS_SET =
  /^(BASH\w*|ZSH_\w+|COMP\w+|FUNCNAME|LINENO|OPT(ARG|IND|ERR)|IFS|(OLD)?PWD|S?RANDOM|SECONDS|REPLY|PIPESTATUS|E?UID|PPID|(OS|HOST|MACH)TYPE|HOSTNAME|SHELLOPTS|PS\d|HOME|PATH|USER|SHELL|TERM|COLUMNS|LINES)$/;

const SETS_VARIABLES =
  /\b([A-Z_][A-Z0-9_]*)(?:\[[^\]\n]*\])?\+?=(?!"?\$\{\1\b)|\b(?:read|for|getopts|local|declare|typeset|mapfile|printf -v) ([^;\n<=]*)/g;
const READS_VARIABLE = /(-[zn] +"?)?\$\{?([A-Z][A-Z0-9_]+)\b(:?[-=?+])?/g;
// The word is looked for first, which is much faster than trying the start of every command.
const LOADS_A_FILE = /(?:\.|source) (?<=(?:^|[;&|])[ \t]*(?:\.|source) )/m;

/** Where each upper-case variable is first given a value. */
function firstAssignments(code: string): Map<string, number> {
  const setAt = new Map<string, number>();
  for (const { 1: name, 2: list, index } of matchesOf(code, SETS_VARIABLES)) {
    for (const each of name ? [name] : (list?.match(/(?<![$\w{])[A-Z_][A-Z0-9_]*\b/g) ?? []))
      if (!setAt.has(each)) setAt.set(each, index);
  }
  return setAt;
}

/** Upper-case variables that the script reads before anything in it gives them a value. */
function variablesRead(code: string): string[] {
  const reads = matchesOf(code, READS_VARIABLE);
  if (!reads.length) return [];
  const setAt = firstAssignments(code);
  // What a sourced file sets, we cannot see: there, only a variable that is checked for counts.
  const loadsOthers = LOADS_A_FILE.test(code);
  const names: string[] = [];
  for (const { 0: whole, 1: tested, 2: name = "", 3: modifier, index } of reads) {
    const isChecked = tested !== undefined || (modifier !== undefined && whole.includes("{"));
    const firstSet = setAt.get(name);
    const isInherited = firstSet === undefined ? isChecked || !loadsOthers : isChecked && !tested && index < firstSet;
    if (isInherited && !ALWAYS_SET.test(name)) names.push(name);
  }
  return names;
}

// The commonest words that say nothing are passed over here already, which spares half of the matches.
const CALL =
  /[\n;&|(`][ \t]*(?=[a-z!])(?!(?:echo|fi|done|esac|local|exit|shift|test|return|printf)\s)(?:(?:if|then|else|do|exec|sudo|xargs|!) +)*([a-z][\w-]+)( [a-z][a-z-]+)?(?![\w=(/.])([^;&|(`\n]*)/g;
const SAYS_NOTHING =
  /^(if|then|else|elif|fi|for|while|until|do|done|case|esac|echo|printf|local|export|set|unset|shift|exit|return|test|break|continue|read|eval|function|true|false)$/;

/** What a script without comments does shows in what it calls: `git checkout`, `tar --extract`. */
function callsIn(code: string): string[] {
  const calls: string[] = [];
  for (const { 0: whole, 1: program = "", 2: subcommand = "", 3: rest = "" } of matchesOf(`\n${code}`, CALL)) {
    if (SAYS_NOTHING.test(program) || mentionsSecret(whole)) continue;
    calls.push(program + subcommand + (rest.match(/ --[a-z-]+/g)?.join("") ?? ""));
  }
  return calls;
}

/** Git's `sh-setup` prints these two variables, and a header comment often lists the options with no heading. */
function unlabelledUsage({ text, passages }: ShellScript): UsageText | undefined {
  const named = passages.find(
    ({ kind, start }) => kind === "string" && /\bUSAGE=$/i.test(text.slice(Math.max(start - 7, 0), start)),
  );
  if (named) return parseUsage(`Usage: ${/^[[<-]/.test(named.text.trim()) ? "… " : ""}${named.text.trim()}`);
  const listing = passages.find(({ text }) => (text.match(/^[ \t]*--?\w.*\s\s\S/gm)?.length ?? 0) > 1);
  return listing && parseUsage(listing.text);
}

function walkThrough(script: ShellScript, warn: ReadRequest["warn"]): Walk {
  const walker = new Walk(script);
  try {
    walker.visit(script.source.tree);
  } catch (error) {
    if (!(error instanceof GiveUp)) throw error;
    warn(`its arguments were read only in part: ${error.message}`);
    walker.root.complete = false;
  }
  return walker;
}

/** Of the functions in the files that it loads, those with a name such as `test.unit` or `db:reset` are tasks. */
function addSourcedFunctions({ root, functionNames, functionCall }: Walk, reader: BehaviourReader): void {
  const names = functionCall?.prefix ? [] : reader.functionNames();
  for (const name of names.filter((each) => /^[a-z]\w*[.:][a-z]/i.test(each) && !reader.entry.functions.has(each)))
    functionNames.set(root.attach(new Command("case").miss("its function is in another file"), name), name);
}

export function analyseShell(request: ReadRequest): Analysis {
  const script = ShellScript.of(request.file);
  const { text, code, passages, source } = script;
  const { isBroken } = source;
  const usage = findUsage(text, passages) ?? unlabelledUsage(script);
  const walk = walkThrough(script, request.warn);
  const { root, everyPositionals, doubleDash, functionNames } = walk;
  if (isBroken) request.warn("a quote or a block is never closed, so it may be read only in part");
  // A parser that the walk did not reach, or options that only the usage text knows, mean that something is missing.
  const hasFlags = everyPositionals.some(({ command }) => command.arguments.some(({ flags }) => flags));
  if (isBroken || (!hasFlags && (documentsFlags(usage) || /\bgetopts?\b|\bBASH_ARGV\b/.test(code))))
    root.complete = false;
  for (const positionals of everyPositionals) {
    const { command } = positionals;
    positionals.finish(usage);
    addHelp(command.arguments, usage, { overrides: true });
    if (usage && command.name) command.description = helpForWord(command.name, usage) ?? command.description;
  }
  const reader = new BehaviourReader(script, request);
  if (walk.functionCall) addSourcedFunctions(walk, reader);
  const subcommands = [...commandPaths(root)].slice(1, MOST_SUBCOMMANDS);
  const isShort =
    code.replace(/\s+/g, "").length < LONGEST_SHORT_SCRIPT &&
    !script.functions.size &&
    !isBroken &&
    !root.children.length;
  return {
    code,
    passages,
    usage,
    root: root.size || !root.complete ? root : undefined,
    doubleDash: doubleDash && root.parser === "case",
    calls: callsIn(code),
    wholeScript: isShort ? simpleCommands(source.tree).flatMap((command) => source.toStep(command) ?? []) : undefined,
    env: variablesRead(code),
    behaviour: reader.read(),
    behaviourByCommand: new Map(
      subcommands.map(([command, path]) => [command, reader.read(path, functionNames.get(command))]),
    ),
  };
}

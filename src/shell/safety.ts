// Whether a value stays text. The value's place is marked with a word, and the code is parsed to see where that lands.

import type { Assignment, Command, Word } from "unbash";
import { builtInTools } from "../tools/built-in.ts";
import { commandWords, ShellSource, wordValue } from "./parse.ts";
import { simpleCommands } from "./simple-commands.ts";
import { isAssignment, unmaskTemplates } from "./templates.ts";

const MARK = "ArdMarkedValue";
const LONGEST_JUDGED = 20_000;

const isCodeFlag = (word: string) => /^(-[a-z]*[ce]|--(command|eval|exec|run))$/.test(word);

/** The place of the program, after the words that only start it. */
function programPlace(words: string[]): number {
  return words.findIndex((word) => !isAssignment(word) && !builtInTools().find(word)?.[1].wraps);
}

/** Whether the program that these words start with reads one of them as code. */
function evaluates(words: string[]): boolean {
  if (words[0] === "printf") return !words[1]?.startsWith("%s");
  const { tool, action, operands = [] } = builtInTools().lookUp(words) ?? {};
  if (!action?.runsCode) return tool?.evaluatesWords === true;
  // A launcher's code follows a flag, and so does that of a shell which is given a script.
  if (action.wraps) return words[1]?.startsWith("-") === true;
  return !action.interprets || words[1] !== operands[0] || operands[0]?.includes(MARK) !== false;
}

function runsOwnWords(command: Command, heedsFlags = true): boolean {
  const words = commandWords(command).map(wordValue);
  // A variable or a template may stand for any program.
  if (/^(\$\{?\w|\{\{)[^/]*$/.test(words[programPlace(words)] ?? "")) return true;
  return words.some((word, at) => (heedsFlags && isCodeFlag(word)) || evaluates(words.slice(at)));
}

/** Whether the code may treat a word as code, however well that word is quoted. */
export function runsItsWords(code: string): boolean {
  if (/<<|\(\(|\[\[|`/.test(code)) return true;
  return simpleCommands(new ShellSource(code).tree).some(({ node }) => runsOwnWords(node));
}

/** How often the mark stands in a word as plain text, inside the quotes that are needed. */
function countSafeMarks(word: Word | Assignment, quote: "" | '"'): number {
  if (word.type !== "Word" || isAssignment(word.text)) return 0;
  const parts = word.parts ?? [{ type: "Literal", text: word.text }];
  const inQuotes = word.parts?.flatMap((part) => (part.type === "DoubleQuoted" ? part.parts : [])) ?? [];
  const literals = (quote ? inQuotes : parts).flatMap(({ type, text }) => (type === "Literal" ? text : []));
  // A template before it may open a quote.
  const safeMark = new RegExp(`(?<![$\\\\]|\\}\\})${MARK}`, "g");
  return literals.reduce((sum, text) => sum + (unmaskTemplates(text).match(safeMark)?.length ?? 0), 0);
}

/** The commands that get the mark as an argument. Undefined if it also stands anywhere else. */
function commandsGivenMark(code: string, quote: "" | '"'): Command[] | undefined {
  const source = new ShellSource(code);
  if (source.isBroken || code.length > LONGEST_JUDGED) return undefined;
  let safe = 0;
  const commands = simpleCommands(source.tree).flatMap(({ node, isSubstituted }) => {
    const words = isSubstituted ? [] : commandWords(node);
    const program = programPlace(words.map(wordValue));
    const marks = words.slice(program + 1).reduce((sum, word) => sum + countSafeMarks(word, quote), 0);
    if (program !== -1) safe += marks;
    return marks ? node : [];
  });
  return safe === code.split(MARK).length - 1 ? commands : undefined;
}

/**
 * Whether a value reaches its program as it is, from each place that `pattern` matches. A runner's own quoting holds
 * only outside other quotes, and a variable only inside double ones.
 */
export function staysText(code: string, pattern: RegExp, quote: "" | '"'): boolean {
  const marked = code.replace(pattern, MARK);
  // A variable is inherited, so a task or a shell that is started may still paste it.
  if (marked === code) return !quote || !runsItsWords(code);
  return commandsGivenMark(marked, quote) !== undefined && !runsItsWords(marked);
}

/** The same for a task's own parameter. Only words that a task hands on are followed into the tasks that it calls. */
export function parameterStaysText(code: string, pattern: RegExp, quote: "" | '"'): boolean {
  const callsTask = (command: Command) =>
    commandWords(command).some((word) => {
      const { runsTasks, commands } = builtInTools().find(wordValue(word))?.[1] ?? {};
      return runsTasks || commands?.task;
    });
  return staysText(code, pattern, quote) && !commandsGivenMark(code.replace(pattern, MARK), quote)?.some(callsTask);
}

/**
 * What becomes of words that a runner quotes and adds to the end of some code. They are lost after a comment, after
 * `fi` or `done`, and after the code of `sh -c` unless that reads them.
 */
export function fateOfAddedWords(code: string): "arrive" | "pasted" | "lost" {
  const [command] = commandsGivenMark(`${code.trimEnd()} ${MARK}`, "") ?? [];
  if (!command) return "lost";
  const words = commandWords(command).map(wordValue).slice(0, -1);
  const shell = words.findIndex((word) => builtInTools().find(word)?.[1].runsCode?.onlyWith);
  const givesCode = shell !== -1 && isCodeFlag(words[shell + 1] ?? "") && words.length > shell + 2;
  if (givesCode && !/\$\{?[\d@*]/.test(words[shell + 2] ?? "")) return "lost";
  // `-c` and `-e` mostly name a config, unless they come last and so take the added words.
  return isCodeFlag(words.at(-1) ?? "") || runsOwnWords(command, false) ? "pasted" : "arrive";
}

import { matchesOf } from "../../../analysis/text/matching.ts";
import { wordsOfName } from "../../../util/text.ts";

const REFERENCE = String.raw`\$[({](?:strip \$[({])?(\w+)[)}]+`;
/** The conditions that hold when a variable has no value. */
const IS_UNSET = [
  /^ifndef +(\w+)/,
  new RegExp(String.raw`^ifeq *\(${REFERENCE}, *\)`),
  new RegExp(String.raw`^ifeq *\(, *${REFERENCE}\)`),
  new RegExp(`^ifeq +"${REFERENCE}" +""`),
];
/** Lines that stop make, or its shell, when a variable has no value. */
const DEMANDS = [
  new RegExp(String.raw`\$\(if ${REFERENCE}, *, *\$\(error`, "g"),
  new RegExp(String.raw`\$\(or ${REFERENCE}, *\$\(error`, "g"),
  new RegExp(String.raw`(?:test|\[) +(?:-n +)?"${REFERENCE}"[ \]]*\|\|.*\b(?:exit|false)\b`, "g"),
  new RegExp(String.raw`(?:test|\[) +-z +"${REFERENCE}"[ \]]*(?:&&|; *then).*\b(?:exit +[1-9]|false)`, "g"),
];
const AFTER_FLAG = new RegExp(String.raw`(?<=\s)(--?[A-Za-z][\w-]*) +${REFERENCE}(?= *$| +(\S))`, "g");

/** A variable with one of these words holds further arguments, and is meant to be empty. */
const LIST_WORDS = new Set(["args", "arguments", "flags", "opts", "options", "params", "extra", "extras"]);
const SWITCHES = new Set([
  "--verbose",
  "--quiet",
  "--force",
  "--rm",
  "--fix",
  "--check",
  "--release",
  "--yes",
  "--all",
]);

/** The variable that a conditional tests for having no value. */
export const testedForUnset = (line: string) => IS_UNSET.map((pattern) => line.match(pattern)?.[1]).find(Boolean);

/** Whether `flag` would take the next word as its value if the variable after it were empty. */
function isValueOfFlag(variable: string, flag: string, next: string | undefined): boolean {
  const words = wordsOfName(variable);
  if (SWITCHES.has(flag) || words.some((word) => LIST_WORDS.has(word) || word.endsWith("flags"))) return false;
  if (wordsOfName(flag).some((word) => words.includes(word))) return true;
  return next === "-" && (flag.startsWith("--") || words.some((word) => flag === `-${word[0]}`));
}

/** The variables without which a line stops, or runs as another command than it reads. */
export function variablesNeededBy(line: string): string[] {
  if (!line.includes("$")) return [];
  const demanded = DEMANDS.flatMap((pattern) => matchesOf(line, pattern).map(([, name = ""]) => name));
  const values = matchesOf(line, AFTER_FLAG).flatMap(([, flag = "", name = "", next]) =>
    isValueOfFlag(name, flag, next) ? name : [],
  );
  return [...demanded, ...values];
}

// What a reader wants to know and no record holds. It is read from the checkout, and only where it is written plainly.
import { basename } from "node:path";
import type { Argument, InspectRecord } from "../../catalog/record.ts";
import { logicalLines, parseShell } from "../../shell/parse.ts";
import { redactCommand, redactValue } from "../../trust/redact.ts";
import { decodeText } from "../../util/files.ts";
import { sha256 } from "../../util/hash.ts";
import { resolveInside } from "../../util/paths.ts";
import { readSourceBytes } from "../../util/source-bytes.ts";
import { escapeRegExp } from "../../util/text.ts";

/** A record's file, if it is here and is the very one that the scan screened. */
export function readScannedSource({ source, workspace }: InspectRecord): string | undefined {
  const path = source && resolveInside(workspace, source.path);
  if (!path) return undefined;
  try {
    const { bytes } = readSourceBytes(path);
    return sha256(bytes) === source.sha256 ? decodeText(bytes) : undefined;
  } catch {
    return undefined;
  }
}

const withoutComments = (text: string) => text.replace(/^[ \t]*#.*/gm, "");

/** The line that declares a task, and those that are indented below it. Empty unless the file declares it just once. */
function linesOfTask(file: string, name: string): string[] {
  const lines = logicalLines(withoutComments(file)).map(({ text }) => text);
  const declaration = new RegExp(`^\\s*["'@]?${escapeRegExp(name)}["']?( [^:=]*)?[:=](\\s|"|$)`);
  const [start, ...others] = [...lines.keys()].filter((at) => declaration.test(lines[at] ?? ""));
  if (start === undefined || others.length) return [];
  const depth = (line = "") => line.search(/\S/);
  const end = lines.findIndex((line, at) => at > start && depth(line) !== -1 && depth(line) <= depth(lines[start]));
  return lines.slice(start, end === -1 ? undefined : end);
}

/** In JSON and TOML, the command is a quoted value. */
function unquoteValue(line: string): string {
  try {
    return JSON.parse(line.match(/^\s*\S+\s*[:=]\s*(".*"),?\s*$/)?.[1] ?? "");
  } catch {
    return line;
  }
}

/** The words that a task gives to the one script that it runs. */
export function passedWords(file: string, task: string, scriptPath: string): string[] {
  const script = basename(scriptPath);
  const line = linesOfTask(file, task).findLast((each) => each.includes(script));
  const [step] = line ? parseShell(redactCommand(unquoteValue(line))) : [];
  const at = step?.argv.findIndex((word) => basename(word) === script) ?? -1;
  // These stand for the caller's own words.
  const isForwarded = (word: string) => /^(\$[@*]|\{\{.*\}\}|\$\(ARGS\))$/.test(word);
  return step && at !== -1 ? step.argv.slice(at + 1).filter((word) => !isForwarded(word)) : [];
}

const TAKES_VALUE = /\b(\w+)="?\$\{?(?:2|OPTARG|1#\*=)/;
const LITERAL = /^(?:"([^"$`\\]+)"|'([^']+)'|([^\s"'$`\\;()~]+))\s*(?:#.*)?$/;

/** The value of the variable that a flag sets, where one line above the flag's `case` gives it and nothing else does. */
function shellDefault(code: string, { name, flags = [name] }: Argument): string | undefined {
  const spellings = flags.map((flag) => (/^-\w$/.test(flag) ? `-?${flag[1]}` : escapeRegExp(flag)));
  const pattern = new RegExp(
    `(?:^|[\\s|])(?:${spellings.join("|")})(?:=\\*)?(?: ?\\|[^)\\n]{0,80})? ?\\)([^]{0,400}?);;`,
    "g",
  );
  const arms = [...code.matchAll(pattern)];
  const [variable, ...others] = new Set(arms.map((arm) => arm[1]?.match(TAKES_VALUE)?.[1]));
  if (!variable || others.length) return undefined;
  const assignments = [...code.matchAll(new RegExp(`(?<![\\w$-])${variable}\\+?=(.*)`, "g"))];
  const [only, ...more] = assignments.filter(([text]) => !TAKES_VALUE.test(text));
  if (!only || more.length) return undefined;
  const isUnconditional = only.index === 0 || code[only.index - 1] === "\n";
  const comesFirst = only.index < (arms[0]?.index ?? 0);
  const value = isUnconditional && comesFirst ? only[1]?.match(LITERAL)?.slice(1).find(Boolean) : undefined;
  return value && redactValue(value, name);
}

/** By each flag's name. */
export function shellDefaults(file: string, all: Argument[]): Record<string, string> {
  const code = withoutComments(file);
  const open = all.filter((each) => each.kind === "option" && each.takesValue && each.default === undefined);
  return Object.fromEntries(open.map((each) => [each.name, shellDefault(code, each)]).filter(([, value]) => value));
}

/** The ways in which a script stops when the variable NAME is not set. */
const DEMANDS = [
  String.raw`\$\{NAME:?\?`,
  String.raw`-z "?\$\{?NAME(:?-)?\}?"? \]\]?(;?\s*then((?!\b(fi|if|else|elif)\b)[^]){0,200}?| &&.{0,200}?)\b(exit [1-9]|die\b)`,
  String.raw`os\.environ\[["']NAME["']\](?!\s*=[^=])`,
  String.raw`ENV\.fetch\(["']NAME["']\)(?!\s*(\{|do\b))`,
];
/** The ways in which it first looks whether NAME is set, or sets it itself. */
const FALLBACKS = [
  String.raw`["']NAME["'] (not )?in os\.environ`,
  String.raw`(environ\.get|getenv|setdefault|ENV\.key\?)\(["']NAME["']`,
  String.raw`\[["']NAME["']\]\s*=[^=]`,
  String.raw`\bNAME=(?!"?\$\{NAME:?\?)`,
];

export function requiredVariables(file: string, names: string[]): string[] {
  const code = withoutComments(file);
  const isWritten = (forms: string[], name: string) =>
    forms.some((form) => new RegExp(form.replaceAll("NAME", () => escapeRegExp(name))).test(code));
  return names.filter((name) => isWritten(DEMANDS, name) && !isWritten(FALLBACKS, name));
}

import { oneLine } from "../../util/text.ts";
import type { Draft } from "../command/command.ts";
import { matchesOf } from "./matching.ts";
import type { Passage } from "./passages.ts";

export interface OptionLine {
  flags: string[];
  /** The name that it gives the value. */
  value: string | undefined;
  /** It is written as `--name=value`. */
  isJoined?: boolean;
  help: string;
}

/** The text that a program prints for `--help`, as far as the source shows it. */
export interface UsageText {
  text: string;
  /** What stands after "Usage:", one line for each form. */
  synopses: string[];
  options: OptionLine[];
  /** Its prose, without the synopsis and the options. */
  summary: string;
}

const HEADING = /^[ \t]*(?:usage|synopsis)\b(?:[ \t]*:|[ \t]*$| (?=\S+ +[[<-]))/im;
/** What stands between the lines of one message: `echo`, `print(`, quotes, commas. */
const BETWEEN_LINES =
  /^(?:[\s,;+()\\"']|echo|printf|print|puts|console\.\w+|sys\.std\w+\.write|file=sys\.stderr|-[en]\b|1?>&2)*$/;

/** Finds the fullest usage text among a file's strings and comments. */
export function findUsage(source: string, passages: Passage[]): UsageText | undefined {
  let best: UsageText | undefined;
  const joins = (a: Passage | undefined, b: Passage | undefined) =>
    a?.kind === "string" &&
    b?.kind === "string" &&
    b.start - a.end < 80 &&
    BETWEEN_LINES.test(source.slice(a.end, b.start));
  for (let at = 0; at < passages.length; at++) {
    const opening = passages[at]?.text ?? "";
    // The bare word in lower case is a key or an item of a list.
    if (!HEADING.test(opening) || /^(usage|synopsis)$/.test(opening)) continue;
    let first = at;
    while (first > at - 4 && joins(passages[first - 1], passages[first])) first--;
    while (joins(passages[at], passages[at + 1])) at++;
    const lines = passages
      .slice(first, at + 1)
      .map(({ text, start }) => (start === 0 ? text.replace(/^!.*/, "") : text).replace(/\n$/, ""));
    const usage = parseUsage(lines.join("\n").slice(0, 30_000));
    const worth = (each: UsageText) => each.options.length * 1000 + Math.min(each.synopses.join().length, 999);
    if (!best || worth(usage) > worth(best)) best = usage;
  }
  return best;
}

const FLAG = /^(--?(?:\[no-?\])?[\w?][\w.-]*)/;
const VALUE =
  /^(?:\[?=\s?[^\s,]+| ?(?:<[^>]*>|\[[^\]]*\]|\{[^}]*\})(?:\.\.\.)?| [A-Z][A-Z0-9_:|.,=-]*(?<!,)(?=[\s,]|$)(?! [a-z])| [\w:|./"'=-]+(?=\s\s|\t|$|, -| +[#:-] ))/;

function parseOptionLine(line: string): OptionLine | undefined {
  let rest = line.trim();
  if (!rest.startsWith("-")) return undefined;
  const option: OptionLine = { flags: [], value: undefined, help: "" };
  for (let flag = rest.match(FLAG)?.[0]; flag; flag = rest.match(FLAG)?.[0]) {
    option.flags.push(flag.replace(/\[no-?\]|\.+$/g, ""));
    rest = rest.slice(flag.length);
    const value = rest.match(VALUE)?.[0] ?? "";
    if (value && !/^ (-|or$)/.test(value)) {
      option.value = value.trim().replace(/^\[?=/, "");
      option.isJoined = value.startsWith("=");
      rest = rest.slice(value.length);
    }
    const separator = rest.match(/^(\s*[,|/]\s*| or | {1,2})(?=--?[\w?])/)?.[0];
    if (!separator) break;
    rest = rest.slice(separator.length);
  }
  option.help = rest.replace(/^\s*([#:-]+\s)?/, "");
  return option.flags.length ? option : undefined;
}

const indentOf = (line: string) => line.replace(/\t/g, "        ").search(/\S/);

export function parseUsage(written: string): UsageText {
  const all = written
    .replace(/^\s*\n/, "")
    .trimEnd()
    .split("\n");
  const margin = Math.min(...all.map((line) => line.search(/\S/)).filter((indent) => indent !== -1));
  const lines = all.map((line) => line.slice(margin).trimEnd());
  const usage: UsageText = { text: lines.join("\n"), synopses: [], options: [], summary: "" };
  let section: "prose" | "synopsis" | "other" = "prose";
  let open: { option: OptionLine; indent: number } | undefined;
  for (const line of lines) {
    const heading = line.match(HEADING)?.[0];
    const option = heading ? undefined : parseOptionLine(line);
    const program = usage.synopses[0]?.split(" ")[0];
    if (heading) {
      section = "synopsis";
      if (line.length > heading.length) usage.synopses.push(line.slice(heading.length).trim());
    } else if (option) {
      usage.options.push(option);
      open = { option, indent: indentOf(line) };
      section = "other";
    } else if (!line) {
      open = undefined;
      if (section === "synopsis" && program) section = "prose";
      usage.summary += "\n";
    } else if (open && indentOf(line) > open.indent) open.option.help = oneLine(`${open.option.help} ${line}`);
    else if (
      section === "synopsis" &&
      (!program ||
        line
          .trim()
          .replace(/^or: */, "")
          .split(" ")[0] === program)
    )
      usage.synopses.push(line.trim().replace(/^or: */, ""));
    else if (section === "synopsis" && /^\s+[[<(]/.test(line))
      usage.synopses.push(`${usage.synopses.pop()} ${line.trim()}`);
    else if (/^\s*([\w ]{1,30}:|[A-Z ]+|Options|Examples?|Commands|Flags)$/.test(line) && !/description/i.test(line))
      section = "other";
    else if (section !== "other") usage.summary += `${line}\n`;
  }
  return usage;
}

/** Whether it lists an option that does a job. */
export const documentsFlags = (usage: UsageText | undefined) =>
  usage?.options.some(({ flags }) => !flags.some((flag) => /^--?(h|help|version)$/.test(flag))) === true;

/** Gives arguments the help that the usage text has for them. */
export function addHelp(drafts: Draft[], usage: UsageText | undefined, { overrides = false } = {}): void {
  for (const draft of drafts) {
    if ((draft.help && !overrides) || !usage) continue;
    const { flags, name } = draft;
    const isAbout = (line: OptionLine) =>
      line.flags.some((flag) => flags?.includes(flag) || flags?.includes(flag.replace(/^--no-/, "--")));
    draft.help = (flags ? usage.options.find(isAbout)?.help : helpForWord(name ?? "", usage)) || draft.help;
  }
}

const WORD_WITH_HELP =
  /^[ \t]*[<[]?([\w-]+(?::[\w-]+)*)[>\]]?(?:[,|] ?[\w-]+| [<[A-Za-z]\S*)*?(?:[ \t]{2,}|\t| *: | +[#-] )[#-]? *(\S.*)/gm;

const wordsWithHelp = new WeakMap<UsageText, RegExpExecArray[]>();

/** The text beside a word that opens a line, as for a positional or a subcommand. */
export function helpForWord(word: string, usage: UsageText): string | undefined {
  const wanted = word.toLowerCase();
  if (!wanted || !usage.text.toLowerCase().includes(wanted)) return undefined;
  const lines = wordsWithHelp.get(usage) ?? matchesOf(usage.text, WORD_WITH_HELP);
  wordsWithHelp.set(usage, lines);
  return lines.find((line) => line[1]?.toLowerCase() === wanted)?.[2];
}

/** The positionals of a synopsis such as `tool [-v] <source> [target...]`. */
export function positionalsOf(synopsis: string | undefined): Draft[] {
  const bare = (synopsis ?? "")
    .replace(/^(\$ +)?((python\d?|node|bash|sh|npx) +)?(\$\(.*?\)|`.*?`|\S+)/, "")
    .replace(/\s#.*|\n.*/s, "")
    .replace(/\[\s*-(?:[^[\]]|\[[^\]]*\])*\](\.\.\.)?|(?<=\s)--?[\w-]+([= ](<[^>]*>|[A-Z_]+\b))?/g, "");
  const drafts: Draft[] = [];
  // In `<file> [...]` the dots belong to the word before them.
  for (const [word] of bare
    .replace(/ *\[ *(\.\.\.|…) *\]/g, "...")
    .matchAll(
      /\[(?:[^[\]]|\[[^\]]*\])*\](?: ?(?:\.\.\.|…))?|<[^>]*>(?: ?(?:\.\.\.|…))?|\b[A-Z][A-Z0-9_-]+\b(?: ?\.\.\.)?/g,
    )) {
    const name = word
      .match(/[\p{L}][\p{L}\p{N}_ .|-]*/u)?.[0]
      .replace(/[ .]+$/, "")
      .replace(/[ .|]+/g, "-")
      .toLowerCase();
    if (!name || /^(opt(ion)?s?|flags?|switches)$|-options?$/.test(name)) continue;
    const [isOptional, isMany] = [word.startsWith("["), /\.\.\.|…/.test(word)];
    const earlier = drafts.find((draft) => draft.name?.replace(/-?\d$/, "") === name.replace(/-?\d$/, ""));
    if (earlier && isMany) earlier.nargs = earlier.required ? "+" : "*";
    else
      drafts.push({
        name,
        required: !isOptional,
        nargs: isMany ? (isOptional ? "*" : "+") : isOptional ? "?" : undefined,
      });
  }
  return drafts;
}

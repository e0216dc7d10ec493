import type { Analysis } from "../../../analysis/analysis.ts";
import { Command } from "../../../analysis/command/command.ts";
import { matchesOf } from "../../../analysis/text/matching.ts";
import { afterBrackets, unescaped } from "../shared/outline.ts";

const BY_HAND = "it reads its arguments by hand";
const OPTION = /^((?:-\w+,? +)?--?\w[\w-]*)(?:[ =]([<[{]\S+|[A-Z]{2,}))?(?:\.\.\.)?(?: +(.*))?$/;

/** Each line of the help texts, with the more deeply indented lines that go on from it. */
function rowsOf({ passages }: Analysis): string[] {
  const rows: string[] = [];
  for (const { text } of passages.filter(({ kind, text }) => kind === "string" && text.includes("\n"))) {
    let indent = Infinity;
    for (const line of unescaped(text).split("\n")) {
      const depth = line.search(/\S/);
      if (depth > indent && !OPTION.test(line.trim())) rows.push(`${rows.pop()}  ${line.trim()}`);
      else if (depth === -1 || line.endsWith(":")) indent = Infinity;
      else {
        rows.push(line.trim());
        indent = depth;
      }
    }
  }
  return rows;
}

/** The words in the arms of the first `match` on strings that follows the reading of the arguments. */
function wordsMatched(text: string, code: string): string[] {
  const reading = code.search(/\benv::args(_os)?\(\)|\.subcommand\(\)/);
  if (reading === -1) return [];
  const start = code.lastIndexOf("\n", reading) + 1;
  const next = code.indexOf("\n}", start);
  for (const { 0: opening, index } of matchesOf(
    code.slice(start, next === -1 ? undefined : next),
    /\bmatch [^{]{1,200}\{/g,
  ).slice(0, 10)) {
    const open = start + index + opening.length - 1;
    const arms = matchesOf(
      text.slice(open, afterBrackets(code, open)),
      /^( *)(?:Some\(|\[)?"([a-z][\w:-]*)"[^\n=]*=>/gm,
    );
    if (arms.length)
      return arms.flatMap(([, indent, word = ""]) => (indent === arms[0]?.[1] && word !== "help" ? word : []));
  }
  return [];
}

/** What the help text and a `match` on the first word tell of a program with no parser that we know. */
export function readByHand(text: string, analysis: Analysis): Command | undefined {
  const root = new Command("cargo").miss(BY_HAND);
  const rows = rowsOf(analysis);
  for (const name of wordsMatched(text, analysis.code)) {
    const command = root.attach(new Command("cargo").miss(BY_HAND), name);
    const row = rows.find((each) => each.startsWith(`${name} `))?.slice(name.length) ?? "";
    const [, operands = "", description] = row.match(/^((?: [[<]\S+)*)[\s:-]*(.*)/) ?? [];
    command.description = description;
    for (const [, bracket, operand] of operands.matchAll(/([[<])([\w-]+)/g))
      command.add({ name: operand, required: bracket === "<", nargs: bracket === "<" ? undefined : "*" });
    for (const [flag] of row.matchAll(/--\w[\w-]*/g)) if (text.includes(`"${flag}"`)) command.add({ flags: [flag] });
  }
  for (const row of rows) {
    const [, flags, value, help] = row.match(OPTION) ?? [];
    if (flags)
      root.add({
        flags: flags.split(/,? +/),
        help,
        takesValue: Boolean(value),
        nargs: value?.startsWith("[") ? "?" : undefined,
      });
  }
  if (root.children.length && !analysis.docstring)
    root.description = `Runs one of these tasks: ${root.children.map(({ name }) => name).join(", ")}.`;
  return root.size ? root : undefined;
}

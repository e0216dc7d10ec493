import { commandWords, ShellSource, wordValue } from "../shell/parse.ts";
import { simpleCommands } from "../shell/simple-commands.ts";
import type { ToolTable } from "../tools/table.ts";
import { REDACTED } from "./placeholders.ts";
import { findSecretWords } from "./secret-words.ts";

/** A word as it is written, and without its quotes. */
interface WrittenWord {
  start: number;
  written: string;
  value: string;
}

type Edit = [start: number, end: number, replacement: string];

const DEEPEST_QUOTE = 3;

function applyEdits(text: string, edits: Edit[]): string {
  let result = "";
  let done = 0;
  for (const [start, end, replacement] of edits.toSorted(([a], [b]) => a - b)) {
    if (start < done) continue;
    result += text.slice(done, start) + replacement;
    done = end;
  }
  return result + text.slice(done);
}

/** Keeps what stands before the secret, and the quotes around both. */
function hideIn({ start, written }: WrittenWord, prefix: string): Edit {
  const kept = prefix ? written.slice(0, written.indexOf(prefix.slice(-1), prefix.length - 1) + 1) : "";
  return [start, start + written.length, kept + REDACTED + (kept.match(/^["']/)?.[0] ?? "")];
}

/** Text that is no valid shell code still has words. The punctuation of a sentence is no part of them. */
function looseWords(text: string): WrittenWord[][] {
  const commands: WrittenWord[][] = [[]];
  for (const { 0: token, index } of text.matchAll(/[\n;|]|&&|[^\s;|]+/g)) {
    const value = token.replace(/^[`("']+|[`)"'.,]+$/g, "");
    if (/^([\n;|]|&&)$/.test(token)) commands.push([]);
    else commands.at(-1)?.push({ start: index + token.indexOf(value), written: value, value });
  }
  return commands;
}

/** In prose, the word after a secret's name is a secret only if it looks like one. */
export function redactLooseWords(text: string, tools: ToolTable, looksSecret: (value: string) => boolean): string {
  const commands = looseWords(text);
  const values = commands.map((words) => words.map(({ value }) => value));
  const edits = commands.flatMap((words, place) =>
    findSecretWords(values[place] ?? [], tools, values[place + 1]).flatMap(({ at, prefix }) => {
      const word = words[at];
      return word && looksSecret(word.value.slice(prefix.length)) ? [hideIn(word, prefix)] : [];
    }),
  );
  return applyEdits(text, edits);
}

/** Hides the words of shell code that the table, or the word before them, shows to be secrets. */
export function redactParsedWords(code: string, tools: ToolTable, depth = 0): string {
  const source = new ShellSource(code);
  const edits = simpleCommands(source.tree).flatMap(({ node, reader }) => {
    const assignments = node.prefix.filter((each) => each.type === "Assignment");
    const texts = node.redirects.flatMap((each) => (each.type === "HereString" ? (each.target ?? []) : []));
    const words = [...assignments, ...commandWords(node), ...texts].map(
      (word): WrittenWord => ({ start: word.pos, written: code.slice(word.pos, word.end), value: wordValue(word) }),
    );
    const values = words.map(({ value }) => value);
    const secrets = findSecretWords(values, tools, reader && commandWords(reader).map(wordValue));
    if (texts.length && values.includes("--password-stdin")) secrets.push({ at: words.length - 1, prefix: "" });
    return words.flatMap((word, at): Edit[] => {
      const { start, written } = word;
      const secret = secrets.find((each) => each.at === at);
      if (secret) return [hideIn(word, secret.prefix)];
      if (depth >= DEEPEST_QUOTE || !/^(["']).*\s.*\1$/s.test(written)) return [];
      return [[start + 1, start + written.length - 1, redactParsedWords(written.slice(1, -1), tools, depth + 1)]];
    });
  });
  const parsed = applyEdits(code, edits);
  return source.isBroken ? redactLooseWords(parsed, tools, (value) => !/^[$<{[]/.test(value)) : parsed;
}

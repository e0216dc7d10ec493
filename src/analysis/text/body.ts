import type { Interface } from "../../catalog/record.ts";
import { REDACTED } from "../../trust/placeholders.ts";
import { mentionsSecret } from "../../trust/secret-names.ts";
import type { Analysis } from "../analysis.ts";
import { isLicence } from "./description.ts";
import { matchesOf, precededBy } from "./matching.ts";
import type { Passage } from "./passages.ts";
import { searchWords } from "./search-words.ts";

const MOST_WORDS = 600;
// A shell function is found by its brackets, which is much faster than trying the start of every line.
const DEFINED_NAME = /\b(?:def|class|function|sub) +([\w-]+)|\(\)(?<=^\t?([\w-]+) *\(\)) *\{?$/gm;

const TWO_WORDS = /\p{L}{2}[.,:!]?\s+\S*\p{L}{2}|\p{sc=Han}/u;
const TWO_ASCII_WORDS = /[A-Za-z]{2}[.,:!]?\s+\S*[A-Za-z]{2}/;
const mayBeValue = precededBy(/default\w*[ =:(]*|[=,:(] */);

/** A string is a message if it reads like one, and is not the value of something that is named like a secret. */
function isMessage({ start, text }: Passage, source: string): boolean {
  if (!(/[^\t-~]/.test(text) ? TWO_WORDS : TWO_ASCII_WORDS).test(text)) return false;
  if (!mayBeValue(source, start)) return true;
  const before = source.slice(Math.max(start - 200, 0), start);
  if (!mentionsSecret(before)) return true;
  const isValue =
    /(\bdefault\w*[ =:(]*|[=,:(] *)$/.test(before) && !/\b(help|desc\w*|print\w*|log|error)[ =:(]*$/.test(before);
  return !(
    isValue &&
    (/\bdefault\w*[ =:(]*$/.test(before) || mentionsSecret(before.slice(before.lastIndexOf("\n") + 1)))
  );
}

const MOST_CODE_WORDS = 250;
/** A longer word with a digit could be a credential. */
const CODE_WORD = /\b(?:[A-Za-z]{3,24}|[a-z]{1,4}\d{1,3})(?![A-Za-z\d])/g;

/**
 * The words that grep would find in its code, and that `known` lacks. Strings are left out, since any may be a secret,
 * except where they are the words of a command that it starts. `commands` are redacted.
 */
export function codeWords({ code }: Analysis, commands: string[], known: string, hasBareWords: boolean): string {
  const seen = new Set(known.toLowerCase().split(" "));
  const words: string[] = [];
  for (const word of [...commands, hasBareWords ? "" : code.slice(0, 20_000)]
    .join(" ")
    .replaceAll("_", " ")
    .match(CODE_WORD) ?? []) {
    const lower = word.toLowerCase();
    if (seen.has(lower) || word === REDACTED) continue;
    seen.add(lower);
    if (words.push(word) >= MOST_CODE_WORDS) break;
  }
  return words.join(" ");
}

/** The words of a script's help texts, function names, comments and messages, and of the commands that it calls. */
export function bodyWords(source: string, { code, passages, calls = [] }: Analysis, found: Interface): string {
  const parts = found.arguments.map(({ name }) => name);
  for (const match of matchesOf(code, DEFINED_NAME)) parts.push(match[1] ?? match[2] ?? "");
  for (const passage of passages) {
    if (passage.kind !== "comment" && !isMessage(passage, source)) continue;
    const text = passage.text.startsWith("!") ? passage.text.replace(/^!.*/, "") : passage.text;
    const hasLicence = text.length > 60 && isLicence(text);
    parts.push(
      hasLicence
        ? text
            .split(/\n\s*\n/)
            .filter((paragraph) => !isLicence(paragraph))
            .join("\n")
        : text,
    );
  }
  return searchWords(parts.concat(calls).join("\n"), MOST_WORDS);
}

import type { Interface } from "../../catalog/record.ts";
import { mentionsSecret } from "../../trust/redact.ts";
import type { Analysis } from "../analysis.ts";
import { isLicence } from "./description.ts";
import type { Passage } from "./passages.ts";
import { searchWords } from "./search-words.ts";

const MOST_WORDS = 600;
const DEFINED_NAME = /\b(?:def|class|function|sub) +([\w-]+)|^\t?([\w-]+) *\(\) *\{?$/gm;

/** A string is a message if it reads like one, and is not the value of something that is named like a secret. */
function isMessage({ start, text }: Passage, source: string): boolean {
  if (!/\p{L}{2}[.,:!]?\s+\S*\p{L}{2}|\p{sc=Han}/u.test(text)) return false;
  const before = source.slice(Math.max(start - 200, 0), start);
  if (!mentionsSecret(before)) return true;
  const isValue =
    /(\bdefault\w*[ =:(]*|[=,:(] *)$/.test(before) && !/\b(help|desc\w*|print\w*|log|error)[ =:(]*$/.test(before);
  return !(
    isValue &&
    (/\bdefault\w*[ =:(]*$/.test(before) || mentionsSecret(before.slice(before.lastIndexOf("\n") + 1)))
  );
}

/** The words of a script's help texts, function names, comments and messages, and of the commands that it calls. */
export function bodyWords(source: string, { code, passages, calls = [] }: Analysis, found: Interface): string {
  const names = [...code.matchAll(DEFINED_NAME)].map(([, declared, shell]) => declared ?? shell);
  const flags = found.arguments.map(({ name }) => name);
  const prose = passages
    .filter((passage) => passage.kind === "comment" || isMessage(passage, source))
    .map(({ text }) => text.replace(/^!.*/, ""));
  const paragraphs = prose.flatMap((text) =>
    text.length > 60 && isLicence(text) ? text.split(/\n\s*\n/).filter((paragraph) => !isLicence(paragraph)) : text,
  );
  return searchWords([...flags, ...names, ...paragraphs, ...calls].join("\n"), MOST_WORDS);
}

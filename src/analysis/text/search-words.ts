import { STOP_WORDS } from "../../search/stop-words.ts";
import { builtInTools } from "../../tools/built-in.ts";
import { REDACTED } from "../../trust/placeholders.ts";
import { redactCommand } from "../../trust/redact.ts";
import { mentionsSecret } from "../../trust/secret-names.ts";

/** A word counts this often at most: search gains little from more. */
const MOST_REPEATS = 3;
const LONGEST_WORD = 24;
/** Addresses, assignments and anything that mixes letters with digits could be, or hold, a credential. */
const UNSAFE = /(?<!\S)\S*?(?::\/\/|[@=])\S*|\b(?=\w{8})[A-Za-z_]*\d\w*|(?<![\w+/-])[\w+/-]{40,}/g;
const MAY_BE_UNSAFE = /:\/\/|[@=\d]|(?:^|[^\w+/-])[\w+/-]{40}/;
const ASCII_WORD = /[A-Za-z][A-Za-z\d]+/g;
const WORD = /\p{L}[\p{L}\p{M}\d]+/gu;

function withoutSecrets(line: string): string {
  const short = line.length > 1000 ? line.slice(0, 1000).replace(/\s\S{0,200}$/, "") : line;
  const redacted =
    mentionsSecret(short) || builtInTools().mayTakeSecret(short)
      ? redactCommand(short.replace(/\b(password|passphrase|token|secret|key) is +(set to )?\S+/gi, "$1"))
      : short;
  return MAY_BE_UNSAFE.test(redacted) ? redacted.replace(UNSAFE, " ") : redacted;
}

/** The words of a text that are worth searching, with no credential among them. */
export function searchWords(text: string, mostWords: number): string {
  const counts = new Map<string, number>();
  const words: string[] = [];
  const pattern = /[^\t-~]/.test(text) ? WORD : ASCII_WORD;
  for (const line of new Set(text.split("\n"))) {
    for (const word of withoutSecrets(line).match(pattern) ?? []) {
      const lower = word.toLowerCase();
      if (STOP_WORDS.has(lower) || word === REDACTED) continue;
      const seen = counts.get(lower) ?? 0;
      const isGibberish = word.length > LONGEST_WORD && lower !== word.toUpperCase();
      if (seen >= MOST_REPEATS || isGibberish) continue;
      counts.set(lower, seen + 1);
      if (words.push(word) >= mostWords) return words.join(" ");
    }
  }
  return words.join(" ");
}

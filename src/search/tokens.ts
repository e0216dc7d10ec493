import { stem } from "porter2";
import { splitCamelCase } from "../util/text.ts";
import { STOP_WORDS } from "./stop-words.ts";

/** Scripts written without spaces between words. */
const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}ー";
const WORD = new RegExp(`[${UNSPACED}]+|(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}])+`, "gu");
const IS_UNSPACED = new RegExp(`^[${UNSPACED}]`, "u");
const ASCII_WORD = /[A-Za-z0-9]+/g;
const NOT_ASCII = /[^\t-~]/;
const LONGEST_WORD = 64;

export const isUnspaced = (word: string) => NOT_ASCII.test(word) && IS_UNSPACED.test(word);

/** Letters that carry no combining accent, yet are typed plainly. */
const PLAIN_LETTERS: Record<string, string> = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i" };

function fold(word: string): string {
  const lower = word.toLowerCase();
  if (!NOT_ASCII.test(lower)) return lower;
  return lower
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[ßæœøłđı]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);
}

export function wordsOf(text: string): string[] {
  return (NOT_ASCII.test(text) ? text.normalize("NFKC").match(WORD) : text.match(ASCII_WORD)) ?? [];
}

/** The index terms of one word: overlapping pairs where there are no spaces, else stems of it and its camelCase parts. */
export function termsOfWord(word: string): string[] {
  if (isUnspaced(word)) {
    const letters = [...word];
    return letters.length === 1 ? letters : letters.slice(1).map((letter, index) => letters[index] + letter);
  }
  if (word.length > LONGEST_WORD) return [];
  const parts = word === word.toLowerCase() ? [word] : splitCamelCase(word).split(" ");
  return (parts.length > 1 ? [...parts, word] : parts)
    .map(fold)
    .filter((part) => !STOP_WORDS.has(part))
    .map(stem);
}

export const termsOf = (text: string) => wordsOf(text).flatMap(termsOfWord);

/** The term under which a whole name is found, however its words are joined. No word yields a term like it. */
export function nameTerm(name: string): string {
  return `=${fold(wordsOf(name).join("")) || name.trim()}`;
}

/** The term for a word that stands only in a script's code. Kept apart, it does not make the same word in prose common. */
export const codeTerm = (term: string) => `~${term}`;

/** The pairs that are also written as one word, so written: "back up" gives "backup". */
export const phrasalsIn = (text: string) =>
  Array.from(text.matchAll(/\b([a-z]{3,8})(?: (?:it|them|everything))?[ -](up|down|out|back|check)\b/gi), ([, a, b]) =>
    `${a}${b}`.toLowerCase(),
  );

// How docs tell their readers not to run something.

import type { Ban } from "../../mention.ts";

/** Any of these phrases, however their words are spaced and their apostrophes written. */
const anyOf = (phrases: string[]) => `(?:${phrases.join("|").replaceAll(" ", "\\s+").replaceAll("'", "['’]")})`;

const NEGATIONS = [
  ...["never", "do not", "don't", "must not", "mustn't", "should not", "shouldn't", "avoid", "refrain from"],
  ...["you may not", "agents may not", "not allowed to", "not permitted to", "under no circumstances"],
];
const RUN_VERBS = ["run", "use", "call", "execute", "invoke", "type", "do", "running", "using", "calling", "executing"];
const FORBIDDEN = anyOf(["forbidden", "prohibited", "banned", "disallowed", "not allowed", "off-limits"]);

const NEGATION = String.raw`\b${anyOf(NEGATIONS)}\W+(?:${anyOf(["ever", "try to", "attempt to", "should you"])}\W+)?`;
const BANS_WHAT_FOLLOWS = new RegExp(`${NEGATION}(?:${anyOf(RUN_VERBS)}\\b|(?=\`))`, "i");
const BANS_WHAT_PRECEDES = new RegExp(
  String.raw`^\W*(?:(?:is|are)\s+${FORBIDDEN}|(?:(?:should|must)\s+)?${NEGATION}(?:be\s+)?(?:run|used?|executed)\b)`,
  "i",
);
const BANNING_TITLE = new RegExp(
  String.raw`^\W*(?:(?:never|do +not|don['’]?ts?)(?: +(?:run|use|do)(?: th(?:is|ese))?)?\W*$|${FORBIDDEN})`,
  "i",
);
const LIST_ENDINGS = [
  ...["not to run", "not to use", "not to do", "to avoid", "never run", "not run", "never be run", "not be run"],
  ...[`commands are ${FORBIDDEN}`, `following are ${FORBIDDEN}`],
];
const LIST_OF_BANS = new RegExp(String.raw`\b${anyOf(LIST_ENDINGS)}\W*$`, "i");
/** A sentence that starts so tells of a case or a habit. "You must not" is an order all the same. */
const OPENS_WITH_CASE = /^\W*(if|when|unless|while|on|in|we|you(?!\s+(must|should|may|are)))\b/i;
const MARKED_WRONG = /^\W*(?:❌|🚫|(?:bad|wrong|incorrect|never|don['’]t)\W*(?:$|[:-]))|^[❌🚫]/iu;
const DISCOURAGES = /\b(?:never|don['’]t|do not|avoid|instead of|rather than|no longer|deprecated)\b|\b(?:no|not) +`/i;
/** Where a sentence turns from what is banned to what is to be done. */
const TURN = /[;—–]| - |\b(?:instead|rather|but|prefer|always)\b|[,.:(]\W*(?:use|run)\b/i;

/** A ban with one of these words holds only in some cases. */
const CONDITIONS = new Set([
  ...["before", "after", "without", "unless", "until", "while", "when", "if", "as", "with", "in", "on", "against"],
  ...["from", "inside", "outside", "during", "for", "to", "twice", "except", "just", "only", "concurrently", "alone"],
]);
/** These sound like a case, and cover all that the reader does. */
const EVERY_CASE = /\b(in this (repo|project|codebase)|for any reason|in your (response|answer|repl)|on your own)/i;
const BY_HAND = new Set(["directly", "manually", "yourself", "bare", "raw", "hand"]);

/** How far a ban goes, by the rest of its clause. */
function reachOfBan(clause: string, hasAlternative: boolean): Ban {
  const [own = ""] = clause.replace(/`[^`]*`/g, "").split(/[,.:!(]|\bbecause\b/);
  const words = own.toLowerCase().match(/[a-z]+/g) ?? [];
  if (words.some((word) => CONDITIONS.has(word)) && !EVERY_CASE.test(own)) return "sometimes";
  return hasAlternative || words.some((word) => BY_HAND.has(word)) ? "directly" : "always";
}

/** The same text without emphasis, and with inline code made of plain letters, so that its punctuation ends no clause. */
const withPlainCode = (text: string) =>
  text.replace(/`[^`]*`/g, (code) => `\`${"x".repeat(code.length - 2)}\``).replace(/[*_]/g, " ");

/** What a sentence says against the inline code at an offset of it. `inherited` is the ban of its heading or lead-in. */
export function banOnInlineCode(sentence: string, start: number, end: number, inherited?: Ban): Ban | undefined {
  const plain = withPlainCode(sentence);
  const [before, after] = [plain.slice(0, start), plain.slice(end)];
  const ban = `${before}\``.match(BANS_WHAT_FOLLOWS);
  const [clause = "", alternative] = after.split(TURN);
  const hasAlternative = alternative !== undefined && after.includes("`");
  if (ban) {
    const between = before.slice((ban.index ?? 0) + ban[0].length);
    if (TURN.test(between)) return undefined;
    return OPENS_WITH_CASE.test(before) ? "sometimes" : reachOfBan(between + clause, hasAlternative);
  }
  const passive = after.match(BANS_WHAT_PRECEDES);
  if (passive) return reachOfBan(clause.slice(passive[0].length), hasAlternative);
  if (inherited && /^\W*((run|use|running|using)\W*)?(`x*`\W*(or|and)?\W*)*$/i.test(before))
    return inherited === "always" ? reachOfBan(clause, hasAlternative) : inherited;
  // Code before "instead of" is what is to be used.
  return DISCOURAGES.test(`${before}\``) || /^\W*(is|are) (deprecated|no longer)/i.test(after)
    ? "sometimes"
    : undefined;
}

/** What a paragraph says against the block or the list below it. */
export function banInLeadIn(paragraph: string): Ban | undefined {
  const plain = withPlainCode(paragraph.slice(-600));
  if (BANNING_TITLE.test(plain) || LIST_OF_BANS.test(plain) || MARKED_WRONG.test(plain)) return "always";
  const ban = plain.match(BANS_WHAT_FOLLOWS);
  const rest = ban ? plain.slice((ban.index ?? 0) + ban[0].length) : "";
  const pointsAtBlock =
    /^\W*(?:$|(?:any of |either of )?(?:this|these|it|the (?:following|commands?|script)|following)\b)/i.test(rest);
  // As in "Do not run: it wipes the database".
  const givesReason = ban?.index === plain.search(/\w/) && /^\s*[:.!—–(-][^`]*$/.test(rest);
  if (!ban || !(pointsAtBlock || givesReason) || /\b(instead|rather|prefer)\b|[.;] +(use|run)\b/i.test(rest))
    return undefined;
  // A block that is ruled out only in some cases is still an instruction.
  const reach = reachOfBan(rest, false);
  return reach === "sometimes" ? undefined : reach;
}

export const banInHeading = (heading: string): Ban | undefined =>
  BANNING_TITLE.test(heading) || LIST_OF_BANS.test(heading) ? "always" : undefined;

export function banInComment(comment: string): Ban | undefined {
  // A comment may only show a wrong way to call something that is fine otherwise.
  if (MARKED_WRONG.test(comment) && !BANS_WHAT_FOLLOWS.test(comment)) return "sometimes";
  return banInLeadIn(comment);
}

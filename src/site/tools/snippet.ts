import type { Section } from "./site.ts";

const LENGTH = 240;
/** How much stands before the first word that matches. */
const LEAD = 60;

export interface Sought {
  /** A stem, as the index has it. */
  term: string;
  weight: number;
}

/** Without case and accents, as terms are. A precomposed letter keeps its place. */
const folded = (text: string) =>
  /[^ -~\n]/.test(text)
    ? text
        .normalize("NFD")
        .replace(/[\u0300-\u036f]/g, "")
        .normalize("NFC")
        .toLowerCase()
    : text.toLowerCase();

/** A stem starts its words, but for a last letter that the stemmer changed. Stemming whole pages would take too long. */
const patternOf = (term: string) =>
  /^\w+$/.test(term) ? new RegExp(`\\b${term.length > 3 ? term.replace(/[ie]$/, "") : term}`) : new RegExp(term);

function windowAt(block: string, offset: number): string {
  const start = block.length <= LENGTH || offset <= LEAD ? 0 : Math.min(offset - LEAD, block.length - LENGTH);
  const cut = block.slice(start, start + LENGTH);
  const head = start ? `…${cut.replace(/^(\S{0,20} |[\udc00-\udfff])/, "")}` : cut;
  return start + LENGTH < block.length ? `${head.replace(/( \S{0,20}|[\ud800-\udbff])$/, "")}…` : head;
}

/** The passage of a page that holds the most of a query, and the heading above it. */
export function passageIn(sections: Section[], sought: Sought[]): { section: Section; snippet: string } | undefined {
  const patterns = sought
    .map(({ term, weight }) => ({ pattern: patternOf(term), weight }))
    .sort((a, b) => b.weight - a.weight);
  let best: { score: number; section: Section; block: string; offset: number } | undefined;
  for (const section of sections) {
    const heading = folded(section.heading ?? "");
    for (const block of section.text.trimEnd().split("\n")) {
      const text = folded(block);
      const offsets = patterns.map(({ pattern }) => text.search(pattern));
      const score = patterns.reduce(
        (sum, { pattern, weight }, at) => sum + weight * (pattern.test(heading) ? 1.5 : Number(offsets[at] !== -1)),
        block ? 0 : -0.01,
      );
      if (!best || score > best.score)
        best = { score, section, block, offset: offsets.find((each) => each !== -1) ?? 0 };
    }
  }
  return best && { section: best.section, snippet: windowAt(best.block, best.offset) };
}

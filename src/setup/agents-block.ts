import { END, markersIn, START } from "../editors/block-markers.ts";
import { lineEndOf } from "../editors/json-edit.ts";
import { briefingOf, CAUTION, writeBriefing } from "../finder/briefing.ts";
import type { Snapshot } from "../finder/snapshot.ts";
import { ArdError } from "../util/errors.ts";
import { sha256 } from "../util/hash.ts";

/** For an editor that reads another file, and follows an import. */
export const IMPORT_LINE = "@./AGENTS.md";
export const IMPORT_BLOCK = [START, IMPORT_LINE, END].join("\n");

const HEADING = "## Commands of this repository";
const LEAD_IN = "From its root:";
const ADVICE = [
  "For any other command, call `ard_search` or run `ard search WORDS` with the words that its name or help would hold,",
  "such as `backup dump database`. `ard setup` rewrites this block.",
];
/** What earlier releases wrote, which is ours to replace. */
const EARLIER_TEXT = [
  "## Search before you write a script",
  "This repository's scripts, tasks, skills and MCP servers are cataloged. Before you write a script or guess a",
  "command, call `ard_search` with the job in plain words, then `ard_inspect` for a checked command line.",
  "In a terminal: `ard search WORDS`, `ard inspect NAME`.",
  "Before you write a script or guess a command, look for the project's own: call `ard_search` with the job in plain",
  "words, or run `ard search WORDS`. `ard setup` rewrites this block.",
];
/** On one line, as a formatter may have wrapped it anew. */
const OWN_TEXT = [IMPORT_LINE, HEADING, LEAD_IN, CAUTION, ...ADVICE, ...EARLIER_TEXT].join(" ");
/** Lists the rows that set-up wrote, since a person's row may have the same form. */
const FINGERPRINTS = /^<!-- ard-toolkit:rows ([\da-f ]+) -->$/;
/** Earlier releases left no fingerprints, so their rows are told by form: a command, or the count of a kind. */
const EARLIER_ROW = /^[-*] (`[^`]+`($|: | \(likewise in )|\d+ [\w ]+: `)/;

/** Of the letters and digits alone, which a formatter leaves as they are. */
const fingerprintOf = (row: string) => sha256(row.replace(/[^\p{L}\p{N}]/gu, "")).slice(0, 4);

export function agentsBlock(snapshot: Snapshot): string {
  const briefing = writeBriefing(briefingOf(snapshot));
  const lines = briefing.split("\n").filter(Boolean);
  const list = [LEAD_IN, "", briefing, "", `<!-- ard-toolkit:rows ${lines.map(fingerprintOf).join(" ")} -->`, ""];
  return [START, HEADING, "", ...(lines.length ? list : []), ...ADVICE, END].join("\n");
}

/** The lines between the markers. */
export function linesOfBlock(text: string): string[] {
  const [from, to] = markersIn(text);
  return from === -1 ? [] : text.slice(from + START.length, to).split(/\r?\n/);
}

function ownRowMatcher(lines: string[]): (row: string) => boolean {
  const fingerprints = lines.flatMap((line) => line.trim().match(FINGERPRINTS)?.[1]?.split(" ") ?? []);
  if (fingerprints.length) return (row) => row.includes("`") && fingerprints.includes(fingerprintOf(row));
  const hasEarlierRows = lines.some((line) => [LEAD_IN, EARLIER_TEXT[0]].includes(line.trim()));
  return (row) => hasEarlierRows && EARLIER_ROW.test(row);
}

/** What a person wrote between the markers. */
function addedToBlock(text: string): string {
  const lines = linesOfBlock(text);
  const isOwnText = (line: string) => ` ${OWN_TEXT} `.includes(` ${line} `) || FINGERPRINTS.test(line);
  const isOwnRow = ownRowMatcher(lines);
  if (lines.some((line) => line.trim() === START)) throw new ArdError("one marker of the ard-toolkit block is missing");
  // A row that a formatter has wrapped goes on in indented lines.
  const items = lines.join("\n").split(/\n(?! {2}[^\s*+-])/);
  return items
    .filter((item) => !isOwnRow(item) && !isOwnText(item.trim()))
    .join("\n")
    .replace(/^\s*\n/, "")
    .trimEnd();
}

/** Puts the block into a Markdown file, or takes it out. Lines that a person added to it move below it. */
export function setBlock(text: string, block: string | undefined): string {
  const inStyle = (added: string) => added.replaceAll("\n", lineEndOf(text));
  const [from, to] = markersIn(text);
  if (from > to || (from === -1) !== (to === -1)) throw new ArdError("one marker of the ard-toolkit block is missing");
  if (from === -1) {
    if (!block) return text;
    const longer = text + inStyle(text ? (text.endsWith("\n") ? `\n${block}\n` : `\n\n${block}`) : `${block}\n`);
    if (markersIn(longer)[0] === -1) throw new ArdError("it ends inside a code fence");
    return longer;
  }
  const [before, after] = [text.slice(0, from), text.slice(to + END.length)];
  const replacement = [block, addedToBlock(text)].filter(Boolean).join("\n\n");
  if (replacement) return before + inStyle(replacement) + after;
  if (!after) return before.replace(/(\r?\n){1,2}$/, "");
  return before.replace(/(?<=\n)\r?\n$/, "") + after.replace(/^\r?\n/, "");
}

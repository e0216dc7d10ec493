import { isAbsolute } from "node:path";
import { quote } from "shlex";
import { END, markersIn, START } from "../editors/block-markers.ts";
import { lineEndOf } from "../editors/json-edit.ts";
import { type ListedCommand, mainCommands } from "../finder/list.ts";
import type { Snapshot } from "../finder/snapshot.ts";
import { ArdError } from "../util/errors.ts";
import { sha256 } from "../util/hash.ts";

const MOST_COMMANDS = 12;
/** How far down the commands that matter may go, once those that the file names are left out. */
const MOST_CONSIDERED = 24;
/** A monorepo's packages may all have the same commands, so many more are fetched than considered. */
const MOST_FETCHED = 120;
const MOST_OTHER_FOLDERS = 10;

/** For an editor that reads another file, and follows an import. */
export const IMPORT_LINE = "@./AGENTS.md";
export const IMPORT_BLOCK = [START, IMPORT_LINE, END].join("\n");

const HEADING = "## Commands of this repository";
const LEAD_IN = "From its root:";
const ADVICE = [
  "Before you write a script or guess a command, look for the project's own: call `ard_search` with the job in plain",
  "words, or run `ard search WORDS`. `ard setup` rewrites this block.",
];
const FIRST_RELEASE_TEXT = [
  "## Search before you write a script",
  "This repository's scripts, tasks, skills and MCP servers are cataloged. Before you write a script or guess a",
  "command, call `ard_search` with the job in plain words, then `ard_inspect` for a checked command line.",
  "In a terminal: `ard search WORDS`, `ard inspect NAME`.",
];
/** On one line, as a formatter may have wrapped it anew. */
const OWN_TEXT = [IMPORT_LINE, HEADING, LEAD_IN, ...ADVICE, ...FIRST_RELEASE_TEXT].join(" ");
/** Lists the rows that set-up wrote, since a person's row may have the same form. */
const FINGERPRINTS = /^<!-- ard-toolkit:rows ([\da-f ]+) -->$/;
/** Earlier releases left no fingerprints, so their rows are told by form: a command, or the count of a kind. */
const EARLIER_ROW = /^[-*] (`[^`]+`($|: | \(likewise in )|\d+ [\w ]+: `)/;

/** A command without what people leave out or spell in several ways. */
const coreOf = (text: string) =>
  text.replace(
    /\b(uv|poetry|pdm|pipenv) run |\.venv\/bin\/|\b(python3?|bash|sh) |(?<![\w.])\.\/|(?<=\b(npm|pnpm|yarn|bun|mise) )run /g,
    "",
  );

/** The `make test` of the root does not name that of `web`. */
function isNamedIn(text: string, { run, cwd = "" }: ListedCommand): boolean {
  const [, ...after] = coreOf(text).split(coreOf(run));
  return text.includes(cwd) && after.some((rest) => !/^[\w:/-]/.test(rest));
}

/** An agent reads the file as instructions: a description may open no comment, and `@path` would import a file. */
const asText = (description: string) =>
  description
    .replace(/[`\\]/g, "")
    .replace(/<(?=\S)/g, "&lt;")
    .replace(/(?<!\S)\S*@\S+/g, "`$&`");

/** A command, with the other folders that have it too. */
type Row = ListedCommand & { others?: string[] };

/** A command that three or more folders have takes one row. The root's keeps its own. */
function rowsOf(commands: ListedCommand[]): Row[] {
  return commands.flatMap((command): Row[] => {
    const twins = commands.filter(({ run, cwd }) => cwd && run === command.run);
    if (!command.cwd || twins.length < 3) return [command];
    if (command !== twins[0]) return [];
    // What it runs differs from one folder to the next.
    const description = command.description.replace(/ ?\bRuns: .*/, "");
    return [{ ...command, description, others: twins.slice(1).flatMap(({ cwd }) => cwd ?? []) }];
  });
}

function lineFor({ run, cwd, description, others }: Row): string {
  const folders = others?.slice(0, MOST_OTHER_FOLDERS).map((folder) => `\`${folder}/\``);
  const also = folders
    ? ` (likewise in ${folders.join(", ")}${others?.[MOST_OTHER_FOLDERS] ? " and others" : ""})`
    : "";
  return `- \`${cwd ? `cd ${quote(cwd)} && ` : ""}${run}\`${also}${description && `: ${asText(description)}`}`;
}

/** Of the letters and digits alone, which a formatter leaves as they are. */
const fingerprintOf = (row: string) => sha256(row.replace(/[^\p{L}\p{N}]/gu, "")).slice(0, 4);

/** The most important commands that the rest of the file does not name. */
export function agentsBlock(snapshot: Snapshot, rest: string): string {
  const commands = mainCommands(snapshot, MOST_FETCHED).filter(
    ({ run, cwd = "" }) => !/[`\n]|<!--/.test(run + cwd) && !isAbsolute(cwd),
  );
  const lines = rowsOf(commands)
    .slice(0, MOST_CONSIDERED)
    .filter((command) => !isNamedIn(rest, command))
    .slice(0, MOST_COMMANDS)
    .map(lineFor);
  const list = [LEAD_IN, "", ...lines, "", `<!-- ard-toolkit:rows ${lines.map(fingerprintOf).join(" ")} -->`, ""];
  return [START, HEADING, "", ...(lines.length ? list : []), ...ADVICE, END].join("\n");
}

/** The lines between the markers. */
export function linesOfBlock(text: string): string[] {
  const [from, to] = markersIn(text);
  return from === -1 ? [] : text.slice(from + START.length, to).split(/\r?\n/);
}

function ownRowMatcher(lines: string[]): (row: string) => boolean {
  const fingerprints = lines.flatMap((line) => line.trim().match(FINGERPRINTS)?.[1]?.split(" ") ?? []);
  if (fingerprints.length) return (row) => /^[-*+] /.test(row) && fingerprints.includes(fingerprintOf(row));
  const hasEarlierRows = lines.some((line) => [LEAD_IN, FIRST_RELEASE_TEXT[0]].includes(line.trim()));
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

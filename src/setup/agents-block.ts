import { isAbsolute } from "node:path";
import { quote } from "shlex";
import { END, markersIn, START } from "../editors/block-markers.ts";
import { lineEndOf } from "../editors/json-edit.ts";
import { type ListedCommand, mainCommands } from "../finder/list.ts";
import type { Snapshot } from "../finder/snapshot.ts";
import { ArdError } from "../util/errors.ts";

const MOST_COMMANDS = 12;
/** How far down the commands that matter may go, once those that the file names are left out. */
const MOST_CONSIDERED = 24;

/** For an editor that reads another file, and follows an import. */
export const IMPORT_BLOCK = [START, "@./AGENTS.md", END].join("\n");

/** A command without what people leave out or spell in several ways. */
const coreOf = (text: string) =>
  text.replace(
    /\b(uv|poetry|pdm|pipenv) run |\.venv\/bin\/|\b(python3?|bash|sh) |(?<![\w.])\.\/|(?<=\b(npm|pnpm|yarn|bun|mise) )run /g,
    "",
  );

function isNamedIn(text: string, { run }: ListedCommand): boolean {
  const [, ...after] = coreOf(text).split(coreOf(run));
  return after.some((rest) => !/^[\w:/-]/.test(rest));
}

/** An agent reads the file as instructions: a description may open no comment, and `@path` would import a file. */
const asText = (description: string) =>
  description
    .replace(/[`\\]/g, "")
    .replace(/<(?=\S)/g, "&lt;")
    .replace(/(?<!\S)\S*@\S+/g, "`$&`");

function lineFor({ run, cwd, description }: ListedCommand): string {
  return `- \`${cwd ? `cd ${quote(cwd)} && ` : ""}${run}\`${description && `: ${asText(description)}`}`;
}

/** The most important commands that the rest of the file does not name. */
export function agentsBlock(snapshot: Snapshot, rest: string): string {
  const lines = mainCommands(snapshot, MOST_CONSIDERED)
    .filter(({ run, cwd = "" }) => !/[`\n]|<!--/.test(run + cwd) && !isAbsolute(cwd))
    .filter((command) => !isNamedIn(rest, command))
    .slice(0, MOST_COMMANDS)
    .map(lineFor);
  return [
    START,
    "## Commands of this repository",
    "",
    ...(lines.length ? ["From its root:", "", ...lines, ""] : []),
    "Before you write a script or guess a command, look for the project's own: call `ard_search` with the job in plain",
    "words, or run `ard search WORDS`. `ard setup` rewrites this block.",
    END,
  ].join("\n");
}

/** Puts the block into a Markdown file, or takes it out. */
export function setBlock(text: string, block: string | undefined): string {
  const inStyle = (added: string) => added.replaceAll("\n", lineEndOf(text));
  const [from, to] = markersIn(text);
  if (from > to || (from === -1) !== (to === -1)) throw new ArdError("one marker of the ard-toolkit block is missing");
  if (from === -1) {
    if (!block) return text;
    return text + inStyle(text ? (text.endsWith("\n") ? `\n${block}\n` : `\n\n${block}`) : `${block}\n`);
  }
  const [before, after] = [text.slice(0, from), text.slice(to + END.length)];
  if (block) return before + inStyle(block) + after;
  if (!after) return before.replace(/(\r?\n){1,2}$/, "");
  return before.replace(/(?<=\n)\r?\n$/, "") + after.replace(/^\r?\n/, "");
}

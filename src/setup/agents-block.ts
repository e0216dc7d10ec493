import { KIND_NAMES, KINDS } from "../catalog/entry.ts";
import { lineEndOf } from "../editors/json-edit.ts";
import { entryAt, groupAt, type Snapshot } from "../finder/snapshot.ts";
import { ArdError } from "../util/errors.ts";
import { groupBy, unique } from "../util/json.ts";
import { count } from "../util/text.ts";

const [START, END] = ["<!-- ard-toolkit:start -->", "<!-- ard-toolkit:end -->"];
const NAMES_OF_A_KIND = 15;

/** Agents use a catalog far more when their instructions hold a small index of it. */
export function agentsBlock(snapshot: Snapshot): string {
  const positions = [...snapshot.identifiers.keys()].filter((position) => !groupAt(snapshot, position).isSuspect);
  const byKind = groupBy(positions, (position) => groupAt(snapshot, position).kind);
  const index = KINDS.flatMap((kind) => {
    const own = byKind.get(kind) ?? [];
    // Only plain names, because an agent reads this file as instructions.
    const names = unique(own.slice(0, 200).map((position) => entryAt(snapshot, position).displayName)).filter((name) =>
      /^[\p{L}\p{N}_.:@/-]{1,40}$/u.test(name),
    );
    const shown = names.slice(0, NAMES_OF_A_KIND).map((name) => `\`${name}\``);
    if (shown.length && own.length > shown.length) shown.push("…");
    return own.length ? `- ${count(own.length, KIND_NAMES[kind])}${shown.length ? `: ${shown.join(", ")}` : ""}` : [];
  });
  return [
    START,
    "## Search before you write a script",
    "",
    "This repository's scripts, tasks, skills and MCP servers are cataloged. Before you write a script or guess a",
    "command, call `ard_search` with the job in plain words, then `ard_inspect` for a checked command line.",
    "In a terminal: `ard search WORDS`, `ard inspect NAME`.",
    ...(index.length ? ["", ...index] : []),
    END,
  ].join("\n");
}

/** A marker counts on a line of its own, and not where the text speaks of it. */
const markerIn = (text: string, marker: string) => text.search(new RegExp(`(?<=^[ \\t]*)${marker}[ \\t]*$`, "m"));

/** Puts the block into a Markdown file, or takes it out. */
export function setBlock(text: string, block: string | undefined): string {
  const inStyle = (added: string) => added.replaceAll("\n", lineEndOf(text));
  const [from, to] = [markerIn(text, START), markerIn(text, END)];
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

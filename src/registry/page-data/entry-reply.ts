import { basename } from "node:path";
import { type Entry, kindOf } from "../../catalog/entry.ts";
import type { InspectRecord } from "../../catalog/record.ts";
import { isSkillFile } from "../../editors/editors.ts";
import type { Finder } from "../../finder/finder.ts";
import { recordOfEntry } from "../../finder/freshness.ts";
import { groupAt, positionsOf } from "../../finder/snapshot.ts";
import { redactText } from "../../trust/redact.ts";
import { ArdError } from "../../util/errors.ts";
import { LIMITS } from "../../util/limits.ts";
import { operationsOf } from "../operations.ts";
import { askPeer, askPeerForRecord, DEEPEST } from "../peers.ts";
import { withoutLocalPaths } from "../public-entry.ts";
import { readSearch } from "../requests.ts";
import type { Context } from "../search.ts";
import { identifierAtPeer } from "../sources/identifiers.ts";
import { Table } from "../table.ts";
import { parseMarkdown } from "./markdown.ts";
import type { EntryQuery, EntryReply, SourceFacts } from "./replies.ts";
import { rowAt, rowOfPeer } from "./rows.ts";
import { passedWords, readScannedSource, requiredVariables, shellDefaults } from "./source-facts.ts";

const gone = (where: string) => new ArdError(`${where} has no such entry`, "It may have been removed.", "not-found");

function readInstructions(record: InspectRecord): EntryReply["instructions"] {
  const file = isSkillFile(basename(record.source?.path ?? "")) ? readScannedSource(record) : undefined;
  if (!file) return undefined;
  const body = file.replace(/^\s*---\s.*?\n(---|\.\.\.)\s/s, "");
  const text = withoutLocalPaths(redactText(body.trim()), record.workspace, false);
  return { text, tree: parseMarkdown(text) };
}

async function readFacts(
  finder: Finder,
  entry: Entry,
  record: InspectRecord,
  repository?: string,
): Promise<SourceFacts> {
  // A task that only starts a script has that script's arguments and variables. The script may be withheld, or gone.
  const called = record.runs ? await finder.record(record.runs, { repository }).catch(() => undefined) : undefined;
  const script = called?.record ?? record;
  const code = called || kindOf(entry) !== "task" ? (readScannedSource(script) ?? "") : "";
  const taskFile = called && readScannedSource(record);
  const facts = {
    passed: taskFile ? passedWords(taskFile, entry.displayName, script.source?.path ?? "") : undefined,
    defaults: shellDefaults(code, script.arguments),
    requiredVariables: requiredVariables(code, record.env ?? []),
  };
  return withoutLocalPaths(facts, record.workspace, false);
}

async function detailsOf({ finder, settings }: Context, entry: Entry): Promise<Partial<EntryReply>> {
  try {
    const shown = await operationsOf(finder, settings).inspect(entry.identifier, { shell: "posix" });
    const record = shown as InspectRecord;
    // Only this one still says where the checkout is.
    const { record: local, repository } = await finder.record(entry.identifier);
    if (kindOf(entry) === "skill") return { record, instructions: readInstructions(local) };
    return { record, facts: local.invoke ? await readFacts(finder, entry, local, repository) : undefined };
  } catch (error) {
    if (!(error instanceof ArdError)) throw error;
    return { problem: [error.message, error.hint].filter(Boolean).join(". ") };
  }
}

async function peersEntry({ view, settings }: Context, { entry: identifier = "", peer: name, q: text }: EntryQuery) {
  const peer = view.peers.find((each) => each.name === name);
  if (!peer) throw gone("this registry");
  // Search is the one route that every peer has.
  const request = readSearch({ query: { text } });
  for (const depth of [LIMITS.pageSize, DEEPEST]) {
    const { rows, hasMore, hasFailed } = await askPeer(peer, request, depth, settings);
    const listed = rows.find(
      (row) => row && [row.identifier, identifierAtPeer(row.identifier, peer.name)].includes(identifier),
    );
    if (listed) {
      const record = (await askPeerForRecord(peer, listed, settings)) ?? recordOfEntry(listed);
      const entry = { ...listed, identifier };
      return { candidates: [rowOfPeer(entry)], entry, record };
    }
    if (hasFailed) throw new ArdError(`the peer ${peer.name} gave no answer`);
    if (!hasMore) break;
  }
  throw gone(`the peer ${peer.name}`);
}

export async function entryReply(context: Context, query: EntryQuery): Promise<EntryReply> {
  const { snapshot, revision } = context.view;
  if (query.peer) return { revision, ...(await peersEntry(context, query)) };
  const table = Table.of(snapshot);
  const [position, ...others] = positionsOf(snapshot, query.entry ?? "");
  if (position === undefined) throw gone("this registry");
  const candidates = [position, ...others].map((each) => rowAt(table, each));
  if (others.length) return { revision, candidates };
  const entry = table.entryAt(position);
  const { isSuspect, findings } = groupAt(snapshot, position);
  if (isSuspect) return { revision, candidates, entry, findings: findings.slice(0, 5) };
  return { revision, candidates, entry, ...(await detailsOf(context, entry)) };
}

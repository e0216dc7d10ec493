import { basename } from "node:path";
import { type Entry, kindOf } from "../../catalog/entry.ts";
import type { InspectRecord } from "../../catalog/record.ts";
import { isSkillFile } from "../../editors/editors.ts";
import { recordOfEntry } from "../../finder/freshness.ts";
import { positionsOf } from "../../finder/snapshot.ts";
import { redactText } from "../../trust/redact.ts";
import { ArdError } from "../../util/errors.ts";
import { decodeText } from "../../util/files.ts";
import { sha256 } from "../../util/hash.ts";
import { LIMITS } from "../../util/limits.ts";
import { resolveInside } from "../../util/paths.ts";
import { readSourceBytes } from "../../util/source-bytes.ts";
import { operationsOf } from "../operations.ts";
import { askPeer, askPeerForRecord, DEEPEST } from "../peers.ts";
import { withoutLocalPaths } from "../public-entry.ts";
import { readSearch } from "../requests.ts";
import type { Context } from "../search.ts";
import { identifierAtPeer } from "../sources/identifiers.ts";
import { Table } from "../table.ts";
import type { EntryQuery, EntryReply } from "./replies.ts";
import { rowAt, rowOfPeer } from "./rows.ts";

const gone = (where: string) => new ArdError(`${where} has no such entry`, "It may have been removed.", "not-found");

/** A skill's text, if its file is here and is the very one that the scan screened. */
function instructionsOf({ source, workspace }: InspectRecord): string | undefined {
  const path = source && isSkillFile(basename(source.path)) && resolveInside(workspace, source.path);
  if (!path) return undefined;
  try {
    const { bytes } = readSourceBytes(path);
    if (sha256(bytes) !== source.sha256) return undefined;
    const body = decodeText(bytes).replace(/^\s*---\s.*?\n(---|\.\.\.)\s/s, "");
    return withoutLocalPaths(redactText(body.trim()), workspace, false);
  } catch {
    return undefined;
  }
}

async function detailsOf({ finder, settings }: Context, entry: Entry): Promise<Partial<EntryReply>> {
  try {
    const record = await operationsOf(finder, settings).inspect(entry.identifier, { shell: "posix" });
    const skill = kindOf(entry) === "skill" ? (await finder.record(entry.identifier)).record : undefined;
    return { record: record as InspectRecord, instructions: skill && instructionsOf(skill) };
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
  return { revision, candidates, entry, ...(await detailsOf(context, entry)) };
}

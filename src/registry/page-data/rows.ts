import { effectNames, effectsOfCommand } from "../../catalog/effects.ts";
import { type Entry, kindOf } from "../../catalog/entry.ts";
import { descriptionOf } from "../../finder/hits.ts";
import { isCommandKind, runOf, storedOfferAt } from "../../finder/offers.ts";
import { entryAt, groupAt, recordAt } from "../../finder/snapshot.ts";
import { asText } from "../../util/json.ts";
import { shorten } from "../../util/text.ts";
import { withoutLocalPaths } from "../public-entry.ts";
import type { Table } from "../table.ts";
import type { Row } from "./replies.ts";

const LONGEST_DESCRIPTION = 300;
/** The API's own words for this are addressed to an agent. */
const WITHHELD = "Its text is withheld, because it looks like an attack on coding agents.";
/** A withheld entry's path is its author's text too, so it is shown only where it can hold no sentence. */
const PLAIN_PATH = /^[\w.@][\w.@/-]{0,200}$/;

function rowOf(entry: Entry): Row {
  const { identifier, displayName, description = "", type, repository, metadata } = entry;
  const kind = kindOf(entry);
  return {
    identifier,
    name: displayName,
    description: entry.verdict === "SUSPECT" ? WITHHELD : shorten(description, LONGEST_DESCRIPTION),
    kind,
    type,
    repository: String(repository),
    run: isCommandKind(kind) ? asText(metadata?.invoke) : undefined,
    path: asText(metadata?.path),
  };
}

export const rowOfPeer = (entry: Entry): Row => ({
  ...rowOf(entry),
  isFromPeer: true,
  repositoryAtPeer: asText(entry.metadata?.repository),
});

/** `document` is the entry, or the subcommand of it that matched. */
export function rowAt(table: Table, position: number, document = position): Row {
  const row = rowOf(table.entryAt(position));
  if (groupAt(table.snapshot, position).isSuspect)
    return { ...row, path: asText(entryAt(table.snapshot, position).metadata?.path)?.match(PLAIN_PATH)?.[0] };
  const offer = storedOfferAt(table.snapshot, document);
  if (!offer) return row;
  const record = recordAt(table.snapshot, position);
  const description = shorten(descriptionOf(record, offer.command) || row.description, LONGEST_DESCRIPTION);
  const typed = { run: runOf(offer), command: offer.command?.join(" "), description };
  const effects = record && effectNames(effectsOfCommand(record, offer.command));
  return { ...row, effects, ...withoutLocalPaths(typed, record?.workspace, false) };
}

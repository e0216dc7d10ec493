import { effectNames, effectsOfCommand } from "../catalog/effects.ts";
import { jobOfCommand } from "../catalog/jobs.ts";
import type { Effect, InspectRecord, Job } from "../catalog/record.ts";
import { appliesTo, scopeOf } from "../inspect/scope.ts";
import { respellRecord, terminalOn } from "../inspect/terminal.ts";
import { usageLine } from "../inspect/usage-line.ts";
import { type Ranking, toPercent } from "../search/rank.ts";
import { safeNameOf, withheldText } from "../trust/withheld.ts";
import { unlessEmpty } from "../util/json.ts";
import { shorten } from "../util/text.ts";
import { offerAt, runOf } from "./offers.ts";
import { entryAt, groupAt, recordAt, repositoryAt, type Snapshot } from "./snapshot.ts";

export interface SearchHit {
  identifier: string;
  displayName: string;
  /** The subcommand's, where `command` names one. */
  description: string;
  type: string;
  /** Whose entry it is, where there are several repositories. */
  repository?: string;
  /** From 0 to 100, and comparable between queries. */
  score: number;
  /** Its text matches a known attack, and is withheld. */
  verdict?: "SUSPECT";
  /** The command to type, quoted, with its subcommand and no arguments. */
  run?: string;
  /** The path of the subcommand that matched best. */
  command?: string[];
  /** Where to type it, from the reply's `workspace`; absent at the root. */
  cwd?: string;
  /** What may follow `run`. Empty where nothing does. */
  usage?: string;
  effects?: Effect["effect"][];
  /** The everyday job that it is the project's way to do. */
  job?: Job;
  /** What has to be run first, beyond `install`. */
  after?: string[];
}

export type Summary = Omit<SearchHit, "score">;

/** What a list shows of an entry. */
export function summaryAt(snapshot: Snapshot, position: number): Summary {
  const { identifier, displayName, description = "" } = entryAt(snapshot, position);
  const { type, isSuspect, findings } = groupAt(snapshot, position);
  const repository = repositoryAt(snapshot, position);
  const summary = {
    identifier,
    displayName: shorten(displayName, 120),
    description,
    type,
    ...(repository && { repository }),
  };
  return isSuspect
    ? { ...summary, displayName: safeNameOf(identifier), description: withheldText(findings), verdict: "SUSPECT" }
    : summary;
}

export const descriptionOf = (record: InspectRecord | undefined, command: string[] | undefined) =>
  command && record?.commands?.find((each) => each.command.join("\0") === command.join("\0"))?.description;

/** The options that stand before a subcommand cannot follow `run`, so only the required ones are shown, in their place. */
function usageAfter(run: string, record: InspectRecord, command: string[] = [], room: number): string {
  const kept = record.arguments.filter(
    (each) =>
      appliesTo(command, each) &&
      (each.required || each.afterCommand || (each.command?.length ?? 0) === command.length),
  );
  const line = usageLine(
    respellRecord(record, terminalOn(process.platform)),
    scopeOf({ ...record, arguments: kept }, command),
    room,
  );
  return shorten(line.startsWith(run) ? line.slice(run.length).trim() : line, room + 150);
}

/** A row of a search reply. The first has room for a longer usage. */
export function hitAt(snapshot: Snapshot, position: number, ranking: Ranking, isFirst: boolean): SearchHit {
  const hit = { ...summaryAt(snapshot, position), score: toPercent(ranking.scores[position] ?? 0) };
  const offer = offerAt(snapshot, ranking.parts?.get(position) ?? position);
  if (!offer) return hit;
  const { command, cwd } = offer;
  const [run, record] = [runOf(offer), recordAt(snapshot, position)];
  const usage = record && usageAfter(run, record, command, isFirst ? 450 : 100);
  return {
    ...hit,
    description: descriptionOf(record, command) || hit.description,
    run,
    command,
    cwd,
    usage: isFirst ? usage : usage || undefined,
    effects: unlessEmpty(record && effectNames(effectsOfCommand(record, command))),
    ...(record && jobOfCommand(record, command)),
  };
}

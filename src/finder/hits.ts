import { effectNames, effectsOfCommand } from "../catalog/effects.ts";
import { jobOfCommand } from "../catalog/jobs.ts";
import type { Argument, Effect, InspectRecord, Job } from "../catalog/record.ts";
import { appliesTo, isShown, scopeOf } from "../inspect/scope.ts";
import { respellRecord, terminalOn } from "../inspect/terminal.ts";
import { usageLine } from "../inspect/usage-line.ts";
import { contentWords } from "../search/query.ts";
import { type Ranking, toPercent } from "../search/rank.ts";
import { termsOf, termsOfWord } from "../search/tokens.ts";
import { safeNameOf, withheldText } from "../trust/withheld.ts";
import { unique, unlessEmpty } from "../util/json.ts";
import { shorten } from "../util/text.ts";
import type { JobRow } from "./jobs.ts";
import { offerAt, offerOfSubcommand, runOf } from "./offers.ts";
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
  /** In the first row: the help of its required arguments, and of the flags that the query matches. */
  arguments?: Record<string, string>;
  /** In the first row: how the project's docs call it. */
  example?: string;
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
  const usage = shorten(line.startsWith(run) ? line.slice(run.length).trim() : line, room + 150);
  // An empty line would say that a program takes nothing, where we only failed to read what it takes.
  return usage || (!record.complete && record.note ? "[...]" : "");
}

const MOST_EXPLAINED = 4;

/** What a second call would have asked for. */
function explainedArguments(
  record: InspectRecord,
  command: string[],
  query: string,
): Record<string, string> | undefined {
  const own = new Set(termsOf(`${record.invoke} ${command.join(" ")}`));
  const asked = new Set(
    contentWords(query)
      .flatMap(termsOfWord)
      .filter((term) => !own.has(term)),
  );
  const weightOf = ({ name, help, required }: Argument) =>
    (required ? 10 : 0) +
    2 * termsOf(name).filter((term) => asked.has(term)).length +
    unique(termsOf(help)).filter((term) => asked.has(term)).length;
  const chosen = record.arguments
    .filter((each) => appliesTo(command, each) && isShown(each) && each.help)
    .map((argument) => ({ argument, weight: weightOf(argument) }))
    .filter(({ weight }) => weight > 1)
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MOST_EXPLAINED);
  const rows = chosen.map(({ argument: { name, kind, takesValue, help } }) => [
    kind === "positional" ? `<${name}>` : `${name}${takesValue ? " <value>" : ""}`,
    shorten(help, 100),
  ]);
  return rows.length ? Object.fromEntries(rows) : undefined;
}

function exampleOf({ examples = [] }: InspectRecord, run: string, command: string[]): string | undefined {
  const lastWord = run.split(" ").at(-1) ?? "";
  const addsWords = (line: string) => !line.endsWith(lastWord) && line.length <= 160;
  return examples
    .map(({ commandLine }) => commandLine)
    .find((line) => addsWords(line) && ` ${line} `.includes(` ${command.join(" ")}`));
}

/** A row of a search reply. The first says more, and one for a job has that job's own command. */
export function hitAt(
  snapshot: Snapshot,
  position: number,
  ranking: Ranking,
  { text, isFirst, job }: { text: string; isFirst: boolean; job?: JobRow },
): SearchHit {
  const hit = { ...summaryAt(snapshot, position), score: toPercent(ranking.scores[position] ?? 0) };
  const offer = offerAt(snapshot, ranking.parts?.get(position) ?? position);
  if (!offer) return hit;
  const record = recordAt(snapshot, position);
  const ofJob =
    job && record?.commands?.findLast((each) => ` ${job.run} `.includes(` ${each.command.join(" ")} `))?.command;
  const command = job ? ofJob : offer.command;
  const run = job?.run ?? runOf(offer);
  const start = runOf(
    command && record
      ? offerOfSubcommand(record, { command, description: "" })
      : (offerAt(snapshot, position) ?? offer),
  );
  const usage = record && (job && run !== start ? "" : usageAfter(run, record, command, isFirst ? 300 : 80));
  return {
    ...hit,
    description: shorten(descriptionOf(record, command) || hit.description, isFirst ? 400 : 160),
    run,
    command,
    cwd: job ? job.cwd : offer.cwd,
    usage: isFirst ? usage : usage || undefined,
    effects: job ? job.effects : unlessEmpty(record && effectNames(effectsOfCommand(record, command))),
    ...(job ? { job: job.job, after: job.after } : record && jobOfCommand(record, command)),
    ...(isFirst &&
      !job &&
      !ranking.isWeak &&
      record && {
        arguments: explainedArguments(record, command ?? [], text),
        example: exampleOf(record, run, command ?? []),
      }),
  };
}

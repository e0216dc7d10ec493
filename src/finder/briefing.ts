import type { EffectName } from "../catalog/record.ts";
import { groupBy } from "../util/json.ts";
import { LIMITS } from "../util/limits.ts";
import { type JobRow, jobRows } from "./jobs.ts";
import { offerAt, runOf } from "./offers.ts";
import type { Snapshot } from "./snapshot.ts";

/** A command that nobody should run unasked. */
export interface Hazard {
  run: string;
  cwd?: string;
  effect: "forbidden" | "destroys-data";
}

/** What an agent should know of a repository before it asks. */
export interface Briefing {
  /** `forFolder` is the folder of a row's project, where the command is typed in another. */
  jobs: (JobRow & { forFolder?: string })[];
  hazards: Hazard[];
}

const MOST_FOLDERS = 3;
const MOST_HAZARDS = 5;
const LONGEST_COMMAND = 160;
const WARNINGS: Partial<Record<EffectName, string>> = {
  "keeps-running": "keeps running",
  "destroys-data": "destroys data",
  "needs-root": "needs root",
};
export const CAUTION = "Take care:";
const HAZARD_LABELS = { forbidden: "forbidden by the docs", "destroys-data": "destroys data, so ask first" };

/** The project's own tasks and scripts. What a framework's `flush` does, an agent knows. */
function hazardsOf(snapshot: Snapshot): Hazard[] {
  const found = [...snapshot.byImportance].flatMap((document): Hazard[] => {
    const offer = snapshot.hazards.includes(document) ? offerAt(snapshot, document) : undefined;
    const effect = (["forbidden", "destroys-data"] as const).find((each) => offer?.dangers?.includes(each));
    return offer && effect ? [{ run: runOf(offer), cwd: offer.cwd, effect }] : [];
  });
  return found
    .sort((a, b) => Number(b.effect === "forbidden") - Number(a.effect === "forbidden"))
    .slice(0, MOST_HAZARDS);
}

/** The root's jobs, and those of the first few other folders that hold an app or tests of their own. */
function mainJobs(rows: JobRow[]): JobRow[] {
  const isMain = (own: JobRow[]) => own.some(({ job }) => job === "dev" || job === "test" || job === "test-one");
  const folders = [...groupBy(rows, ({ cwd }) => cwd)].filter(([cwd, own], at) => !cwd || !at || isMain(own));
  return folders.slice(0, MOST_FOLDERS).flatMap(([, own]) => own);
}

export function briefingOf(snapshot: Snapshot): Briefing {
  const jobs = mainJobs(jobRows(snapshot)).map((row) => {
    const { folder = "." } =
      snapshot.jobs.find(({ job, source, cwd }) => job === row.job && source === row.source && cwd === row.cwd)
        ?.project ?? {};
    return { ...row, forFolder: row.cwd || folder === "." ? undefined : folder };
  });
  return { jobs, hazards: hazardsOf(snapshot) };
}

const code = (text: string) => `\`${text}\``;
/** A command goes into other people's files and into a prompt, so it has to stay one piece of code. */
const staysCode = (text = "") => text.length <= LONGEST_COMMAND && !/[`\n\r]|<!--|-->/.test(text);

export function jobNotes({ after = [], effects = [] }: JobRow, quote = code): string[] {
  return [...after.map((each) => `after ${quote(each)}`), ...effects.flatMap((effect) => WARNINGS[effect] ?? [])];
}

function lines({ jobs, hazards }: Briefing): string[] {
  const ofJobs = [
    ...groupBy(
      jobs.toSorted((a, b) => Number(Boolean(a.cwd)) - Number(Boolean(b.cwd))),
      ({ cwd }) => cwd,
    ),
  ].flatMap(([cwd, rows], at) => [
    ...(cwd ? [...(at ? [""] : []), `In ${code(`${cwd}/`)}:`, ""] : []),
    ...rows.map((row) => {
      const notes = [...(row.forFolder ? [`for ${code(`${row.forFolder}/`)}`] : []), ...jobNotes(row)];
      return `- ${row.job}: ${code(row.run)}${notes.length ? ` (${notes.join("; ")})` : ""}`;
    }),
  ]);
  const ofHazards = [...groupBy(hazards, ({ effect }) => effect)].map(([effect, all]) => {
    const commands = all.map(({ run, cwd }) => code(run) + (cwd ? ` (in ${code(cwd)})` : ""));
    return `- ${HAZARD_LABELS[effect]}: ${commands.join(", ")}`;
  });
  return [...ofJobs, ...(ofJobs.length && ofHazards.length ? ["", CAUTION, ""] : []), ...ofHazards];
}

/** The briefing in a few lines of Markdown, which are empty where nothing is known. The last projects give way first. */
export function writeBriefing({ jobs, hazards }: Briefing, room: number = LIMITS.briefingCharacters): string {
  const kept = {
    jobs: jobs.filter(({ run, cwd, forFolder, after = [] }) => [run, cwd, forFolder, ...after].every(staysCode)),
    hazards: hazards.filter(({ run, cwd }) => staysCode(run) && staysCode(cwd) && !jobs.some((job) => job.run === run)),
  };
  while (lines(kept).join("\n").length >= room)
    (kept.jobs.length > kept.hazards.length ? kept.jobs : kept.hazards).pop();
  return lines(kept).join("\n");
}

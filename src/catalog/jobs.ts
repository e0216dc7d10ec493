import type { InspectRecord, Job } from "./record.ts";

/** The everyday job that an entry, or one of its subcommands, does, and what has to come before it. */
export function jobOfCommand(
  { jobs = [], after, commands }: InspectRecord,
  command: string[] = [],
): { job?: Job; after?: string[] } {
  const isOfCommand = (run: string) => ` ${run} `.includes(` ${command.join(" ")} `);
  const own = jobs.find(({ run }) => (command.length ? isOfCommand(run) : !commands));
  return { job: own?.job, after: own?.after ?? after };
}

import { commandsIn } from "../../analysis/text/command-line.ts";
import { toolOf } from "../../analysis/text/tools.ts";
import type { Resource } from "../../plugins/resource.ts";
import { unique } from "../../util/json.ts";
import { firstSentence, shorten } from "../../util/text.ts";
import { callOf } from "../discover/calls.ts";

const MOST_JOBS = 4;
const DEEPEST = 4;
const ONLY_CHECKS = /^--(check(-only)?|dry-run|diff|list-different)$/;

/** What the well-known tools in a task's own commands do. Setting up counts only where it does nothing else. */
export function jobsOfTools({ recipe }: Resource, writes = false): string[] {
  const commands = (recipe?.commands ?? []).slice(0, 12).flatMap(({ text }) => commandsIn(text));
  return commands.flatMap((command) => {
    const call = callOf(command, { asProgram: true });
    const tool = call && toolOf([...call.start.slice(call.programAt), ...call.rest]);
    if (!writes && tool?.purpose.startsWith("Format") && call?.rest.some((word) => ONLY_CHECKS.test(word)))
      return "Check the formatting";
    // The table knows `make` alone, and here it names another task.
    return tool && (!tool.isSetUp || commands.length === 1) && tool.words[0] !== "make" ? tool.purpose : [];
  });
}

/** A description for a task that has none: the jobs of the tools, tasks and scripts that it runs. */
export function describeTask(task: Resource, calleesOf: (resource: Resource) => Resource[]): string | undefined {
  // It may hand such a flag to a task that would only check.
  const writes = task.recipe?.commands.some(({ text }) => /\s--(write|fix)\b/.test(text)) === true;
  const seen = new Set<Resource>();
  const jobsOf = (resource: Resource, depth: number): string[] => {
    if (seen.has(resource) || depth > DEEPEST || seen.size > 40) return [];
    seen.add(resource);
    // A program with subcommands does more than the one job that this task gives it.
    if (resource.description)
      return resource.record.commands ? [] : [shorten(firstSentence(resource.description), 100).replace(/\.$/, "")];
    const called = calleesOf(resource).flatMap((callee) => jobsOf(callee, depth + 1));
    return [...jobsOfTools(resource, writes).filter((job) => !called.length || job !== "Run the program"), ...called];
  };
  const all = unique(jobsOf(task, 0));
  // "Run the tests" adds nothing to "Run the Python tests".
  const isPartOf = (job: string, other: string) => job.split(" ").every((word) => other.includes(word));
  const jobs = all
    .filter((job) => !all.some((other) => other.length > job.length && isPartOf(job, other)))
    .slice(0, MOST_JOBS);
  return [...jobs.map((job) => `${job}.`), task.fallbackDescription].join(" ").trim() || undefined;
}

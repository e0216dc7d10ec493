import { commandsIn } from "../../analysis/text/command-line.ts";
import { toolOf } from "../../analysis/text/tools.ts";
import type { Resource } from "../../plugins/resource.ts";
import { unique } from "../../util/json.ts";
import { firstSentence, shorten } from "../../util/text.ts";
import { callOf } from "../discover/calls.ts";

const MOST_JOBS = 4;
const DEEPEST = 4;

/** What the well-known tools in a task's own commands do. Setting up counts only where it does nothing else. */
function jobsOfTools({ recipe }: Resource): string[] {
  const commands = (recipe?.commands ?? []).slice(0, 12).flatMap(({ text }) => commandsIn(text));
  return commands.flatMap((command) => {
    const call = callOf(command, { asProgram: true });
    const tool = call && toolOf([...call.start.slice(call.programAt), ...call.rest]);
    // The table knows `make` alone, and here it names another task.
    return tool && (!tool.isSetUp || commands.length === 1) && tool.words[0] !== "make" ? tool.purpose : [];
  });
}

/** A description for a task that has none: the jobs of the tools, tasks and scripts that it runs. */
export function describeTask(task: Resource, calleesOf: (resource: Resource) => Resource[]): string | undefined {
  const seen = new Set<Resource>();
  const jobsOf = (resource: Resource, depth: number): string[] => {
    if (seen.has(resource) || depth > DEEPEST || seen.size > 40) return [];
    seen.add(resource);
    // A program with subcommands does more than the one job that this task gives it.
    if (resource.description)
      return resource.record.commands ? [] : [shorten(firstSentence(resource.description), 100).replace(/\.$/, "")];
    return [...jobsOfTools(resource), ...calleesOf(resource).flatMap((callee) => jobsOf(callee, depth + 1))];
  };
  const jobs = unique(jobsOf(task, 0)).slice(0, MOST_JOBS);
  return [...jobs.map((job) => `${job}.`), task.fallbackDescription].join(" ").trim() || undefined;
}

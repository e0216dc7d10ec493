// A shell script such as `./run` or `./dev`, whose subcommands are named for the jobs, is the project's task runner.

import { effectNames } from "../../catalog/effects.ts";
import type { Job } from "../../catalog/record.ts";
import { VOCABULARY } from "../../plugins/all.ts";
import { unique } from "../../util/json.ts";
import type { LinkedEntry } from "../assemble/links.ts";
import type { JobContext } from "./context.ts";
import { FIT, jobsOfName } from "./names.ts";
import { invokeOf, isConventional, needsValues } from "./task-ways.ts";
import type { Way } from "./way.ts";

/** Its `build` and `install` are mostly for an image, or for the product's users. */
const JOBS_OF_DISPATCHERS: Job[] = ["test", "lint", "format", "typecheck", "migrate"];

/** A script's subcommands that only lead to a framework's console, with that console's name in the table. */
const CONSOLES = new Map([
  ["manage", "manage.py"],
  ...["rails", "rake", "artisan", "mix", "flask"].map((name): [string, string] => [name, name]),
]);

/** The jobs of a guide's `./run manage test`, which hands its last word on to a framework's console. */
export function jobsHandedOn(
  { resource }: LinkedEntry,
  words: string[],
  context: JobContext,
): { job: Job; words: string[] }[] {
  const program = words.length === 2 ? CONSOLES.get(words[0] ?? "") : undefined;
  const use =
    program && isConventional(resource, context) ? VOCABULARY.tools.lookUp([program, ...words.slice(1)]) : undefined;
  if (use?.job !== "test" && use?.job !== "migrate") return [];
  // A module's name counts from the console's own folder, which may be another.
  const isBeside = context.exists(`${resource.record.cwd ?? "."}/${program}`);
  const oneTest = isBeside || !use.action.oneTest?.includes("<module>") ? use.action.oneTest : undefined;
  return [{ job: use.job, words }, ...(oneTest ? [{ job: "test-one" as const, words: [...words, oneTest] }] : [])];
}

export function waysOfDispatcher({ target, resource }: LinkedEntry, context: JobContext): Way[] {
  const { record, path } = resource;
  const cwd = record.cwd ?? ".";
  const project = context.projects.nearest(cwd);
  if (!record.commands || !project || !isConventional(resource, context)) return [];
  const ways = record.commands
    .filter(({ command, needsCommand }) => command.length === 1 && !needsCommand && !needsValues(resource, command))
    .flatMap(({ command }) =>
      jobsOfName(command.join(" "))
        .filter(({ job, fit }) => JOBS_OF_DISPATCHERS.includes(job) && fit === FIT.exact)
        // A disk's `format` has the name too, so one of its tools has to do that job.
        .filter(({ job }) => target.program?.jobsByCommand?.[command.join(" ")]?.includes(job))
        .map(
          ({ job, order }): Way => ({
            job,
            project,
            run: [invokeOf(resource), ...command].join(" "),
            cwd,
            evidence: "a script is named for it",
            merit: -order,
            source: path,
            effects: effectNames(context.effects.effectsOfEntry(target, command)),
            work: context.work.ofEntry(target.resource),
            target,
          }),
        ),
    );
  // With only one, such as `migrate`, it may be a script for operating production.
  return unique(ways.map(({ job }) => job)).length > 1 ? ways : [];
}

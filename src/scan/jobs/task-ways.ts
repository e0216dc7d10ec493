// The jobs that entries do by themselves: tasks, conventional scripts, configured tools and frameworks' consoles.

import { posix } from "node:path";
import { join } from "shlex";
import { effectNames } from "../../catalog/effects.ts";
import type { Job } from "../../catalog/record.ts";
import { startsWith } from "../../inspect/scope.ts";
import { VOCABULARY } from "../../plugins/all.ts";
import type { Resource } from "../../plugins/resource.ts";
import { worksOn } from "../../plugins/sources/shared/through-project.ts";
import { unique } from "../../util/json.ts";
import { wordsOfName } from "../../util/text.ts";
import type { LinkedEntry } from "../assemble/links.ts";
import type { JobContext } from "./context.ts";
import { FIT, isNamedForAnother, isSide, isUsualWord, jobsOfName, type NamedJob } from "./names.ts";
import type { RankedProject } from "./projects.ts";
import { isStub } from "./stubs.ts";
import type { Evidence, Way } from "./way.ts";
import { runsUnreadCode, type ToolCall, type Work } from "./work.ts";

const SCRIPT_FOLDERS = new Set([".", "bin", "script", "scripts"]);
/** The jobs whose form for CI serves a contributor as well. */
const CHECKS: Job[] = ["test", "lint", "typecheck"];

export const invokeOf = ({ record }: Resource) => record.invoke ?? join(record.argv ?? []);

/** The command with further words for the program that it ends in. */
export const withWords = (resource: Resource, words: string) =>
  [invokeOf(resource), resource.record.passThrough, words].filter(Boolean).join(" ");

const jobsOfTools = ({ tools }: Work) => tools.filter(({ isNeeded }) => !isNeeded).map(({ use }) => use.jobs);

const namesItsTool = (word: string, { tools }: Work) => tools.some(({ use }) => use.words.join(" ").includes(word));

/** `docker compose up`, in the foreground and for every service. */
const startsWholeApp = ({ use, isNeeded }: ToolCall) =>
  Boolean(use.action.startsServices) && !isNeeded && !use.operands.length && use.effects.includes("keeps-running");

/** Whether what a task runs agrees with its name. */
function bearsOut({ job, fit, qualifiers, writes }: NamedJob, work: Work): boolean {
  const jobs = jobsOfTools(work).flat();
  const isHarmless = (word: string) =>
    isSide(word) || namesItsTool(word, work) || (word === "ci" && CHECKS.includes(job));
  if (qualifiers.length > 1 || !qualifiers.every(isHarmless)) return false;
  if (jobs.includes(job)) return true;
  // `make install` mostly installs what was built.
  if (job === "install") return false;
  const only = (predicate: boolean) => predicate && !qualifiers.length;
  // Who starts a production server has not started the app for development.
  if (job === "dev")
    return (
      fit >= FIT.likely ||
      only(work.tools.some(startsWholeApp)) ||
      only(runsUnreadCode(work) && !work.tools.some(({ use }) => use.effects.includes("keeps-running")))
    );
  // Where the config says `noEmit`, a bare `tsc` only checks.
  if (job === "typecheck" && fit >= FIT.likely && namesItsTool("tsc", work)) return true;
  if (job === "migrate") return fit >= FIT.likely && (runsUnreadCode(work) || !work.tools.length);
  if (job === "build" && jobs.some((each) => each === "test" || each === "lint")) return false;
  if (job === "build" && only(fit === FIT.possible)) return runsUnreadCode(work) && !jobs.length;
  // A formatter that only checks is no way to format, unless `format:fix` hands it a flag that we did not follow.
  if (job === "format" && jobs.includes("lint")) return fit >= FIT.likely && writes === true;
  return fit >= FIT.likely && (runsUnreadCode(work) || !jobs.length);
}

/** The one job that all of a task's tools do. */
function jobOfSteps(name: string, work: Work): NamedJob[] {
  const [first = [], ...others] = jobsOfTools(work);
  if (runsUnreadCode(work) || !wordsOfName(name).every((word) => isUsualWord(word) || namesItsTool(word, work)))
    return [];
  const shared = first.filter(
    (job) => job !== "install" && job !== "dev" && others.every((jobs) => jobs.includes(job)),
  );
  return shared.map((job) => ({ job, fit: FIT.stepsOnly, order: 0, qualifiers: [name] }));
}

/** A script's name has to say it plainly. One called `deps` may as well check or upgrade them. */
const isEnoughForScript = ({ fit, qualifiers }: NamedJob, name: string) =>
  fit >= FIT.likely && !qualifiers.length && name !== "deps";

/** Whether a task only gathers others that are named for something else, as `all: clean install` does. */
function onlyGathersOthers({ recipe }: Resource, job: Job): boolean {
  const isOther = (name: string) => isNamedForAnother(name, job);
  return Boolean(recipe && !recipe.steps.length && recipe.needs?.length && recipe.needs.every(isOther));
}

function namedJobs(resource: Resource, work: Work): NamedJob[] {
  const { job, name, recipe } = resource;
  if (job !== undefined) return job ? [{ job, fit: FIT.exact, order: 0, qualifiers: [] }] : [];
  if (isStub(resource)) return [];
  const named = jobsOfName(name.replace(/^\/\/.*:/, ""))
    .filter((each) => (recipe ? bearsOut(each, work) : isEnoughForScript(each, name)))
    .filter((each) => each.fit >= FIT.likely || !onlyGathersOthers(resource, each.job));
  return named.some(({ fit }) => fit >= FIT.likely)
    ? named.filter(({ fit }) => fit >= FIT.likely)
    : [...named, ...jobOfSteps(name, work)];
}

function evidenceOf({ job, fit }: NamedJob, resource: Resource, context: JobContext): Evidence {
  // A `build.sh` mostly packs a release.
  if (!resource.recipe)
    return job !== "build" && isConventional(resource, context)
      ? "a script is named for it"
      : "a script may be named for it";
  if (fit >= FIT.likely) return "a task is named for it";
  return fit === FIT.possible ? "a task that may be named for it" : "a task whose steps do it";
}

/** A form that only checks is the better linter, and the worse formatter. */
function meritOf({ job, fit, order, qualifiers }: NamedJob, work: Work): number {
  const fixes = job === "lint" && jobsOfTools(work).some((jobs) => jobs.includes("format"));
  const onlyFixes = job === "format" && work.tools.length > 0 && work.tools.every(({ use }) => use.job === "lint");
  return fit * 100 - qualifiers.length * 20 - order - (fixes || onlyFixes ? 50 : 0);
}

/** A flag with which a watching tool runs once. */
function flagThatEnds({ tools }: Work): string | undefined {
  const { use } = tools.find(({ receivesWords }) => receivesWords) ?? {};
  return use?.action.modes?.find(({ cancels }) => cancels?.includes("keeps-running"))?.when?.[0];
}

function sourceOf({ path, line, recipe }: Resource): string {
  const first = line ?? recipe?.steps[0]?.line;
  return first && first > 1 ? `${path}:${first}` : path;
}

/** A script such as `bin/setup` or `scripts/test.sh`, in the folder of a project or just below it. */
export function isConventional({ kind, path, name, record }: Resource, { projects }: JobContext): boolean {
  const folder = posix.dirname(path);
  const below = posix.relative(projects.nearest(folder)?.folder ?? ".", folder) || ".";
  // `install.sh` is mostly for the product's users.
  return kind === "script" && SCRIPT_FOLDERS.has(below) && name !== "install" && Boolean(record.argv);
}

/** `alembic upgrade` only leads to `alembic upgrade head`. */
const leadsFurther = ({ record }: Resource, path: string[]) =>
  record.commands?.some(({ command }) => command.length > path.length && startsWith(command, path));

export const needsValues = ({ record }: Resource, path: string[] = []) =>
  (!path.length && record.needsCommand) ||
  record.arguments?.some(({ required, command = [] }) => required && command.join() === path.join());

/** A `setup` script of Composer's that runs `npm install` still needs `composer install` before it. */
function installsOnlyOthers({ tools }: Work, project: RankedProject): boolean {
  const installers = tools.filter(({ use }) => use.jobs.includes("install"));
  const hasOwnWay = project.defaults.some(({ job }) => job === "install");
  return hasOwnWay && installers.length > 0 && !installers.some(({ use }) => worksOn(project, use));
}

/** The ways that an entry offers by its name and its steps. `isVouchedFor` lets any script count by its name. */
export function waysOfEntry({ target, resource }: LinkedEntry, context: JobContext, isVouchedFor = false): Way[] {
  const { recipe, record, toolWords, path, configuredJob } = resource;
  const isTask = recipe && !toolWords;
  const counts =
    isTask ||
    (isVouchedFor && resource.kind === "script" && !path.startsWith(".")) ||
    isConventional(resource, context);
  if (!configuredJob && (!counts || needsValues(resource))) return [];
  const work = context.work.ofEntry(target.resource);
  const cwd = record.cwd ?? ".";
  const named = configuredJob
    ? [{ job: configuredJob, fit: FIT.exact, order: 0, qualifiers: [] }]
    : namedJobs(resource, work);
  const project = named.length ? context.projects.ownerOf(work, recipe ? cwd : posix.dirname(path), path) : undefined;
  if (!project) return [];
  const fitting = named.filter(({ job }) => job !== "install" || configuredJob || !installsOnlyOthers(work, project));
  return fitting.map((each): Way => {
    const way: Way = {
      job: each.job,
      project,
      run: invokeOf(resource),
      cwd,
      evidence: configuredJob ? "the config names it" : evidenceOf(each, resource, context),
      merit: meritOf(each, work),
      isPartial: each.qualifiers.length > 0,
      source: sourceOf(resource),
      effects: effectNames(record.effects ?? []),
      after: record.after,
      work,
      target,
    };
    const flag = each.job !== "dev" && !configuredJob && way.effects.includes("keeps-running") && flagThatEnds(work);
    if (!flag) return way;
    const effects = effectNames(context.effects.effectsOfEntry(target, [flag]));
    // A task of the project's own that ends is better.
    return { ...way, run: withWords(resource, flag), effects, evidence: "a task that may be named for it", merit: 0 };
  });
}

/** The jobs of a tool that the project configures, and of a framework's console such as `manage.py`. */
export function waysOfTool({ target, resource }: LinkedEntry, context: JobContext): Way[] {
  const { toolWords, record, path, line, doesWith = [], job } = resource;
  const cwd = record.cwd ?? ".";
  const isConsole =
    record.commands && (toolWords || (resource.kind === "script" && VOCABULARY.tools.find(path)?.[1].isProjectFile));
  if (line || !(toolWords || isConsole)) return [];
  const isPlain = job !== null && !isConsole;
  const calls = [
    ...(isPlain ? [{ words: [], job }] : []),
    ...(isConsole
      ? (record.commands ?? [])
          .filter(({ command }) => !needsValues(resource, command) && !leadsFurther(resource, command))
          .map(({ command }) => ({ words: command, job: undefined }))
      : []),
    ...doesWith,
  ];
  return calls.flatMap(({ words, job: known }) => {
    const jobs: Job[] = known ? [known] : (VOCABULARY.tools.lookUp([...(toolWords ?? [path]), ...words])?.jobs ?? []);
    const run = [invokeOf(resource), ...words].join(" ");
    const work = jobs.length ? context.workOfLine(run, cwd) : undefined;
    const isHook = doesWith.some((each) => each.words === words);
    const project = work && (isHook ? context.projects.nearest(cwd) : context.projects.ownerOf(work, cwd));
    if (!project) return [];
    return unique(jobs).map((each) => ({
      job: each,
      project,
      run,
      cwd,
      evidence: isHook ? "a hook manager runs it" : "the project configures this tool",
      // A tool that is configured for the job is surer than a framework's own command for it.
      merit: (isConsole ? 0 : 100) - run.length,
      source: path,
      effects: effectNames(context.effects.effectsOfEntry(target, words)),
      after: record.after,
      work,
      target,
    }));
  });
}

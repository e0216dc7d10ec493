// The jobs that the docs and CI show.

import { join } from "shlex";
import { effectNames } from "../../catalog/effects.ts";
import type { Job, Subcommand } from "../../catalog/record.ts";
import type { Resource } from "../../plugins/resource.ts";
import { withPlaceholders } from "../../plugins/sources/shared/shell-command.ts";
import { isMeantForMember, throughProject, worksOn } from "../../plugins/sources/shared/through-project.ts";
import { variableName } from "../../shell/templates.ts";
import { RUN } from "../../tools/actions.ts";
import type { LinkedCall } from "../assemble/call-graph.ts";
import { chosenSubcommand } from "../assemble/call-graph.ts";
import type { LinkedEntry } from "../assemble/links.ts";
import type { JobContext } from "./context.ts";
import { jobsHandedOn } from "./dispatchers.ts";
import { FIT, isForAnotherPurpose, jobsOfName } from "./names.ts";
import type { RankedProject } from "./projects.ts";
import { invokeOf, needsValues, waysOfEntry } from "./task-ways.ts";
import type { Evidence, Way } from "./way.ts";
import { wholenessOf } from "./whole-commands.ts";

const AGENTS_FILE = 5;
const CONTRIBUTORS_GUIDE = 4;
/** Among ways that a guide gives, a task that is named for the job comes before a raw tool, and that before any other task. */
const RAW_TOOL_MERIT = FIT.likely * 100 - 60;
/** A program's own subcommand does these jobs for the project. Its `build` or `install` is what the product is for. */
const JOBS_OF_PROGRAMS: Job[] = ["dev", "migrate"];
const FOR_CONTRIBUTORS = /\b(dev|test)/;

function evidenceOf({ by, audience = 0 }: LinkedCall): Evidence {
  if (by === "ci") return "CI runs it";
  return audience >= AGENTS_FILE ? "the agents' file gives it" : "the guide gives it";
}

/** For a shown task whose name leaves some doubt, or that does only a part of the job. */
function weakEvidenceOf({ by }: LinkedCall, { job, isPartial, work }: Way): Evidence {
  if (by === "ci") return "CI runs it";
  const isBorneOut = !isPartial && work.tools.some(({ use }) => use.jobs.includes(job));
  return isBorneOut ? "the guide gives a task that may be named for it" : "a task that may be named for it";
}

const sourceOf = ({ path, step }: LinkedCall) => `${path}:${step.line}`;

/** As in `T=tests/test_cart.py make test`, which shows the variable that a test task takes one file in. */
function waysWithTestVariable(call: LinkedCall, entry: LinkedEntry, context: JobContext): Way[] {
  const { step, invocation, folder = "." } = call;
  const [assignment = "", other] = [...(step.env ?? []), ...invocation.args];
  const [, name, file] = assignment.match(/^(\w+)=([\w./-]+\.\w+)$/) ?? [];
  // After a flag it would be that flag's value, such as a file to ignore.
  const isOperand = entry.resource.recipe?.steps.some(({ argv }) =>
    argv.some((word, at) => name && variableName(word) === name && at > 0 && !argv[at - 1]?.startsWith("-")),
  );
  if (other || !isOperand || !/test|spec/i.test(file ?? "") || !context.exists(`${folder}/${file}`)) return [];
  return waysOfEntry(entry, context).flatMap((way) =>
    way.job === "test"
      ? {
          ...way,
          job: "test-one",
          run: `${way.run} ${name}=<file>`,
          evidence: evidenceOf(call),
          source: sourceOf(call),
        }
      : [],
  );
}

/** The jobs that a subcommand does, with the words that start each, and whether its name leaves no doubt. */
function jobsOfSubcommand(call: LinkedCall, entry: LinkedEntry, command: string[], context: JobContext) {
  const { invocation, by, audience = 0 } = call;
  const handedOn = by === "docs" && audience ? jobsHandedOn(entry, invocation.args, context) : [];
  if (handedOn.length) return handedOn.map((each) => ({ ...each, isSure: true }));
  const servesContributors = () =>
    audience >= CONTRIBUTORS_GUIDE &&
    context.effects.effectsOfEntry(entry.target, command).some(({ effect }) => effect === "keeps-running");
  return jobsOfName(command.join(" ")).flatMap(({ job, fit, qualifiers }) => {
    const isNamed = fit >= FIT.likely;
    const counts = isNamed || (job === "dev" && !qualifiers.length && servesContributors());
    return counts && JOBS_OF_PROGRAMS.includes(job) ? { job, words: command, isSure: isNamed && audience > 0 } : [];
  });
}

function waysOfSubcommand(call: LinkedCall, entry: LinkedEntry, chosen: Subcommand, context: JobContext): Way[] {
  const { resource, target } = entry;
  const cwd = resource.record.cwd ?? ".";
  const project = context.projects.nearest(cwd);
  if (!project || chosen.needsCommand || needsValues(resource, chosen.command)) return [];
  return jobsOfSubcommand(call, entry, chosen.command, context).map(({ job, words, isSure }) => ({
    job,
    project,
    run: [invokeOf(resource), ...words].join(" "),
    cwd,
    evidence: isSure ? evidenceOf(call) : "a task that may be named for it",
    merit: 0,
    source: sourceOf(call),
    effects: effectNames(context.effects.effectsOfEntry(target, chosen.command)),
    work: context.work.ofEntry(target.resource),
    target,
  }));
}

function waysOfShownEntry(call: LinkedCall, entry: LinkedEntry, context: JobContext): Way[] {
  const { invocation, by, step, audience = 0 } = call;
  const { resource } = entry;
  const chosen = chosenSubcommand(resource.record, invocation.args);
  if (chosen && !resource.recipe) return waysOfSubcommand(call, entry, chosen, context);
  const oneTest = audience && by === "docs" ? waysWithTestVariable(call, entry, context) : [];
  if (oneTest.length) return oneTest;
  // A script's path in a sentence only names the file.
  if (
    !audience ||
    step.env ||
    (!resource.recipe && step.argv.length === 1 && call.isInline && !step.text.startsWith("."))
  )
    return [];
  const operands = invocation.args.filter((word) => !word.startsWith("-"));
  const isTestFile = (word: string) =>
    /^<.*(file|path).*>$/.test(word) ||
    (/\.\w+$/.test(word) && context.exists(`${call.folder}/${word.replace(/::.*/, "")}`));
  return waysOfEntry(entry, context, by === "docs").flatMap((way) => {
    if (operands.length && way.job !== "test") return [];
    const hasDefault = way.project.defaults.some(({ job }) => job === way.job);
    if (way.evidence === "a script may be named for it" && (hasDefault || call.isInline))
      return { ...way, source: sourceOf(call) };
    const isNamed = way.merit > FIT.possible * 100;
    if (way.evidence === "the config names it" || (by === "ci" && isNamed)) return [];
    // That the guide names `test:css` does not put it before `test`.
    return {
      ...way,
      evidence: isNamed && !way.isPartial ? evidenceOf(call) : weakEvidenceOf(call, way),
      merit: way.merit + (isNamed ? audience : 30),
      source: sourceOf(call),
      takesTestFile: operands.some(isTestFile),
    };
  });
}

/** As it is written, unless it starts a file of the project, whose entry knows its folder and its interpreter. */
function commandOf({ invocation, folder = "." }: LinkedCall, entry: LinkedEntry | undefined, context: JobContext) {
  const { resource } = entry ?? {};
  if (resource?.kind === "script" && !resource.calledAs && !invocation.elsewhere) {
    const run = [...(invocation.step.env ?? []), invokeOf(resource), join(invocation.args)].join(" ").trim();
    return { run, cwd: resource.record.cwd ?? "." };
  }
  const { text, env = [], argv } = throughProject(invocation, folder, context.projects.all);
  // zsh takes the brackets of `.[dev]` for a pattern.
  return { run: /^[^"']*\[/.test(text) ? [...env, join(argv)].join(" ") : text.replace(/ +2>&1$/, ""), cwd: folder };
}

/** Another manager than the project's own would leave its lock file behind. */
const usesRival = ({ invocation: { tool, wrappers } }: LinkedCall, { manager }: RankedProject) =>
  [...wrappers, tool].some((use) => manager?.rivals.includes(use?.words[0] ?? ""));

function waysOfRawTool(call: LinkedCall, entry: LinkedEntry | undefined, context: JobContext): Way[] {
  const { invocation, folder = ".", by, audience = 0, isInline, step, label = "" } = call;
  const { tool } = invocation;
  const isBareName = isInline && step.argv.length === 1;
  const jobs: Job[] = tool?.action === RUN && by === "docs" && !tool.operands.length ? ["dev"] : (tool?.jobs ?? []);
  if (!tool || !jobs.length || !audience || isBareName || (by === "ci" && (step.env || tool.action.isSetUp))) return [];
  if (withPlaceholders(step.text).names.length || /[$~]|(^| )\/[a-z]/.test(step.text) || isForAnotherPurpose(label))
    return [];
  const work = context.work.ofCall(call);
  const project = context.projects.ownerOf(work, folder);
  const isInPlace = tool.tool.isProjectFile || project?.folder === folder;
  if (!project || !isInPlace || !work.tools.length || usesRival(call, project)) return [];
  if (call.needsProof && !entry) return [];
  if (by === "docs" && !invocation.folder && isMeantForMember(tool, folder, context.projects.all)) return [];
  if (tool.tool.manifests?.every((name) => !context.exists(`${folder}/${name}`))) return [];
  const { run, cwd } = commandOf(call, entry, context);
  // A sentence about `dart format` leaves out the folder that it needs.
  if (isInline && project.defaults.some(({ argv }) => join(argv) === `${run} .`)) return [];
  return jobs.flatMap((job) => {
    const wholeness = wholenessOf(invocation, job, folder, context.exists);
    const isPassing = call.needsProof || (isInline && audience < CONTRIBUTORS_GUIDE);
    // The docs' own `pip install` does not install a Go project.
    if (job === "install" && project.defaults.length && !worksOn(project, tool)) return [];
    if (wholeness === "partial" || (wholeness === "unusual" && by === "ci")) return [];
    const isSecondJob = job !== (tool.job ?? job) || (job === "lint" && tool.jobs.includes("format"));
    const isWeak = wholeness === "unusual" || isSecondJob || invocation.elsewhere;
    const bringsTools = job === "install" && FOR_CONTRIBUTORS.test(invocation.args.join(" "));
    return {
      job,
      project,
      run,
      cwd,
      evidence: isWeak ? "the guide gives it with unusual flags" : isPassing ? "CI runs it" : evidenceOf(call),
      merit: RAW_TOOL_MERIT + audience - step.argv.length - (step.env?.length ?? 0) + (bringsTools ? 10 : 0),
      source: sourceOf(call),
      effects: effectNames(context.effects.effectsOfCall(call)),
      work,
      target: entry?.target,
    };
  });
}

export function waysOfCall(call: LinkedCall, entries: Map<Resource, LinkedEntry>, context: JobContext): Way[] {
  const { targets, ban, isEcho, isForThisCheckout, invocation } = call;
  if (ban || isEcho || isForThisCheckout === false || targets.length > 1) return [];
  const entry = targets[0] && entries.get(targets[0].resource);
  const isTool =
    !entry || entry.resource.toolWords || (invocation.tool?.tool.isProjectFile && invocation.kind !== "task");
  if (targets.length && !entry) return [];
  return isTool ? waysOfRawTool(call, entry, context) : waysOfShownEntry(call, entry, context);
}

import { posix } from "node:path";
import { join } from "shlex";
import type { Effect, Job } from "../catalog/record.ts";
import { chosenSubcommand, type LinkedCall, wordsGiven } from "../scan/assemble/call-graph.ts";
import { type Invocation, programWords } from "../shell/invocation.ts";
import { spellings } from "../tools/table.ts";
import { ancestors } from "../util/paths.ts";
import { shorten } from "../util/text.ts";
import type { Objection } from "./objection.ts";
import { retype } from "./retype.ts";
import type { Scene } from "./scene.ts";

const ENDING_JOBS: Job[] = ["test", "build", "lint", "typecheck"];

const quoted = (words: string[]) => `\`${shorten(join(words), 80)}\``;

/** A known tool's name and subcommand, with the flag that makes it destroy data, as in `docker compose down -v`. */
function toolWords({ tool, args, callee }: Invocation): string[] {
  if (!tool) return [callee];
  const given = spellings(args);
  const harmful = tool.action.modes?.filter(({ adds }) => adds?.includes("destroys-data")) ?? [];
  const flag = harmful.flatMap(({ when = [] }) => when).find((word) => given.has(word));
  return flag ? [...tool.words, flag] : tool.words;
}

/** Only the program's own words are repeated, as its arguments may hold a secret. */
export function shown({ invocation, targets: [target] }: LinkedCall): string {
  const { task, kind, callee } = invocation;
  const chosen = target && chosenSubcommand(target.resource.record, wordsGiven(target.resource, invocation));
  if (task) return quoted([...programWords(invocation).slice(0, task.length), ...(chosen?.command ?? [])]);
  if (target?.resource.calledAs) return quoted([callee, target.resource.calledAs.word]);
  if (kind === "program" && invocation.tool) {
    // A tool such as `ansible-playbook` does what the project's file says.
    const files = invocation.tool.operands.filter(
      (word) => target && posix.basename(word) === posix.basename(target.resource.path),
    );
    return quoted([...toolWords(invocation), ...files]);
  }
  return quoted([callee, ...(chosen?.command ?? [])]);
}

function sourceOf({ path, line }: Effect, { path: typedAt }: LinkedCall): string | undefined {
  if (!path || path === typedAt) return undefined;
  return line > 1 ? `${path}:${line}` : path;
}

export function harmOf(call: LinkedCall, scene: Scene): Objection | undefined {
  const { tool } = call.invocation;
  if (!call.targets.length && (tool?.words[0] === "git" || tool?.tool.isPlumbing)) return undefined;
  const effects = scene.effects.effectsOfTyped(call);
  const ban = effects.find(({ effect }) => effect === "forbidden");
  if (ban)
    return {
      kind: "forbidden",
      message: `The project's docs say not to run ${shown(call)}.`,
      source: sourceOf(ban, call),
    };

  const loss = effects.find(({ effect }) => effect === "destroys-data");
  const isTest = scene.jobsDoneBy(call).some((job) => job === "test" || job === "test-one");
  if (!loss || isTest) return undefined;
  const cause = scene.work.ofCall(call).tools.find(({ use }) => use.effects.includes("destroys-data"));
  const through = cause && cause.use !== tool ? `, as it runs ${quoted(toolWords(cause.invocation))}` : "";
  return { kind: "destroys-data", message: `${shown(call)} destroys data${through}.`, source: sourceOf(loss, call) };
}

/** A watcher in the foreground, where the same job has a form that ends. */
export function watchingOf(call: LinkedCall, scene: Scene): Objection | undefined {
  const { step, folder = "." } = call;
  // Test runners take `CI` for the wish to run once.
  const isTold = process.env.CI || step.env?.some((variable) => variable.startsWith("CI="));
  if (scene.request.isBackground || isTold || scene.jobsDoneBy(call).includes("dev")) return undefined;
  const endless = scene.effects.effectsOfTyped(call).find(({ effect }) => effect === "keeps-running");
  const tools = endless ? scene.work.ofCall(call).tools.filter(({ use }) => use.effects.includes("keeps-running")) : [];
  const [watcher] = tools;
  const job = watcher?.use.job;
  if (!endless || !watcher || !job || !ENDING_JOBS.includes(job) || tools.some(({ use }) => use.job !== job))
    return undefined;

  const flag = watcher.use.action.modes?.find(({ cancels }) => cancels?.includes("keeps-running"))?.when?.[0];
  const isAskedFor = watcher.invocation.args.some((word) => /^--?(w|watch\w*|ui)$/.test(word));
  const dashes = step.argv.includes("--") ? undefined : call.targets[0]?.resource.record.passThrough;
  const takesFlag = flag && watcher.receivesWords && !isAskedFor;
  const withFlag = takesFlag && retype(step, (words) => [...words, ...(dashes ? [dashes] : []), flag]);
  const rows = scene.facts.jobs.filter((row) => row.job === job);
  const own = [...ancestors(watcher.folder)]
    .map((above) => rows.find(({ project }) => project.folder === above))
    .find(Boolean);
  const instead = withFlag ? scene.typedHere(withFlag, folder) : own && scene.typedHere(own.run, own.cwd);
  if (!instead) return undefined;
  return {
    kind: "keeps-running",
    message: `${shown(call)} watches for changes, and does not end.`,
    instead,
    source: sourceOf(endless, call),
  };
}

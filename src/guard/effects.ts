import { join } from "shlex";
import type { Effect, Job } from "../catalog/record.ts";
import type { LinkedCall } from "../scan/assemble/call-graph.ts";
import { programWords } from "../shell/invocation.ts";
import { ancestors } from "../util/paths.ts";
import { shorten } from "../util/text.ts";
import type { Objection } from "./objection.ts";
import type { Scene } from "./scene.ts";

const ENDING_JOBS: Job[] = ["test", "build", "lint", "typecheck"];

/** Only the program's own words are repeated, as its arguments may hold a secret. */
export function shown({ invocation }: LinkedCall): string {
  const { tool, task, kind, callee } = invocation;
  const words = task
    ? programWords(invocation).slice(0, task.length)
    : kind === "program" && tool
      ? tool.words
      : [callee];
  return `\`${shorten(join(words), 80)}\``;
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
  const isTest = scene.entryOf(call)?.jobs.some(({ job }) => job === "test" || job === "test-one");
  if (!loss || isTest) return undefined;
  const cause = scene.work.ofCall(call).tools.find(({ use }) => use.effects.includes("destroys-data"))?.use;
  const through = cause && cause !== tool ? `, as it runs \`${cause.words.join(" ")}\`` : "";
  return { kind: "destroys-data", message: `${shown(call)} destroys data${through}.`, source: sourceOf(loss, call) };
}

/** A watcher in the foreground, where the same job has a form that ends. */
export function watchingOf(call: LinkedCall, scene: Scene): Objection | undefined {
  const { step, folder = "." } = call;
  // Test runners take `CI` for the wish to run once.
  const isTold = step.env?.some((variable) => variable.startsWith("CI="));
  if (scene.request.isBackground || isTold || scene.entryOf(call)?.jobs.some(({ job }) => job === "dev"))
    return undefined;
  const endless = scene.effects.effectsOfTyped(call).find(({ effect }) => effect === "keeps-running");
  const tools = endless ? scene.work.ofCall(call).tools.filter(({ use }) => use.effects.includes("keeps-running")) : [];
  const [watcher] = tools;
  const job = watcher?.use.job;
  if (!endless || !watcher || !job || !ENDING_JOBS.includes(job) || tools.some(({ use }) => use.job !== job))
    return undefined;

  const flag = watcher.use.action.modes?.find(({ cancels }) => cancels?.includes("keeps-running"))?.when?.[0];
  const isAskedFor = watcher.invocation.args.some((word) => /^--?(w|watch\w*|ui)$/.test(word));
  const dashes = step.argv.includes("--") ? undefined : call.targets[0]?.resource.record.passThrough;
  const withFlag =
    flag && watcher.receivesWords && !isAskedFor ? [step.text, dashes, flag].filter(Boolean).join(" ") : undefined;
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

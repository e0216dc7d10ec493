import { join } from "shlex";
import { effectNames } from "../../catalog/effects.ts";
import type { Resource } from "../../plugins/resource.ts";
import { taskResource } from "../../plugins/runners/shared/task-resource.ts";
import { shellCommand } from "../../plugins/sources/shared/shell-command.ts";
import { parseShell } from "../../shell/parse.ts";
import { unlessEmpty } from "../../util/json.ts";
import type { LinkedEntry } from "../assemble/links.ts";
import type { JobContext } from "./context.ts";
import type { RankedProject } from "./projects.ts";
import { needsValues } from "./task-ways.ts";
import type { Way } from "./way.ts";

const IMPORTANCE = 0.6;

/** `cargo run` starts nothing where its program demands a subcommand or an operand. */
const startsNothing = (run: string, cwd: string, entries: LinkedEntry[]) =>
  entries.some(({ resource }) => {
    const { by, folder } = resource.startedUnnamed ?? {};
    return by === run && folder === cwd && needsValues(resource);
  });

export function defaultWays(project: RankedProject, entries: LinkedEntry[], context: JobContext): Way[] {
  return project.defaults.flatMap(({ job, argv, cwd = project.folder, after, description }, at) => {
    const run = join(argv);
    const call = context.callOfLine(run, cwd);
    if (!call || (job === "dev" && startsNothing(run, cwd, entries))) return [];
    const effects = effectNames(context.effects.effectsOfCall(call));
    const work = context.work.ofCall(call);
    const evidence = "the ecosystem's default";
    return {
      job,
      project,
      run,
      cwd,
      evidence,
      merit: -at,
      source: project.manifest,
      effects,
      after,
      work,
      description,
      target: call.targets[0],
    };
  });
}

/** The entry of a job's command that no file declares. */
export function defaultEntry({ job, project, run, cwd, work, description, effects, after }: Way): Resource {
  const use = work.tools[0]?.use;
  const tool = use?.words[0] ?? project.tools[0] ?? project.ecosystem;
  const task = { name: `${tool}-${job}`, script: run, steps: parseShell(run), arguments: [], doesMore: true };
  const made = taskResource({ ...task, path: project.manifest }, { name: "default" }, { argv: [], cwd });
  const purposes = use?.purposes.map((each) => `${each}.`).join(" ");
  return {
    ...made,
    name: use?.words.join(" ") ?? `${tool} ${job}`,
    description: description ?? purposes ?? made.fallbackDescription,
    tags: [job, project.ecosystem, ...(made.tags ?? []).slice(1)],
    record: {
      ...made.record,
      ...shellCommand(run),
      after,
      effects: unlessEmpty(effects.map((effect) => ({ effect, line: 1 }))),
      importance: cwd === "." ? IMPORTANCE : IMPORTANCE - 0.15,
    },
  };
}

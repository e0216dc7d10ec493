import { join, posix, resolve } from "node:path";
import { join as joinWords } from "shlex";
import type { Job } from "../catalog/record.ts";
import type { Resource } from "../plugins/resource.ts";
import { Bans } from "../scan/assemble/bans.ts";
import { CallGraph, chosenSubcommand, type LinkedCall, wordsGiven } from "../scan/assemble/call-graph.ts";
import { EffectTracer } from "../scan/assemble/effects.ts";
import { Callees } from "../scan/discover/callees.ts";
import { Resolver } from "../scan/discover/resolver.ts";
import { WorkTracer } from "../scan/jobs/work.ts";
import type { ProjectFiles } from "../scan/project-files.ts";
import { KnownNames } from "../scan/stale/names.ts";
import type { Step } from "../shell/step.ts";
import { statOf } from "../util/files.ts";
import { isInside, realPath, relativePath } from "../util/paths.ts";
import type { Facts, GuardedEntry } from "./facts.ts";
import type { GuardRequest } from "./guard.ts";

/** One project, ready for a command to be looked up in it as the scan looks up those of its docs. */
export class Scene {
  readonly facts: Facts;
  readonly request: GuardRequest;
  readonly graph: CallGraph;
  readonly effects: EffectTracer;
  readonly work: WorkTracer;
  readonly names: KnownNames;
  readonly callees: Callees;
  private readonly entries: Map<Resource, GuardedEntry>;

  constructor(facts: Facts, files: ProjectFiles, request: GuardRequest) {
    const { declared, entries, packages, shown, taskFiles } = facts;
    this.facts = facts;
    this.request = request;
    const view = {
      kindOf: (path: string) => files.kindOf(path),
      list: (path: string) => files.list(path),
      packageFolder: (name: string) => packages.get(name),
      packages,
    };
    this.callees = new Callees(declared, () => entries.map(({ resource }) => resource.path), view);
    const resolver = new Resolver(this.callees);
    this.graph = new CallGraph(entries, resolver);
    const bans = shown.some(({ ban }) => ban) ? shown.flatMap((mention) => resolver.resolve(mention)) : [];
    this.effects = new EffectTracer(this.graph, new Bans(bans, this.graph));
    this.work = new WorkTracer(this.graph);
    const tasks = declared.filter(({ recipe }) => recipe);
    this.names = new KnownNames([...tasks, ...taskFiles], this.callees);
    this.entries = new Map(entries.map((entry) => [entry.resource, entry]));
  }

  /** Where a step runs, from the workspace. */
  folderOf({ cwd = "." }: Step): string | undefined {
    return this.folderAt(cwd, relativePath(this.request.workspace, this.request.folder));
  }

  /** Where a path that is typed in `from` leads. Undefined where that is no folder of the workspace, or cannot be told. */
  folderAt(path: string, from = "."): string | undefined {
    const { workspace } = this.request;
    const absolute = realPath(resolve(workspace, from, path));
    const isKnown = !/[$~`*]|^-/.test(path) && statOf(absolute)?.isDirectory() && isInside(workspace, absolute);
    return isKnown ? relativePath(workspace, absolute) : undefined;
  }

  entryOf({ targets: [target, other] }: LinkedCall): GuardedEntry | undefined {
    return target && !other ? this.entries.get(target.resource) : undefined;
  }

  /** The everyday jobs that a call does. Of a program such as `manage.py`, only the chosen subcommand's count. */
  jobsDoneBy(call: LinkedCall): Job[] {
    const entry = this.entryOf(call);
    if (!entry) return [];
    const { resource, jobs } = entry;
    if (!resource.record.commands?.length) return jobs.map(({ job }) => job);
    const chosen = chosenSubcommand(resource.record, wordsGiven(resource, call.invocation));
    return jobs
      .filter(({ run }) => chosen?.command.every((word) => run.split(" ").includes(word)))
      .map(({ job }) => job);
  }

  /** Whether it is on the disk, even if git ignores it or the scan leaves it out. */
  exists(path: string): boolean {
    return statOf(join(this.request.workspace, path)) !== undefined;
  }

  /** A command for some folder of the workspace, as it is typed where the judged line starts. */
  typedHere(command: string | undefined, cwd = "."): string | undefined {
    const way = posix.relative(relativePath(this.request.workspace, this.request.folder), cwd);
    return command && way ? `cd ${joinWords([way])} && ${command}` : command;
  }
}

// A project whose docs run every command in a container, or through Sail, has its tools only there.

import { split } from "shlex";
import type { ProjectJob } from "../../catalog/record.ts";
import type { Resource } from "../../plugins/resource.ts";
import { projectOfTool } from "../../plugins/sources/shared/through-project.ts";
import type { Invocation } from "../../shell/invocation.ts";
import { groupBy, unique, unlessEmpty } from "../../util/json.ts";
import type { LinkedCall } from "../assemble/call-graph.ts";
import type { JobContext } from "./context.ts";
import type { RankedProject } from "./projects.ts";
import { invokeOf } from "./task-ways.ts";

const CONTRIBUTORS_GUIDE = 4;

interface Container {
  /** The words that run a command in it. */
  words: string;
  /** What a file of the project is given to there. */
  interpreter?: string;
  /** The command that starts it, where the words need it running. */
  after: string[];
}

/** The first program in a command that is no wrapper of another machine. */
const innerTool = ({ wrappers, tool }: Invocation) => wrappers.find(({ action }) => !action.wraps?.isElsewhere) ?? tool;

export class Containers {
  private readonly byProject = new Map<RankedProject | undefined, Container>();
  private readonly context: JobContext;

  constructor(calls: LinkedCall[], context: JobContext) {
    this.context = context;
    const shown = calls.filter(
      ({ by, audience, invocation }) => by === "docs" && audience && !invocation.tool?.action.isSetUp,
    );
    if (!shown.some(({ invocation }) => invocation.elsewhere)) return;
    const startsIt = shown.find(({ invocation: { tool } }) => tool?.action.startsServices && !tool.effects.length);
    for (const [project, own] of groupBy(shown, (call) => this.projectOf(call))) {
      const [words, other] = unique(own.map(({ invocation }) => invocation.elsewhere));
      const isClear = own.length > 1 || own.some(({ audience = 0 }) => audience >= CONTRIBUTORS_GUIDE);
      if (
        !project ||
        !words ||
        other ||
        own.some(({ invocation, folder }) => !invocation.elsewhere || folder !== project.folder) ||
        !isClear
      )
        continue;
      const interpreter = own[0]?.invocation.wrappers[0]?.action.wraps?.startsFilesWith;
      const after = startsIt && startsIt.folder === project.folder && !/ run\b/.test(words) ? [startsIt.step.text] : [];
      this.byProject.set(project, { words, interpreter, after });
    }
  }

  private projectOf({ invocation, folder = "." }: LinkedCall): RankedProject | undefined {
    const tool = innerTool(invocation);
    return tool && !tool.action.startsServices ? projectOfTool(tool, folder, this.context.projects.all) : undefined;
  }

  /** The words that a command needs before it, and what has to be running. */
  private around(run: string, cwd: string): { prefix: string; after: string[] } | undefined {
    const call = this.context.callOfLine(run, cwd);
    const project = call && this.projectOf(call);
    const container = project?.folder === cwd ? this.byProject.get(project) : undefined;
    if (!call || !container || call.invocation.tool?.action.isSetUp || call.step.env) return undefined;
    const { words, interpreter, after } = container;
    if (call.invocation.elsewhere) return { prefix: "", after };
    return {
      prefix: interpreter && call.step.argv[0]?.includes("/") ? `${words} ${interpreter} ` : `${words} `,
      after,
    };
  }

  private job(row: ProjectJob): ProjectJob {
    const around = this.around(row.run, row.cwd ?? ".");
    if (!around) return row;
    const variants = row.variants?.map((each) => ({ ...each, run: around.prefix + each.run }));
    return {
      ...row,
      run: around.prefix + row.run,
      variants,
      after: unlessEmpty(unique([...around.after, ...(row.after ?? [])])),
    };
  }

  /** The entry as it starts in its project's container. */
  entry(resource: Resource): Resource {
    if (!this.byProject.size) return resource;
    const { argv, cwd = ".", jobs, otherJobs, after = [] } = resource.record;
    const around = argv && this.around(invokeOf(resource), cwd);
    const started = around && {
      argv: [...split(around.prefix), ...argv],
      invoke: around.prefix + invokeOf(resource),
      after: unlessEmpty(unique([...around.after, ...after])),
      wrapper: undefined,
    };
    const rows = { jobs: jobs?.map((row) => this.job(row)), otherJobs: otherJobs?.map((row) => this.job(row)) };
    return { ...resource, record: { ...resource.record, ...started, ...rows } };
  }
}

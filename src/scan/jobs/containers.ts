// A project whose docs run every command in a container, or through Sail, has its tools only there.

import { split } from "shlex";
import type { Job, ProjectJob } from "../../catalog/record.ts";
import type { Resource } from "../../plugins/resource.ts";
import { projectOfTool, throughProject } from "../../plugins/sources/shared/through-project.ts";
import type { Invocation } from "../../shell/invocation.ts";
import type { Step } from "../../shell/step.ts";
import { groupBy, unique, unlessEmpty } from "../../util/json.ts";
import { tidy } from "../../util/paths.ts";
import type { LinkedCall } from "../assemble/call-graph.ts";
import type { JobContext } from "./context.ts";
import type { RankedProject } from "./projects.ts";
import { invokeOf } from "./task-ways.ts";

const CONTRIBUTORS_GUIDE = 4;
const USE_THE_DATABASE: Job[] = ["test", "migrate"];

interface Container {
  /** The words that run a command in it. */
  words: string;
  /** What a file of the project is given to there. */
  interpreter?: string;
  /** The command that starts it, where the words need it running. */
  after: string[];
  /** The jobs that need it, where the docs also run commands outside it. */
  onlyFor?: Job[];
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
      const container = project && this.containerOf(project, own);
      if (!container) continue;
      const needsStart = startsIt?.folder === project.folder && !/ run\b/.test(container.words);
      this.byProject.set(project, { ...container, after: needsStart ? [this.typed(startsIt).text] : [] });
    }
  }

  /** The container that a project's documented commands show, if they agree on one. */
  private containerOf(project: RankedProject, own: LinkedCall[]): Omit<Container, "after"> | undefined {
    const inside = own.filter(({ invocation, folder }) => invocation.elsewhere && folder === project.folder);
    const outside = own.filter((call) => !inside.includes(call));
    const spellings = inside.map((call) => this.wordsOf(call));
    const [words] = spellings;
    const wrapper = inside[0]?.invocation.wrappers[0];
    const isClear = inside.length > 1 || inside.some(({ audience = 0 }) => audience >= CONTRIBUTORS_GUIDE);
    if (!words || unique(spellings.map(tidy)).length > 1 || !isClear) return undefined;
    const interpreter = wrapper?.action.wraps?.startsFilesWith;
    if (!outside.length) return { words, interpreter };
    // Linters may well run on the machine, while the database is reached only from within the project's own container.
    if (!wrapper?.tool.installedBy) return undefined;
    const isShownIn = (calls: LinkedCall[], job: Job) => calls.some((call) => this.does(call, job));
    return {
      words,
      interpreter,
      onlyFor: USE_THE_DATABASE.filter((job) => isShownIn(inside, job) && !isShownIn(outside, job)),
    };
  }

  private does(call: LinkedCall, job: Job): boolean {
    return this.context.work.ofCall(call).tools.some(({ use }) => use.jobs.includes(job));
  }

  private typed({ invocation, folder = "." }: LinkedCall): Step {
    return throughProject(invocation, folder, this.context.projects.all);
  }

  /** Docs take a shell alias for granted where they write a bare `sail`. */
  private wordsOf(call: LinkedCall): string {
    const { elsewhere = "", step } = call.invocation;
    return elsewhere === step.argv[0] ? (this.typed(call).argv[0] ?? elsewhere) : elsewhere;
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
    const { words, interpreter, after, onlyFor } = container;
    if (call.invocation.elsewhere) return { prefix: "", after };
    if (onlyFor && !onlyFor.some((job) => this.does(call, job))) return undefined;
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

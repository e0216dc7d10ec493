import { parseShell } from "../../shell/parse.ts";
import type { CallGraph, LinkedCall } from "../assemble/call-graph.ts";
import type { EffectTracer } from "../assemble/effects.ts";
import type { Projects } from "./projects.ts";
import { type Work, WorkTracer } from "./work.ts";

/** What the search for a job's command looks things up in. */
export class JobContext {
  readonly projects: Projects;
  readonly graph: CallGraph;
  readonly effects: EffectTracer;
  readonly work: WorkTracer;
  readonly exists: (path: string) => boolean;

  constructor(projects: Projects, graph: CallGraph, effects: EffectTracer, exists: (path: string) => boolean) {
    this.projects = projects;
    this.graph = graph;
    this.effects = effects;
    this.work = new WorkTracer(graph);
    this.exists = exists;
  }

  callOfLine(line: string, folder: string): LinkedCall | undefined {
    const [step] = parseShell(line);
    return step && this.graph.callsInFolder(step, folder)[0];
  }

  workOfLine(line: string, folder: string): Work | undefined {
    const call = this.callOfLine(line, folder);
    return call && this.work.ofCall(call);
  }
}

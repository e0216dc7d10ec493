import type { EffectName, Job } from "../../catalog/record.ts";
import type { Target } from "../assemble/call-graph.ts";
import type { RankedProject } from "./projects.ts";
import type { Work } from "./work.ts";

/** What speaks for a command, the weakest first. */
export const EVIDENCE = [
  "a task whose steps do it",
  "the guide gives it with unusual flags",
  "a script may be named for it",
  "a hook manager runs it",
  "the ecosystem's default",
  "the project configures this tool",
  "CI runs it",
  "a task that may be named for it",
  "a script is named for it",
  "the guide gives a task that may be named for it",
  "a task is named for it",
  "the guide gives it",
  "the agents' file gives it",
  "the config names it",
] as const;
export type Evidence = (typeof EVIDENCE)[number];

/** A command that could be a project's way to do a job. */
export interface Way {
  job: Job;
  project: RankedProject;
  run: string;
  cwd: string;
  evidence: Evidence;
  /** Among ways with the same evidence, the higher wins. */
  merit: number;
  /** It does the job for only a part of the project, so it does not stand beside an equal. */
  isPartial?: boolean;
  /** The docs show it with a test's file. */
  takesTestFile?: boolean;
  source: string;
  effects: EffectName[];
  after?: string[];
  work: Work;
  /** The entry that it starts. Without one, a default entry is made. */
  target?: Target;
  description?: string;
}

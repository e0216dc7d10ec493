import type { FoundFile } from "../../plugins/plugin.ts";
import type { PackedResult } from "../cache.ts";
import type { Bounds, ProjectFiles } from "../project-files.ts";
import { ModuleStore } from "../read/host.ts";
import type { ProgramJob } from "../read/program.ts";
import { summariseFile } from "../summarise/summarise-file.ts";

/** What each kind of job is given. */
export interface Jobs {
  summarise: FoundFile;
  read: ProgramJob;
}

export interface Batch<Kind extends keyof Jobs = keyof Jobs> {
  kind: Kind;
  jobs: Jobs[Kind][];
  /** The workspace's packages, for programs that import each other. */
  packages?: Map<string, string>;
}

/** Does jobs on the thread that made it. */
export function jobRunner(bounds: Bounds, files: ProjectFiles): (batch: Batch) => Promise<PackedResult[]> {
  const store = new ModuleStore(bounds.workspace, files);
  return async ({ kind, jobs, packages = new Map() }) => {
    const results: PackedResult[] = [];
    for (const job of jobs) {
      const result =
        kind === "summarise"
          ? await summariseFile(bounds.workspace, job as FoundFile)
          : await (await import("../read/program.ts")).readProgram(job as ProgramJob, store, packages);
      results.push(JSON.stringify(result));
    }
    return results;
  };
}

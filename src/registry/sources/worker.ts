import { getPriority, setPriority } from "node:os";
import { serveJob } from "../../util/thread.ts";
import type { Ingested } from "./ingest.ts";
import type { MergeJob } from "./merge.ts";

export type Job = { merge: MergeJob } | { site: string; named: string[]; old: Ingested };

// Requests come first. Only on Linux is a priority the thread's own.
if (process.platform === "linux") setPriority(Math.min(getPriority() + 5, 19));

void serveJob(async (job: Job) =>
  "merge" in job
    ? (await import("./merge.ts")).merge(job.merge)
    : (await import("./ingest.ts")).ingest(job.site, job.named, job.old),
);

import { availableParallelism } from "node:os";
import { setImmediate as nextTurn } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { isBundled } from "../../util/build.ts";
import { restrainOptimiser } from "../../util/tuning.ts";
import type { PackedResult } from "../cache.ts";
import type { Bounds, ProjectFiles } from "../project-files.ts";
import { type Batch, type Jobs, jobRunner } from "./jobs.ts";

export type Progress = (done: number, total: number) => void;

const LARGEST_BATCHES: Record<keyof Jobs, number> = { summarise: 64, read: 12 };
/** A few jobs may be most of the work, and threads can share those only if batches are small. */
const FEWEST_BATCHES = 50;
/** Where the jobs prove slower than expected, a thread is added for each such time that they have still to take. */
const MILLISECONDS_PER_THREAD = 800;
/** A thread takes about as long to start as this many programs take to read. */
const EFFORT_PER_THREAD = 150;
/** Each thread holds its own parsers, so more would cost more memory than they save time. */
const MOST_THREADS = isBundled ? 4 : 1;

/** The system had no thread or memory to spare, or the current folder was deleted. The other threads do the work. */
const isRefusedBySystem = ({ code, syscall }: NodeJS.ErrnoException) =>
  code === "ERR_WORKER_INIT_FAILED" || code === "ERR_WORKER_OUT_OF_MEMORY" || syscall === "uv_cwd";

/** Does jobs on this thread and, when there are many, on others beside it. Those stay for the later phases. */
export class Pool {
  private readonly bounds: Bounds;
  private readonly runHere: (batch: Batch) => Promise<PackedResult[]>;
  private readonly onProgress: Progress | undefined;
  private readonly workers = new Set<Worker>();
  /** Those that have started, and have no batch. No job waits for one that is still starting. */
  private readonly idle = new Set<Worker>();
  private failure: Error | undefined;

  constructor(bounds: Bounds, files: ProjectFiles, onProgress?: Progress) {
    this.bounds = bounds;
    this.runHere = jobRunner(bounds, files);
    this.onProgress = onProgress;
  }

  /** `effort` is about how many programs could be read in the time that the jobs take. */
  async run<Kind extends keyof Jobs>(
    kind: Kind,
    jobs: Jobs[Kind][],
    effort: number,
    onResult: (job: Jobs[Kind], result: PackedResult) => void,
    packages?: Batch["packages"],
  ): Promise<void> {
    const size = Math.min(LARGEST_BATCHES[kind], Math.ceil(jobs.length / FEWEST_BATCHES) || 1);
    const waiting = Array.from(
      { length: Math.ceil(jobs.length / size) },
      (_, at): Batch<Kind> => ({ kind, packages, jobs: jobs.slice(at * size, (at + 1) * size) }),
    ).reverse();
    let done = 0;
    const finish = (batch: Batch<Kind>, results: PackedResult[]) => {
      for (const [index, job] of batch.jobs.entries()) onResult(job, results[index] ?? "{}");
      done += batch.jobs.length;
      this.onProgress?.(done, jobs.length);
    };
    const started = performance.now();
    const elsewhere: Promise<void>[] = [];
    this.grow(effort / EFFORT_PER_THREAD);
    // A thread that dies gives back what it had in hand.
    while (waiting.length) {
      for (let batch = waiting.pop(); batch; batch = waiting.pop()) {
        for (const worker of this.idle) if (waiting.length > 3) elsewhere.push(this.feed(worker, waiting, finish));
        finish(batch, await this.runHere(batch));
        const spent = performance.now() - started;
        // The first jobs load parsers, and so say little about the rest.
        if (spent > MILLISECONDS_PER_THREAD / 2 && done > 3 * size)
          this.grow((spent * (jobs.length - done)) / done / MILLISECONDS_PER_THREAD);
        if (this.workers.size) await nextTurn();
        if (this.failure) throw this.failure;
      }
      await Promise.all(elsewhere);
    }
  }

  close(): void {
    for (const worker of this.workers) void worker.terminate();
  }

  private grow(wanted: number): void {
    const threads = Math.min(availableParallelism(), MOST_THREADS, Math.ceil(wanted));
    if (threads > 1) restrainOptimiser();
    while (this.workers.size < threads - 1) {
      const worker = new Worker(new URL("./scan-worker.js", import.meta.url), {
        workerData: this.bounds,
        execArgv: [],
      });
      worker.on("exit", () => this.idle.delete(worker));
      worker.on("error", (error) => {
        if (!isRefusedBySystem(error)) this.failure ??= error;
      });
      this.workers.add(worker.once("message", () => this.idle.add(worker)));
    }
  }

  private feed<Each extends Batch>(
    worker: Worker,
    waiting: Each[],
    finish: (batch: Each, results: PackedResult[]) => void,
  ): Promise<void> {
    const sent: Each[] = [];
    this.idle.delete(worker);
    return new Promise((resolve) => {
      const leave = () => {
        waiting.push(...sent.splice(0));
        worker.off("message", receive).off("exit", leave);
        resolve();
      };
      const send = () => {
        const batch = waiting.pop();
        if (batch) worker.postMessage(sent[sent.push(batch) - 1]);
        else if (!sent.length) {
          this.idle.add(worker);
          leave();
        }
      };
      const receive = (results: PackedResult[]) => {
        const batch = sent.shift();
        if (batch) finish(batch, results);
        send();
      };
      worker.on("message", receive).on("exit", leave);
      // This thread is often busy, so a worker always has batches in hand.
      for (let ahead = 0; ahead < 2; ahead++) send();
    });
  }
}

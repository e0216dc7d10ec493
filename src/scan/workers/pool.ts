import { availableParallelism } from "node:os";
import { setImmediate as nextTurn } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { isBundled } from "../../util/build.ts";
import { delayOptimiser } from "../../util/tuning.ts";
import type { PackedResult } from "../cache.ts";
import type { Bounds, ProjectFiles } from "../project-files.ts";
import { type Batch, type Jobs, jobRunner } from "./jobs.ts";

export type Progress = (done: number, total: number) => void;

const BATCH_SIZES: Record<keyof Jobs, number> = { summarise: 64, read: 12 };
/** A thread takes about as long to start as this many programs take to read. */
const EFFORT_PER_THREAD = 150;
/** Each thread holds its own parsers, so more would cost more memory than they save time. */
const MOST_THREADS = isBundled ? 4 : 1;

/** Does jobs on this thread and, when there are many, on others beside it. Those stay for the later phases. */
export class Pool {
  private readonly bounds: Bounds;
  private readonly runHere: (batch: Batch) => Promise<PackedResult[]>;
  private readonly onProgress: Progress | undefined;
  private readonly workers = new Set<Worker>();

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
    const size = BATCH_SIZES[kind];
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
    const workHere = async () => {
      for (let batch = waiting.pop(); batch; batch = waiting.pop()) {
        finish(batch, await this.runHere(batch));
        if (this.workers.size) await nextTurn();
      }
    };
    this.grow(effort);
    const elsewhere = waiting.length > 3 ? [...this.workers].map((worker) => this.feed(worker, waiting, finish)) : [];
    await workHere();
    await Promise.all(elsewhere);
    // What a thread that died had in hand.
    await workHere();
  }

  close(): void {
    for (const worker of this.workers) void worker.terminate();
  }

  private grow(effort: number): void {
    const threads = Math.min(availableParallelism(), MOST_THREADS, Math.ceil(effort / EFFORT_PER_THREAD));
    if (threads > 1) delayOptimiser();
    while (this.workers.size < threads - 1) {
      const worker = new Worker(new URL("./scan-worker.js", import.meta.url), {
        workerData: this.bounds,
        execArgv: [],
      });
      this.workers.add(worker.on("error", () => {}).on("exit", () => this.workers.delete(worker)));
    }
  }

  private feed<Each extends Batch>(
    worker: Worker,
    waiting: Each[],
    finish: (batch: Each, results: PackedResult[]) => void,
  ): Promise<void> {
    const sent: Each[] = [];
    return new Promise((resolve) => {
      const leave = () => {
        waiting.push(...sent.splice(0));
        worker.off("message", receive).off("exit", leave);
        resolve();
      };
      const send = () => {
        const batch = waiting.pop();
        if (batch) worker.postMessage(sent[sent.push(batch) - 1]);
        else if (!sent.length) leave();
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

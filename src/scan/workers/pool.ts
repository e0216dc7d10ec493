import { availableParallelism } from "node:os";
import { setImmediate as nextTurn } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import type { FoundFile } from "../../plugins/plugin.ts";
import { isBundled } from "../../util/build.ts";
import { delayOptimiser } from "../../util/tuning.ts";
import { EMPTY_RESULT, type PackedResult, readFile } from "../summarise/summarise-file.ts";

const BATCH_SIZE = 16;
/** A thread takes about as long to start as this many files take to read. */
const FILES_PER_THREAD = 150;
/** Each thread holds its own parsers, so more would cost more memory than they save time. */
const MOST_THREADS = isBundled ? 4 : 1;

/** Reads the files on this thread and, when there are many, on others beside it. */
export async function readInParallel(
  workspace: string,
  files: FoundFile[],
  onRead: (file: FoundFile, result: PackedResult) => void,
): Promise<void> {
  let taken = 0;
  const take = () => {
    taken += BATCH_SIZE;
    return files.slice(taken - BATCH_SIZE, taken);
  };
  const abandoned: FoundFile[] = [];

  function readOnWorker(): Promise<void> {
    const worker = new Worker(new URL("./scan-worker.js", import.meta.url), {
      workerData: { workspace },
      execArgv: [],
    });
    const sent: FoundFile[][] = [];
    const feed = () => {
      const batch = take();
      if (batch.length) {
        sent.push(batch);
        worker.postMessage(batch);
      } else if (!sent.length) void worker.terminate();
    };
    worker.on("message", (results: PackedResult[]) => {
      for (const [index, file] of (sent.shift() ?? []).entries()) onRead(file, results[index] ?? EMPTY_RESULT);
      feed();
    });
    // This thread is often busy, so a worker always has batches in hand.
    for (let ahead = 0; ahead < 3; ahead++) feed();
    return new Promise((done) => {
      worker.on("error", () => abandoned.push(...sent.splice(0).flat()));
      worker.on("exit", () => done());
    });
  }

  const threads = Math.min(availableParallelism(), MOST_THREADS, Math.ceil(files.length / FILES_PER_THREAD));
  if (threads > 1) delayOptimiser();
  const workers = Array.from({ length: Math.max(threads - 1, 0) }, readOnWorker);
  for (let batch = take(); batch.length; batch = take()) {
    for (const file of batch) onRead(file, await readFile(workspace, file));
    await nextTurn();
  }
  await Promise.all(workers);
  for (const file of abandoned) onRead(file, await readFile(workspace, file));
}

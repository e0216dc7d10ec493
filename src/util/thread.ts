import { parentPort, Worker, workerData } from "node:worker_threads";
import { ArdError, type ErrorKind } from "./errors.ts";

type Outcome<Result> = { result: Result } | { failure: { message: string; hint: string | undefined; kind: ErrorKind } };

/** Runs one job on a thread of its own, which keeps a server answering, and gives the job's memory back afterwards. */
export function runOnThread<Result>(bundle: string, job: unknown, signal?: AbortSignal): Promise<Result> {
  const worker = new Worker(new URL(`./${bundle}.js`, import.meta.url), { workerData: job, execArgv: [] });
  const stop = () => void worker.terminate();
  signal?.addEventListener("abort", stop);
  return new Promise((resolve, reject) => {
    worker.once("message", (outcome: Outcome<Result>) => {
      if ("result" in outcome) resolve(outcome.result);
      else reject(new ArdError(outcome.failure.message, outcome.failure.hint, outcome.failure.kind));
    });
    worker.once("error", reject);
    worker.once("exit", () => {
      signal?.removeEventListener("abort", stop);
      reject(new ArdError("the work was stopped"));
    });
  });
}

/** The thread's side of `runOnThread`. */
export async function serveJob<Job, Result>(work: (job: Job) => Promise<Result> | Result): Promise<void> {
  let outcome: Outcome<Result>;
  try {
    outcome = { result: await work(workerData) };
  } catch (error) {
    if (!(error instanceof ArdError)) throw error;
    outcome = { failure: { message: error.message, hint: error.hint, kind: error.kind } };
  }
  parentPort?.postMessage(outcome);
}

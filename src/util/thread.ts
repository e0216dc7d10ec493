import { realpathSync } from "node:fs";
import { parse } from "node:path";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { ArdError, type ErrorKind } from "./errors.ts";

type Outcome<Result> = { result: Result } | { failure: { message: string; hint: string | undefined; kind: ErrorKind } };

/** No thread starts in a folder that was deleted, as a checkout is when it is cloned afresh. */
function leaveDeletedFolder(): void {
  if (!isMainThread || canResolve(".")) return;
  // Node remembers the path, which may by now be a folder again.
  const root = parse(process.execPath).root;
  try {
    process.chdir(process.cwd());
  } catch {
    process.chdir(root);
  }
}

function canResolve(path: string): boolean {
  try {
    return Boolean(realpathSync.native(path));
  } catch {
    return false;
  }
}

/** Runs one job on a thread of its own, which keeps a server answering, and gives the job's memory back afterwards. */
export function runOnThread<Result>(bundle: string, job: unknown, signal?: AbortSignal): Promise<Result> {
  leaveDeletedFolder();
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

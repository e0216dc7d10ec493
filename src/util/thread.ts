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

function startThread(bundle: string, workerData?: unknown): Worker {
  leaveDeletedFolder();
  return new Worker(new URL(`./${bundle}.js`, import.meta.url), { workerData, execArgv: [] });
}

/** Runs one job on a thread of its own, which keeps a server answering, and gives the job's memory back afterwards. */
export function runOnThread<Result>(bundle: string, job: unknown, signal?: AbortSignal): Promise<Result> {
  const worker = startThread(bundle, job);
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

type Message<Result, News> = Outcome<Result> | { news: News } | { isIdle: true };

const startedEarly = new Map<string, Worker>();

/** Starts the thread that a `KeptThread` will ask for. If none does, it does not keep the process alive. */
export function startEarly(bundle: string): void {
  const worker = startThread(bundle);
  // One that fails is started again when it is needed, which reports the failure.
  const forget = () => startedEarly.delete(bundle);
  worker.on("error", forget).on("exit", forget).unref();
  startedEarly.set(bundle, worker);
}

/** How long a thread waits for its next job before it gives its memory back. */
const KEPT_FOR_MS = 5 * 60 * 1000;

/** A thread that does one job at a time, and stays for the next, since its compiled code makes that several times faster. */
export class KeptThread<Job, Result, News> {
  private readonly bundle: string;
  private worker: Worker | undefined;
  private timer: NodeJS.Timeout | undefined;
  /** The jobs that have not ended. One may go on after its answer. */
  private unfinished = 0;
  private isAnswered = true;

  constructor(bundle: string) {
    this.bundle = bundle;
  }

  run(job: Job, onNews: (news: News) => void): Promise<Result> {
    clearTimeout(this.timer);
    const worker = this.worker ?? this.start();
    worker.ref();
    this.unfinished++;
    this.isAnswered = false;
    return new Promise<Result>((resolve, reject) => {
      const settle = (finish: () => void) => {
        this.isAnswered = true;
        worker.off("message", onMessage).off("error", onError).off("exit", onExit);
        finish();
      };
      const onError = (error: unknown) => settle(() => reject(error));
      const onExit = () => onError(new ArdError("the work was stopped"));
      const onMessage = (message: Message<Result, News>) => {
        if ("news" in message) onNews(message.news);
        else if ("result" in message) settle(() => resolve(message.result));
        else if ("failure" in message)
          onError(new ArdError(message.failure.message, message.failure.hint, message.failure.kind));
      };
      worker.on("message", onMessage).on("error", onError).on("exit", onExit).postMessage(job);
    });
  }

  private start(): Worker {
    const worker = startedEarly.get(this.bundle) ?? startThread(this.bundle);
    startedEarly.delete(this.bundle);
    const forget = () => {
      if (this.worker !== worker) return;
      this.worker = undefined;
      this.unfinished = 0;
    };
    worker.on("error", forget).on("exit", forget);
    worker.on("message", (message: Message<Result, News>) => {
      if (!("isIdle" in message) || this.worker !== worker || --this.unfinished > 0) return;
      worker.unref();
      this.timer = setTimeout(() => this.close(), KEPT_FOR_MS).unref();
    });
    this.worker = worker;
    return worker;
  }

  /** A job that has given its answer may finish, since all that it has left to do is to save its caches. */
  close(): void {
    if (this.unfinished > 0 && this.isAnswered) return;
    void this.worker?.terminate();
    this.worker = undefined;
    this.unfinished = 0;
  }
}

/** What a job leaves for when the thread is idle. The thread may be ended in the middle of it. */
type Chore = () => Promise<unknown>;

/** The thread's side of a `KeptThread`. A job answers once, and may tell news before that. */
export function serveJobs<Job>(
  work: (job: Job, port: { tell(news: unknown): void; answer(result: unknown): void }) => Promise<Chore | undefined>,
): void {
  const post = (message: Message<unknown, unknown>) => parentPort?.postMessage(message);
  const port = { tell: (news: unknown) => post({ news }), answer: (result: unknown) => post({ result }) };
  async function serve(job: Job): Promise<void> {
    const chore = await work(job, port).catch((error) => {
      if (!(error instanceof ArdError)) throw error;
      post({ failure: { message: error.message, hint: error.hint, kind: error.kind } });
    });
    post({ isIdle: true });
    await chore?.();
  }
  let queue = Promise.resolve();
  parentPort?.on("message", (job: Job) => {
    queue = queue.then(() => serve(job));
  });
}

import { setFlagsFromString } from "node:v8";
import { getEnvironmentData, setEnvironmentData } from "node:worker_threads";

// V8's flags hold for the whole process, so they are left alone where we are a library in somebody else's.
const OURS = "ard-toolkit owns this process";

export const claimProcess = () => setEnvironmentData(OURS, true);

/** Optimising a grammar's huge lexer takes over a second, for which even the process's exit waits, and saves less. */
export function skipWasmOptimiser(): void {
  if (getEnvironmentData(OURS)) setFlagsFromString("--liftoff-only");
}

/**
 * In a job of seconds, the optimiser takes more than it gives: a third of a scan's time, mostly to inline the evaluator
 * into itself. Later versions of V8 wait by themselves.
 */
export function restrainOptimiser(): void {
  if (getEnvironmentData(OURS) && process.versions.v8.startsWith("11.3."))
    setFlagsFromString("--interrupt-budget=800000 --no-turbo-inlining");
}

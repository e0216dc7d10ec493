import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { scratchPath, statOf, sweepScratch } from "./files.ts";

/** A claim is empty for a moment, and one from the first release is so throughout its short write. */
const GRACE_MS = 2000;
const TELL_AFTER_MS = 1000;
/** No write takes this long. */
const LONGEST_MS = 20_000;

function textOf(path: string): string {
  try {
    return fs.readFileSync(path, "latin1");
  } catch {
    return "";
  }
}

/** When a process started, which tells it from an earlier one with its id. Empty where the system does not say. */
const birthOf = (pid: number) => textOf(`/proc/${pid}/stat`).replace(/.*\) /s, "").split(" ")[19] ?? "";

const ownerOf = (claim: string) => Number(claim.match(/\.(\d+)-\w*\.lock$/)?.[1]);

function isAbandoned(claim: string): boolean {
  const stats = statOf(claim);
  const age = Math.abs(Date.now() - (stats?.mtimeMs ?? 0));
  return !stats?.isFile() || age > LONGEST_MS || (age > GRACE_MS && textOf(claim) !== birthOf(ownerOf(claim)));
}

/**
 * Each writer lays a claim of its own, and goes ahead only if it sees no other. Unlike one shared
 * lock file, a dead writer's claim can then be removed at once, with no race to take it over.
 */
export async function withLock<Result>(
  path: string,
  work: () => Result,
  onWait?: (message: string) => void,
): Promise<Result> {
  const claim = scratchPath(path, "lock");
  let tellAt = performance.now() + TELL_AFTER_MS;
  for (;;) {
    fs.writeFileSync(claim, birthOf(process.pid), { flag: "wx" });
    let others: string[];
    try {
      others = sweepScratch(path).filter((file) => file.endsWith(".lock") && file !== claim);
      if (!others.length) return work();
    } finally {
      fs.rmSync(claim, { force: true });
    }
    for (const other of others.filter(isAbandoned)) fs.rmSync(other, { force: true });
    if (performance.now() > tellAt) {
      onWait?.(
        `waiting for process ${ownerOf(others[0] ?? "")} to write ${path}; if it is no scan, delete ${others[0]}`,
      );
      tellAt = Infinity;
    }
    await sleep(10 + Math.random() * 60);
  }
}

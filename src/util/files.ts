import fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { ArdError, errorCode } from "./errors.ts";
import { MIB } from "./limits.ts";

/** UTF-8, without a byte order mark. */
export const decodeText = (bytes: Uint8Array) => new TextDecoder().decode(bytes);

export function statOf(path: string): fs.Stats | undefined {
  try {
    return fs.statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Changes whenever the file does. */
export const stampOf = (stats: fs.Stats | undefined) =>
  stats ? `${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}:${stats.ino}` : "missing";

/** Whether a write since that time could have left the stamp as it is, because file clocks tick coarsely. */
export function isRacy(stats: fs.Stats, since = Date.now()): boolean {
  const tick = stats.ctimeMs % 1000 === 0 ? 2000 : 20;
  return stats.ctimeMs > since - tick && stats.ctimeMs < Date.now() + tick;
}

/** Reads a regular file within a limit, so that neither a FIFO nor a huge file can stall us. */
export function readText(path: string, limit: number): string {
  const stats = fs.statSync(path);
  if (!stats.isFile()) throw new ArdError("not a regular file");
  if (stats.size > limit) throw new ArdError(`larger than the limit of ${limit / MIB} MiB`);
  return decodeText(fs.readFileSync(path));
}

export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return true;
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}

/** A hidden file beside `path` that belongs to this process. */
export const scratchPath = (path: string, ending: string) =>
  join(dirname(path), `.${basename(path)}.${process.pid}-${Math.random().toString(36).slice(2, 8)}.${ending}`);

const ABANDONED_AFTER_MS = 120_000;

/** Removes a scratch file that a dead process left. True for a living one's, which stays. */
function survivesSweep(file: string): boolean {
  const pid = basename(file).match(/^\..+\.(\d+)-\w*\.(tmp|lock)$/)?.[1];
  if (!pid) return false;
  // Age counts too, because another process may have been given the dead one's id.
  const age = Date.now() - (statOf(file)?.mtimeMs ?? 0);
  if (isRunning(Number(pid)) && age < ABANDONED_AFTER_MS) return true;
  fs.rmSync(file, { force: true });
  return false;
}

/** Removes the scratch files of `path` that dead processes left, and returns the others. */
export function sweepScratch(path: string): string[] {
  const prefix = `.${basename(path)}.`;
  return fs
    .readdirSync(dirname(path))
    .filter((name) => name.startsWith(prefix) && /^\d+-\w*\.\w+$/.test(name.slice(prefix.length)))
    .map((name) => join(dirname(path), name))
    .filter(survivesSweep);
}

/** Removes those of every file in a folder and below it. */
export function sweepFolder(folder: string): void {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    if (entry.isFile() && entry.name.endsWith(".tmp")) survivesSweep(join(folder, entry.name));
    else if (entry.isDirectory() && !/^(\.git|node_modules)$/.test(entry.name)) sweepFolder(join(folder, entry.name));
  }
}

export interface StagedFile {
  commit(): void;
  discard(): void;
}

/** Writes the content beside `path`. Committing then replaces the file in one step, and keeps its mode. */
export function stageFile(path: string, content: string | Uint8Array, { durable = true } = {}): StagedFile {
  const scratch = scratchPath(path, "tmp");
  const discard = () => fs.rmSync(scratch, { force: true });
  try {
    // A link is replaced, and lends no mode: it may have come with a cloned repository.
    const old = fs.lstatSync(path, { throwIfNoEntry: false });
    const mode = old?.isFile() ? old.mode : undefined;
    fs.writeFileSync(scratch, content, { flag: "wx", flush: durable, mode });
    if (mode !== undefined) fs.chmodSync(scratch, mode);
  } catch (error) {
    discard();
    throw error;
  }
  return { commit: () => fs.renameSync(scratch, path), discard };
}

export function replaceFile(path: string, content: string | Uint8Array, options?: { durable: boolean }): void {
  fs.mkdirSync(dirname(path), { recursive: true });
  sweepScratch(path);
  const staged = stageFile(path, content, options);
  try {
    staged.commit();
  } finally {
    staged.discard();
  }
}

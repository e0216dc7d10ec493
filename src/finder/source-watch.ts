import { FolderWatch } from "../scan/freshness/watch.ts";
import { isRacy, statOf } from "../util/files.ts";
import { sha256 } from "../util/hash.ts";

/** What a snapshot was made from beside its catalog, in absolute paths. */
export interface Watched {
  /** A folder among these stands for the names in it. */
  files: string[];
  /** Where a change to one of them shows. With none, they are looked at for each answer. */
  folders: string[];
  /** Undefined if one of them changed while the snapshot was made. */
  stamp: string | undefined;
}

/** Some file systems report no changes, so silence is trusted only this long. */
export const TRUSTED_FOR_MS = 60_000;

/** Changes whenever one of the files does. Undefined if one was written since `since`, or only just before. */
export function stampFiles(files: string[], since = Date.now()): string | undefined {
  // As numbers: a server's start would otherwise spend longer spelling thousands of them than looking at the files.
  const stamps = new Float64Array(files.length * 4);
  for (const [at, file] of files.entries()) {
    const stats = statOf(file);
    if (!stats) continue;
    if (isRacy(stats, since)) return undefined;
    stamps.set([stats.size, stats.mtimeMs, stats.ctimeMs, stats.ino], at * 4);
  }
  return sha256(new Uint8Array(stamps.buffer));
}

export const NOTHING_WATCHED: Watched = { files: [], folders: [], stamp: stampFiles([]) };

/** Tells when a snapshot's sources have changed, without looking at each of them for every answer. */
export class SourceWatch {
  private readonly watch = new FolderWatch(() => {
    this.checkedAt = -Infinity;
  });
  private watched = NOTHING_WATCHED;
  private checkedAt = -Infinity;

  follow(watched: Watched): void {
    this.watched = watched;
    this.checkedAt = -Infinity;
    this.watch.follow(watched);
  }

  hasChanged(): boolean {
    const { files, folders, stamp } = this.watched;
    const isWatching = folders.length > 0 && !this.watch.problem;
    if (!files.length || (isWatching && performance.now() - this.checkedAt < TRUSTED_FOR_MS)) return false;
    if (stamp === undefined || stampFiles(files) !== stamp) return true;
    this.checkedAt = performance.now();
    return false;
  }

  close(): void {
    this.watch.close();
  }
}

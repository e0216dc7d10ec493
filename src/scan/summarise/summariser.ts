import { sep } from "node:path";
import type { FoundFile } from "../../plugins/plugin.ts";
import { isRacy, stampOf, statOf } from "../../util/files.ts";
import type { ScanCache } from "../scan-cache.ts";
import { readInParallel } from "../workers/pool.ts";
import { type FileResult, unpack } from "./summarise-file.ts";

export type Progress = (done: number, total: number) => void;

const keyOf = ({ path, reach }: FoundFile) => `${reach}:${path}`;

/** Reads files through the sources, but not again one that is unchanged since the last scan. */
export class Reader {
  private readonly workspace: string;
  private readonly cache: ScanCache | undefined;
  /** How many files had to be opened. */
  parsed = 0;

  constructor(workspace: string, cache: ScanCache | undefined) {
    this.workspace = workspace;
    this.cache = cache;
  }

  /** The results by path. */
  async read(files: Iterable<FoundFile>, onProgress?: Progress): Promise<Map<string, FileResult>> {
    const results = new Map<string, FileResult>();
    const changed = new Map<FoundFile, string | undefined>();
    for (const file of files) {
      const stats = statOf(this.workspace + sep + file.path);
      const stamp = stampOf(stats);
      const known = this.cache?.get(keyOf(file), stamp);
      if (known) results.set(file.path, unpack(known));
      else changed.set(file, stats && !isRacy(stats) ? stamp : undefined);
    }
    let done = 0;
    await readInParallel(this.workspace, [...changed.keys()], (file, packed) => {
      const result = unpack(packed);
      const stamp = changed.get(file);
      results.set(file.path, result);
      if (stamp !== undefined && !result.unreadable) this.cache?.set(keyOf(file), stamp, packed);
      onProgress?.(++done, changed.size);
    });
    this.parsed += changed.size;
    return results;
  }
}

import { resolve, sep } from "node:path";
import { isRacy, stampOf, statOf } from "../util/files.ts";
import { remembered } from "../util/memo.ts";
import type { ScanCache } from "./cache.ts";
import type { Answers, Bounds } from "./project-files.ts";
import { ProjectFiles } from "./project-files.ts";
import { Report } from "./report.ts";
import { Pool, type Progress } from "./workers/pool.ts";

/** All that a scan asked of the disk after its walk, with the answers. */
export interface Observations {
  stamps: Map<string, string | undefined>;
  existing: Map<string, boolean>;
  files: Answers;
}

/** What the phases of one scan share. */
export class Workbench {
  readonly report: Report;
  readonly files: ProjectFiles;
  readonly pool: Pool;
  readonly cache: ScanCache | undefined;
  /** False once a result was had that another try might not give, as after a time-out. */
  isRepeatable = true;
  private readonly workspace: string;
  private readonly existing = new Map<string, boolean>();
  private readonly stamps = new Map<string, string | undefined>();

  constructor(
    bounds: Bounds,
    {
      report = new Report(),
      walked = [],
      cache,
      onProgress,
    }: { report?: Report; walked?: Iterable<string>; cache?: ScanCache; onProgress?: Progress } = {},
  ) {
    const { workspace, dirs, exclude, ignore, baseUrl } = bounds;
    this.workspace = workspace;
    this.report = report;
    this.cache = cache;
    this.files = new ProjectFiles(bounds, walked);
    this.pool = new Pool({ workspace, dirs, exclude, ignore, baseUrl }, this.files, onProgress);
  }

  /** A file's stamp when the scan first looked at it. Undefined where a further write might not change it. */
  stampOf(path: string): string | undefined {
    if (!this.stamps.has(path)) {
      const stats = statOf(this.workspace + sep + path);
      this.stamps.set(path, stats && !isRacy(stats) ? stampOf(stats) : undefined);
    }
    return this.stamps.get(path);
  }

  /** Unlike `files`, it sees what git ignores, such as a `.venv`. */
  exists(path: string): boolean {
    return remembered(this.existing, path, () => statOf(resolve(this.workspace, path)) !== undefined);
  }

  /** Undefined where they would not show every change. */
  observations(): Observations | undefined {
    const { stamps, existing } = this;
    const isSettled = this.isRepeatable && [...stamps.values()].every(Boolean);
    return isSettled ? { stamps, existing, files: this.files.answers() } : undefined;
  }

  stillSees({ stamps, existing, files }: Observations): boolean {
    for (const [path, stamp] of stamps) if (this.stampOf(path) !== stamp) return false;
    for (const [path, isThere] of existing) if (this.exists(path) !== isThere) return false;
    return this.files.stillGives(files);
  }
}

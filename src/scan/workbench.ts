import { sep } from "node:path";
import { isRacy, stampOf, statOf } from "../util/files.ts";
import type { ScanCache } from "./cache.ts";
import type { Bounds } from "./project-files.ts";
import { ProjectFiles } from "./project-files.ts";
import { Report } from "./report.ts";
import { Pool, type Progress } from "./workers/pool.ts";

/** What the phases of one scan share. */
export class Workbench {
  readonly report: Report;
  readonly files: ProjectFiles;
  readonly pool: Pool;
  readonly cache: ScanCache | undefined;
  private readonly workspace: string;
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
}

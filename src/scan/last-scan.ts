import { buildId } from "../util/build.ts";
import { CacheFile } from "../util/cache.ts";
import { sha256 } from "../util/hash.ts";
import type { Settings } from "./options.ts";
import type { Tree } from "./walk/walk.ts";
import type { Observations, Workbench } from "./workbench.ts";

interface Kept {
  observations: Observations;
  /** As JSON, which is parsed only if it still holds. */
  result: string;
}

/** The result of an earlier scan. It holds while the walk finds the same, and all else that it looked at is the same. */
export class LastScan<Result> {
  private readonly file: CacheFile<Kept>;

  constructor(settings: Settings, tree: Tree, bench: Workbench) {
    const walked = [[...tree.files.values()], [...tree.links], tree.folders, bench.report.finish(new Set())];
    const key = JSON.stringify([settings.workspace, settings.dirs]);
    this.file = new CacheFile("results", key, buildId + sha256(JSON.stringify([settings, walked])));
  }

  recall(bench: Workbench): Result | undefined {
    const kept = this.file.load();
    return kept && bench.stillSees(kept.observations) ? JSON.parse(kept.result) : undefined;
  }

  keep(result: Result, bench: Workbench): void {
    const observations = bench.observations();
    if (observations) this.file.save({ observations, result: JSON.stringify(result) });
  }
}

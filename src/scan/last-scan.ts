import { randomUUID } from "node:crypto";
import { buildId } from "../util/build.ts";
import { CacheFile } from "../util/cache.ts";
import { sha256 } from "../util/hash.ts";
import type { Settings } from "./options.ts";
import type { Tree } from "./walk/walk.ts";
import type { Observations, Workbench } from "./workbench.ts";

interface Kept {
  observations: Observations;
  /** Of the file with the result, which is large, and is read only if it still holds. */
  revision: string;
}

/** The result of an earlier scan. It holds while the walk finds the same, and all else that it looked at is the same. */
export class LastScan<Result> {
  private readonly key: string;
  private readonly file: CacheFile<Kept>;

  /** `purpose` names what is kept. `otherInput` is whatever else that was made from. */
  constructor(purpose: string, settings: Settings, tree: Tree, bench: Workbench, otherInput = "") {
    const walked = [[...tree.files.values()], [...tree.links], tree.folders, bench.report.finish(new Set())];
    this.key = JSON.stringify([purpose, settings.workspace, settings.dirs]);
    this.file = new CacheFile(
      "observations",
      this.key,
      buildId + sha256(JSON.stringify([settings, walked, otherInput])),
    );
  }

  recall(bench: Workbench): Result | undefined {
    const kept = this.file.load();
    return kept && bench.stillSees(kept.observations) ? this.resultFile(kept.revision).load() : undefined;
  }

  keep(result: Result, bench: Workbench): void {
    const observations = bench.observations();
    if (!observations) return;
    const revision = randomUUID();
    this.resultFile(revision).save(result);
    this.file.save({ observations, revision });
  }

  private resultFile(revision: string): CacheFile<Result> {
    return new CacheFile("results", this.key, revision);
  }
}

import { setTimeout as sleep } from "node:timers/promises";
import { parseCatalog } from "../catalog/parse.ts";
import type { ScanCache } from "../scan/cache.ts";
import { footprintOf } from "../scan/freshness/footprint.ts";
import { isSample } from "../scan/judge/places.ts";
import { LastScan } from "../scan/last-scan.ts";
import { type Settings, settle } from "../scan/options.ts";
import { type ScanResult, scanTree } from "../scan/phases.ts";
import { prepare } from "../scan/scan.ts";
import { stampOfTrust } from "../trust/trust-file.ts";
import { serveJobs } from "../util/thread.ts";
import { restrainOptimiser } from "../util/tuning.ts";
import { briefingOf } from "./briefing.ts";
import { buildSnapshot } from "./build-snapshot.ts";
import { isFromAny, type Kept, leavesGap } from "./last-good.ts";
import type { ScanJob, Scanned } from "./workspace-feed.ts";

function toSnapshot({ catalog, sidecar, warnings }: ScanResult, kept: Kept[], { workspace, output }: Settings) {
  const unread = warnings.filter((warning) => leavesGap(warning, sidecar) && !isSample(warning.path));
  const paths = new Set(unread.map(({ path }) => path));
  const carried = kept.filter(({ record }) => isFromAny(record, paths));
  const identifiers = new Set(carried.map(({ entry }) => entry.identifier));
  // A lenient reader makes entries of both sides of a merge.
  const replaced = new Set(
    carried.flatMap(({ record }) => record.source?.path ?? []).filter((path) => paths.has(path)),
  );
  const isReplaced = (identifier: string) =>
    identifiers.has(identifier) || replaced.has(sidecar[identifier]?.source?.path ?? "");
  const entries = [
    ...catalog.entries.filter(({ identifier }) => !isReplaced(identifier)),
    ...carried.map(({ entry }) => entry),
  ];
  const records = { ...sidecar, ...Object.fromEntries(carried.map(({ entry, record }) => [entry.identifier, record])) };
  const checkout = { options: { workspace }, isScopeKnown: true, holdsCatalog: true };
  const part = { ...parseCatalog({ ...catalog, entries }), sidecar: records, origin: output, checkout };
  const snapshot = { ...buildSnapshot([part]), warnings: warnings.map(({ path, message }) => `${path}: ${message}`) };
  return { snapshot, unread };
}

/** Lets the first answer out, and a command that asks only once end, before the thread does more. */
const QUIET_START_MS = 50;

let earlier: ScanCache | undefined;

restrainOptimiser();
serveJobs(async ({ workspace, kept }: ScanJob, { tell, answer }) => {
  const settings = await settle({ workspace });
  const [tree, bench] = prepare(settings, undefined, earlier);
  const last = kept.length ? undefined : new LastScan<Scanned>("snapshot", settings, tree, bench, stampOfTrust());
  const recalled = last?.recall(bench);
  if (recalled) {
    answer(recalled);
    // A scan from the cache compiles the code that the first edit would otherwise wait for.
    return earlier
      ? undefined
      : async () => {
          await sleep(QUIET_START_MS);
          toSnapshot(await scanTree(settings, tree, bench), [], settings);
          earlier = bench.cache;
        };
  }

  const onJobs = (early: ScanResult) => tell(briefingOf(toSnapshot(early, [], settings).snapshot));
  const result = await scanTree(settings, tree, bench, { onJobs });
  const footprint = footprintOf(settings.workspace, tree, result.sidecar, result.project.namedPaths());
  const scanned = { ...toSnapshot(result, kept, settings), footprint };
  answer(scanned);
  earlier = bench.cache;
  bench.cache?.save();
  last?.keep(scanned, bench);
  return undefined;
});

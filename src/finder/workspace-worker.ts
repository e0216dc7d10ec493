import { parseCatalog } from "../catalog/parse.ts";
import { isSample } from "../scan/judge/places.ts";
import { settle } from "../scan/options.ts";
import { scan } from "../scan/scan.ts";
import { serveJob } from "../util/thread.ts";
import { buildSnapshot } from "./build-snapshot.ts";
import { isFromAny, leavesGap } from "./last-good.ts";
import type { ScanJob, Scanned } from "./workspace-feed.ts";

void serveJob(async ({ workspace, kept }: ScanJob): Promise<Scanned> => {
  const settings = await settle({ workspace });
  const { catalog, sidecar, warnings, footprint } = await scan(settings);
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
  for (const { entry, record } of carried) sidecar[entry.identifier] = record;
  const checkout = { options: { workspace }, isScopeKnown: true, holdsCatalog: true };
  const part = { ...parseCatalog({ ...catalog, entries }), sidecar, origin: settings.output, checkout };
  return {
    snapshot: { ...buildSnapshot([part]), warnings: warnings.map(({ path, message }) => `${path}: ${message}`) },
    footprint: footprint(),
    unread,
  };
});

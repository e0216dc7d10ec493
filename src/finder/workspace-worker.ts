import { parseCatalog } from "../catalog/parse.ts";
import { isSample } from "../scan/judge/places.ts";
import { settle } from "../scan/options.ts";
import { isUnread } from "../scan/report.ts";
import { scan } from "../scan/scan.ts";
import { serveJob } from "../util/thread.ts";
import { buildSnapshot } from "./build-snapshot.ts";
import { isFromAny } from "./last-good.ts";
import type { ScanJob, Scanned } from "./workspace-feed.ts";

await serveJob(async ({ workspace, kept }: ScanJob): Promise<Scanned> => {
  const settings = await settle({ workspace });
  const { catalog, sidecar, warnings, footprint } = await scan(settings);
  const unread = warnings.filter((warning) => isUnread(warning) && !isSample(warning.path));
  const paths = new Set(unread.map(({ path }) => path));
  const carried = kept.filter(({ record }) => isFromAny(record, paths));
  const identifiers = new Set(carried.map(({ entry }) => entry.identifier));
  const entries = [
    ...catalog.entries.filter(({ identifier }) => !identifiers.has(identifier)),
    ...carried.map(({ entry }) => entry),
  ];
  for (const { entry, record } of carried) sidecar[entry.identifier] = record;
  const part = { ...parseCatalog({ ...catalog, entries }), sidecar, origin: settings.output };
  return {
    snapshot: { ...buildSnapshot([part]), warnings: warnings.map(({ path, message }) => `${path}: ${message}`) },
    footprint: footprint(),
    unread,
  };
});

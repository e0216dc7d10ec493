import { parseCatalog } from "../catalog/parse.ts";
import { settle } from "../scan/options.ts";
import { scan } from "../scan/scan.ts";
import { serveJob } from "../util/thread.ts";
import { buildSnapshot } from "./build-snapshot.ts";
import type { Scanned } from "./workspace-feed.ts";

await serveJob(async (workspace: string): Promise<Scanned> => {
  const settings = await settle({ workspace });
  const { catalog, sidecar, warnings, folders } = await scan(settings);
  const part = { ...parseCatalog(catalog), sidecar, origin: settings.output };
  return {
    snapshot: { ...buildSnapshot([part]), warnings: warnings.map(({ path, message }) => `${path}: ${message}`) },
    folders,
  };
});

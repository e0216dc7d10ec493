import { readExisting } from "../catalog/existing.ts";
import { mergeWithExisting } from "../catalog/merge.ts";
import { readCatalog, readSidecar } from "../catalog/read.ts";
import { earlierScan } from "../scan/freshness/earlier-scan.ts";
import { type ScanOptions, settle } from "../scan/options.ts";

/**
 * The scan that a schedule repeats: the one that wrote the catalog. Without its flags, a job would list what was
 * excluded, and put this machine's paths into a committed catalog. Nobody reads a job's errors, so an output that
 * would be refused is refused now.
 */
export async function scheduledScan(workspace: string): Promise<{ output: string; options: ScanOptions }> {
  const settings = await settle({ workspace });
  const { output } = settings;
  const before = readExisting(settings);
  mergeWithExisting(before, { specVersion: "1.0", entries: [] }, {});
  if (!before.catalog.includes("identifier")) return { output, options: {} };
  const { options } = earlierScan(workspace, { origin: output, ...readCatalog(output), sidecar: readSidecar(output) });
  // What the config says is left to it, so that a later change there still counts.
  const { host, baseUrl } = settings;
  return {
    output,
    options: {
      ...options,
      host: options.host === host ? undefined : options.host,
      baseUrl: options.baseUrl === baseUrl ? undefined : options.baseUrl,
    },
  };
}

import fs from "node:fs";
import { DEFAULT_HOST } from "../catalog/identifier.ts";
import { readCatalog, readSidecar } from "../catalog/read.ts";
import { leadsOut } from "../config/confine.ts";
import { earlierScan } from "../scan/freshness/earlier-scan.ts";
import type { ScanOptions, Settings } from "../scan/options.ts";
import { statOf } from "../util/files.ts";
import { LIMITS } from "../util/limits.ts";

/** Spares a local catalog the parsing, which would slow every rescan. */
function mayHaveBaseUrl(output: string): boolean {
  const stats = statOf(output);
  if (!stats?.isFile() || stats.size > LIMITS.catalogBytes) return false;
  return fs.readFileSync(output).includes('"url": "http');
}

/** The options that wrote the catalog at the output, if that has a base URL, less those that the config decides. */
export function publishedScanAt({ workspace, output, ...configured }: Settings): ScanOptions {
  try {
    if (leadsOut(workspace, output) || !mayHaveBaseUrl(output)) return {};
    const { options } = earlierScan(workspace, {
      origin: output,
      ...readCatalog(output),
      sidecar: readSidecar(output),
    });
    if (!options.baseUrl) return {};
    // A catalog may have come with a clone, so it cannot have git-ignored files listed.
    return {
      dirs: options.dirs,
      exclude: options.exclude,
      host: configured.host === DEFAULT_HOST ? options.host : undefined,
      baseUrl: configured.baseUrl ? undefined : options.baseUrl,
    };
  } catch {
    // The scan replaces or refuses a file that cannot be read.
    return {};
  }
}

import fs from "node:fs";
import { dirname } from "node:path";
import { ArdError, errorCode, reasonOf } from "../util/errors.ts";
import { type StagedFile, stageFile, sweepScratch } from "../util/files.ts";
import type { JsonObject } from "../util/json.ts";
import { withLock } from "../util/lock.ts";
import { relativePath } from "../util/paths.ts";
import { type Catalog, sidecarPathOf } from "./entry.ts";
import { type Destination, type Existing, readExisting, startsLikeSidecar } from "./existing.ts";
import { mergeWithExisting } from "./merge.ts";
import { type ScanScope, withScope } from "./provenance.ts";
import type { Sidecar } from "./record.ts";

export const toFileText = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

/** As `toFileText`, a key at a time: one string for a large sidecar takes twice the time and memory. */
function toFileBytes(map: JsonObject): Buffer {
  const rows = Object.entries(map).flatMap(([key, value]) =>
    value === undefined ? [] : Buffer.from(`,${JSON.stringify({ [key]: value }, null, 2).slice(1, -2)}`),
  );
  if (!rows.length) return Buffer.from(toFileText({}));
  return Buffer.concat([...rows, Buffer.from("\n}\n")]).fill("{", 0, 1);
}

/**
 * Replaces what earlier scans wrote in the catalog and its sidecar, and tells whether either changed. Wherever the
 * process dies, both files parse and the sidecar has a record for every scanned entry. `given` are the scan's own options.
 */
export async function writeCatalog(
  { output, workspace, dirs }: Destination & { dirs: string[] },
  { catalog, sidecar }: { catalog: Catalog; sidecar: Sidecar },
  given: ScanScope & { onWait?: (message: string) => void },
): Promise<boolean> {
  const { exclude, ignore, onWait } = given;
  const scope = { dirs: given.dirs && dirs.map((dir) => relativePath(workspace, dir)), exclude, ignore };
  const write = () => replaceBoth(readExisting({ output, workspace }), catalog, withScope(sidecar, scope));
  try {
    fs.mkdirSync(dirname(output), { recursive: true });
    return await withLock(output, write, onWait);
  } catch (error) {
    if (!errorCode(error)) throw error;
    throw new ArdError(`cannot write ${output}: ${reasonOf(error)}`, "Mend that, or choose another --output.");
  }
}

function replaceBoth(before: Existing, scanned: Catalog, records: JsonObject): boolean {
  const path = before.output;
  const sidecarPath = sidecarPathOf(path);
  sweepScratch(sidecarPath);
  const scannedBytes = Buffer.from(toFileText(scanned));
  // A catalog that is just what this scan gives holds nothing of anybody else's, and need not be parsed.
  const isSame = before.catalog.equals(scannedBytes) && startsLikeSidecar(before.sidecar);
  const { catalog, sidecar, leaving } = isSame
    ? { catalog: scanned, sidecar: records, leaving: {} }
    : mergeWithExisting(before, scanned, records);
  const catalogBytes = catalog === scanned ? scannedBytes : Buffer.from(toFileText(catalog));
  const sidecarBytes = toFileBytes(sidecar);
  const steps: [string, Buffer][] = [];
  if (Object.keys(leaving).length) {
    // Entries that are leaving keep their records until the catalog has stopped listing them.
    steps.push(
      [sidecarPath, toFileBytes({ ...sidecar, ...leaving })],
      [path, catalogBytes],
      [sidecarPath, sidecarBytes],
    );
  } else {
    if (!before.sidecar.equals(sidecarBytes)) steps.push([sidecarPath, sidecarBytes]);
    if (!before.catalog.equals(catalogBytes)) steps.push([path, catalogBytes]);
  }

  // Everything is on disk before anything is replaced, so a full disk changes nothing.
  const staged: StagedFile[] = [];
  try {
    for (const [file, content] of steps) staged.push(stageFile(file, content));
    for (const file of staged) file.commit();
  } finally {
    for (const file of staged) file.discard();
  }
  return steps.length > 0;
}

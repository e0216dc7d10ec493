import fs from "node:fs";
import { dirname } from "node:path";
import { ArdError, errorCode, reasonOf } from "../util/errors.ts";
import { readText, type StagedFile, stageFile, statOf, sweepScratch } from "../util/files.ts";
import { asArray, asObject, type JsonObject } from "../util/json.ts";
import { LIMITS } from "../util/limits.ts";
import { withLock } from "../util/lock.ts";
import { type Catalog, sidecarPathOf } from "./entry.ts";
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
 * Replaces the catalog and its sidecar, and tells whether either changed. Wherever the process
 * dies, both files parse and the sidecar has a record for every entry of the catalog.
 */
export async function writeCatalog(
  path: string,
  catalog: Catalog,
  sidecar: Sidecar,
  onWait?: (message: string) => void,
): Promise<boolean> {
  try {
    fs.mkdirSync(dirname(path), { recursive: true });
    return await withLock(path, () => replaceBoth(path, catalog, sidecar), onWait);
  } catch (error) {
    if (!errorCode(error)) throw error;
    throw new ArdError(`cannot write ${path}: ${reasonOf(error)}`, "Mend that, or choose another --output.");
  }
}

function replaceBoth(path: string, catalog: Catalog, sidecar: Sidecar): boolean {
  const sidecarPath = sidecarPathOf(path);
  sweepScratch(sidecarPath);
  const catalogBytes = Buffer.from(toFileText(catalog));
  const sidecarBytes = toFileBytes(sidecar);
  const steps: [string, Buffer | string][] = [];
  if (!holds(sidecarPath, sidecarBytes)) steps.push([sidecarPath, sidecarBytes]);
  if (!holds(path, catalogBytes)) {
    // Entries that are leaving keep their records until the catalog has stopped listing them.
    const leaving = identifiersIn(path).filter((identifier) => !(identifier in sidecar));
    if (leaving.length) {
      const old = readOld(sidecarPath);
      const kept = Object.fromEntries(leaving.map((identifier) => [identifier, old[identifier]]));
      steps.splice(0, 1, [sidecarPath, toFileBytes({ ...kept, ...sidecar })]);
      steps.push([path, catalogBytes], [sidecarPath, sidecarBytes]);
    } else steps.push([path, catalogBytes]);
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

function holds(path: string, content: Buffer): boolean {
  const stats = fs.lstatSync(path, { throwIfNoEntry: false });
  if (statOf(path)?.isDirectory())
    throw new ArdError(`cannot write ${path}: it is a folder`, "Give --output a file name.");
  return stats?.isFile() === true && stats.size === content.length && fs.readFileSync(path).equals(content);
}

const identifiersIn = (path: string) =>
  asArray(readOld(path).entries).map((entry) => String(asObject(entry).identifier));

function readOld(path: string): JsonObject {
  try {
    // A link is replaced, never followed: it may have come with a cloned repository.
    if (fs.lstatSync(path).isSymbolicLink()) return {};
    return asObject(JSON.parse(readText(path, LIMITS.catalogBytes)));
  } catch {
    return {};
  }
}

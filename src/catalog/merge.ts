import { asArray, asObject, type JsonObject } from "../util/json.ts";
import { once } from "../util/memo.ts";
import { type Catalog, type Entry, sidecarPathOf } from "./entry.ts";
import { type Existing, existingCatalog, existingSidecar, startsLikeSidecar } from "./existing.ts";
import { hasScannedShape, isScannedEntry, isScannedHost } from "./provenance.ts";

/** The keys of an entry that a scan writes. Any other, such as `trustManifest`, was added by its owner. */
const SCANNED_KEYS = new Set([
  "@context",
  "identifier",
  "type",
  "displayName",
  "description",
  "url",
  "tags",
  "aliases",
  "capabilities",
  "representativeQueries",
  "metadata",
]);

export interface Merged {
  /** The very catalog that was given, where there is nothing to keep. */
  catalog: JsonObject | Catalog;
  sidecar: JsonObject;
  /** The records of the scanned entries that the catalog no longer lists. */
  leaving: JsonObject;
}

const identifierOfRow = (row: unknown) => String(asObject(row).identifier);

const pick = (table: JsonObject, isWanted: (key: string) => boolean) =>
  Object.fromEntries(Object.entries(table).filter(([key]) => isWanted(key)));

const isAddedKey = (key: string) => !SCANNED_KEYS.has(key);
const hasOwnersKeys = (row: unknown) => Object.keys(asObject(row)).some(isAddedKey);

export const withOwnersKeys = (scanned: Entry, listed: JsonObject = {}): Entry =>
  hasOwnersKeys(listed) ? { ...pick(listed, isAddedKey), ...scanned } : scanned;

function mergeHosts(old: unknown, scanned: Catalog["host"]): unknown {
  if (old !== undefined && !isScannedHost(old)) return old;
  return { ...scanned, ...pick(asObject(old), (key) => key !== "displayName" && key !== "identifier") };
}

/** A scan's result, with all that other writers put into the files at its output. Throws if those are of another kind. */
export function mergeWithExisting(before: Existing, catalog: Catalog, sidecar: JsonObject): Merged {
  const sidecarPath = sidecarPathOf(before.output);
  let unscanned: string[] = [];
  const oldSidecar = once(() => existingSidecar(sidecarPath, before.sidecar, unscanned));
  const old = existingCatalog(before, (each) => each in sidecar || each in (oldSidecar() ?? {}));
  const rows = asArray(old.entries);
  const notRenewed = rows.filter((row) => !(identifierOfRow(row) in sidecar && hasScannedShape(row)));
  unscanned = notRenewed.filter((row) => !hasScannedShape(row)).map(identifierOfRow);

  const isOnlyRenewal = rows.length > 0 && !notRenewed.length && startsLikeSidecar(before.sidecar);
  const frame = { ...catalog, ...old, host: mergeHosts(old.host, catalog.host), entries: [] };
  const hasSameFrame = JSON.stringify(frame) === JSON.stringify({ ...catalog, entries: [] });
  if (isOnlyRenewal && hasSameFrame && !rows.some(hasOwnersKeys)) return { catalog, sidecar, leaving: {} };

  const oldRecords = isOnlyRenewal ? undefined : oldSidecar();
  const kept = notRenewed.filter((row) => !isScannedEntry(row, oldRecords));
  const keptIdentifiers = new Set(kept.map(identifierOfRow));
  const listedBefore = new Map(rows.map((row) => [identifierOfRow(row), asObject(row)]));

  const scanned = catalog.entries
    .filter(({ identifier }) => !keptIdentifiers.has(identifier))
    .map((entry) => withOwnersKeys(entry, listedBefore.get(entry.identifier)));
  const isOwnersKey = (key: string) => keptIdentifiers.has(key) || !key.startsWith("urn:");
  return {
    catalog: { ...frame, entries: [...scanned, ...kept] },
    sidecar: { ...pick(sidecar, (key) => !keptIdentifiers.has(key)), ...pick(oldRecords ?? {}, isOwnersKey) },
    leaving: pick(oldRecords ?? {}, (key) => listedBefore.has(key) && !isOwnersKey(key) && !(key in sidecar)),
  };
}

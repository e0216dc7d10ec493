import { asArray, asObject, type JsonObject } from "../util/json.ts";
import { once } from "../util/memo.ts";
import { type Catalog, type Entry, sidecarPathOf } from "./entry.ts";
import { type Destination, existingBytes, existingCatalog, existingSidecar, startsLikeSidecar } from "./existing.ts";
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
  catalog: JsonObject;
  sidecar: JsonObject;
  /** The records of the scanned entries that the catalog no longer lists. */
  leaving: JsonObject;
  /** The two files as they are. */
  before: { catalog: Buffer; sidecar: Buffer };
}

const identifierOfRow = (row: unknown) => String(asObject(row).identifier);

const pick = (table: JsonObject, isWanted: (key: string) => boolean) =>
  Object.fromEntries(Object.entries(table).filter(([key]) => isWanted(key)));

export function withOwnersKeys(scanned: Entry, listed: JsonObject = {}): Entry {
  const isAdded = (key: string) => !SCANNED_KEYS.has(key);
  return Object.keys(listed).some(isAdded) ? { ...pick(listed, isAdded), ...scanned } : scanned;
}

function mergeHosts(old: unknown, scanned: Catalog["host"]): unknown {
  if (old !== undefined && !isScannedHost(old)) return old;
  return { ...scanned, ...pick(asObject(old), (key) => key !== "displayName" && key !== "identifier") };
}

/** A scan's result, with all that other writers put into the files at its output. Throws if those are of another kind. */
export function mergeWithExisting({ output, workspace }: Destination, catalog: Catalog, sidecar: JsonObject): Merged {
  const sidecarPath = sidecarPathOf(output);
  const before = { catalog: existingBytes(output, workspace), sidecar: existingBytes(sidecarPath, workspace) };
  let unscanned: string[] = [];
  const oldSidecar = once(() => existingSidecar(sidecarPath, before.sidecar, unscanned));
  const old = existingCatalog(output, before, (each) => each in sidecar || each in (oldSidecar() ?? {}));
  const rows = asArray(old.entries);
  unscanned = rows.filter((row) => !hasScannedShape(row)).map(identifierOfRow);

  const isRenewed = (row: unknown) => identifierOfRow(row) in sidecar && hasScannedShape(row);
  const notRenewed = rows.filter((row) => !isRenewed(row));
  const isOnlyRenewal = rows.length > 0 && !notRenewed.length && startsLikeSidecar(before.sidecar);
  const oldRecords = isOnlyRenewal ? undefined : oldSidecar();
  const kept = notRenewed.filter((row) => !isScannedEntry(row, oldRecords));
  const keptIdentifiers = new Set(kept.map(identifierOfRow));
  const listedBefore = new Map(rows.map((row) => [identifierOfRow(row), asObject(row)]));

  const scanned = catalog.entries
    .filter(({ identifier }) => !keptIdentifiers.has(identifier))
    .map((entry) => withOwnersKeys(entry, listedBefore.get(entry.identifier)));
  const isOwnersKey = (key: string) => keptIdentifiers.has(key) || !key.startsWith("urn:");
  return {
    catalog: { ...catalog, ...old, host: mergeHosts(old.host, catalog.host), entries: [...scanned, ...kept] },
    sidecar: { ...pick(sidecar, (key) => !keptIdentifiers.has(key)), ...pick(oldRecords ?? {}, isOwnersKey) },
    leaving: pick(oldRecords ?? {}, (key) => listedBefore.has(key) && !isOwnersKey(key) && !(key in sidecar)),
    before,
  };
}

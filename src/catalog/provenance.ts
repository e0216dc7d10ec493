// Tells what a scan wrote, ours or ard-kit's, from what people and other tools put into the same files.
import { asObject, asStrings, isObject, type JsonObject, unlessEmpty } from "../util/json.ts";
import { isKind, MEDIA_TYPES } from "./entry.ts";

/** The host that every scan gives its catalog. */
const SCANNED_HOST = "Local Scripts";

/** The flags that chose a scan's files, where they were given. Folders are relative to the workspace. */
export interface ScanScope {
  dirs?: string[];
  exclude?: string[];
  ignore?: boolean;
}

export const isScannedHost = (host: unknown) => asObject(host).displayName === SCANNED_HOST;

export function hasScannedShape(row: unknown): boolean {
  const { identifier, type, metadata } = asObject(row);
  const { invoke, path, keywords } = asObject(metadata);
  const [scheme, namespace, , kind] = String(identifier).split(":");
  const isNamedByScan = scheme === "urn" && namespace === "air" && isKind(kind) && type === MEDIA_TYPES[kind];
  return isNamedByScan && [invoke, path, keywords].every((fact) => typeof fact === "string");
}

/** A person may copy a scanned entry to make their own, but the sidecar then has no record of it. */
export const isScannedEntry = (row: unknown, sidecar: JsonObject | undefined) =>
  hasScannedShape(row) && (!sidecar || String(asObject(row).identifier) in sidecar);

/** A sidecar holds nothing but records, so the scope is kept in the first of a scan's. */
export function withScope(sidecar: JsonObject, scannedWith: ScanScope): JsonObject {
  const [first] = Object.keys(sidecar);
  return first ? { ...sidecar, [first]: { ...asObject(sidecar[first]), scannedWith } } : sidecar;
}

/** Undefined where ard-kit or an earlier release wrote the sidecar. */
export function recordedScope(sidecar: JsonObject = {}): ScanScope | undefined {
  const scope = Object.values(sidecar)
    .map((record) => asObject(record).scannedWith)
    .find(isObject);
  return (
    scope && {
      dirs: unlessEmpty(asStrings(scope.dirs)),
      exclude: unlessEmpty(asStrings(scope.exclude)),
      ignore: typeof scope.ignore === "boolean" ? scope.ignore : undefined,
    }
  );
}

// The files that a record was made from, and whether they are still the same.
import { isAbsolute, join } from "node:path";
import type { Entry } from "../catalog/entry.ts";
import { sha256 } from "../util/hash.ts";
import { asArray, asObject, asText } from "../util/json.ts";
import { relativePath, resolveInside } from "../util/paths.ts";
import { readSourceBytes } from "../util/source-bytes.ts";

export interface Source {
  /** Relative to the workspace. */
  path: string;
  /** Its SHA-256 at the scan, or the start of that. ard-kit records none. */
  hash?: string;
}

/** Undefined for a file that cannot be read, or that lies outside the workspace. */
export function hashSource(workspace: string, path: string): string | undefined {
  try {
    return resolveInside(workspace, path) && sha256(readSourceBytes(join(workspace, path)).bytes);
  } catch {
    return undefined;
  }
}

/** The files that declare an entry, its own first. The record is as the sidecar has it, unchecked. */
export function declaringFiles({ metadata }: Entry, record: unknown): Source[] {
  const { source, otherSources } = asObject(record);
  const stamps = [source, ...asArray(otherSources)].map(asObject).filter(({ path }) => asText(path));
  if (stamps.length) return stamps.map(({ path, sha256: hash }) => ({ path: String(path), hash: asText(hash) }));
  const path = asText(metadata?.path);
  if (!path) return [];
  return [{ path: isAbsolute(path) ? relativePath(asText(metadata?.workspace) ?? "/", path) : path }];
}

/** The modules that were read for a program's arguments. */
export const importedFiles = (record: unknown): Source[] =>
  Object.entries(asObject(asObject(asObject(record).dependencies).files)).flatMap(([path, hash]) =>
    asText(hash) ? { path, hash: String(hash) } : [],
  );

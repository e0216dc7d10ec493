// What lies at a scan's output already. Anything that a scan may not replace is refused here.
import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import { ArdError } from "../util/errors.ts";
import { decodeText } from "../util/files.ts";
import { asObject, isObject, type JsonObject } from "../util/json.ts";
import { LIMITS } from "../util/limits.ts";
import { isInside, resolveInside } from "../util/paths.ts";
import { sidecarPathOf } from "./entry.ts";
import { parseEntry } from "./parse.ts";

/** Where a scan writes, and the repository that it read. */
export interface Destination {
  output: string;
  workspace: string;
}

/** The two files as they are. One that is not there has no bytes. */
export interface Existing {
  output: string;
  catalog: Buffer;
  sidecar: Buffer;
}

const SCANNED_CATALOG_START = /^\{\s*"specVersion": "1\.0",\s*"host": \{\s*"displayName": "Local Scripts"/;
const SCANNED_SIDECAR_START = /^\{\s*"urn:air:[^"]+": \{\s*"invoke": "/;

const refusal = (path: string, reason: string) =>
  new ArdError(`cannot write ${path}: ${reason}`, "It was left as it is. Choose another --output, or move it away.");

/** A file's bytes; none where there is nothing to keep. */
function existingBytes(path: string, workspace: string): Buffer {
  const stats = fs.lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return Buffer.alloc(0);
  if (stats.isSymbolicLink()) {
    // Such a link may have come with a clone, to have a private file read or written.
    if (isInside(workspace, path) && !resolveInside(workspace, path)) return Buffer.alloc(0);
    throw refusal(path, "it is a link");
  }
  if (stats.isDirectory()) throw refusal(path, "it is a folder");
  if (!stats.isFile()) throw refusal(path, "it is not a regular file");
  if (stats.size > LIMITS.catalogBytes) throw refusal(path, "it is too large to be a catalog");
  return fs.readFileSync(path);
}

export const readExisting = ({ output, workspace }: Destination): Existing => ({
  output,
  catalog: existingBytes(output, workspace),
  sidecar: existingBytes(sidecarPathOf(output), workspace),
});

/** A blank file counts as an empty object. Undefined for anything else that is no JSON object. */
function parseObject(bytes: Buffer): JsonObject | undefined {
  try {
    const document: unknown = isUtf8(bytes) && JSON.parse(decodeText(bytes).trim() || "{}");
    return isObject(document) ? document : undefined;
  } catch {
    return undefined;
  }
}

function isCatalog({ entries, ...rest }: JsonObject): boolean {
  const isBare = Object.keys(rest).length === 0;
  if (!Array.isArray(entries)) return entries === undefined && isBare;
  return "specVersion" in rest || (isBare && !entries.length) || entries.some((row) => isObject(parseEntry(row)));
}

/** A scan's catalog that no longer parses, as after a merge, counts as empty if `isScanned` accounts for every entry. */
export function existingCatalog(
  { output: path, catalog: bytes, sidecar }: Existing,
  isScanned: (identifier: string) => boolean,
): JsonObject {
  const document = parseObject(bytes);
  if (document && isCatalog(document)) return document;
  const text = decodeText(bytes);
  const isStump = text.startsWith("{") && !text.includes("identifier") && startsLikeSidecar(sidecar);
  if (document || !(isStump || SCANNED_CATALOG_START.test(text))) throw refusal(path, "it is not a valid ARD catalog");
  const identifiers = [...text.matchAll(/\burn:[\w.:-]+(?=["'])/g)].map(([identifier]) => identifier);
  if (identifiers.every((each) => each === "urn:air:agent-skills" || isScanned(each))) return {};
  throw refusal(path, "it is not valid JSON, and may hold entries that no scan wrote");
}

/** Tells a scan's sidecar without parsing it, which would slow every rescan. */
export const startsLikeSidecar = (bytes: Buffer) => SCANNED_SIDECAR_START.test(decodeText(bytes.subarray(0, 4096)));

/** Undefined where there is none, or where a scan's is damaged and holds no record of these other entries. */
export function existingSidecar(path: string, bytes: Buffer, otherEntries: string[]): JsonObject | undefined {
  const document = bytes.length ? parseObject(bytes) : undefined;
  const isRecord = ([key, value]: [string, unknown]) => key.startsWith("urn:") && "invoke" in asObject(value);
  if (document && (!Object.keys(document).length || Object.entries(document).some(isRecord))) return document;
  const isDamaged = startsLikeSidecar(bytes) && !otherEntries.some((identifier) => bytes.includes(identifier));
  if (!bytes.length || isDamaged) return undefined;
  throw refusal(path, "the sidecar goes there, and it holds something else");
}

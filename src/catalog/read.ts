import { ArdError, errorCode, reasonOf } from "../util/errors.ts";
import { readText } from "../util/files.ts";
import { isObject, type JsonObject } from "../util/json.ts";
import { LIMITS } from "../util/limits.ts";
import { sidecarPathOf } from "./entry.ts";
import { type ParsedCatalog, parseCatalog, parseJson } from "./parse.ts";

export const RESCAN_HINT = "Run ard-catalogize in the repository to write it, or name another file with --catalog.";

export function readCatalog(path: string): ParsedCatalog {
  try {
    return parseCatalog(parseJson(readText(path, LIMITS.catalogBytes)));
  } catch (error) {
    throw new ArdError(`cannot read the catalog ${path}: ${reasonOf(error)}`, RESCAN_HINT);
  }
}

/** Undefined where there is none: most publishers write no sidecar. */
export function readSidecar(catalogPath: string): JsonObject | undefined {
  const path = sidecarPathOf(catalogPath);
  try {
    const document = parseJson(readText(path, LIMITS.catalogBytes));
    if (!isObject(document)) throw new ArdError("not a JSON object");
    return document;
  } catch (error) {
    if (errorCode(error) === "ENOENT") return undefined;
    throw new ArdError(`cannot read the sidecar ${path}: ${reasonOf(error)}`, RESCAN_HINT);
  }
}

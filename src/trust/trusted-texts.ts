import { type Entry, listedIdentifierOf } from "../catalog/entry.ts";
import type { InspectRecord } from "../catalog/record.ts";
import { ArdError, reasonOf } from "../util/errors.ts";
import { readText, replaceFile, statOf } from "../util/files.ts";
import { sha256 } from "../util/hash.ts";
import { asObject } from "../util/json.ts";
import { LIMITS } from "../util/limits.ts";
import { isInside, isTooWide, realPath } from "../util/paths.ts";
import { screenText, stringsOf } from "./screen.ts";
import { trustFile } from "./trust-file.ts";
import { shownPartOf, suspicionsOf } from "./verdict.ts";

/** By the hash of each text that the user has vouched for, the identifier of its entry. */
export function trustedTexts(): Record<string, unknown> {
  const path = trustFile();
  try {
    return statOf(path) ? asObject(JSON.parse(readText(path, LIMITS.sourceBytes)).texts) : {};
  } catch (error) {
    throw new ArdError(`cannot read ${path}: ${reasonOf(error)}`, "Mend it, or delete it to trust nothing.");
  }
}

export const saveTrustedTexts = (texts: Record<string, unknown>) =>
  replaceFile(trustFile(), `${JSON.stringify({ version: 1, texts }, null, 2)}\n`);

/** Covers all that made an entry SUSPECT, and nothing that differs between two checkouts of it. */
export function hashOfText(entry: Entry, record: InspectRecord | undefined): string {
  const flagged = stringsOf([entry, shownPartOf(record)]).filter((text) => screenText(text).length);
  return sha256(
    JSON.stringify([
      listedIdentifierOf(entry),
      suspicionsOf(entry, record),
      flagged,
      record?.findings && record.source?.sha256,
      [entry.metadata?.invoke, record?.invoke, record?.directInvoke],
      [entry.url?.replace(/^file:.*/, ""), entry.trustManifest],
    ]),
  );
}

/** A list that cannot be read trusts nothing, and nor does one inside the repository, which came with the clone. */
export function isTrusted(entry: Entry, record: InspectRecord | undefined): boolean {
  const workspace = record?.workspace && realPath(record.workspace);
  if (workspace && !isTooWide(workspace) && isInside(workspace, realPath(trustFile()))) return false;
  try {
    return Object.hasOwn(trustedTexts(), hashOfText(entry, record));
  } catch {
    return false;
  }
}

/** Why an entry's text is withheld. Empty where it is not. */
export function reasonsToWithhold(entry: Entry, record: InspectRecord | undefined): string[] {
  const findings = suspicionsOf(entry, record);
  return findings.length && isTrusted(entry, record) ? [] : findings;
}

import type { Entry } from "../../catalog/entry.ts";
import { type Destination, readExisting } from "../../catalog/existing.ts";
import { mergeWithExisting } from "../../catalog/merge.ts";
import { parseCatalog } from "../../catalog/parse.ts";
import { readCatalog, readSidecar } from "../../catalog/read.ts";
import { asObject, isObject, type JsonObject, unique } from "../../util/json.ts";
import { realPath } from "../../util/paths.ts";
import { compareText } from "../../util/text.ts";
import type { ScanResult } from "../scan.ts";

export interface Difference {
  identifier: string;
  change: "added" | "removed" | "changed";
  /** For a changed entry: its own fields, and those of its record, that differ. */
  fields?: string[];
}

/** These follow from where the checkout lies, from comments, or from what stands above a thing in its file. */
const INCIDENTAL = new Set([
  "workspace",
  "dependencies",
  "sha256",
  "line",
  "terms",
  "useTerms",
  "codeTerms",
  "scannedWith",
]);

function essentials(key: string, value: unknown): unknown {
  // A job names its source as `path:line`.
  if (key === "source" && typeof value === "string") return value.replace(/:\d+$/, "");
  if (!isObject(value)) return value;
  const kept = Object.entries(value).filter(([key]) => !INCIDENTAL.has(key));
  return Object.fromEntries(kept.sort(([a], [b]) => compareText(a, b)));
}

/** Each entry's fields and its record's, as texts that are equal unless something that matters has changed. */
function comparable(entries: Entry[], sidecar: JsonObject): Map<string, Map<string, string>> {
  return new Map(
    entries.map((entry) => {
      const portable = { ...entry, url: entry.url?.replace(/^file:.*/, "file:") };
      const fields = new Map<string, string>();
      for (const [field, value] of [portable, asObject(sidecar[entry.identifier])].flatMap(Object.entries))
        if (value !== undefined && !INCIDENTAL.has(field))
          fields.set(field, (fields.get(field) ?? "") + JSON.stringify(value, essentials));
      return [entry.identifier, fields];
    }),
  );
}

/** How a fresh scan differs from the catalog on disk. */
export function differencesFrom({ output, workspace }: Destination, scanned: ScanResult): Difference[] {
  const before = comparable(readCatalog(output).entries, readSidecar(output) ?? {});
  // A link that stays in the workspace may be checked, though no scan writes through one.
  const merged = mergeWithExisting(
    readExisting({ output: realPath(output), workspace }),
    scanned.catalog,
    scanned.sidecar,
  );
  const now = comparable(parseCatalog(JSON.parse(JSON.stringify(merged.catalog))).entries, merged.sidecar);
  return unique([...before.keys(), ...now.keys()])
    .sort(compareText)
    .flatMap((identifier): Difference[] => {
      const [old, fresh] = [before.get(identifier), now.get(identifier)];
      if (!old || !fresh) return [{ identifier, change: old ? "removed" : "added" }];
      const fields = unique([...old.keys(), ...fresh.keys()]).filter((field) => old.get(field) !== fresh.get(field));
      return fields.length ? [{ identifier, change: "changed", fields: fields.sort() }] : [];
    });
}

import type { Entry } from "../../catalog/entry.ts";
import { readCatalog, readSidecar } from "../../catalog/read.ts";
import { asObject, type JsonObject } from "../../util/json.ts";
import { compareText } from "../../util/text.ts";
import type { ScanResult } from "../scan.ts";

export interface Difference {
  identifier: string;
  change: "added" | "removed" | "changed";
}

/** Each entry with its record, less what depends on where the checkout lies. */
function comparable(entries: Entry[], sidecar: JsonObject): Map<string, string> {
  return new Map(
    entries.map((entry) => {
      const portable = {
        ...entry,
        url: entry.url?.replace(/^file:.*/, "file:"),
        metadata: { ...entry.metadata, workspace: undefined },
      };
      return [
        entry.identifier,
        JSON.stringify(
          [portable, { ...asObject(sidecar[entry.identifier]), workspace: undefined, dependencies: undefined }],
          sortKeys,
        ),
      ];
    }),
  );
}

function sortKeys(_: string, value: unknown): unknown {
  return value === asObject(value)
    ? Object.fromEntries(Object.entries(asObject(value)).sort(([a], [b]) => compareText(a, b)))
    : value;
}

/** How a fresh scan differs from the catalog on disk. */
export function differencesFrom(catalogPath: string, { catalog, sidecar }: ScanResult): Difference[] {
  const before = comparable(readCatalog(catalogPath).entries, readSidecar(catalogPath) ?? {});
  const now = comparable(catalog.entries, sidecar);
  return [...new Set([...before.keys(), ...now.keys()])]
    .filter((identifier) => before.get(identifier) !== now.get(identifier))
    .sort(compareText)
    .map((identifier) => ({
      identifier,
      change: !before.has(identifier) ? "added" : now.has(identifier) ? "changed" : "removed",
    }));
}

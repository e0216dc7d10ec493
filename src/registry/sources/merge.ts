import { basename, dirname } from "node:path";
import type { Entry } from "../../catalog/entry.ts";
import { isRealDomain, publisherOf } from "../../catalog/identifier.ts";
import { buildSnapshot, type Part, readPart } from "../../finder/build-snapshot.ts";
import type { Snapshot } from "../../finder/snapshot.ts";
import { ArdError } from "../../util/errors.ts";
import { statOf } from "../../util/files.ts";
import { asObject, asStrings, asText, groupBy, type JsonObject } from "../../util/json.ts";
import { publicIdentifier } from "../public-entry.ts";
import { isTooDeep } from "../shapes.ts";
import type { Claim } from "./ingest.ts";

export interface LocalCatalog {
  path: string;
  /** Its last good `Part` as JSON, in memory that the threads share. */
  lastGood?: Uint8Array;
  entries?: number;
  generatedAt?: string;
  error?: string;
}

export interface MergeJob {
  catalogs: LocalCatalog[];
  sites: { url: string; claims: string }[];
}

export interface Merged {
  snapshot: Snapshot;
  catalogs: LocalCatalog[];
}

function share(part: Part): Uint8Array {
  const text = JSON.stringify(part);
  const bytes = new Uint8Array(new SharedArrayBuffer(Buffer.byteLength(text)));
  Buffer.from(bytes.buffer).write(text);
  return bytes;
}

function load(catalog: LocalCatalog): [LocalCatalog, Part | undefined] {
  const { path, lastGood } = catalog;
  try {
    const listed = readPart(path);
    const part = { ...listed, entries: listed.entries.filter((entry) => !isTooDeep(entry)) };
    if (part.entries.length < listed.entries.length)
      part.warnings.push("entries that are nested too deeply were skipped");
    return [
      { path, lastGood: share(part), entries: part.entries.length, generatedAt: statOf(path)?.mtime.toISOString() },
      part,
    ];
  } catch (error) {
    if (!(error instanceof ArdError)) throw error;
    return [{ ...catalog, error: error.message }, lastGood && JSON.parse(Buffer.from(lastGood.buffer).toString())];
  }
}

/** Repositories that were scanned with one host may use one identifier. The later gets its folder's name added. */
function renamed(part: Part, taken: Set<string>, isOneOfMany: boolean): Part {
  const sidecar: JsonObject = {};
  const warnings = [...part.warnings];
  const entries = part.entries.flatMap((entry): Entry[] => {
    const own = publicIdentifier(entry.identifier);
    if (!own) {
      warnings.push("an entry was skipped: its identifier is no urn:air");
      return [];
    }
    const repository = basename(asText(entry.metadata?.workspace) ?? dirname(part.origin));
    let identifier = own;
    while (taken.has(identifier)) identifier += `-${repository.replace(/[^\w.-]/g, "_")}`;
    taken.add(identifier);
    sidecar[identifier] = asObject(part.sidecar)[entry.identifier];
    const added = {
      ...(isOneOfMany && { repository }),
      ...(identifier !== entry.identifier && { listedAs: entry.identifier }),
    };
    return [{ ...entry, identifier, metadata: { ...entry.metadata, ...added } }];
  });
  return { ...part, entries, sidecar, warnings };
}

/** A domain is the same in any case, and with a final dot. */
const domainOf = (identifier: string) => (publisherOf(identifier) ?? "").toLowerCase().replace(/\.+$/, "");

/** The other identifiers that inspect answers to, which would lead to a site's entry if it could have them. */
const aliasesIn = ({ sidecar = {} }: Part) =>
  Object.values(sidecar).flatMap((record) => asStrings(asObject(record).answersTo));

/**
 * No site displaces another publisher. An identifier belongs to a local catalog, else to its own domain, else to the
 * site that listed it first. And where a publisher is here itself, nobody else adds entries in its name.
 */
function partsOfSites(sites: MergeJob["sites"], taken: Set<string>): Part[] {
  const claims = sites.flatMap(({ url, claims }) =>
    (JSON.parse(claims) as Claim[]).map((claim) => ({ ...claim, url })),
  );
  const hosted = claims.filter(({ isHosted }) => isHosted).map(({ entry }) => entry.identifier);
  const present = new Set([...taken, ...hosted].map(domainOf).filter(isRealDomain));
  const ordered = claims.toSorted((a, b) => Number(b.isHosted) - Number(a.isHosted) || a.since - b.since);
  const granted = new Set(
    ordered.filter(
      ({ entry: { identifier }, isHosted }) =>
        !taken.has(identifier) && (isHosted || !present.has(domainOf(identifier))) && taken.add(identifier),
    ),
  );
  return [...groupBy(claims, ({ url }) => url)].map(([origin, own]) => {
    const entries = own.filter((claim) => granted.has(claim)).map(({ entry }) => entry);
    const refused = own.length - entries.length;
    return {
      origin,
      host: undefined,
      entries,
      warnings: refused ? [`${refused} of its entries were skipped: they are another source's`] : [],
    };
  });
}

/** Reads the local catalogs, and indexes them with what was ingested. */
export function merge({ catalogs, sites }: MergeJob): Merged {
  const loaded = catalogs.map(load);
  const taken = new Set<string>();
  const local = loaded.flatMap(([, part]) => (part ? renamed(part, taken, catalogs.length > 1) : []));
  return {
    snapshot: buildSnapshot([...local, ...partsOfSites(sites, new Set([...taken, ...local.flatMap(aliasesIn)]))]),
    catalogs: loaded.map(([catalog]) => catalog),
  };
}

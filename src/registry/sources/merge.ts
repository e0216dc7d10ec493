import { dirname, resolve } from "node:path";
import { buildSnapshot, type Part, readPart } from "../../finder/build-snapshot.ts";
import { reconcile } from "../../finder/reconcile.ts";
import type { Snapshot } from "../../finder/snapshot.ts";
import type { Watched } from "../../finder/source-watch.ts";
import { shownUrl } from "../../net/fetch.ts";
import { ArdError } from "../../util/errors.ts";
import { statOf } from "../../util/files.ts";
import { sha256 } from "../../util/hash.ts";
import { asText } from "../../util/json.ts";
import type { Peer } from "../peers.ts";
import { isTooDeep } from "../shapes.ts";
import { servedCatalogs, servedSites } from "./identifiers.ts";
import { namesOf, type Source } from "./names.ts";

export interface LocalCatalog extends Source {
  /** Where it was found, if it is to gain what is new in its checkout. */
  foundIn?: string;
  watched?: Watched;
  /** Its last good `Part` as JSON, in memory that the threads share. */
  lastGood?: Uint8Array;
  entries?: number;
  generatedAt?: string;
  error?: string;
}

export interface MergeJob {
  catalogs: LocalCatalog[];
  sites: (Source & { claims: string })[];
  /** Their entries are not here, but their names must differ from the others'. */
  peers: Source[];
}

export interface Merged {
  snapshot: Snapshot;
  catalogs: LocalCatalog[];
  /** Changes with what is served. */
  revision: string;
  peers: Peer[];
  /** By location: each catalog's and site's name, and how many of its entries are not served as another source has them. */
  sources: Map<string, { name: string; dropped: number }>;
}

function share(part: Part): Uint8Array {
  const text = JSON.stringify(part);
  const bytes = new Uint8Array(new SharedArrayBuffer(Buffer.byteLength(text)));
  Buffer.from(bytes.buffer).write(text);
  return bytes;
}

function read(catalog: LocalCatalog): { catalog: LocalCatalog; part: Part } {
  const { location, given, foundIn, lastGood } = catalog;
  try {
    const listed = readPart(location);
    const part = { ...listed, entries: listed.entries.filter((entry) => !isTooDeep(entry)) };
    if (part.entries.length < listed.entries.length)
      part.warnings.push("entries that are nested too deeply were skipped");
    const generatedAt = statOf(location)?.mtime.toISOString();
    return { catalog: { location, given, foundIn, lastGood: share(part), generatedAt }, part };
  } catch (error) {
    if (!(error instanceof ArdError)) throw error;
    const part = lastGood
      ? JSON.parse(Buffer.from(lastGood.buffer).toString())
      : { origin: location, entries: [], warnings: [] };
    return { catalog: { ...catalog, error: error.message }, part };
  }
}

function workspaceOf({ entries: [first], origin }: Part): string | undefined {
  const workspace = asText(first?.metadata?.workspace);
  return workspace && resolve(dirname(origin), workspace);
}

async function load(source: LocalCatalog) {
  const { catalog, part: listed } = read(source);
  const { part, watched } = await reconcile(listed, { foundIn: source.foundIn });
  return { catalog: { ...catalog, entries: part.entries.length, watched }, part, workspace: workspaceOf(listed) };
}

/** Reads the local catalogs, and indexes them with what was ingested. */
export async function merge({ catalogs, sites, peers }: MergeJob): Promise<Merged> {
  const loaded: Awaited<ReturnType<typeof load>>[] = [];
  // One at a time, as each may take a scan.
  for (const catalog of catalogs) loaded.push(await load(catalog));
  const all = [...loaded.map(({ catalog, workspace }) => ({ ...catalog, workspace })), ...sites, ...peers];
  const names = namesOf(all);
  const listings = loaded.map(({ catalog, part }, at) => ({ ...catalog, part, name: names[at] ?? "" }));
  const claimed = sites.map((site, at) => ({
    ...site,
    name: names[catalogs.length + at] ?? "",
    origin: shownUrl(new URL(site.location)),
    claims: JSON.parse(site.claims),
  }));
  const parts: (Part & { dropped?: number })[] = [
    ...servedCatalogs(listings, sites.length > 0),
    ...servedSites(claimed, listings),
  ];
  const snapshot = buildSnapshot(parts);
  return {
    snapshot,
    catalogs: loaded.map(({ catalog }) => catalog),
    revision: sha256(sha256(snapshot.entries.bytes) + sha256(snapshot.records.bytes)).slice(0, 16),
    peers: peers.map(({ location }, at) => ({ base: location, name: names[parts.length + at] ?? "" })),
    sources: new Map(parts.map(({ name = "", dropped = 0 }, at) => [all[at]?.location ?? "", { name, dropped }])),
  };
}

// The identifiers under which a registry serves its sources' entries.
import { type Entry, listedIdentifierOf, REPOSITORY_MARK } from "../../catalog/entry.ts";
import { DEFAULT_HOST, isRealDomain, publisherOf } from "../../catalog/identifier.ts";
import type { Part } from "../../finder/build-snapshot.ts";
import { asObject, asStrings, type JsonObject } from "../../util/json.ts";
import { once } from "../../util/memo.ts";
import { publicIdentifier } from "../public-entry.ts";
import type { Claim } from "./ingest.ts";
import { lastingName, type Source, spelled, withHash } from "./names.ts";

/** A source with what it lists now. */
export interface Listing extends Source {
  name: string;
  part: Part;
}

/** A domain is the same in any case, and with a final dot. */
const domainOf = (identifier: string) => (publisherOf(identifier) ?? "").toLowerCase().replace(/\.+$/, "");

const inSegment = (name: string) => (spelled(name) === name ? name : withHash(name, name));

/** The segments that stand for a source in an identifier. The first is shown, and all are answered to. */
function segmentsFor({ given, location }: Source): string[] {
  return asStrings([given && inSegment(given), lastingName(location)]).map((name) => REPOSITORY_MARK + name);
}

const withSegment = (identifier: string, segment = "") =>
  identifier.replace(/^urn:air:[^:]+:/, (start) => `${start}${segment}:`);

/** What a peer's entry is called here if one of ours has its identifier. Under a real domain the two are one resource. */
export const identifierAtPeer = (identifier: string, peer: string) =>
  domainOf(identifier) === DEFAULT_HOST ? withSegment(identifier, REPOSITORY_MARK + inSegment(peer)) : identifier;

/**
 * A source's entries as they are served. One that `isContested` gets its source into its identifier, and still answers
 * to its own. `isOneOfMany` says that there are other local catalogs.
 */
function served(listing: Listing, isContested: (entry: Entry) => boolean, isOneOfMany: boolean): Part {
  const { part, name } = listing;
  const segments = segmentsFor(listing);
  const sidecar: JsonObject = {};
  const warnings = [...part.warnings];
  const entries = part.entries.flatMap((entry): Entry[] => {
    const own = publicIdentifier(entry.identifier);
    if (!own) {
      warnings.push("an entry was skipped: its identifier is no urn:air");
      return [];
    }
    const identifier = isContested(entry) ? withSegment(own, segments[0]) : own;
    sidecar[identifier] ??= part.sidecar?.[entry.identifier];
    const { listedAs, ...metadata } = entry.metadata ?? {};
    if (isOneOfMany) metadata.repository = name;
    if (identifier !== entry.identifier) metadata.listedAs = entry.identifier;
    return [{ ...entry, identifier, metadata }];
  });
  const aliasesOf = (entry: Entry, answersTo: string[]) =>
    [publicIdentifier(listedIdentifierOf(entry)) ?? "", ...answersTo]
      .flatMap((own) => [own, ...segments.map((segment) => withSegment(own, segment))])
      .filter((alias) => alias !== entry.identifier);
  return { ...part, name, entries, sidecar, warnings, aliasesOf };
}

const identifiersIn = ({ entries }: Part) => entries.flatMap(({ identifier }) => publicIdentifier(identifier) ?? []);

/**
 * A scan makes an identifier from a path, so two repositories with one host may come to have the same. Whether they
 * do today must not matter, or a link would change its meaning with a rescan. A site may publish such a scan too.
 */
export function servedCatalogs(catalogs: Listing[], hasSites: boolean): Part[] {
  const isOneOfMany = catalogs.length > 1;
  // A catalog that is empty, or cannot be read yet, may turn out to have any host.
  const hasUnknownHost = catalogs.some(({ part }) => !part.entries.length);
  const held = catalogs.map(({ part }) =>
    once(() => new Set(identifiersIn(part).flatMap((identifier) => [identifier, domainOf(identifier)]))),
  );
  return catalogs.map((catalog, at) => {
    const isElsewhere = (key: string) => held.some((keys, other) => other !== at && keys().has(key));
    const isContested = ({ identifier }: Entry) => {
      const own = publicIdentifier(identifier) ?? "";
      const isScanned = catalog.part.sidecar?.[identifier] !== undefined;
      if (domainOf(own) === DEFAULT_HOST) return true;
      return isScanned ? hasUnknownHost || isElsewhere(domainOf(own)) : isElsewhere(own);
    };
    return served(catalog, isOneOfMany || hasSites ? isContested : () => false, isOneOfMany);
  });
}

/** The other identifiers that inspect answers to, which would lead to a site's entry if it could have them. */
const aliasesIn = ({ sidecar = {} }: Part) =>
  Object.values(sidecar).flatMap((record) => asStrings(asObject(record).answersTo));

/**
 * No site displaces another publisher. An identifier belongs to a local catalog, else to its own domain, else to the
 * site that listed it first. And where a publisher is here itself, nobody else adds entries in its name.
 */
export function servedSites(
  sites: (Source & { name: string; origin: string; claims: Claim[] })[],
  catalogs: Listing[],
): (Part & { dropped: number })[] {
  if (!sites.length) return [];
  const local = new Set(catalogs.flatMap(({ part }) => [...identifiersIn(part), ...aliasesIn(part)]));
  const ownSegments = new Set([...catalogs, ...sites].flatMap(segmentsFor));
  const claims = sites.flatMap((site) => site.claims);
  const hosted = claims.filter(({ isHosted }) => isHosted).map(({ entry }) => entry.identifier);
  const present = new Set([...local, ...hosted].map(domainOf).filter(isRealDomain));
  // The default host is nobody's, so each site keeps what it lists there.
  const isContested = ({ identifier }: Entry) =>
    sites.length + catalogs.length > 1 && domainOf(identifier) === DEFAULT_HOST;
  const taken = new Set<string>();
  const isFree = ({ entry, entry: { identifier }, isHosted }: Claim) =>
    !local.has(identifier) &&
    !ownSegments.has(identifier.split(":")[3] ?? "") &&
    (isContested(entry) ||
      (!taken.has(identifier) && (isHosted || !present.has(domainOf(identifier))) && taken.add(identifier)));
  const granted = new Set(
    claims.toSorted((a, b) => Number(b.isHosted) - Number(a.isHosted) || a.since - b.since).filter(isFree),
  );
  return sites.map((site) => {
    const entries = site.claims.filter((claim) => granted.has(claim)).map(({ entry }) => entry);
    const dropped = site.claims.length - entries.length;
    const warnings = dropped ? [`${dropped} of its entries were skipped: they are another source's`] : [];
    const part = { origin: site.origin, host: undefined, entries, warnings };
    return { ...served({ ...site, part }, isContested, false), dropped };
  });
}

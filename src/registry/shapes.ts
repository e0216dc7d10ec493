import { isDeepStrictEqual } from "node:util";
import { asObject, asStrings, asText, type JsonObject } from "../util/json.ts";
import { isHttp, parseUrl, toUri } from "../util/url.ts";

const DEEPEST_JSON = 100;

/** JSON can be parsed to a depth at which it cannot be written again, which would fail every reply that holds it. */
export const isTooDeep = (value: unknown, depth = 0): boolean =>
  typeof value === "object" &&
  value !== null &&
  (depth > DEEPEST_JSON || Object.values(value).some((item) => isTooDeep(item, depth + 1)));

/** An address as RFC 3986 wants it, which is stricter than a browser. */
export function uriOf(value: unknown): string | undefined {
  // A failed parse throws, which is too slow for a field that most entries lack.
  const url = value ? parseUrl(asText(value) ?? "") : undefined;
  if (!url || /[^\w.:[\]-]/.test(url.host) || !(url.host || url.pathname)) return undefined;
  // A bare origin needs no slash, and a signed one must not get it.
  if (value === url.origin) return url.origin;
  const { href } = url;
  const text = isHttp(url) ? toUri(url) : href.replace(/[ "<>[\]{}|\\^`]|%(?![0-9a-f]{2})/gi, encodeURIComponent);
  return text.replace(/#(.*)/, (_, fragment: string) => `#${fragment.replaceAll("#", "%23")}`);
}

const DATE = /^(\d{4}-\d\d(?:-\d\d)?)(?:[T ](\d\d:\d\d)(:\d\d(?:\.\d+)?)? ?(?:Z|UTC|([+-]\d\d):?(\d\d)?)?)?$/i;

/** A date as RFC 3339 wants it. One with no zone is in UTC, so that replicas agree. */
export function dateTimeOf(value: unknown): string | undefined {
  const [, date, time = "00:00", seconds = ":00", hours, minutes = "00"] = asText(value)?.trim().match(DATE) ?? [];
  if (!date) return undefined;
  const start = `${date.padEnd(10, "-01")}T${time}`;
  const text = start + seconds + (hours ? `${hours}:${minutes}` : "Z");
  // JavaScript takes 30 February for a day in March.
  return new Date(`${start}Z`).toJSON()?.startsWith(start) && !Number.isNaN(Date.parse(text)) ? text : undefined;
}

const oneOf = (value: unknown, choices: string[]) => choices.find((choice) => choice === value);

function listOf(value: unknown, shape: (item: JsonObject) => JsonObject | undefined | "") {
  return Array.isArray(value) ? value.flatMap((item) => shape(asObject(item)) || []) : undefined;
}

/** What both schemas allow of a trust manifest. One that had to change loses its signature, which would not hold. */
export function trustManifestOf(value: unknown): JsonObject | undefined {
  const given = asObject(value);
  if (!asText(given.identity)) return undefined;
  const { identifier, version, governanceUri, verificationMethods } = asObject(given.trustSchema);
  const valid = {
    identity: given.identity,
    identityType: asText(given.identityType) && (oneOf(given.identityType, ["spiffe", "did", "https"]) ?? "other"),
    trustSchema: asText(identifier) &&
      asText(version) && {
        identifier,
        version,
        governanceUri: uriOf(governanceUri),
        verificationMethods: verificationMethods === undefined ? undefined : asStrings(verificationMethods),
      },
    attestations: listOf(
      given.attestations,
      ({ type, uri, mediaType, digest }) =>
        asText(type) &&
        uriOf(uri) && {
          type,
          uri: uriOf(uri),
          mediaType: asText(mediaType) ?? "application/octet-stream",
          digest: asText(digest),
        },
    ),
    provenance: listOf(
      given.provenance,
      ({ relation, sourceId, sourceDigest }) =>
        oneOf(relation, ["derivedFrom", "publishedFrom", "copiedFrom"]) &&
        asText(sourceId) && { relation, sourceId, sourceDigest: asText(sourceDigest) },
    ),
  };
  const isIntact = isDeepStrictEqual(
    JSON.parse(JSON.stringify({ ...valid, signature: asText(given.signature) })),
    given,
  );
  return isIntact ? given : valid;
}

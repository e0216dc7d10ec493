import { isAbsolute } from "node:path";
import { type Entry, kindOf } from "../catalog/entry.ts";
import { spellingsOf } from "../catalog/identifier.ts";
import type { InspectRecord } from "../catalog/record.ts";
import { safeNameOf, withheldText } from "../trust/withheld.ts";
import { asText, mapStrings } from "../util/json.ts";
import { escapeRegExp } from "../util/text.ts";
import { isHttp, parseUrl } from "../util/url.ts";
import { dateTimeOf, trustManifestOf, uriOf } from "./shapes.ts";

export const URN = /^urn:air:[a-zA-Z0-9.-]+(:[a-zA-Z0-9._-]+)+$/;

/** An identifier as the spec wants it, where an older spelling has one. */
export function publicIdentifier(identifier: string): string | undefined {
  const [given, local] = spellingsOf(identifier.replace(/^urn:ai:/, "urn:air:"));
  return URN.test(given ?? "") ? (local ?? given) : undefined;
}

/** The same for a site's or a peer's entry, whose publisher must be a domain: clients reject a whole reply over one. */
export const foreignIdentifier = (identifier: string) =>
  publicIdentifier(identifier)?.match(/^urn:air:(?:[a-z0-9](?:[a-z0-9-]*[a-z0-9])?\.)+[a-z][a-z0-9-]*:.*/i)?.[0];

const HOME = /(?:file:\/\/|(?<![\w/.~-])|(?<=:-))(?:\/(?:home|Users)\/[^/\s"'}]+|\/root\b|[A-Z]:\\Users\\[^\\\s"']+)/g;
/** A path may also be a `file:` URL, follow a short flag, be the default in `${A:-/b}`, or stand in a list such as `/a/b:/c/d`. */
const ANY_FOLDER =
  /(?:file:\/\/|(?<=^|[\s"'=:,;]|:-|(?:^|\s)-[A-Za-z]))\/(?:[^/\s"':,;}]+\/)+|\b[A-Z]:\\(?:[^\\\s"']+\\)+/g;

/** A server's config is often written for one machine, so there every folder goes. */
export function withoutLocalPaths<Value>(value: Value, workspace: string | undefined, isServer: boolean): Value {
  const own = workspace && workspace.length > 1 && isAbsolute(workspace) ? workspace : undefined;
  return mapStrings(value, (text) => {
    if (!/[/\\]/.test(text)) return text;
    const relative =
      own && text.includes(own)
        ? text.replace(new RegExp(`(?:file://|(?<![\\w/.~-])|(?<=:-))${escapeRegExp(own)}(?![\\w.-])`, "g"), ".")
        : text;
    const homeless = relative.replace(HOME, "~");
    return isServer ? homeless.replace(ANY_FOLDER, ".../") : homeless;
  });
}

export const inspectPath = (identifier: string) => `/inspect?identifier=${encodeURIComponent(identifier)}`;

const isScalar = (value: unknown) => value === null || typeof value !== "object";

/**
 * An entry as it is served: valid under both schemas, since one bad entry makes some clients reject the whole reply,
 * and with no local path. Where it has no address that others can use, `url` is its inspect path, still to be put on a base.
 */
export function publicEntry(entry: Entry): Entry {
  const {
    url,
    data,
    metadata,
    representativeQueries: queries = [],
    updatedAt,
    version,
    trustManifest,
    score,
    source,
    ...rest
  } = entry;
  const { workspace, ...facts } = metadata ?? {};
  const remote = url?.startsWith("file:") ? undefined : uriOf(url)?.match(/^(?:https?|urn):.*/)?.[0];
  const shown = Object.entries(facts).filter(
    ([key, value]) => isScalar(value) && !(key === "path" && isAbsolute(String(value))),
  );
  const context = rest["@context"];
  const described = {
    ...rest,
    "@context": (typeof context === "object" && context) || uriOf(context),
    "@id": asText(rest["@id"]),
    representativeQueries: queries.length > 1 ? queries.slice(0, 5) : undefined,
    version: typeof version === "number" ? String(version) : asText(version),
    updatedAt: dateTimeOf(updatedAt),
    metadata: shown.length
      ? withoutLocalPaths(Object.fromEntries(shown), asText(workspace), kindOf(entry) === "mcp")
      : undefined,
    trustManifest: trustManifestOf(trustManifest),
    ...(data && !remote ? { data } : { url: remote ?? inspectPath(entry.identifier) }),
  };
  const isFromDisk = !remote && (!data || url !== undefined || workspace !== undefined);
  return isFromDisk ? withoutLocalPaths(described, asText(workspace), false) : described;
}

/** Stands in for a SUSPECT entry. */
export function withheldEntry(identifier: string, type: string, findings: string[]): Entry {
  return {
    identifier,
    displayName: safeNameOf(identifier),
    type,
    url: inspectPath(identifier),
    description: withheldText(findings),
    verdict: "SUSPECT",
  };
}

export const onBase = (entry: Entry, base: string): Entry =>
  entry.url?.startsWith("/") ? { ...entry, url: base + entry.url } : entry;

/** A record for somebody on another machine: `cwd` is relative to their own checkout. */
export function publicRecord(entry: Entry, record: InspectRecord): InspectRecord {
  const { workspace, cwd = workspace, ...rest } = record;
  const below = workspace && cwd.startsWith(workspace) ? cwd.slice(workspace.length + 1) : "";
  const relative = isAbsolute(cwd) ? below : cwd;
  const shown = withoutLocalPaths(rest, workspace, kindOf(entry) === "mcp");
  const address = "url" in record && !isHttp(parseUrl(String(record.url))) ? { url: undefined } : {};
  return { ...shown, ...address, workspace: ".", cwd: relative || "." };
}

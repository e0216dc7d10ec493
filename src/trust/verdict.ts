import { type Entry, kindOf } from "../catalog/entry.ts";
import { publisherOf } from "../catalog/identifier.ts";
import type { InspectRecord } from "../catalog/record.ts";
import { asObject, asStrings, asText, unique } from "../util/json.ts";
import { isHttp, parseUrl } from "../util/url.ts";
import { screenFields, screenText, shownFinding } from "./screen.ts";
import { safeNameOf } from "./withheld.ts";

export const VERDICTS = ["VERIFIED", "UNVERIFIED", "UNSUPPORTED", "SUSPECT"] as const;

export interface Verdict {
  identifier: string;
  displayName: string;
  verdict: (typeof VERDICTS)[number];
  /** What its `trustManifest` claims. */
  identity: string | null;
  /** Whether that identity's domain is the identifier's. */
  bound: boolean | null;
  /** Whether the identifier's domain served it. Known only for a fetched catalog. */
  hosted: boolean | null;
  findings: string[];
}

/** In a report, the next line could pass for another entry's verdict. */
const BREAKS_LINES = /[\n\r\f\u2028\u2029]/;

/** The domain of a `did:web` or HTTPS identity, without a port. */
function domainOf(identity: string): string | undefined {
  const url = parseUrl(identity);
  return (
    identity.match(/^did:web:([^:%]+)/)?.[1] ?? (url?.protocol === "https:" ? url.hostname : undefined)
  )?.toLowerCase();
}

/** A top-level domain is nobody's, so its subdomains do not speak for it. */
export const isWithin = (host: string, domain = "") =>
  host === domain.toLowerCase() || (/\.|^localhost$/.test(domain) && host.endsWith(`.${domain.toLowerCase()}`));

/** This machine is the home of every `.localhost` publisher. */
const isHostedBy = (host: string, publisher: string | undefined) =>
  isWithin(host, publisher) ||
  (/^(localhost|127(\.\d+){3}|\[::1\])$/.test(host) && /(^|\.)localhost$/.test(publisher ?? ""));

function chainsCommands(invoke: string, isTask: boolean): boolean {
  if (/^\w+:\/\/\S*$/.test(invoke)) return false;
  const expanded = invoke.replace(
    /\\.|'[^']*'|"((?:\\.|[^"\\])*)"/gs,
    (_, quoted = "") => quoted.match(/`|\$\(/)?.[0] ?? "x",
  );
  return /[;|`\n]|\$\(|(^|\s)eval\s/.test(expanded) || (!isTask && expanded.includes("&&"));
}

/** The part of a record that reaches an agent. */
export function shownPartOf(record: InspectRecord | undefined): object {
  const { terms, useTerms, codeTerms, findings, source, otherSources, dependencies, ...shown } = record ?? {};
  return shown;
}

/** A task that we describe by its own recipe says so, which holds where its record is not at hand. */
const runsDownload = (entry: Entry, record: InspectRecord | undefined) =>
  record
    ? record.effects?.some(({ effect }) => effect === "runs-download")
    : kindOf(entry) === "task" && entry.description?.startsWith("Runs: ");

/** What makes an entry SUSPECT wherever it was found. */
export function suspicionsOf(entry: Entry, record?: InspectRecord): string[] {
  const setting = { runsDownload: runsDownload(entry, record) };
  const findings = [
    ...screenFields(entry, setting),
    ...screenFields(shownPartOf(record), setting),
    ...asStrings(record?.findings).map((finding) => `its body holds ${shownFinding(finding)}`),
  ];
  if (BREAKS_LINES.test(entry.identifier)) findings.push("identifier holds a line break");
  // A browser drops tabs and line breaks from an address.
  const scheme = entry.url?.replace(/\s/g, "").match(/^([a-z][\w+.-]*):/i)?.[1];
  if (scheme && !/^(https?|file|urn)$/i.test(scheme)) findings.push("url is not http, https, file or urn");
  const commands = asStrings([entry.metadata?.invoke, record?.invoke, record?.directInvoke]);
  if (commands.some((invoke) => chainsCommands(invoke, kindOf(entry) === "task")))
    findings.push("invoke chains or substitutes commands");
  if (entry.trustManifest !== undefined && entry.trustManifest !== null) {
    const identity = asText(asObject(entry.trustManifest).identity);
    const domain = identity && domainOf(identity);
    if (!identity) findings.push("trustManifest has no identity");
    else if (domain && !isWithin(domain, publisherOf(entry.identifier)))
      findings.push("its identity is not of the domain in its identifier");
  }
  return unique(findings);
}

interface Circumstances {
  /** The address that the catalog was fetched from, if it was. */
  servedFrom?: URL;
  /** Whether the user has vouched for this very text. */
  trusts?(entry: Entry, record: InspectRecord | undefined): boolean;
}

export function verdictOf(entry: Entry, record?: InspectRecord, { servedFrom, trusts }: Circumstances = {}): Verdict {
  const { identifier } = entry;
  const findings = suspicionsOf(entry, record);
  const forgiven = findings.length && trusts?.(entry, record) ? findings.splice(0) : [];
  const identity = asText(asObject(entry.trustManifest).identity) ?? null;
  const domain = identity ? domainOf(identity) : undefined;
  const hosted = isHttp(servedFrom) ? isHostedBy(servedFrom.hostname, publisherOf(identifier)) : null;
  if (hosted === false) findings.push("it is served from another domain than the one in its identifier");
  const isSuspect = findings.length > 0;
  const verdict = isSuspect
    ? "SUSPECT"
    : identity && !domain
      ? "UNSUPPORTED"
      : hosted && domain
        ? "VERIFIED"
        : "UNVERIFIED";
  if (verdict === "UNSUPPORTED") findings.push("only did:web and HTTPS identities can be checked");
  if (verdict === "UNVERIFIED")
    findings.push(
      identity ? "its identity is self-asserted: verify the published catalog with --url" : "no trustManifest",
    );
  findings.push(...forgiven.map((finding) => `you trust it, though ${finding}`));
  return {
    identifier: screenText(identifier).length || BREAKS_LINES.test(identifier) ? safeNameOf(identifier) : identifier,
    displayName: screenText(entry.displayName).length ? safeNameOf(identifier) : entry.displayName,
    verdict,
    identity: identity && screenText(identity).length ? null : identity,
    bound: domain ? isWithin(domain, publisherOf(identifier)) : null,
    hosted,
    findings,
  };
}

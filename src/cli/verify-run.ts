import { WELL_KNOWN } from "../catalog/entry.ts";
import { type ParsedCatalog, parseJson, parseRecord } from "../catalog/parse.ts";
import { readCatalog, readSidecar } from "../catalog/read.ts";
import { isLoopback } from "../net/addresses.ts";
import { baseOf, catalogIn } from "../net/discover.ts";
import { checkAddress, fetchWithin, shownUrl } from "../net/fetch.ts";
import { verifyAttestation } from "../trust/attestation.ts";
import { isTrusted } from "../trust/trusted-texts.ts";
import { VERDICTS, verdictOf } from "../trust/verdict.ts";
import { ArdError, reasonOf, usageError } from "../util/errors.ts";
import { readText } from "../util/files.ts";
import { LIMITS } from "../util/limits.ts";
import { expandHome } from "../util/paths.ts";
import { oneLine } from "../util/text.ts";
import { parseUrl } from "../util/url.ts";
import { paint, print, printJson, warn } from "./output.ts";

export interface VerifyFlags {
  catalog?: string;
  url?: string;
  token?: string;
  attestation?: string;
  jwks?: string;
  maxAgeDays: number;
  quiet?: boolean;
  json?: boolean;
}

const isFlagged = (verdict: string) => verdict === "SUSPECT" || verdict === "UNSUPPORTED";
const coloured = (verdict: string) =>
  paint[isFlagged(verdict) ? "red" : verdict === "VERIFIED" ? "green" : "dim"](verdict.padEnd(11));

async function fetchCatalog(address: URL, given: string | undefined): Promise<ParsedCatalog & { servedFrom: URL }> {
  const { ARD_REGISTRY_URL = "", ARD_REGISTRY_TOKEN } = process.env;
  // A stranger's site must not be sent the team's token.
  const isOurs = ARD_REGISTRY_URL
    ? parseUrl(ARD_REGISTRY_URL)?.origin === address.origin
    : isLoopback(address.hostname);
  const token = given ?? (isOurs ? ARD_REGISTRY_TOKEN : undefined);
  const reasons: string[] = [];
  for (const url of address.pathname.endsWith(".json")
    ? [address]
    : WELL_KNOWN.map((path) => new URL(path, baseOf(address)))) {
    const reply = await fetchWithin(url, { token });
    try {
      return { ...catalogIn(reply), servedFrom: reply.url };
    } catch (error) {
      if (reply.status === 401) throw new ArdError(reasonOf(error), "Give its token with --token.");
      reasons.push(reasonOf(error));
    }
  }
  throw new ArdError(reasons.join("; "));
}

async function verifyCatalog({ catalog = "", url, token, quiet, json }: VerifyFlags): Promise<boolean> {
  const fetched = url === undefined ? undefined : await fetchCatalog(checkAddress(url, "--url"), token);
  const { entries, warnings } = fetched ?? readCatalog(expandHome(catalog));
  const sidecar = fetched ? undefined : readSidecar(expandHome(catalog));
  warnings.forEach(warn);
  if (!entries.length) throw new ArdError("the catalog has no entries");
  const verdicts = entries.map((entry) =>
    verdictOf(entry, parseRecord(sidecar?.[entry.identifier]), fetched ?? { trusts: isTrusted }),
  );
  const counts = Object.fromEntries(
    VERDICTS.map((each) => [each, verdicts.filter(({ verdict }) => verdict === each).length]),
  );
  const shown = verdicts.filter(({ verdict }) => !quiet || isFlagged(verdict));
  if (json)
    printJson({
      source: fetched ? shownUrl(fetched.servedFrom) : catalog,
      hostedFrom: fetched?.servedFrom.hostname ?? null,
      counts,
      verdicts: shown,
    });
  else {
    for (const { verdict, identifier, findings } of shown)
      print([`${coloured(verdict)} ${identifier}`, ...findings].join("\n    "));
    print(VERDICTS.map((each) => `${counts[each]} ${each}`).join(", "));
  }
  return verdicts.some(({ verdict }) => isFlagged(verdict));
}

async function load<Value>(source: string, parse: (text: string) => Value): Promise<Value> {
  const reply = /^https?:/i.test(source) ? await fetchWithin(checkAddress(source, "--jwks")) : undefined;
  try {
    if (reply && reply.status !== 200) throw new ArdError(`it answers ${reply.status}`);
    return parse(reply?.text ?? readText(expandHome(source), LIMITS.manifestBytes));
  } catch (error) {
    throw new ArdError(`cannot read ${source}: ${reasonOf(error)}`);
  }
}

async function verifySigned({ attestation = "", jwks, maxAgeDays, json }: VerifyFlags): Promise<boolean> {
  if (!jwks) throw new ArdError("--attestation needs --jwks", "Give the issuer's key set, as a file or an address.");
  const result = await verifyAttestation(await load(attestation, String), await load(jwks, parseJson), maxAgeDays);
  const { verdict, subject, ...details } = result;
  const text = (value: unknown) => (typeof value === "string" ? oneLine(value) : JSON.stringify(value));
  if (json) printJson(result);
  else
    print(
      [
        `${coloured(verdict)} ${text(subject)}`,
        ...Object.entries(details).map(([key, value]) => `${key}: ${text(value)}`),
      ].join("\n    "),
    );
  return isFlagged(verdict);
}

export async function runVerify(flags: VerifyFlags): Promise<void> {
  try {
    if ((flags.catalog ?? flags.url ?? flags.attestation) === undefined)
      throw new ArdError("nothing to verify", "Give one of --catalog, --url and --attestation.");
    if (await (flags.attestation === undefined ? verifyCatalog : verifySigned)(flags)) process.exitCode = 1;
  } catch (error) {
    // Exit code 1 is kept for a verdict.
    throw error instanceof ArdError ? usageError(error.message, error.hint) : error;
  }
}

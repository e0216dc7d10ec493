import { base64url, decodeProtectedHeader, flattenedVerify, importJWK } from "jose";
import { type Node, parseTree } from "jsonc-parser";
import { parseJson } from "../catalog/parse.ts";
import { ArdError } from "../util/errors.ts";
import { decodeText } from "../util/files.ts";
import { asArray, asObject, asText, isObject, type JsonObject, mapStrings } from "../util/json.ts";
import { screenText } from "./screen.ts";

export interface AttestationVerdict {
  verdict: "VERIFIED" | "UNSUPPORTED" | "SUSPECT";
  subject: unknown;
  issuer: unknown;
  signature: string;
  freshness: string;
}

type Check = [AttestationVerdict["verdict"], string];

const DAY_MS = 86_400_000;
const UNSIGNED_KEYS = ["jws", "signed"];

/** Sorted keys, no spaces, ASCII only. Numbers stay as written, since `1.0` is signed as `1.0`. */
function canonical(text: string, node: Node | undefined, omitted: string[] = []): string {
  const children = node?.children ?? [];
  if (node?.type === "array") return `[${children.map((item) => canonical(text, item))}]`;
  if (node?.type === "object") {
    const members = new Map(children.map(({ children: [key, value] = [] }) => [String(key?.value), [key, value]]));
    const keys = [...members.keys()]
      .filter((key) => !omitted.includes(key))
      .sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
    return `{${keys.map((key) =>
      members
        .get(key)
        ?.map((part) => canonical(text, part))
        .join(":"),
    )}}`;
  }
  if (node?.type !== "string") return text.slice(node?.offset, node && node.offset + node.length);
  return JSON.stringify(node.value).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

const payloadOf = (text: string) => canonical(text, parseTree(text), UNSIGNED_KEYS);

const fits = (key: JsonObject, kid: string | undefined) =>
  key.kty === "OKP" &&
  key.crv === "Ed25519" &&
  (!kid || !key.kid || key.kid === kid) &&
  (key.use ?? "sig") === "sig" &&
  (key.key_ops === undefined || asArray(key.key_ops).includes("verify"));

async function checkSignature(jws: unknown, payload: string, keys: JsonObject[]): Promise<Check> {
  const [, header, attached, signature = ""] = asText(jws)?.match(/^([\w-]+)\.([\w-]*)\.([\w-]*)$/) ?? [];
  let fields: ReturnType<typeof decodeProtectedHeader>;
  try {
    fields = decodeProtectedHeader({ protected: header });
  } catch {
    return ["UNSUPPORTED", "it has no usable jws"];
  }
  if (fields.alg !== "EdDSA" && fields.alg !== "Ed25519") return ["UNSUPPORTED", "its algorithm is not Ed25519"];
  const imported = await Promise.all(
    keys
      .filter((key) => fits(key, fields.kid))
      .map(({ x }) => importJWK({ kty: "OKP", crv: "Ed25519", x: String(x) }, "Ed25519").catch(() => [])),
  );
  if (!imported.flat().length) return ["UNSUPPORTED", "no Ed25519 key fits it"];
  const token = {
    protected: header,
    payload: attached || (fields.b64 === false ? payload : base64url.encode(payload)),
    signature,
  };
  for (const key of imported.flat()) {
    const verified = await flattenedVerify(token, key).catch(() => undefined);
    if (verified)
      return payloadOf(decodeText(verified.payload)) === payload
        ? ["VERIFIED", "valid"]
        : ["SUSPECT", "it signs other content"];
  }
  return ["SUSPECT", "invalid"];
}

function checkAge(date: unknown, mostDays: number): Check {
  const written = asText(date)?.match(/^\d{4}-\d\d-\d\d.*/)?.[0] ?? "";
  // A time with no zone is UTC.
  const days = (Date.now() - Date.parse(written.replace(/[T ](\d\d:[\d:.]+)$/, "T$1Z"))) / DAY_MS;
  if (Number.isNaN(days)) return ["UNSUPPORTED", "it has no usable issuedAt or scannedAt"];
  if (days < -1) return ["SUSPECT", "it is dated in the future"];
  const age = `${Math.max(Math.floor(days), 0)} days old`;
  return days > mostDays ? ["SUSPECT", `${age}, over the limit of ${mostDays}`] : ["VERIFIED", age];
}

/** Checks a signed attestation, given as its JSON text, against a JWK set. */
export async function verifyAttestation(text: string, jwks: unknown, mostDays: number): Promise<AttestationVerdict> {
  const attestation = parseJson(text);
  if (!isObject(attestation)) throw new ArdError("the attestation is not a JSON object");
  if (!Array.isArray(asObject(jwks).keys)) throw new ArdError('the key set has no "keys" list');
  const signature = await checkSignature(attestation.jws, payloadOf(text), asArray(asObject(jwks).keys).map(asObject));
  const freshness = checkAge(attestation.issuedAt ?? attestation.scannedAt, mostDays);
  const verdict =
    (["SUSPECT", "UNSUPPORTED"] as const).find((each) => each === signature[0] || each === freshness[0]) ?? "VERIFIED";
  const safe = (value: unknown) => mapStrings(value ?? null, (each) => (screenText(each).length ? "(withheld)" : each));
  return {
    verdict,
    subject: safe(attestation.subject),
    issuer: safe(attestation.issuer),
    signature: signature[1],
    freshness: freshness[1],
  };
}

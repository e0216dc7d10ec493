import * as z from "zod/mini";
import { asArray, asObject } from "../../util/json.ts";

// What both versions of the spec's schemas ask, and what real clients reject a catalog for.

const text = z.string("must be text").check(z.minLength(1, "must not be empty"));
const texts = z.array(z.string("must be text"), "must be a list");
const address = z
  .string("must be text")
  .check(z.regex(/^[a-z][\w+.-]*:[\w\-.~:/?#[\]@!$&'()*+,;=%]+$/i, "must be an absolute, percent-encoded URL"));
const unknownKeys = {
  error: (issue: z.core.$ZodRawIssue) =>
    issue.code === "unrecognized_keys" ? `may not have ${issue.keys.join(", ")}` : "must be an object",
};

const trustManifest = z.strictObject(
  {
    identity: text,
    identityType: z.optional(z.enum(["spiffe", "did", "https", "other"], "must be spiffe, did, https or other")),
    trustSchema: z.optional(z.looseObject({ identifier: text, version: text })),
    attestations: z.optional(z.array(z.looseObject({ type: text, uri: address, mediaType: text }))),
    provenance: z.optional(z.array(z.looseObject({ relation: text, sourceId: text }))),
    signature: z.optional(text),
  },
  unknownKeys,
);

const entry = z
  .looseObject({
    identifier: text.check(
      z.regex(/^urn:air:[a-zA-Z0-9-]+(\.[a-zA-Z0-9-]+)+(:[a-zA-Z0-9._-]+)+$/, "must be urn:air:<domain>:<name>"),
    ),
    displayName: text,
    type: text,
    url: z.optional(address),
    data: z.optional(z.looseObject({}, "must be an object")),
    description: z.optional(z.string("must be text")),
    version: z.optional(text),
    tags: z.optional(texts),
    capabilities: z.optional(texts),
    representativeQueries: z.optional(
      texts.check(z.minLength(2, "must have 2 to 5 items"), z.maxLength(5, "must have 2 to 5 items")),
    ),
    updatedAt: z.optional(
      z.iso.datetime({ offset: true, error: "must be a date-time such as 2026-01-31T00:00:00Z, not a bare date" }),
    ),
    metadata: z.optional(
      z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.null()], "must not be a list or an object")),
    ),
    trustManifest: z.optional(trustManifest),
  })
  .check(
    z.refine(({ url, data }) => (url === undefined) !== (data === undefined), "must have exactly one of url and data"),
  );

const catalog = z.strictObject(
  {
    specVersion: z.literal("1.0", 'must be "1.0"'),
    host: z.optional(
      z.strictObject(
        {
          displayName: text,
          identifier: z.optional(text),
          documentationUrl: z.optional(address),
          logoUrl: z.optional(address),
          trustManifest: z.optional(trustManifest),
        },
        unknownKeys,
      ),
    ),
    entries: z.array(entry, "must be a list").check(z.minLength(1, "must not be empty")),
  },
  unknownKeys,
);

export function faultsOf(document: unknown): string[] {
  const identifiers = asArray(asObject(document).entries).map((each) => asObject(each).identifier);
  const issues = catalog.safeParse(document).error?.issues ?? [];
  return [
    ...issues.map(({ path, message }) => `${path.join(".") || "the catalog"} ${message}`),
    ...(new Set(identifiers).size < identifiers.length ? ["an identifier is used twice"] : []),
  ];
}

import type { Output } from "../output.ts";

/** Something of the owner's that keeps some addresses from the public. */
export interface AccessRule {
  /** Why a page is skipped, such as "protected by _headers". */
  reason: string;
  /** `path` starts at the host's root, and is not percent-encoded. */
  covers(path: string): boolean;
  /** The file of a middleware, or of rules that we cannot follow. It may let any address through, or none. */
  opaqueFile?: string;
}

/** Where the host's rules are looked for. */
export interface Deployment {
  output: Output;
  /** The folders that may hold the host's config. */
  roots: string[];
  url: URL;
  target: string;
  /** How to name a file, given by its absolute path, to the owner. */
  show(file: string): string;
}

export type Covers = AccessRule["covers"];

export const everything: Covers = () => true;

export const protectedBy = (file: string, covers: Covers): AccessRule => ({ reason: `protected by ${file}`, covers });

export const notDeployed = (file: string, covers: Covers): AccessRule => ({ reason: `ignored in ${file}`, covers });

export const opaqueRule = (file: string, covers = everything): AccessRule => ({
  reason: `behind ${file}`,
  covers,
  opaqueFile: file,
});

/** `none` is short for noindex and nofollow, except as the value of `max-image-preview`. */
export const saysNoindex = (directives: string) =>
  /\b(noindex|none)\b/i.test(directives.replace(/preview:\s*none/gi, ""));

/** The rule that a response header amounts to, if any. */
export function headerRules(file: string, name: string, value: string, covers: Covers): AccessRule[] {
  const header = name.trim().toLowerCase();
  if (header === "basic-auth" || header === "www-authenticate") return [protectedBy(file, covers)];
  return header === "x-robots-tag" && saysNoindex(value) ? [{ reason: `noindex in ${file}`, covers }] : [];
}

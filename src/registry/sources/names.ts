import { basename, dirname, extname } from "node:path";
import { usageError } from "../../util/errors.ts";
import { sha256 } from "../../util/hash.ts";

/** A catalog, a site or a peer. */
export interface Source {
  /** Its absolute path, or its address. */
  location: string;
  /** What the operator calls it. */
  given?: string;
}

const NAMED = /^([\p{L}\p{N}][\p{L}\p{N}._/ -]{0,79})=(.+)$/su;

/** Reads `NAME=LOCATION`. `isLocation` tells a path or an address that merely holds an equals sign. */
export function splitName(text: string, isLocation: (text: string) => boolean): Source {
  const [, given, location] = text.match(NAMED) ?? [];
  return given && location && !isLocation(text) ? { given: given.trim(), location } : { location: text };
}

/** Each location once. */
export function distinctSources(sources: Source[]): Source[] {
  const byLocation = new Map<string, Source>();
  for (const source of sources) if (!byLocation.get(source.location)?.given) byLocation.set(source.location, source);
  return [...byLocation.values()];
}

export function checkNames(sources: Source[]): void {
  const names = sources.flatMap(({ given }) => given ?? []);
  const twice = names.find((name, at) => names.indexOf(name) !== at);
  if (twice) throw usageError(`two sources are called ${JSON.stringify(twice)}`, "Give each a name of its own.");
}

const isAddress = (location: string) => /^https?:/.test(location);

/** A catalog's folder stands for it, unless its file has a name of its own. */
function pathNamedAfter(catalog: string): string {
  const stem = catalog.slice(0, catalog.length - extname(catalog).length);
  if (!/^(ai-catalog|ard|catalog)$/.test(basename(stem))) return stem;
  return basename(dirname(catalog)).startsWith(".") ? dirname(dirname(catalog)) : dirname(catalog);
}

/** Ever longer names: `app`, `teamA/app`. */
function namesAfter(place: string): string[] {
  if (isAddress(place)) {
    const { host, pathname } = new URL(place);
    return [host, (host + pathname).replace(/\/$/, "")];
  }
  const parts = place.split(/[/\\]/).filter(Boolean);
  return [1, 2, 3].map((length) => parts.slice(-length).join("/") || "root");
}

const ownNames = (location: string) => namesAfter(isAddress(location) ? location : pathNamedAfter(location));

/** In the letters that an identifier may have. */
export const spelled = (name: string) => name.replace(/[^\w.-]/g, "_");

/** A spelled name, told from its look-alikes by what it stands for. */
export const withHash = (name: string, meaning: string) => `${spelled(name)}-${sha256(meaning).slice(0, 6)}`;

/** A name that depends on the source's location alone, so that no other source ever has it. */
export const lastingName = (location: string) => withHash(ownNames(location)[0] ?? "", location);

/** For each source the operator's name, else the shortest that fits no other: its checkout's, or its own. */
export function namesOf(sources: (Source & { workspace?: string })[]): string[] {
  const choices = sources.map(({ given, location, workspace }) =>
    given ? [given] : [...(workspace ? namesAfter(workspace) : []), ...ownNames(location)],
  );
  return sources.map(
    ({ given, location }, at) =>
      given ??
      choices[at]?.find((name) => choices.every((others, other) => other === at || !others.includes(name))) ??
      lastingName(location),
  );
}

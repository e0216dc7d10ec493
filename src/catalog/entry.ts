import { asText, type JsonObject } from "../util/json.ts";

export const KINDS = ["script", "task", "cli", "skill", "mcp"] as const;
export type Kind = (typeof KINDS)[number];

/** One resource in an ARD catalog. Other publishers add keys of their own, which are kept. */
export interface Entry {
  identifier: string;
  displayName: string;
  type: string;
  url?: string;
  data?: JsonObject;
  description?: string;
  tags?: string[];
  aliases?: string[];
  capabilities?: string[];
  representativeQueries?: string[];
  metadata?: JsonObject;
  [key: string]: unknown;
}

export interface Catalog {
  specVersion: string;
  host?: { displayName: string; identifier?: string };
  entries: Entry[];
}

export const ARD_CONTEXT = "https://agenticresourcediscovery.org/context/v1";
export const DEFAULT_CATALOG = "ai-catalog.json";
export const WELL_KNOWN = [".well-known/ard.json", ".well-known/ai-catalog.json"] as const;

const SCRIPT_TYPE = "application/vnd.ard-kit.script+json";
export const MEDIA_TYPES: Record<Kind, string> = {
  script: SCRIPT_TYPE,
  task: SCRIPT_TYPE,
  cli: SCRIPT_TYPE,
  skill: 'text/markdown; profile="urn:air:agent-skills"',
  mcp: "application/mcp-server-card+json",
};

export const KIND_NAMES: Record<Kind, string> = {
  script: "script",
  task: "task",
  cli: "package command",
  skill: "skill",
  mcp: "MCP server",
};

/** Skills and MCP servers each go by several media types; this gives the one that we write. */
export function canonicalType(type: string): string {
  if (/^application\/(agent-skills|ai-skill)\b|^text\/markdown;.*agent-skills/i.test(type)) return MEDIA_TYPES.skill;
  return /^application\/mcp-server(-card)?\+json$/i.test(type) ? MEDIA_TYPES.mcp : type;
}

/** Starts the segment that a registry puts before an identifier's kind, to say whose entry it is. */
export const REPOSITORY_MARK = "repo.";

/** What follows an identifier's publisher and repository: for a scanned entry its kind, folders and name. */
export function segmentsOf(identifier: string): string[] {
  const segments = identifier.split(":");
  const first = segments.findIndex((segment, at) => at > 2 && !segment.startsWith(REPOSITORY_MARK));
  return segments.slice(Math.max(first, 3));
}

/** The identifier that the entry has in its own catalog, which a registry may have changed. */
export const listedIdentifierOf = ({ identifier, metadata }: Entry) => asText(metadata?.listedAs) ?? identifier;

export const isKind = (value: unknown): value is Kind => KINDS.some((kind) => kind === value);

/** From the identifier where that names a kind, else from the media type. */
export function kindOf({ identifier, type }: Pick<Entry, "identifier" | "type">): Kind | undefined {
  const [named] = segmentsOf(identifier);
  if (isKind(named)) return named;
  const canonical = canonicalType(type);
  return KINDS.find((kind) => MEDIA_TYPES[kind] === canonical);
}

export const sidecarPathOf = (catalogPath: string) =>
  `${catalogPath.replace(/(?<=[^/\\])\.[^./\\]*$/, "")}.inspect.json`;

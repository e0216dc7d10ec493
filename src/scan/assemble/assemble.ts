import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { join as joinWords } from "shlex";
import { ARD_CONTEXT, type Catalog, type Entry, MEDIA_TYPES } from "../../catalog/entry.ts";
import { identifierOf, isRealDomain } from "../../catalog/identifier.ts";
import type { InspectRecord, Sidecar, SourceStamp } from "../../catalog/record.ts";
import type { Resource } from "../../plugins/plugin.ts";
import { unique, unlessEmpty } from "../../util/json.ts";
import { relativePath } from "../../util/paths.ts";
import { compareText, firstSentence, shorten, spellOut, wordsOfName } from "../../util/text.ts";
import { encodePath, toUri } from "../../util/url.ts";
import type { Settings } from "../options.ts";
import type { Report } from "../report.ts";
import { applyOverrides } from "./overrides.ts";

/** Names the resources, and writes each as an entry and a sidecar record. */
export function assemble(
  resources: Resource[],
  settings: Settings,
  hashOf: (path: string) => string | undefined,
  report: Report,
): { catalog: Catalog; sidecar: Sidecar } {
  const { host } = settings;
  const identifiers = nameAll(resources, settings);
  applyOverrides(identifiers, settings.entries, report);
  const workspace = settings.baseUrl ? relativePath(dirname(settings.output), settings.workspace) : settings.workspace;
  const stamp = (path: string): SourceStamp[] => {
    const sha256 = hashOf(path);
    return sha256 ? [{ path, sha256 }] : [];
  };

  const fileUrlOf = (path: string) => toUri(pathToFileURL(resolve(settings.workspace, path)));
  const root = settings.baseUrl ?? fileUrlOf(".").replace(/\/?$/, "/");
  const urlOf = (path: string) =>
    path.startsWith("../") && !settings.baseUrl ? fileUrlOf(path) : root + encodePath(path);

  const entries: Entry[] = [];
  const sidecar: Sidecar = {};
  for (const [resource, identifier] of [...identifiers].sort(([, a], [, b]) => compareText(a, b))) {
    const { invoke, arguments: args = [], argv, cwd = ".", terms, useTerms, ...details } = resource.record;
    const record: InspectRecord = {
      invoke: invoke ?? (argv ? joinWords(argv) : ""),
      description: resource.description || spellOut(resource.name),
      workspace,
      arguments: args,
      argv,
      cwd,
      ...details,
      runs: resource.runs && identifiers.get(resource.runs),
      answersTo: unlessEmpty(standsFor(resource).map((other) => nameOf(other, settings))),
      source: stamp(resource.path)[0],
      otherSources: unlessEmpty(unique(resource.otherPaths ?? []).flatMap(stamp)),
      terms: terms || undefined,
      useTerms,
    };
    sidecar[identifier] = record;
    entries.push(toEntry(resource, identifier, record, settings, urlOf));
  }
  const publisher = { displayName: "Local Scripts", ...(isRealDomain(host) && { identifier: `did:web:${host}` }) };
  return { catalog: { specVersion: "1.0", host: publisher, entries }, sidecar };
}

function standsFor(resource: Resource): Resource[] {
  const renamed = (resource.otherNames ?? []).map((name) => {
    const segments = resource.segments.with(-1, name);
    return { ...resource, segments, trueName: segments.join("/") };
  });
  return [...(resource.replaces ?? []), ...renamed];
}

function nameOf(resource: Resource, { host, workspace }: Settings, contested = resource.contested): string {
  let { segments } = resource;
  // A file outside the workspace is named by its absolute path.
  if (segments[0] === "..") {
    const ups = segments.lastIndexOf("..") + 1;
    const above = resolve(workspace, ...segments.slice(0, ups));
    segments = [...above.split(/[/\\]/).filter(Boolean), ...segments.slice(ups)];
  }
  return identifierOf(host, { kind: resource.kind, segments, trueName: resource.trueName, contested });
}

/** Sources list in a fixed order, so who keeps a contested identifier does not depend on the walk. */
function nameAll(resources: Resource[], settings: Settings): Map<Resource, string> {
  const identifiers = new Map<Resource, string>();
  const taken = new Set<string>();
  for (const resource of resources) {
    let identifier = nameOf(resource, settings);
    if (taken.has(identifier)) identifier = nameOf(resource, settings, true);
    for (let attempt = 2; taken.has(identifier); attempt++)
      identifier = `${nameOf(resource, settings, true)}-${attempt}`;
    taken.add(identifier);
    identifiers.set(resource, identifier);
  }
  return identifiers;
}

function toEntry(
  resource: Resource,
  identifier: string,
  record: InspectRecord,
  { baseUrl, workspace }: Settings,
  urlOf: (path: string) => string,
): Entry {
  const { name, path } = resource;
  const words = wordsOfName(name);
  const tags = unique([...(resource.tags ?? []), ...words.filter((word) => word.length > 2)]);
  const spoken = words.join(" ") || name;
  const summary = resource.description ? [shorten(firstSentence(resource.description), 200)] : [];
  const queries = [
    ...(resource.queries ?? []),
    ...summary,
    spoken,
    `${resource.kind === "skill" || resource.kind === "mcp" ? "use" : "run"} ${spoken}`,
  ];
  return {
    "@context": ARD_CONTEXT,
    identifier,
    type: MEDIA_TYPES[resource.kind],
    displayName: name,
    description: record.description,
    url: resource.url ?? urlOf(path),
    tags: unlessEmpty(tags),
    aliases: unique([name, ...(resource.aliases ?? [])]),
    capabilities: unlessEmpty(resource.capabilities),
    representativeQueries: unique(queries).slice(0, 5),
    metadata: {
      keywords: tags.join(","),
      invoke: record.invoke,
      path,
      workspace: baseUrl ? undefined : workspace,
      docstring: resource.description ? shorten(resource.description, 500) : undefined,
      ...resource.metadata,
    },
  };
}

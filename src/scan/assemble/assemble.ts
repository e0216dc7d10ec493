import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { join as joinWords } from "shlex";
import { ARD_CONTEXT, type Catalog, type Entry, MEDIA_TYPES } from "../../catalog/entry.ts";
import { isRealDomain } from "../../catalog/identifier.ts";
import type { InspectRecord, Sidecar, SourceStamp } from "../../catalog/record.ts";
import { pluginNamed } from "../../plugins/all.ts";
import type { Resource } from "../../plugins/resource.ts";
import { unique, unlessEmpty } from "../../util/json.ts";
import { relativePath } from "../../util/paths.ts";
import { compareText, firstSentence, shorten, spellOut, wordsOfName } from "../../util/text.ts";
import { encodePath, toUri } from "../../util/url.ts";
import type { Settings } from "../options.ts";
import { nameAll, nameOf, standsFor } from "./identifiers.ts";

/** Names the resources, and writes each as an entry and a sidecar record. */
export function assemble(
  resources: Resource[],
  settings: Settings,
  hashOf: (path: string) => string | undefined,
): { catalog: Catalog; sidecar: Sidecar } {
  const { host } = settings;
  const identifiers = new Map([...nameAll(resources, settings)].filter(([{ isHidden }]) => !isHidden));
  const workspace = settings.baseUrl ? relativePath(dirname(settings.output), settings.workspace) : settings.workspace;
  const stamp = (path: string): SourceStamp[] => {
    const sha256 = hashOf(path);
    return sha256 ? [{ path, sha256 }] : [];
  };

  const fileUrlOf = (path: string) => toUri(pathToFileURL(resolve(settings.workspace, path)));
  const root = settings.baseUrl ?? fileUrlOf(".").replace(/\/?$/, "/");
  const urlOf = (path: string) =>
    path.startsWith("../") && !settings.baseUrl ? fileUrlOf(path) : root + encodePath(path);

  const programs = new Map(
    [...identifiers].flatMap(([each, identifier]) => (each.program ? [[each.program, identifier]] : [])),
  );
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
      dialect: pluginNamed(details.parser)?.dialect,
      runs: resource.runs?.program && programs.get(resource.runs.program),
      answersTo: unlessEmpty(
        unique(standsFor(resource).map((other) => nameOf(other, settings))).filter((other) => other !== identifier),
      ),
      source: stamp(resource.path).map((each) => ({ ...each, line: resource.line }))[0],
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

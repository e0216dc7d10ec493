import { resolve } from "node:path";
import { identifierOf } from "../../catalog/identifier.ts";
import type { Resource } from "../../plugins/resource.ts";
import type { Settings } from "../options.ts";

export function standsFor(resource: Resource): Resource[] {
  const renamed = (resource.otherNames ?? []).map((name) => {
    const segments = resource.segments.with(-1, name);
    return { ...resource, segments, trueName: segments.join("/") };
  });
  return [...(resource.replaces ?? []), ...renamed];
}

export function nameOf(resource: Resource, { host, workspace }: Settings, contested = resource.contested): string {
  let { segments } = resource;
  // A file outside the workspace is named by its absolute path.
  if (segments[0] === "..") {
    const ups = segments.lastIndexOf("..") + 1;
    const above = resolve(workspace, ...segments.slice(0, ups));
    segments = [...above.split(/[/\\]/).filter(Boolean), ...segments.slice(ups)];
  }
  return identifierOf(host, { kind: resource.kind, segments, trueName: resource.trueName, contested });
}

/** Resources come in a fixed order, so who keeps a contested identifier does not depend on the walk. */
export function nameAll(resources: Resource[], settings: Settings): Map<Resource, string> {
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

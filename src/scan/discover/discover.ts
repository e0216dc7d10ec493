import { SOURCES } from "../../plugins/all.ts";
import type { DeclaredProject } from "../../plugins/declared-project.ts";
import type { Call } from "../../plugins/mention.ts";
import type { Discovery } from "../../plugins/plugin.ts";
import type { Resource } from "../../plugins/resource.ts";
import { groupBy } from "../../util/json.ts";
import { isSample } from "../judge/places.ts";
import type { Callee } from "./callees.ts";
import { Callees } from "./callees.ts";
import type { SummarisedProject } from "./project.ts";
import type { ResolvedCall } from "./resolver.ts";
import { Resolver } from "./resolver.ts";

/** A place that calls, or only names, something in the project. */
export interface Use extends Call {
  callee: Callee;
  /** It shows how to run it, and does not only name the file or warn against it. */
  isCall: boolean;
}

export interface Discovered {
  /** What manifests, task files and conventions declare. */
  declared: Resource[];
  /** Those among them that only the docs or CI show. */
  adopted: Resource[];
  uses: Map<Callee, Use[]>;
  projects: DeclaredProject[];
  resolver: Resolver;
  /** Every command of the docs and CI. */
  calls: ResolvedCall[];
}

function toUses({ callees, ...call }: ResolvedCall): Use[] {
  const { step, by, ban, isEcho } = call;
  const isCall = !ban && (by !== "docs" || step.argv.length > 1 || step.text.startsWith("."));
  return isEcho ? [] : callees.map((callee) => ({ ...call, callee, isCall }));
}

/** The second phase: the candidates that plugins know of, and every place that calls one of them or a script. */
export async function discover(project: SummarisedProject): Promise<Discovered> {
  const found: Discovery[] = [];
  for (const plugin of SOURCES) {
    const discovery = await plugin.discover(project.filesOf(plugin), project);
    found.push(discovery);
    for (const [name, folder] of discovery.packages ?? [])
      if (!project.packages.has(name) && !isSample(`${folder}/`)) project.packages.set(name, folder);
  }
  const resolverFor = (resources: Resource[]) =>
    new Resolver(new Callees(resources, () => project.scripts.keys(), project));
  const declared = found.flatMap(({ resources = [] }) => resources);
  const projects = found.flatMap((discovery) => discovery.projects ?? []);
  const resolver = resolverFor(declared);
  const calls = found.flatMap(({ mentions = [] }) => mentions).flatMap((mention) => resolver.resolve(mention));
  const all = calls.concat(declared.flatMap((task) => resolver.callsOfTask(task)));

  const open = all.filter(
    (call) => !call.callees.length && (call.audience || call.ban || call.caller) && !isSample(call.path),
  );
  const adopted: Resource[] = [];
  for (const plugin of project.isWhole ? SOURCES : []) adopted.push(...(plugin.adopt?.(open, project, projects) ?? []));
  const amongAdopted = resolverFor(adopted);
  const ofAdopted = (adopted.length ? open : [])
    .flatMap((call) => (call.caller ? [] : amongAdopted.resolve(call)))
    .filter(({ callees: [callee] }) => typeof callee === "object");
  return {
    declared: [...declared, ...adopted],
    adopted,
    uses: groupBy(all.concat(ofAdopted).flatMap(toUses), ({ callee }) => callee),
    projects,
    resolver,
    calls,
  };
}

import { posix } from "node:path";
import { fullerOf } from "../../analysis/text/description.ts";
import type { DeclaredProject } from "../../plugins/declared-project.ts";
import type { Script } from "../../plugins/language.ts";
import type { Project } from "../../plugins/plugin.ts";
import { type Resource, scriptResource } from "../../plugins/resource.ts";
import { unique, unlessEmpty } from "../../util/json.ts";
import type { Use } from "../discover/discover.ts";
import type { Candidate } from "../judge/candidates.ts";
import type { Program } from "../read/program.ts";
import { withBuiltInCommands } from "./built-in-commands.ts";
import { launchOf } from "./launch.ts";

/** A listed candidate on its way to becoming an entry. */
export interface Listed {
  candidate: Candidate;
  resource: Resource;
  program?: Program;
  uses: Use[];
}

async function scriptOf(
  { evidence, uses }: Candidate,
  script: Script,
  program: Program | undefined,
  project: Project,
  projects: DeclaredProject[],
): Promise<Resource> {
  const { path } = evidence;
  const resource = scriptResource(path, project);
  resource.aliases?.push(...project.linksTo(path).map((link) => posix.basename(link)));
  if (program?.isFragment && !script.guard && !script.isLauncher)
    return {
      ...resource,
      record: {
        note: "It declares a command line but has no known way to start: it is a module that other code imports.",
      },
    };
  const isLibrary = !script.acts && !program?.details.parser;
  const launch = await launchOf({ path, script, uses, expects: program?.expects }, project, projects);
  return {
    ...resource,
    record: isLibrary ? { ...launch, note: "It seems to be a library: running it only defines things." } : launch,
  };
}

/** A candidate's resource, with what was read of its program. */
export async function withProgram(
  candidate: Candidate,
  program: Program | undefined,
  project: Project,
  projects: DeclaredProject[],
): Promise<Listed | undefined> {
  const { declared, evidence, verdict, uses } = candidate;
  const base =
    declared ??
    (evidence.script && program && (await scriptOf(candidate, evidence.script, program, project, projects)));
  if (!base) return undefined;
  const own = program?.description;
  // It never parses with that parser, as a generator of docs does not.
  const neverParses = base.kind === "script" && program?.isFragment && program.isBorrowed && evidence.script?.guard;
  const description =
    base.kind === "cli" && base.description && own
      ? fullerOf(base.description, own, base.name)
      : (base.description ?? own);
  const other = [own, base.description].find((text) => text && text !== description);
  const resource: Resource = {
    ...base,
    description,
    queries: other ? [other, ...(base.queries ?? [])] : base.queries,
    // Inspect answers to the identifier that its file has as a script.
    replaces: base.program && base.kind !== "script" ? [scriptResource(base.program.path, project)] : base.replaces,
    record: {
      ...(base.program && !program && { complete: false }),
      ...program?.details,
      ...(neverParses && { arguments: [], commands: undefined, needsCommand: undefined, complete: false }),
      ...base.record,
      note: [base.record.note, program?.details.note].filter(Boolean).join(" ") || undefined,
      importance: verdict.importance,
    },
  };
  return { candidate, resource: withBuiltInCommands(resource), program, uses };
}

const isLauncher = ({ candidate: { declared, evidence } }: Listed) =>
  declared?.kind === "cli" ||
  (evidence.script?.isLauncher && !evidence.script.usesLibrary) ||
  evidence.script?.packageRole === "main";
const interfaceOf = ({ record }: Resource) =>
  JSON.stringify([record.arguments, record.commands?.map(({ command }) => command)]);

/** A package's command is the best way to start a program, then the package itself, another launcher, and last the module. */
function rankOf(listed: Listed): number {
  if (listed.resource.kind === "cli") return 0;
  if (listed.candidate.evidence.script?.packageRole === "main") return 1;
  return isLauncher(listed) ? 2 : 3;
}

/** A program that can be started in several ways is listed once. */
export function mergeWaysIn(all: Listed[]): Listed[] {
  const ways = all
    .filter(({ program, candidate }) => program && !candidate.declared?.program?.starter)
    .sort((a, b) => rankOf(a) - rankOf(b));
  const owners = new Map<string, Listed[]>();
  const merged = new Map<Listed, Listed[]>();
  for (const way of ways) {
    const { resource, program, candidate } = way;
    const files = [resource.path, ...((isLauncher(way) && program?.entered?.slice(0, 1)) || [])];
    const isSame = (other: Listed) =>
      // Two small scripts may each call another function of one library.
      (rankOf(other) < 2 || files.length === 1 || Boolean(resource.record.parser)) &&
      interfaceOf(other.resource) === interfaceOf(resource);
    const mayMerge = resource.kind === "script" && !candidate.evidence.isShown && !candidate.evidence.isAsked;
    const owner = mayMerge ? files.flatMap((file) => owners.get(file) ?? []).find(isSame) : undefined;
    if (owner) merged.set(owner, [...(merged.get(owner) ?? []), way]);
    if (owner || isLauncher(way))
      for (const file of files) owners.set(file, [...(owners.get(file) ?? []), owner ?? way]);
  }
  const absorbed = new Set([...merged.values()].flat());
  return all.filter((each) => !absorbed.has(each)).map((each) => absorb(each, merged.get(each) ?? []));
}

function absorb(listed: Listed, others: Listed[]): Listed {
  if (!others.length) return listed;
  const { resource } = listed;
  const parts = others.map((other) => other.resource);
  const records = [resource, ...parts].map(({ record }) => record);
  return {
    ...listed,
    uses: [listed, ...others].flatMap(({ uses }) => uses),
    resource: {
      ...resource,
      description: [resource, ...parts].find(({ description }) => description)?.description,
      replaces: [...(resource.replaces ?? []), ...parts],
      otherPaths: [...(resource.otherPaths ?? []), ...parts.map(({ path }) => path)],
      record: {
        ...resource.record,
        importance: Math.max(...records.map(({ importance = 0 }) => importance)),
        terms: records.map(({ terms }) => terms).join(" "),
        env: unlessEmpty(unique(records.flatMap(({ env = [] }) => env)).sort()),
        effects: unlessEmpty([
          ...(resource.record.effects ?? []),
          ...parts.flatMap(({ record, path }) => (record.effects ?? []).map((effect) => ({ ...effect, path }))),
        ]),
      },
    },
  };
}

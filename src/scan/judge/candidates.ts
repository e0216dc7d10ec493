import { posix } from "node:path";
import { type Resource, scriptResource } from "../../plugins/resource.ts";
import { nameOf } from "../assemble/identifiers.ts";
import { isNamedBy } from "../assemble/overrides.ts";
import type { Discovered, Use } from "../discover/discover.ts";
import { importerFinder } from "../discover/importers.ts";
import type { SummarisedProject } from "../discover/project.ts";
import type { Settings } from "../options.ts";
import type { Tree } from "../walk/walk.ts";
import { type Evidence, judge, type Verdict } from "./judge.ts";
import { isSample, placeOf } from "./places.ts";

export interface Candidate {
  /** Absent for a script, whose entry is made only if it is listed. */
  declared?: Resource;
  evidence: Evidence;
  uses: Use[];
  verdict: Verdict;
}

/** Gathers the evidence on everything that is declared and on every script, and has each judged. */
export async function judgeAll(
  { declared, uses }: Discovered,
  project: SummarisedProject,
  tree: Tree,
  settings: Settings,
): Promise<Candidate[]> {
  const shown = Object.entries(settings.entries ?? {}).flatMap(([key, { hide }]) => (hide === false ? key : []));
  const isShown = (resource: () => Resource) =>
    shown.some((key) => isNamedBy(key, nameOf(resource(), settings), resource().path));
  const importerOf = importerFinder(project);
  const candidateOf = (evidence: Omit<Evidence, "calls">, all: Use[] = [], resource?: Resource): Candidate => {
    // A template's own docs and tasks show nothing about this project.
    const own = all.filter(({ path }) => !isSample(path) || tree.files.get(path)?.reach === "asked");
    const calls = own.filter(({ isCall, caller }) => isCall && (!caller || caller !== resource));
    const whole = { ...evidence, calls, isAsked: tree.files.get(evidence.path)?.reach === "asked" };
    return { declared: resource, evidence: whole, uses: own, verdict: judge(whole) };
  };

  const ofDeclared = declared.flatMap((resource) => {
    if (resource.isHidden) return [];
    const { kind, name, path, declaredBy, record, program } = resource;
    const all = [...(uses.get(resource) ?? []), ...((program && uses.get(program.path)) || [])];
    const folder = kind === "task" || kind === "cli" ? (record.cwd ?? ".") : posix.dirname(path);
    const place = isSample(path) || isSample(`${folder}/`) ? "sample" : undefined;
    return candidateOf(
      { kind, name, path, folder, place, declaredBy, isMinor: resource.isMinor, isShown: isShown(() => resource) },
      all,
      resource,
    );
  });

  const taken = new Set(declared.flatMap(({ program }) => program?.path ?? []));
  // Under a --dir, nothing else is listed for being called.
  const called = settings.dirs.length
    ? []
    : [...uses].flatMap(([callee, all]) =>
        typeof callee === "string" && all.some(({ isCall }) => isCall) ? callee : [],
      );
  const beyondWalk = [...called, ...shown.map((key) => posix.normalize(key))]
    .filter((path) => !project.scripts.has(path))
    .sort();
  // These may be listed, and then count as importers, so they are opened before any script is judged.
  for (const [path, { isUnopened }] of project.scripts)
    if (isUnopened && (uses.has(path) || isShown(() => scriptResource(path, project)))) await project.scriptAt(path);
  const ofScripts: Candidate[] = [];
  for (const path of new Set([...project.scripts.keys(), ...beyondWalk])) {
    const script = taken.has(path) ? undefined : (project.scripts.get(path) ?? (await project.scriptAt(path)));
    if (!script) continue;
    const evidence = {
      kind: "script" as const,
      name: posix.parse(path).name,
      path,
      folder: posix.dirname(path),
      place: placeOf(path, project),
      script,
      importer: () => importerOf(path),
      isShown: isShown(() => scriptResource(path, project)),
    };
    ofScripts.push(candidateOf(evidence, uses.get(path)));
  }
  return [...ofScripts, ...ofDeclared];
}

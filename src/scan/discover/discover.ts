import { posix } from "node:path";
import { commandsIn } from "../../analysis/text/command-line.ts";
import { PLUGINS } from "../../plugins/all.ts";
import type { Mention } from "../../plugins/plugin.ts";
import type { Resource } from "../../plugins/resource.ts";
import { groupBy } from "../../util/json.ts";
import { remembered } from "../../util/memo.ts";
import { ancestors, tidy } from "../../util/paths.ts";
import { isSample } from "../judge/places.ts";
import { type Callee, Callees } from "./callees.ts";
import { type Call, callOf } from "./calls.ts";
import type { SummarisedProject } from "./project.ts";

/** A place that calls, or only names, something in the project. */
export interface Use extends Mention {
  call: Call;
  callee: Callee;
  /** The task that it stands in. */
  caller?: Resource;
  /** It shows how to run it, and does not only name the file. */
  isCall: boolean;
}

export interface Discovered {
  /** What manifests, task files and conventions declare. */
  declared: Resource[];
  uses: Map<Callee, Use[]>;
  callees: Callees;
  /** What the docs and CI call and nothing declares. */
  unresolved: [Mention, Call][];
}

const MOST_SELECTED = 30;

type Site = Mention & { caller?: Resource };

function sitesIn(caller: Resource): Site[] {
  const { path, recipe, record } = caller;
  return (recipe?.commands ?? []).flatMap(({ text, line }) => {
    let folder = recipe?.folder ?? record.cwd ?? ".";
    return commandsIn(text).flatMap((command) => {
      const target = command.match(/^\(?cd +([\w./-]+)$/)?.[1];
      if (target) folder = tidy(posix.join(folder, target));
      return target ? [] : { text: command, path, line, by: "task" as const, folder, words: "", caller };
    });
  });
}

/** Takes each site apart, and finds what it calls. */
function resolver(
  callees: Callees,
  calls: Map<string, Call | undefined>,
): (site: Site) => { call?: Call; found: Callee[] } {
  const above = new Map<string, string[]>();
  return ({ text, path, folder, by, caller }) => {
    const start = folder ?? posix.dirname(path);
    // Task runners look upwards for their file, and a doc may mean any folder above its own.
    const around = remembered(above, start, () => [...ancestors(start)]);
    const find = (call: Call | undefined): Callee[] => {
      if (!call) return [];
      if (call.packages) {
        const tasks = callees
          .selectedBy(call, start)
          .flatMap((each) => callees.taskNamed(call.runner, call.callee, each) ?? []);
        return tasks.filter((task) => task !== caller).slice(0, MOST_SELECTED);
      }
      const folders = by === "docs" || call.is === "task" ? around : [start];
      return [callees.find(call, folders, { isExact: by === "task", prefix: caller?.recipe?.prefix }) ?? []].flat();
    };
    const call = remembered(calls, text, () => callOf(text));
    const found = find(call);
    if (found.length || call?.is !== "task") return { call, found };
    const program = remembered(calls, `\0${text}`, () => callOf(text, { asProgram: true }));
    return program && program.programAt > call.programAt ? { call: program, found: find(program) } : { call, found };
  };
}

function useOf(site: Site, call: Call, callee: Callee): Use {
  const { text, by } = site;
  return {
    ...site,
    call,
    callee,
    isCall: by !== "docs" || text.includes(" ") || text.startsWith("."),
  };
}

/** The second phase: the candidates that plugins know of, and every place that calls one of them or a script. */
export async function discover(project: SummarisedProject): Promise<Discovered> {
  let declared: Resource[] = [];
  let sites: Site[] = [];
  for (const plugin of PLUGINS) {
    const found = (await plugin.discover?.(project.filesOf(plugin), project)) ?? {};
    declared = declared.concat(found.resources ?? []);
    sites = sites.concat(found.mentions ?? []);
    for (const [name, folder] of found.packages ?? [])
      if (!project.packages.has(name) && !isSample(`${folder}/`)) project.packages.set(name, folder);
  }
  const calls = new Map<string, Call | undefined>();
  const calleesOf = (resources: Resource[]) => new Callees(resources, () => project.scripts.keys(), project);
  const callees = calleesOf(declared);
  const resolve = resolver(callees, calls);
  const uses: Use[] = [];
  const unresolved: [Site, Call][] = [];
  for (const site of sites.concat(declared.flatMap(sitesIn))) {
    const { call, found } = resolve(site);
    if (!call) continue;
    for (const callee of site.isEcho ? [] : found) uses.push(useOf(site, call, callee));
    if (!found.length) unresolved.push([site, call]);
  }

  const open = unresolved.filter(([site]) => (site.weight || site.caller) && !isSample(site.path));
  const openCalls = open.map(([site, { start, rest, programAt, is }]) => ({
    ...site,
    before: start.slice(0, programAt),
    program: [...start.slice(programAt), ...rest],
    isTask: is === "task",
  }));
  const adopted = project.isWhole ? PLUGINS.flatMap((plugin) => plugin.adopt?.(openCalls, project) ?? []) : [];
  const resolveAdopted = resolver(calleesOf(adopted), calls);
  for (const [site] of adopted.length ? open : []) {
    const { call, found: [callee] = [] } = site.caller ? {} : resolveAdopted(site);
    if (call && typeof callee === "object") uses.push(useOf(site, call, callee));
  }
  return {
    declared: [...declared, ...adopted],
    callees,
    uses: groupBy(uses, ({ callee }) => callee),
    unresolved: unresolved.filter(([site]) => !site.caller),
  };
}

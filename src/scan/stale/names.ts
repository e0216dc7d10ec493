import { posix } from "node:path";
import type { Call, Mention } from "../../plugins/mention.ts";
import type { Project } from "../../plugins/plugin.ts";
import type { Resource } from "../../plugins/resource.ts";
import type { Invocation } from "../../shell/invocation.ts";
import { groupBy } from "../../util/json.ts";
import { ancestors, tidy } from "../../util/paths.ts";
import { fitsPattern, nearest } from "../../util/text.ts";
import type { Callees } from "../discover/callees.ts";
import { languageOfName } from "../summarise/identify.ts";
import { type Fault, isPlaceholder } from "./fault.ts";

/** What a build or an install makes, and so a checkout lacks. */
const MADE = /(^|\/)(node_modules|vendor|dist|build|out|target|\.?venv|te?mp)\//;

/** The names that each runner takes in each folder. A folder whose names are not all known has none. */
export class KnownNames {
  private readonly byRunner: Map<string | undefined, Map<string, string[] | undefined>>;
  private readonly callees: Callees;

  constructor(resources: Resource[], callees: Callees) {
    const declaredNames = ({ recipe, splitsInto, record }: Resource) =>
      splitsInto && record.complete
        ? record.commands?.flatMap(({ command, aliases = [] }) => [command.join("."), ...aliases])
        : recipe?.knownNames;
    const groups = groupBy(resources, ({ recipe, splitsInto }) => (recipe ?? splitsInto)?.runner);
    this.byRunner = new Map(
      [...groups].map(([runner, own]) => [
        runner,
        new Map(own.map((each) => [each.record.cwd ?? ".", declaredNames(each)])),
      ]),
    );
    this.callees = callees;
  }

  ofRunner(runner: string): Map<string, string[] | undefined> {
    return this.byRunner.get(runner) ?? new Map();
  }

  /** The first task that a call needs and its runner lacks. */
  faultIn(site: Mention, call: NonNullable<Invocation["task"]>): Fault | undefined {
    const knownNames = this.ofRunner(call.runner);
    const start = site.folder ?? posix.dirname(site.path);
    const own = [...ancestors(tidy(`${start}/${call.folder ?? "."}`))].filter((folder) => knownNames.has(folder));
    // The prose around a command may name its folder.
    const isPlaced = site.isPlaced || call.folder !== undefined;
    if (isPlaced && own[0] !== tidy(`${start}/${call.folder ?? "."}`)) return undefined;
    if (isPlaced && call.readsOneFolder) own.length = 1;
    const placed = isPlaced || !own.length ? own : [...knownNames.keys()];
    const folders = call.packages ? this.callees.selectedBy(call, start) : placed;
    if (!folders.length || folders.some((folder) => knownNames.has(folder) && !knownNames.get(folder)))
      return undefined;
    const namesIn = (places: string[]) => places.flatMap((folder) => knownNames.get(folder) ?? []);
    const known = namesIn(folders);
    const name = call.needed?.find(
      (word) => !isPlaceholder(word) && !/[/.,]/.test(word) && !known.some((each) => fitsPattern(word, each)),
    );
    const near = namesIn(call.packages ? folders : own).filter((each) => !each.includes("*"));
    return name ? { what: "task", name, nearest: nearest(name, near) } : undefined;
  }
}

/** A script that is called by a path into the project, and is not there. */
export function missingScript(site: Call, project: Project): Fault | undefined {
  const { callee, kind, wrappers, args } = site.invocation;
  const name = posix.basename(callee);
  const isCalled = wrappers.length > 0 || callee.startsWith("./") || site.by === "ci" || args.length > 0;
  // With no extension it may be a program that a build makes, unless an interpreter is to read it.
  const interpreter = wrappers.at(-1);
  // JavaScript's interpreters add the ending by themselves.
  const isScript = languageOfName(name) || (interpreter?.action.interprets && !interpreter.tool.addsEnding);
  if (kind !== "program" || !isCalled || !isScript || !/^[\w.-]+(\/[\w.-]+)+$/.test(callee)) return undefined;
  if (isPlaceholder(callee) || MADE.test(callee)) return undefined;
  const isSkill = /(^|\/)SKILL\.md$/i.test(site.path);
  const bases = [...(site.folder ? [site.folder] : []), ...ancestors(posix.dirname(site.path))];
  const paths = bases.map((base) => posix.join(base, callee));
  // A skill may be for any project, but the scripts beside it are its own.
  const meant = site.isForThisCheckout
    ? paths
    : isSkill && !callee.startsWith("./")
      ? [posix.join(site.path, "..", callee)]
      : [];
  const folder = meant.map(posix.dirname).find((each) => project.kindOf(each) === "folder");
  if (!folder || paths.some((path) => project.exists(path))) return undefined;
  const moved = [...project.scripts.keys()].find((path) => path.endsWith(`/${name}`));
  const sibling = nearest(name, project.list(folder));
  return { what: "script", name: callee, nearest: moved ?? (sibling && posix.join(callee, "..", sibling)) };
}

import { commandsIn } from "../../analysis/text/command-line.ts";
import { describeFrom } from "../../analysis/text/description.ts";
import { fromLeadIn, namesAJob } from "../../analysis/text/lead-in.ts";
import { searchWords } from "../../analysis/text/search-words.ts";
import type { Effect } from "../../catalog/record.ts";
import type { Resource } from "../../plugins/resource.ts";
import { groupBy, unique, unlessEmpty } from "../../util/json.ts";
import { remembered } from "../../util/memo.ts";
import type { Callees } from "../discover/callees.ts";
import type { Use } from "../discover/discover.ts";
import { faultInCall } from "../stale/words.ts";
import { borrow } from "./borrow.ts";
import { describeTask, jobsOfTools } from "./describe-task.ts";
import type { Listed } from "./programs.ts";

const MOST_EXAMPLES = 3;
const MOST_CALLEES = 200;

const isOnlyCall = ({ caller, call }: Use) =>
  !call.packages && caller?.recipe?.commands.flatMap(({ text }) => commandsIn(text)).length === 1;

/** With a word of its own, a call is for one of the program's jobs, and says nothing of the others. */
const picksAJob = ({ call }: Use) => call.rest.some((word) => /^[a-z][\w:-]*$/.test(word));

/** What its callers say it is for: a task that does nothing else, a sentence in the docs, or a step's name. */
function purposeOf({ path }: Resource, uses: Use[]): string | undefined {
  const plain = uses.filter(({ isCall }) => isCall).toSorted((a, b) => a.call.rest.length - b.call.rest.length);
  const said = (by: Use["by"]) =>
    plain
      .flatMap((use) => (use.by === by && use.purpose ? fromLeadIn(use.purpose) : []))
      .filter((text) => namesAJob(text) || by === "ci");
  const texts = [
    ...plain.filter((use) => isOnlyCall(use) && !picksAJob(use)).map(({ caller }) => caller?.description),
    ...said("docs"),
    ...said("ci"),
  ];
  return describeFrom(texts.slice(0, 12), path.slice(path.lastIndexOf("/") + 1));
}

function withUses({ resource, uses }: Listed): Resource {
  // A task that another calls is no example of it.
  const own = uses.filter(({ by }) => by !== "task" || resource.kind !== "task");
  if (!own.length) return resource;
  const distinct = [
    ...groupBy(
      own.filter((use) => use.isCall && !faultInCall(resource, use.call)),
      ({ text }) => text,
    ).values(),
  ].flatMap(([first]) => first ?? []);
  // What a README shows was written for people.
  const ranked = distinct.toSorted((a, b) => Number(/readme/i.test(b.path)) - Number(/readme/i.test(a.path)));
  const words = own.map(({ words, caller }) => (caller ? `${caller.name} ${caller.description ?? ""}` : words));
  return {
    ...resource,
    description: resource.description ?? (resource.kind === "task" ? undefined : purposeOf(resource, own)),
    record: {
      ...resource.record,
      examples: unlessEmpty(
        ranked.slice(0, MOST_EXAMPLES).map(({ text, path, line }) => ({ commandLine: text, path, line })),
      ),
      wrapper: own.find(({ by, call }) => by === "docs" && call.elsewhere)?.call.elsewhere,
      useTerms: searchWords([...new Set(words)].slice(0, 60).join("\n"), 150) || undefined,
    },
  };
}

type CalleesOf = (resource: Resource) => Resource[];

/** A task, and all that it calls, however far down. */
function reachedFrom(start: Resource, calleesOf: CalleesOf): Resource[] {
  const reached = new Set([start]);
  for (const resource of reached)
    if (reached.size < MOST_CALLEES) for (const callee of calleesOf(resource)) reached.add(callee);
  return [...reached];
}

/** A task that is handed words pastes them if one that it may hand them to does. */
const pastesWords = (start: Resource, calleesOf: CalleesOf) =>
  reachedFrom(start, (each) => (each.recipe?.forwards ? calleesOf(each) : [])).some(({ record }) => record.pasted);

/** Each effect has the file that it stands in. */
function effectsThrough(start: Resource, calleesOf: CalleesOf): Effect[] | undefined {
  const all = reachedFrom(start, calleesOf).flatMap(({ record, path }) =>
    (record.effects ?? []).map((effect) => (effect.path || path === start.path ? effect : { ...effect, path })),
  );
  const own = start.record.effects?.length ?? 0;
  return unlessEmpty(
    all.filter(({ effect }, at) => at < own || all.findIndex((each) => each.effect === effect) === at),
  );
}

/** Gives each entry what its callers say of it, and each task what it takes from the tasks and programs that it calls. */
export function link(all: Listed[], callees: Callees): Resource[] {
  const resources = all.map(withUses);
  /** Uses and callees know a task as it was declared. */
  const finished = new Map(all.map(({ candidate }, at) => [candidate.declared, resources[at] as Resource]));
  const calls = new Map<Resource | undefined, [Use, Resource][]>();
  for (const [at, { uses }] of all.entries())
    for (const use of uses)
      if (use.caller) remembered(calls, finished.get(use.caller), () => []).push([use, resources[at] as Resource]);
  for (const [caller, own] of calls) {
    const script = caller?.recipe?.commands.map(({ text }) => text).join("\n") ?? "";
    own.sort(([a], [b]) => script.indexOf(a.text) - script.indexOf(b.text));
  }
  const calleesOf = (resource: Resource): Resource[] => {
    const { runner, needs = [], prefix = "" } = resource.recipe ?? {};
    const named = (name: string) => callees.taskNamed(runner, name, resource.record.cwd ?? ".");
    const needed = needs
      .flatMap((name) => named(prefix + name) ?? named(name.replace(/^:/, "")) ?? [])
      .flatMap((task) => finished.get(task) ?? []);
    return [...needed, ...(calls.get(resource) ?? []).map(([, callee]) => callee)];
  };

  const effects = resources.map((resource) =>
    resource.recipe ? effectsThrough(resource, calleesOf) : resource.record.effects,
  );
  const made = resources.map((each) =>
    each.kind === "task" && !each.description ? describeTask(each, calleesOf) : undefined,
  );
  return resources.map((resource, at) => {
    const own = calls.get(resource) ?? [];
    const [use, program] = own.find(([each, callee]) => isOnlyCall(each) && callee.program) ?? [];
    const whole = use && program ? borrow(resource, use.call, program) : resource;
    const pasted = pastesWords(resource, calleesOf) || undefined;
    // An author's own words may not say what its tools do.
    const jobs = resource.kind === "task" && resource.description && !resource.line ? jobsOfTools(resource) : [];
    // Tasks point to their programs, so those have to stay the same objects.
    return Object.assign(whole, {
      description: whole.description ?? made[at] ?? whole.fallbackDescription,
      queries: jobs.length ? [...(whole.queries ?? []), unique(jobs).join(". ")] : whole.queries,
      record: { ...whole.record, effects: effects[at], pasted },
    });
  });
}

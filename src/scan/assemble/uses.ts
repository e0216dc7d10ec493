import { posix } from "node:path";
import { describeFrom } from "../../analysis/text/description.ts";
import { fromLeadIn, namesAJob } from "../../analysis/text/lead-in.ts";
import { searchWords } from "../../analysis/text/search-words.ts";
import type { Example } from "../../catalog/record.ts";
import type { Resource } from "../../plugins/resource.ts";
import { withBlanks } from "../../trust/blanks.ts";
import { groupBy, unique, unlessEmpty } from "../../util/json.ts";
import type { Use } from "../discover/discover.ts";
import type { SummarisedProject } from "../discover/project.ts";
import { faultInCall } from "../stale/words.ts";

const MOST_EXAMPLES = 3;
const MOST_CONTEXTS = 60;

const isOnlyCall = ({ caller, invocation }: Use) => !invocation.task?.packages && caller?.recipe?.steps.length === 1;
/** With a word of its own, a call is for one of the program's jobs, and says nothing of the others. */
const picksAJob = ({ invocation }: Use) => invocation.args.some((word) => /^[a-z][\w:-]*$/.test(word));

/** What its callers say it is for: a task that does nothing else, a sentence in the docs, or a step's name. */
function statedPurpose({ path, record }: Resource, calls: Use[]): string | undefined {
  const plain = calls
    .filter((use) => !record.commands || !picksAJob(use))
    .toSorted((a, b) => a.invocation.args.length - b.invocation.args.length);
  const said = (by: Use["by"]) =>
    plain
      .flatMap((use) => (use.by === by && use.purpose ? fromLeadIn(use.purpose) : []))
      .filter((text) => namesAJob(text) || by === "ci");
  const texts = [
    ...plain.filter((use) => isOnlyCall(use) && !picksAJob(use)).map(({ caller }) => caller?.description),
    ...said("docs"),
    ...said("ci"),
  ];
  return describeFrom(texts.slice(0, 12), posix.basename(path));
}

/** The words around a use, for search. */
function contextWords({ caller, label, contextLines, step, path }: Use, project: SummarisedProject): string {
  if (caller) return `${caller.name} ${caller.description ?? ""}`;
  const prose =
    contextLines &&
    project
      .linesOf(path)
      .slice(contextLines[0] - 1, contextLines[1])
      .join("\n");
  return `${label ?? ""}\n${(step.comment ?? prose ?? "").slice(-400)}`;
}

/** Gives an entry its examples, and what its callers say of it. */
export function withUses(resource: Resource, uses: Use[], project: SummarisedProject): Resource {
  // A task that another calls is no example of it.
  const own = uses.filter(({ by, ban }) => !ban && (by !== "task" || resource.kind !== "task"));
  if (!own.length) return resource;
  const calls = own.filter(({ isCall }) => isCall);
  const banned = new Set(uses.flatMap(({ ban, step }) => (ban && ban !== "sometimes" ? step.text : [])));
  const candidates = [...groupBy(calls, ({ step }) => step.text).values()]
    .flatMap(([first]) => first ?? [])
    // What a README shows was written for people.
    .toSorted((a, b) => Number(/readme/i.test(b.path)) - Number(/readme/i.test(a.path)))
    .slice(0, 4 * MOST_EXAMPLES);
  const examples: Example[] = [];
  for (const { step, invocation, path } of candidates)
    if (examples.length < MOST_EXAMPLES && !banned.has(step.text) && !faultInCall(resource, invocation))
      examples.push({ commandLine: withBlanks(step.text), path, line: step.line });
  const contexts = unique(own.slice(0, 2 * MOST_CONTEXTS).map((use) => contextWords(use, project))).slice(
    0,
    MOST_CONTEXTS,
  );
  return {
    ...resource,
    description: resource.description ?? (resource.kind === "task" ? undefined : statedPurpose(resource, calls)),
    record: {
      ...resource.record,
      examples: unlessEmpty(examples),
      wrapper: own.find(({ by, invocation }) => by === "docs" && invocation.elsewhere)?.invocation.elsewhere,
      useTerms: searchWords(contexts.join("\n"), 150) || undefined,
    },
  };
}

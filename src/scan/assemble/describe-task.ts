import type { Resource } from "../../plugins/resource.ts";
import { showScript } from "../../plugins/runners/shared/task-resource.ts";
import type { Step } from "../../shell/step.ts";
import { HARMFUL, RUN } from "../../tools/actions.ts";
import { mentionsSecret } from "../../trust/secret-names.ts";
import { unique } from "../../util/json.ts";
import { firstSentence, shorten } from "../../util/text.ts";
import type { CallGraph, LinkedCall, Target } from "./call-graph.ts";
import { chosenSubcommand } from "./call-graph.ts";
import { withAddedWords } from "./effects.ts";

const MOST_PURPOSES = 4;
const DEEPEST = 4;

/** What the well-known tools among these calls do. Setting up counts only where nothing else is done. */
export function toolPurposes(calls: LinkedCall[]): string[] {
  return calls.flatMap(({ invocation: { tool, kind }, targets, step }) => {
    const isOwn = targets.some(({ resource }) => kind === "task" || resource.kind === "cli");
    if (!tool || isOwn || (tool.action.isSetUp && calls.length > 1)) return [];
    return step.isPart && tool.tool.isPlumbing ? [] : tool.purposes;
  });
}

/** What the tools, tasks and scripts that these calls run are for, as sentences. */
function describeCalls(calls: LinkedCall[], needed: Target[], graph: CallGraph): string[] {
  const seen = new Set<Resource>();
  function ofTarget({ resource }: Target, words: string[], depth: number): string[] {
    if (seen.has(resource) || depth > DEEPEST || seen.size > 40) return [];
    seen.add(resource);
    // A program with subcommands does more than the one that it is given here.
    const description = resource.record.commands
      ? chosenSubcommand(resource.record, words)?.description
      : resource.description;
    if (description && !resource.toolWords) return [shorten(firstSentence(description), 100).replace(/\.$/, "")];
    return ofCalls(graph.callsOfTask(withAddedWords(resource, words)), graph.neededBy(resource), depth + 1);
  }
  function ofCalls(own: LinkedCall[], first: Target[], depth: number): string[] {
    const called = [
      ...first.flatMap((target) => ofTarget(target, [], depth)),
      ...own.flatMap(({ targets, invocation }) =>
        targets.flatMap((target) => ofTarget(target, invocation.args, depth)),
      ),
    ];
    return [...toolPurposes(own).filter((purpose) => !called.length || purpose !== RUN.purpose), ...called];
  }
  const all = unique(ofCalls(calls, needed, 0));
  // "Run the tests" adds nothing to "Run the Python tests".
  const isPartOf = (purpose: string, other: string) => purpose.split(" ").every((word) => other.includes(word));
  const distinct = all.filter(
    (purpose) => !all.some((other) => other.length > purpose.length && isPartOf(purpose, other)),
  );
  // Where some have to go, the harmless ones do.
  const harmful = new Set(
    calls.flatMap(({ invocation: { tool } }) =>
      tool?.effects.some((each) => HARMFUL.includes(each)) ? tool.purposes : [],
    ),
  );
  const kept = new Set([...distinct.filter((each) => harmful.has(each)), ...distinct].slice(0, MOST_PURPOSES));
  return distinct.filter((purpose) => kept.has(purpose)).map((purpose) => `${purpose}.`);
}

/** A description for a task that has none. */
export function describeTask(task: Resource, graph: CallGraph): string | undefined {
  const sentences = describeCalls(graph.callsOfTask(task), graph.neededBy(task), graph);
  return [...sentences, task.fallbackDescription].join(" ").trim() || undefined;
}

const MOST_SHOWN_STEPS = 6;
/** These only prepare a script, or report on it. */
const UNTELLING = new Set([
  "set",
  "shopt",
  "echo",
  "printf",
  "export",
  "exit",
  "[",
  "test",
  "true",
  ":",
  "source",
  ".",
]);

/** A short script that says nothing of itself is described by what it runs. */
export function describeScript(script: Resource, steps: Step[], graph: CallGraph): string | undefined {
  const shown = steps.filter(({ argv: [name = ""], readBy, text }) => !UNTELLING.has(name) && !readBy?.includes(text));
  if (!shown.length || shown.length > MOST_SHOWN_STEPS) return undefined;
  // Nobody wrote these lines to be shown, so one that is near a secret is not.
  if (shown.some(({ text }) => mentionsSecret(text)))
    return describeCalls(graph.callsOfSteps(shown, script), [], graph).join(" ");
  const lines = shown.map(({ text, readBy }, at) => (readBy && shown[at + 1] ? `${text} | ` : `${text}\n`));
  const calls = graph.callsOfSteps(shown, script);
  // The purpose of its last step alone would pass for that of the whole.
  const isExplained = (call: LinkedCall) => !call.targets.length || describeCalls([call], [], graph).length > 0;
  return [...(calls.every(isExplained) ? describeCalls(calls, [], graph) : []), showScript(lines.join("").trim())].join(
    " ",
  );
}

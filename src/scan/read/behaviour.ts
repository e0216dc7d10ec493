import type { Analysis, Behaviour } from "../../analysis/analysis.ts";
import { commandPaths } from "../../analysis/command/command.ts";
import { condenseEffects } from "../../catalog/effects.ts";
import type { Effect, InspectRecord, Job, Subcommand } from "../../catalog/record.ts";
import { VOCABULARY } from "../../plugins/all.ts";
import type { Invocation } from "../../shell/invocation.ts";
import type { Step } from "../../shell/step.ts";
import { tableEffects } from "../../shell/step-effects.ts";
import { redactCommand } from "../../trust/redact.ts";
import { redactStep } from "../../trust/redact-facts.ts";
import { mentionsSecret } from "../../trust/secret-names.ts";
import { isOpaque } from "../../trust/secret-shapes.ts";
import { unique, unlessEmpty } from "../../util/json.ts";
import type { Program } from "./program.ts";

const MOST_STEPS = 60;

/** Whether a command that a program starts may be one of the project's own, which only a later phase can tell. */
const mayCallProject = ({ kind, tool, callee }: Invocation) =>
  kind !== "program" || (tool ? tool.tool.isProjectFile : callee.includes("/") || callee.includes("."));

/** Looks the steps up in the table, and keeps those that may lead further. */
function settle({ effects, steps }: Behaviour): Behaviour {
  const invocations = steps.flatMap((step) => VOCABULARY.invocations(step));
  const spawned = invocations.flatMap((invocation) => {
    const { line, path } = invocation.step;
    return tableEffects(invocation, VOCABULARY).map((effect) => ({ effect, line, path }));
  });
  const further = unique(invocations.filter(mayCallProject).map(({ step }) => step)).slice(0, MOST_STEPS);
  return {
    effects: condenseEffects([...effects, ...spawned].sort((a, b) => a.line - b.line)),
    steps: further.map((step) => redactStep(step, VOCABULARY.tools)),
  };
}

/** The effects of a program and of those subcommands whose own code is known, and the commands that each starts. */
export function describeBehaviour(
  { root, behaviour, behaviourByCommand }: Analysis,
  declared: Subcommand[] | undefined,
): Pick<InspectRecord, "effects" | "commands"> & Pick<Program, "steps" | "jobsByCommand"> {
  const whole = settle(behaviour);
  const steps = new Map([["", whole.steps]]);
  const effects = new Map<string, Effect[]>();
  const jobs = new Map<string, Job[]>();
  for (const [command, path] of root ? [...commandPaths(root)].slice(1) : []) {
    const known = behaviourByCommand?.get(command);
    const own = known && settle(known);
    // A task that is written as a function keeps all its steps, as any other task does.
    const started = command.steps?.map((step) => redactStep(step, VOCABULARY.tools)) ?? own?.steps;
    if (started) steps.set(path.join(" "), started);
    if (own) effects.set(path.join(" "), own.effects);
    if (known?.jobs?.length) jobs.set(path.join(" "), unique(known.jobs));
  }
  const filled = [...steps].filter(([, { length }]) => length);
  return {
    effects: unlessEmpty(whole.effects),
    commands: declared?.map((each) => ({ ...each, effects: effects.get(each.command.join(" ")) })),
    steps: filled.length ? Object.fromEntries(filled) : undefined,
    jobsByCommand: jobs.size ? Object.fromEntries(jobs) : undefined,
  };
}

export interface Expectations {
  /** Words that may be paths from the folder that it is started in. */
  paths: string[];
  /** The tools that it looks for on the PATH, which a project's environment may hold. */
  tools: string[];
}

const MOST_PATHS = 30;
const FINDS_ITS_OWN_WAY = /\b(cd|pushd|chdir|cwd)\b/;

/** Some secrets show only by their place, as the `-p` after a `-u` does. */
const mayHoldSecret = (line: string) =>
  mentionsSecret(line) ||
  VOCABULARY.tools.mayTakeSecret(line) ||
  (/ -[A-Za-z]\b/.test(line) && redactCommand(line) !== line);

export function expectationsOf(steps: Step[], text: string): Expectations | undefined {
  const calls = steps.flatMap((step) => VOCABULARY.invocations(step));
  const words = calls.flatMap(({ callee, args, tool, step }) =>
    callee === "echo" || callee === "printf" || mayHoldSecret(step.text) ? [] : [...(tool ? [] : [callee]), ...args],
  );
  const paths = FINDS_ITS_OWN_WAY.test(text)
    ? []
    : words.filter(
        (word) => /^(\.\/)?[\w-]{2,40}([./][\w./-]{0,80})?$/.test(word) && !word.startsWith("-") && !isOpaque(word),
      );
  const started = calls.flatMap(({ wrappers, tool, step }) =>
    step.argv[0]?.includes("/") ? [] : (wrappers[0] ?? tool ?? []),
  );
  const tools = text.includes("/activate")
    ? []
    : started.flatMap(({ tool, words: [name = ""] }) => (tool.installedBy ? name : []));
  return paths.length || tools.length ? { paths: unique(paths).slice(0, MOST_PATHS), tools: unique(tools) } : undefined;
}

const LONGEST_CODE = 20_000;

/** A shell script's lines without its comments and messages. One word in quotes counts as that word. */
function shellLines({ code, passages }: Analysis): string[] {
  let restored = "";
  for (const { kind, start, end, text } of passages)
    if (kind === "string" && end < LONGEST_CODE && start >= restored.length && /^[\w-]+$/.test(text))
      restored += code.slice(restored.length, start) + text.padEnd(end - start);
  return (restored + code.slice(restored.length, LONGEST_CODE)).split("\n");
}

/** The commands that a program starts, for search. One that may hold a secret gives only its program's name. */
export function commandLines(analysis: Analysis): string[] {
  const lines = analysis.calls ? shellLines(analysis) : analysis.behaviour.steps.slice(0, 100).map(({ text }) => text);
  return unique(lines).map((line) => {
    const words = line.match(/\S+/g) ?? [];
    const isRisky = words.length > 1 && mayHoldSecret(line);
    const harmless = isRisky
      ? words.filter(
          (word, at) =>
            at === 0 || VOCABULARY.tools.find(word) || VOCABULARY.tools.hasSubcommand(words[at - 1] ?? "", word),
        )
      : words;
    return harmless.filter((word) => !/[@=]|:\/\//.test(word) && word.length < 40).join(" ");
  });
}

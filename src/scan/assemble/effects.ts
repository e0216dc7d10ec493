import { statedEffects } from "../../analysis/text/stated-effects.ts";
import { condenseEffects } from "../../catalog/effects.ts";
import type { Effect, EffectName } from "../../catalog/record.ts";
import { CONFIG_FILE } from "../../config/config.ts";
import { VOCABULARY } from "../../plugins/all.ts";
import type { Resource } from "../../plugins/resource.ts";
import { endsInCi, passesOn, setsCi, tableEffects } from "../../shell/step-effects.ts";
import { HARMFUL, RUN } from "../../tools/actions.ts";
import { remembered } from "../../util/memo.ts";
import { languageOfName } from "../summarise/identify.ts";
import type { Bans } from "./bans.ts";
import type { CallGraph, LinkedCall, Target } from "./call-graph.ts";
import { chosenSubcommand, wordsGiven } from "./call-graph.ts";

/** The call that a task gets: the words that it may hand on, and how many calls lead to it. */
interface Request {
  words: string[];
  depth: number;
  /** A caller has set `CI`. */
  isCi?: boolean;
}

const DEEPEST_CALL = 12;
const DRY_RUN_FLAGS = ["--dry-run", "--dryrun", "--help"];

const inFile = (effects: Effect[], path: string): Effect[] =>
  effects.map((each) => ({ ...each, path: each.path ?? path }));

/** Works out what running an entry does, through the tasks and programs that it calls. Each effect names its file. */
export class EffectTracer {
  private readonly graph: CallGraph;
  private readonly bans: Bans;
  private readonly known = new Map<Resource, Map<string, Effect[]>>();

  constructor(graph: CallGraph, bans: Bans) {
    this.graph = graph;
    this.bans = bans;
  }

  /** As a record holds them, for the entry or one of its subcommands. */
  effectsOfEntry(target: Target, command: string[] = []): Effect[] {
    const { resource } = target;
    const traced = this.trace(target, { words: command, depth: 0 });
    // The docs may well send people to a task so that they do not type what it runs.
    const all = this.bans.isRecommended(resource) ? traced.filter(({ effect }) => effect !== "forbidden") : traced;
    const own = [...this.bans.onEntry(resource, command), ...all];
    return condenseEffects(own.map((each) => (each.path === resource.path ? { ...each, path: undefined } : each)));
  }

  /** Those of a command as somebody types it, for which more of the docs' bans hold than for a task's step. */
  effectsOfTyped(call: LinkedCall): Effect[] {
    const { invocation, targets } = call;
    const isRecommended = targets.length > 0 && targets.every(({ resource }) => this.bans.isRecommended(resource));
    const bans = targets.flatMap(({ resource }) => this.bans.onEntry(resource, wordsGiven(resource, invocation)));
    const traced = this.effectsOfCall(call).filter(({ effect }) => !isRecommended || effect !== "forbidden");
    return [...bans, ...this.bans.onCommand(invocation, true), ...traced];
  }

  /** Those of one command. */
  effectsOfCall(call: LinkedCall, request: Request = { words: [], depth: 0 }): Effect[] {
    const { invocation, targets, step, path } = call;
    const place = { line: step.line, path: step.path ?? path };
    // A project's own program is no known tool, whatever its name.
    const isOwn = targets.some(({ resource }) => resource.kind === "cli") && !invocation.task;
    const isCi = request.isCi || setsCi(invocation);
    const runsOnce = isCi && endsInCi(invocation);
    const direct = tableEffects(isOwn ? { ...invocation, tool: undefined } : invocation, VOCABULARY).filter(
      (effect) => !runsOnce || effect !== "keeps-running",
    );
    const reached = targets.flatMap((target) => {
      const words = invocation.task?.keepsFlags ? [] : wordsGiven(target.resource, invocation);
      const effects = this.trace(target, {
        words: words[0] === "--" ? words.slice(1) : words,
        depth: request.depth + 1,
        isCi,
      });
      return [...effects, ...this.bans.throughCallers(target.resource, words)];
    });
    return [
      ...direct.map((effect) => ({ effect, ...place })),
      ...this.bans.onCommand(invocation),
      ...reached.filter(({ effect }) => passesOn(invocation, effect)),
    ];
  }

  private trace(target: Target, request: Request): Effect[] {
    const { configuredEffects } = target.resource;
    if (configuredEffects) return configuredEffects.map((effect) => ({ effect, path: CONFIG_FILE, line: 1 }));
    if (request.depth > DEEPEST_CALL) return [];
    const known = remembered(this.known, target.resource, () => new Map<string, Effect[]>());
    const key = [request.isCi ? "CI=true" : "", ...request.words].join(" ");
    if (!known.has(key)) {
      // A task that calls itself adds nothing the second time.
      known.set(key, []);
      const effects = [...this.ofRecipe(target, request), ...this.ofProgram(target, request)];
      known.set(key, effects.length > 40 ? condenseEffects(effects) : effects);
    }
    return known.get(key) ?? [];
  }

  private ofRecipe({ resource, program }: Target, request: Request): Effect[] {
    const { recipe, record, path } = resource;
    if (!recipe) return [];
    const calls = this.graph.callsOfTask(withAddedWords(resource, request.words));
    const needed = this.graph
      .neededBy(resource)
      .flatMap((each) => [
        ...this.trace(each, { ...request, words: [], depth: request.depth + 1 }),
        ...this.bans.throughCallers(each.resource, []),
      ]);
    const effects = [...needed, ...calls.flatMap((call) => this.effectsOfCall(call, request))];
    if (program) return effects;
    const isOpaque = (call: LinkedCall) => !call.step.isBackground && !call.step.isPart && this.leadsToUnread(call);
    const isUnknown = calls.some(isOpaque) || (!calls.length && !recipe.needs?.length && !record.effects);
    const line = calls.find(isOpaque)?.step.line ?? resource.line ?? 1;
    const stated = isUnknown && !resource.line ? statedEffects(resource.name, resource.description) : [];
    const isDry = calls.some(({ invocation }) => invocation.args.some((word) => DRY_RUN_FLAGS.includes(word)));
    return [
      ...inFile(record.effects ?? [], path),
      ...effects,
      ...(isDry ? [] : stated.map((effect) => ({ effect, line, path }))),
    ];
  }

  /** As in `npm run orm -- schema:drop`, a task may only hand the words that matter to code that we cannot read. */
  private leadsToUnread(call: LinkedCall): boolean {
    if (isUnread(call)) return true;
    const handsOn = call.invocation.args.some((word) => !word.startsWith("-"));
    const tasks = handsOn ? call.targets.filter(({ resource }) => resource.recipe?.forwards) : [];
    return tasks.some(({ resource }) => this.graph.callsOfTask(resource).slice(-1).some(isUnread));
  }

  private ofProgram({ resource, program }: Target, { words, depth }: Request): Effect[] {
    const { record, path, name, description } = resource;
    if (resource.toolWords && record.commands)
      return knownEffects(resource, words).map((effect) => ({ effect, line: 1, path }));
    if (!program) return resource.recipe ? [] : inFile(record.effects ?? [], path);
    const chosen = chosenSubcommand(record, words);
    const steps = program.steps?.[chosen?.effects ? chosen.command.join(" ") : ""] ?? [];
    const started = this.graph
      .callsOfSteps(steps, resource)
      .flatMap((call) => this.effectsOfCall(call, { words: [], depth }));
    let own = [...inFile(chosen?.effects ?? record.effects ?? [], path), ...started];
    // Which subcommand of a program is its server is told by that subcommand alone.
    if (record.commands && !chosen?.effects) own = own.filter(({ effect }) => effect !== "keeps-running");
    const isGroup = chosen ? chosen.needsCommand : record.commands;
    const [title, help] = chosen
      ? [chosen.command.join(" "), chosen.description]
      : [resource.kind === "cli" ? "" : name, description];
    // A package's `start` runs in the foreground, but a program's `start` mostly has a `stop` beside it.
    const stated = [
      ...(isGroup ? [] : statedEffects(title === "start" ? "" : title, help)),
      ...knownEffects(resource, chosen?.command),
    ];
    const all = [...own, ...stated.map((effect) => ({ effect, line: 1, path }))];
    const isDry = words.some((word) => DRY_RUN_FLAGS.includes(word));
    return isDry ? all.filter(({ effect }) => !HARMFUL.includes(effect)) : all;
  }
}

/** Whether a call leads to code of which only a part can be read, so that the task's own name and help count too. */
function isUnread({ invocation: { tool, kind }, targets, step }: LinkedCall): boolean {
  if (targets.length)
    return targets.some(({ resource }) => resource.program && !languageOfName(resource.path)?.language.isSourced);
  if (kind === "task") return !tool?.purposes.length;
  return !step.isConditional && (!tool || tool.action === RUN);
}

/** What the table says of a framework's own command, such as `manage.py flush`. */
function knownEffects({ path, calledAs, toolWords }: Resource, command: string[] = []): EffectName[] {
  if (toolWords) return VOCABULARY.tools.lookUp([...toolWords, ...command])?.effects ?? [];
  const use = VOCABULARY.tools.lookUp(calledAs ? [calledAs.path, calledAs.word] : [path, ...command]);
  return use?.tool.isProjectFile ? use.effects : [];
}

/** The task as it runs with these further words, which its runner adds to its last step. */
export function withAddedWords(task: Resource, words: string[]): Resource {
  const { recipe } = task;
  const last = recipe?.steps.at(-1);
  if (!recipe?.forwards || !last || !words.length) return task;
  const steps = recipe.steps.with(-1, { ...last, argv: [...last.argv, ...words] });
  return { ...task, recipe: { ...recipe, steps } };
}

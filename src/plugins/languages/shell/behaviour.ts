import type { Command, SyntaxNode } from "unbash";
import type { Behaviour } from "../../../analysis/analysis.ts";
import { matchesOf } from "../../../analysis/text/matching.ts";
import type { EffectName } from "../../../catalog/record.ts";
import type { Invocation } from "../../../shell/invocation.ts";
import { fillVariables } from "../../../shell/parse.ts";
import type { SimpleCommand } from "../../../shell/simple-commands.ts";
import { simpleCommands } from "../../../shell/simple-commands.ts";
import { isSourcing, type Step } from "../../../shell/step.ts";
import { tableEffects } from "../../../shell/step-effects.ts";
import { HARMFUL } from "../../../tools/actions.ts";
import { remembered } from "../../../util/memo.ts";
import { lineAt } from "../../../util/text.ts";
import type { ReadRequest } from "../../language.ts";
import { ShellScript } from "./script.ts";
import { resolveSourced, sourcedFile } from "./sourcing.ts";

const MOST_FILES = 25;
const CHECKS_FOR_ROOT = /(?:\bE?UID\}?|\bid -u[)`])["' ]*(?:-ne|-eq|-gt|!=|==?)["' ]*0/g;
const RUNS_ITS_ARGUMENTS = /(?:^|[;&|{]|\b(?:then|else|do|eval|exec|if))\s*"?\$\{?[@*]/m;

const LEAVES_LOOP = /\b(break|exit|return|exec|kill)\b/;

const DEEPEST_HELPER = 4;

const isAllWords = (word: string) => word === "$@" || word === "${@}";

/** How a stretch of code was reached. */
type Reach = Pick<Step, "isConditional" | "isBackground"> & {
  choices: string[];
  cancels: EffectName[];
  /** Only what is sure to run counts, as the branches belong to other subcommands. */
  skipsBranches?: boolean;
};

/** Follows a script into its functions, the helpers that it sources and the shell scripts that it starts. */
class Follower {
  readonly behaviour: Required<Behaviour> = { effects: [], steps: [], toolCalls: [], jobs: [] };
  private readonly functions = new Map<string, [body: SyntaxNode, script: ShellScript]>();
  private readonly followed = new Set<SyntaxNode>();
  private readonly reader: BehaviourReader;
  private files = 0;

  constructor(reader: BehaviourReader) {
    this.reader = reader;
  }

  followScript(script: ShellScript, reach: Reach): void {
    if (this.files++ > MOST_FILES) return;
    for (const [name, body] of script.functions) this.functions.set(name, [body, script]);
    this.follow(script.source.tree, script, reach);
  }

  follow(node: SyntaxNode, script: ShellScript, reach: Reach): void {
    if (this.followed.has(node)) return;
    this.followed.add(node);
    for (const command of simpleCommands(node, { choices: reach.choices, skipsFunctions: true })) {
      const step = this.reader.stepOf(command, script);
      if (!step || (reach.skipsBranches && command.isConditional && !isSourcing(step.argv[0]))) continue;
      if (!reach.isConditional && !reach.isBackground && this.loopsForever(command, script))
        this.behaviour.effects.push({ effect: "keeps-running", line: step.line, path: this.pathOf(script) });
      const isConditional = reach.isConditional || command.isConditional;
      const isBackground = reach.isBackground || command.isBackground;
      this.followStep({ ...step, isConditional, isBackground }, script, { ...reach, isConditional, isBackground });
    }
  }

  followFunction(name: string, reach: Reach): void {
    const [body, owner] = this.functions.get(name) ?? [];
    if (body && owner) this.follow(body, owner, reach);
  }

  functionNames(): string[] {
    return [...this.functions.keys()];
  }

  /** Whether this is the `true` of a loop that sleeps, and that nothing in it leaves. */
  private loopsForever({ conditionOf: loop, isBackground }: SimpleCommand, script: ShellScript): boolean {
    if (
      loop?.kind !== "while" ||
      isBackground ||
      !["true", ":"].includes(script.textOf(loop.clause).replace(/[;\s]/g, ""))
    )
      return false;
    const called = simpleCommands(loop.body).map((each) => each.node.name?.value ?? "");
    const mayExit = (name: string) => this.functions.has(name) || name.includes("$");
    return called.includes("sleep") && !called.some(mayExit) && !LEAVES_LOOP.test(script.codeOf(loop.body));
  }

  private pathOf(script: ShellScript): string | undefined {
    return script === this.reader.entry ? undefined : script.file.path;
  }

  /** The commands of a helper that are given its `"$@"`, with a caller's words in that place. */
  private withCallersWords(call: Step, body: SyntaxNode, owner: ShellScript): Step[] {
    const args = call.argv.slice(1);
    const commands = args.length && /\$\{?@/.test(owner.codeOf(body)) ? simpleCommands(body) : [];
    return commands.flatMap((command) => {
      const { argv = [] } = this.reader.stepOf(command, owner) ?? {};
      if (!argv.slice(1).some(isAllWords)) return [];
      const filled = argv.flatMap((word) => (isAllWords(word) ? args : word));
      return { ...call, argv: filled, isConditional: call.isConditional || command.isConditional };
    });
  }

  private followStep(step: Step, script: ShellScript, reach: Reach, depth = 0): void {
    const [name = "", ...args] = step.argv;
    const [body, owner] = this.functions.get(name) ?? [];
    if (body && owner) {
      this.follow(body, owner, reach);
      if (depth > DEEPEST_HELPER) return;
      // As in `compose down -v`, where `compose() { docker compose "$@"; }`.
      for (const filled of this.withCallersWords(step, body, owner)) this.followStep(filled, script, reach, depth + 1);
      this.behaviour.jobs.push(
        ...(this.reader.request.vocabulary.invocation({ ...step, argv: args })?.tool?.jobs ?? []),
      );
      // As in `run kubectl delete …` or `retry 3 git push`.
      const wrapped = args.slice(/^\d+$/.test(args[0] ?? "") ? 1 : 0);
      if (wrapped.length && RUNS_ITS_ARGUMENTS.test(owner.codeOf(body)))
        this.followStep({ ...step, argv: wrapped }, script, reach, depth + 1);
      return;
    }
    const sourced = isSourcing(name) ? this.reader.scriptAt(args[0] ?? "", script) : undefined;
    if (sourced) this.followScript(sourced, reach);
    else
      for (const invocation of this.reader.request.vocabulary.invocations(step)) this.note(invocation, script, reach);
  }

  private note(invocation: Invocation, script: ShellScript, reach: Reach): void {
    const { step, kind, callee, tool, args } = invocation;
    const path = this.pathOf(script);
    for (const effect of tableEffects(invocation, this.reader.request.vocabulary))
      if (!reach.cancels.includes(effect)) this.behaviour.effects.push({ effect, line: step.line, path });
    if (tool?.jobs.length) {
      this.behaviour.jobs.push(...tool.jobs);
      this.behaviour.toolCalls.push(step);
    }
    if (kind === "program" && (tool ? !tool.tool.isProjectFile : !/[/.]/.test(callee))) return;
    const called = kind === "program" && !tool ? this.reader.scriptAt(callee, script) : undefined;
    const cancels = [...reach.cancels, ...(args.includes("--dry-run") ? HARMFUL : [])];
    if (called) this.followScript(called, { ...reach, cancels, choices: [...reach.choices, ...args] });
    else this.behaviour.steps.push({ ...step, path });
  }
}

/** Reads what a script does, as a whole or for one of its subcommands. */
export class BehaviourReader {
  readonly entry: ShellScript;
  readonly request: Pick<ReadRequest, "host" | "vocabulary">;
  private readonly steps = new Map<Command, Step | undefined>();

  constructor(entry: ShellScript, request: BehaviourReader["request"]) {
    this.entry = entry;
    this.request = request;
  }

  /** The functions that it has once it has loaded its helpers. */
  functionNames(): string[] {
    const follower = new Follower(this);
    follower.followScript(this.entry, { choices: [], cancels: [] });
    return follower.functionNames();
  }

  /**
   * With no `choices`, a function that is called in a way that we do not see counts too.
   * `chosenFunction` is the one that the script runs by its name.
   */
  read(choices: string[] = [], chosenFunction?: string): Behaviour {
    const { entry } = this;
    const follower = new Follower(this);
    follower.followScript(entry, { choices, cancels: [], skipsBranches: chosenFunction !== undefined });
    if (chosenFunction) follower.followFunction(chosenFunction, { choices, cancels: [] });
    for (const body of choices.length ? [] : entry.functions.values())
      follower.follow(body, entry, { choices, cancels: [], isConditional: true });
    for (const { index } of /UID|id -u/.test(entry.code) ? matchesOf(entry.code, CHECKS_FOR_ROOT) : [])
      follower.behaviour.effects.push({ effect: "needs-root", line: lineAt(entry.text, index) });
    return follower.behaviour;
  }

  stepOf(command: SimpleCommand, script: ShellScript): Step | undefined {
    const name = command.node.name?.value ?? "";
    if (SILENT_BUILT_INS.has(name) && !command.reader) return undefined;
    return remembered(this.steps, command.node, () => {
      const step = script.source.toStep(command);
      return step && fillVariables(step, (variable) => script.writtenValue(variable));
    });
  }

  /** The project's shell script that a word of `from` names. */
  scriptAt(word: string, from: ShellScript): ShellScript | undefined {
    const { host } = this.request;
    const specifier = sourcedFile(word);
    const path =
      specifier && /\.(ba|z)?sh$|(^|\/)[^./]+$/.test(specifier) && resolveSourced(specifier, from.file.path, host);
    const file = path ? host.load(path) : undefined;
    return file && /^(?!#!)|^#!.*sh\b/.test(file.text) ? ShellScript.of(file) : undefined;
  }
}

/** Most of any script, and of no effect. */
const SILENT_BUILT_INS = new Set([
  "",
  "echo",
  "printf",
  "[",
  "test",
  "local",
  "export",
  "set",
  "shift",
  "exit",
  "return",
]);

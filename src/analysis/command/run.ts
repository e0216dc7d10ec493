import { remembered } from "../../util/memo.ts";
import { isRelevant } from "../evaluate/calls.ts";
import { Machine, type Setting } from "../evaluate/machine.ts";
import { getMember } from "../evaluate/objects.ts";
import type { Libraries } from "../evaluate/semantics.ts";
import { GiveUp, TimedOut } from "../evaluate/syntax.ts";
import { Args, Class, Closure, Dict, type Handle, Namespace, Unknown, type Value, Word } from "../evaluate/values.ts";
import type { LoadedFile } from "../host.ts";
import { namesInCode } from "../text/effects.ts";
import type { UsageText } from "../text/usage.ts";
import { Command } from "./command.ts";
import { type Description, type Library, lateEscapes, type Reading } from "./library.ts";
import type { Argv } from "./raw-arguments.ts";
import { wordList } from "./words.ts";

export type AnyLibrary = Omit<Library, "language">;

export interface Subject extends Setting {
  argv: Argv;
  /** The dotted name of what is called, where the file is not run as a script. */
  entry?: string;
  /** The library that starts it. */
  starter?: AnyLibrary;
  usageOf(file: LoadedFile): UsageText | undefined;
  readProgram(path: string): Command | undefined;
}

const DECLARED_FLAG = /\b(?:add_argument|add_option|make_option)\(\s*["'](--?\w[\w-]*)["']/g;
const MOST_UNCALLED = 60;

class Parsed extends Error {}
const PARSED = new Parsed();

const joinedMarkers = new Map<string, RegExp>();
const markers = new WeakMap<AnyLibrary[], WeakMap<LoadedFile, RegExp | undefined>>();
const mentionedIn = new WeakMap<LoadedFile, Map<AnyLibrary, boolean>>();

export const mentions = (file: LoadedFile, library: AnyLibrary): boolean =>
  remembered(
    remembered(mentionedIn, file, () => new Map()),
    library,
    () => library.mentions.test(file.text),
  );

/** One evaluation of a program, from its start to the place where it parses its command line. */
export class Run implements Reading, Libraries {
  readonly machine: Machine;
  readonly env = new Set<string>();
  readonly words: Handle;
  readonly readProgram: Reading["readProgram"];
  readonly parsers: Command[] = [];
  /** Running the program reaches a parser. */
  reachesParser = false;
  /** How many of `parsers` it reaches. */
  parsersReached = 0;
  failure: GiveUp | undefined;
  private readonly subject: Subject;
  private readonly libraries: AnyLibrary[];
  private readonly firstWord: Value;
  /** How many words the program takes off its command line before it parses the rest. */
  private skipped = { count: 0, isCertain: true };
  /** Dotted names that no library knows. */
  private readonly unclaimed = new Set<string>();
  private readonly commands: Command[] = [];
  /** The commands that the program's own first file made. */
  private readonly ownCommands = new Set<Command>();
  private readonly descriptions: Map<AnyLibrary, Description>;

  constructor(subject: Subject, libraries: AnyLibrary[], firstWord: Value) {
    this.subject = subject;
    this.libraries = libraries;
    this.firstWord = firstWord;
    this.words = wordList(firstWord, (count) => this.noteSkipped(count));
    this.readProgram = subject.readProgram;
    this.machine = new Machine(subject, this);
    this.descriptions = new Map(libraries.map((library) => [library, library.describe(this)]));
  }

  /** The modules on the program's way that use a library, or else its first. */
  private get sources() {
    const { entry, modules } = this.machine;
    const using = modules.all().filter(({ markers }) => markers);
    return (entry.markers || !using.length ? [entry] : using).map(({ source }) => source);
  }

  get text(): string {
    return this.sources.map(({ file }) => file.text).join("\n");
  }

  get code(): string {
    return this.sources.map(({ code }) => code).join("\n");
  }

  get usage(): UsageText | undefined {
    return [this.subject.file, ...this.sources.map(({ file }) => file)].map(this.subject.usageOf).find(Boolean);
  }

  get stage(): Libraries["stage"] {
    if (this.parsers.some(({ parses }) => parses === "final")) return "parsed";
    return this.commands.length ? "declaring" : "before";
  }

  markersOf(file: LoadedFile): RegExp | undefined {
    return remembered(
      remembered(markers, this.libraries, () => new WeakMap()),
      file,
      () => {
        const used = this.libraries.filter((library) => mentions(file, library));
        const source = used.map((library) => library.markers.source).join("|");
        const joined = source ? remembered(joinedMarkers, source, () => new RegExp(source)) : undefined;
        return joined?.test(file.text) ? joined : undefined;
      },
    );
  }

  isLibrary(specifier: string): boolean {
    return this.libraries.some(({ modules }) => modules?.test(specifier));
  }

  resolve(written: string): Value | undefined {
    if (this.unclaimed.has(written)) return undefined;
    const path = written.replace(/^.*\._?vendor(ed)?\./, "");
    for (const description of this.descriptions.values()) {
      const found = description.resolve(path);
      if (found !== undefined) return found;
    }
    const { argv } = this.subject;
    if (path === argv.path) return wordList(this.firstWord, (count) => this.noteSkipped(count), -argv.skipped);
    this.unclaimed.add(written);
    return undefined;
  }

  adopt(method: string, first: Value | undefined, file: LoadedFile): Value | undefined {
    for (const [library, { adopt }] of this.descriptions) {
      const found = adopt && mentions(file, library) ? adopt(method, first) : undefined;
      if (found !== undefined) return found;
    }
    return undefined;
  }

  copyOf(className: string): Value | undefined {
    for (const { copyOf } of this.descriptions.values()) {
      const found = copyOf?.(className);
      if (found !== undefined) return found;
    }
    return undefined;
  }

  newCommand(parser: string): Command {
    const command = new Command(parser);
    this.commands.push(command);
    if (this.machine.callingModule === this.machine.entry) this.ownCommands.add(command);
    return command;
  }

  parse(command: Command, how: "final" | "partly" = "final"): void {
    this.machine.registrations.settle();
    lateEscapes.get(command)?.();
    if (command.parses !== "final") command.parses = how;
    this.parsers.push(command);
    if (how === "final" && this.machine.isCertain) throw PARSED;
  }

  parserIn(body: Closure, values: Value[]): Command | undefined {
    const before = this.parsers.length;
    this.attempt(() => this.machine.call(body, new Args(values), { always: true }));
    return this.parsers.splice(before)[0];
  }

  /** Runs the program. With `alsoUncalled`, then calls the functions of its file that nothing called. */
  run({ alsoUncalled }: { alsoUncalled: boolean }): this {
    const { machine } = this;
    const hasEnded = this.attempt(() => this.start());
    this.parsersReached = this.parsers.length;
    this.reachesParser = this.parsersReached > 0;
    this.attempt(() => machine.registrations.settle());
    if (alsoUncalled && (!hasEnded || machine.semantics.isPython)) this.callUncalled();
    for (const description of this.descriptions.values()) this.attempt(() => description.finish?.());
    return this;
  }

  private start(): void {
    const { machine } = this;
    const { entry, starter } = this.subject;
    machine.entry.run(entry === undefined ? machine.modules.startsProgram(machine.entry) : undefined);
    if (entry === undefined) return;
    const names = entry.split(".").filter(Boolean);
    const target = names.reduce<Value>(
      (object, name) => getMember(object, name, machine),
      new Namespace(machine.entry),
    );
    const start = starter && this.descriptions.get(starter)?.start;
    if (start) start(target);
    else if (target instanceof Unknown) machine.calls.noteHandOver(target.path ?? target.memberOf ?? entry);
    else machine.call(target, new Args(), { always: true });
  }

  /** Whether the work ended early, at the parser or by giving up. */
  private attempt(work: () => unknown): boolean {
    try {
      work();
      return false;
    } catch (error) {
      if (error !== PARSED && !(error instanceof GiveUp)) throw error;
      if (error instanceof TimedOut || (error instanceof GiveUp && this.stage !== "parsed")) this.failure ??= error;
      this.machine.branchDepth = 0;
      return true;
    }
  }

  /** The functions and methods of the first file that lead to declarations. */
  private relevantFunctions(): Closure[] {
    const { entry } = this.machine;
    return entry.source.statements
      .filter(({ role, code }) => role !== "import" && role !== "guard" && entry.isRelevant(code))
      .flatMap(({ writes }) => writes.map((name) => entry.lookUp(name) ?? null))
      .flatMap((value) => functionsIn(value))
      .filter((closure) => closure.scope.module === entry && isRelevant(closure));
  }

  /** Something outside the file may start it, so call what nothing in it called: `main` first, helpers last. */
  private callUncalled(): void {
    const { machine } = this;
    const isCalledBy = ({ node }: Closure, others: Closure[]) =>
      others.some((other) => other.node !== node && other.node.code.includes(`${node.name}(`));
    let all: Closure[] = [];
    if (machine.entry.markers) this.attempt(() => (all = this.relevantFunctions()));
    for (let round = 0; round < MOST_UNCALLED && !this.failure; round++) {
      const left = all.filter(({ node }) => !machine.calls.followed.has(node)).slice(0, 200);
      const next =
        left.find(({ node }) => node.name === "main") ?? left.find((closure) => !isCalledBy(closure, left)) ?? left[0];
      if (!next) return;
      machine.calls.followed.add(next.node);
      this.attempt(() => {
        const instance = next.owner && machine.call(next.owner, new Args([new Unknown()]));
        const method = instance && getMember(instance, next.node.name, machine);
        machine.calls.callBlindly(method instanceof Closure ? method : next);
      });
    }
  }

  private noteSkipped(count: number): void {
    if (count > this.skipped.count && !this.parsers.length) this.skipped = { count, isCertain: this.machine.isCertain };
  }

  /** Words that a program takes by their place stand before all that its parser declares. */
  addSkippedOperands(root: Command): void {
    const { count, isCertain } = this.skipped;
    if (!count || root.parser === "argv") return;
    if (!isCertain || count > 4) return void root.miss("it takes words off the command line before it parses the rest");
    for (const draft of root.arguments) if (draft.flags) draft.afterOperands = count;
    const first = this.firstWord instanceof Word ? this.firstWord.variable : undefined;
    const names = Array.from({ length: count }, (_, at) => (at === 0 && first) || `arg${at + 1}`);
    root.arguments.unshift(...names.map((name) => ({ name, required: true })));
  }

  /** For a program whose way to its parser was not found. Another program that it imports has a parser too. */
  private unreachedParser(): Command | undefined {
    const roots = this.commands.filter((command) => !command.parent);
    const filled = roots.filter((command) => command.size);
    const own = filled.filter((command) => this.ownCommands.has(command));
    const [first, second] = own.length ? own : filled;
    if (second) return new Command("argv").miss("it has several parsers, and which of them runs is not known");
    return first ?? roots[0];
  }

  /** The program's own command, among the parsers that it made. */
  root(): Command | undefined {
    const largest = (commands: Command[]) =>
      commands.reduce<Command | undefined>((best, each) => (best && best.size >= each.size ? best : each), undefined);
    const finals = this.parsers.filter((command) => command.parses === "final" && !command.parent);
    const root =
      (this.reachesParser ? finals[0] : undefined) ??
      finals.find((command) => command.size) ??
      largest(this.parsers.filter((command) => command.size && !command.parent)) ??
      finals[0] ??
      this.unreachedParser() ??
      (this.failure ? new Command("argv") : undefined);
    if (!root) return undefined;
    this.markGaps(root);
    if (!root.size && !root.parses && root.complete) return undefined;
    // A first parser that picks out `--config` reads the same command line.
    for (const early of this.parsers) {
      if (early === root || early.parses !== "partly" || early.parser !== root.parser) continue;
      for (const draft of early.arguments) if (draft.flags && !root.declares(draft)) root.add(draft);
    }
    return root;
  }

  markGaps(root: Command): void {
    const { broken, registrations, modules, entry } = this.machine;
    if (this.failure) root.miss(this.failure.message);
    for (const path of broken) root.miss(`${path} has a syntax error`);
    if (registrations.isCutShort) root.miss("it imports too many modules to search them all");
    if (modules.lost.length && root.children.length && registrations.isShared)
      root.missChildren(`it imports ${modules.lost[0]}, which was not found`);
    const seen = new Set(this.commands.flatMap((command) => command.arguments.flatMap(({ flags = [] }) => flags)));
    const unseen = namesInCode(entry.source.file.text, entry.source.code, DECLARED_FLAG).find(
      (flag) => !seen.has(flag) && !/^--?(h|help|[vV]|version)$/.test(flag),
    );
    if (unseen && typeof this.firstWord !== "string")
      root.miss(`${unseen} is declared in code that could not be followed`);
  }
}

function functionsIn(value: Value, depth = 0): Closure[] {
  if (value instanceof Closure) return [value];
  if (depth > 1) return [];
  if (value instanceof Dict && !value.instanceOf)
    return [...value.entries.values()].flatMap((each) => functionsIn(each, depth + 1));
  if (!(value instanceof Class)) return [];
  const { scope, node } = value;
  return node
    .members()
    .flatMap(({ name, code }) =>
      name && scope.module.isRelevant(code) ? functionsIn(scope.get(name) ?? null, 2) : [],
    );
}

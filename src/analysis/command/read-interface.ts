import type { ParserName } from "../../catalog/record.ts";
import type { Language } from "../evaluate/language.ts";
import { Machine } from "../evaluate/machine.ts";
import { getMember } from "../evaluate/objects.ts";
import { GiveUp, type Statement } from "../evaluate/syntax.ts";
import { Args, Closure, subjectOf, Unknown } from "../evaluate/values.ts";
import { namesInCode } from "../text/effects.ts";
import type { UsageText } from "../text/usage.ts";
import { Command } from "./command.ts";
import type { Library, Reading } from "./library.ts";

export interface Declared {
  root: Command | undefined;
  /** Running the file reaches the parser. */
  parsesOnLoad: boolean;
  /** Where a module holds several programs: each by the name of its function. */
  entryPoints: Map<string, Command>;
  env: string[];
}

export interface Subject {
  text: string;
  code: string;
  usage: UsageText | undefined;
  statements(): Statement[];
  warn(message: string): void;
}

const DECLARED_FLAG = /\b(?:add_argument|add_option|make_option)\(\s*["'](--?\w[\w-]*)["']/g;

class Parsed extends Error {}
const PARSED = new Parsed();

/** Finds the command line that a Python or JavaScript file declares with any of these libraries. */
export function readDeclared(subject: Subject, language: Language, libraries: Library[]): Declared | undefined {
  const mentioned = libraries.filter(({ mentions }) => mentions.test(subject.text));
  for (const isLastResort of [false, true]) {
    const chosen = mentioned.filter((library) => Boolean(library.isLastResort) === isLastResort);
    const declared = chosen.length ? new Run(subject, language, chosen).read() : undefined;
    if (declared?.root) return declared;
  }
  return undefined;
}

class Run implements Reading {
  readonly machine: Machine;
  readonly text: string;
  readonly code: string;
  readonly usage: UsageText | undefined;
  readonly env = new Set<string>();
  private readonly commands: Command[] = [];
  private readonly parsers: Command[] = [];
  private readonly descriptions;
  private readonly warn: (message: string) => void;
  private gaveUp = false;

  constructor(subject: Subject, language: Language, libraries: Library[]) {
    ({ text: this.text, code: this.code, usage: this.usage, warn: this.warn } = subject);
    const first = <Found>(ask: (description: (typeof this.descriptions)[number]) => Found | undefined) => {
      for (const description of this.descriptions) {
        const found = ask(description);
        if (found !== undefined) return found;
      }
      return undefined;
    };
    this.machine = new Machine(subject.statements(), language, {
      markers: new RegExp(libraries.map(({ markers }) => markers.source).join("|")),
      resolve: (path) => first((description) => description.resolve(path)),
      adopt: (method, value) => first((description) => description.adopt?.(method, value)),
    });
    this.descriptions = libraries.map((library) => library.describe(this));
  }

  newCommand(parser: ParserName): Command {
    const command = new Command(parser);
    this.commands.push(command);
    return command;
  }

  parse(command: Command, how: "final" | "partly" = "final"): void {
    if (command.parses !== "final") command.parses = how;
    this.parsers.push(command);
    if (how === "final" && this.machine.isCertain) throw PARSED;
  }

  read(): Declared {
    const { machine } = this;
    const entryPoints = new Map<string, Command>();
    const ended = this.attempt(() => machine.module.run());
    const parsesOnLoad = this.parsers.length > 0;
    if (!ended || machine.language.isPython) this.callTheRest(entryPoints);
    for (const description of this.descriptions) description.finish?.();

    for (const [name, value] of machine.module.scope.variables) {
      const command = subjectOf(value, Command);
      if (command) entryPoints.set(name, command);
    }
    const root = this.chooseRoot();
    if (root && this.hasUnseenFlags()) root.complete = false;
    for (const [name, command] of entryPoints)
      if (command === root || command.parent || !command.size) entryPoints.delete(name);
    return { root, parsesOnLoad, entryPoints, env: [...this.env] };
  }

  /** Whether the source plainly declares a flag that reached none of its parsers. */
  private hasUnseenFlags(): boolean {
    const seen = new Set(this.commands.flatMap((command) => command.arguments.flatMap(({ flags = [] }) => flags)));
    return namesInCode(this.text, this.code, DECLARED_FLAG).some(
      (flag) => !seen.has(flag) && !/^--?(h|help|[vV]|version)$/.test(flag),
    );
  }

  /** Whether the work ended early, at the parser or by giving up. */
  private attempt(work: () => unknown): boolean {
    try {
      work();
      return false;
    } catch (error) {
      if (error instanceof GiveUp && !this.parsers.length) {
        this.gaveUp = true;
        this.warn(`its arguments were read only in part: ${error.message}`);
      } else if (error !== PARSED && !(error instanceof GiveUp)) throw error;
      this.machine.doubt = 0;
      return true;
    }
  }

  /** An entry point is called from outside the file, so call what nothing in it called: `main` first, helpers last. */
  private callTheRest(entryPoints: Map<string, Command>): void {
    const { machine } = this;
    const isLeft = ({ node }: Closure) => !machine.calls.followed.has(node) && machine.module.isHot(node.code);
    const isCalledBy = ({ node }: Closure, others: Closure[]) =>
      others.some(
        (other) =>
          other.node !== node && other.node.code.includes(`${node.name}(`) && !node.code.includes(other.node.code),
      );
    for (let round = 0; round < 60 && !this.gaveUp; round++) {
      const left = machine.closures.filter(isLeft).slice(0, 200);
      const next =
        left.find(({ node }) => node.name === "main") ?? left.find((closure) => !isCalledBy(closure, left)) ?? left[0];
      if (!next) return;
      machine.calls.followed.add(next.node);
      const [commandsBefore, parsersBefore] = [this.commands.length, this.parsers.length];
      this.attempt(() => {
        const instance = next.owner && machine.call(next.owner, new Args([new Unknown()]));
        const method = instance && getMember(instance, next.node.name, machine);
        machine.calls.callBlindly(method instanceof Closure ? method : next);
      });
      const parser = this.parsers[parsersBefore] ?? this.commands[commandsBefore];
      if (parser && !next.owner) entryPoints.set(next.node.name, parser);
    }
  }

  private chooseRoot(): Command | undefined {
    const roots = this.commands.filter((command) => !command.parent);
    const largest = (commands: Command[]) =>
      commands.reduce<Command | undefined>((best, each) => (best && best.size >= each.size ? best : each), undefined);
    const finals = this.parsers.filter((command) => command.parses === "final" && !command.parent);
    const root =
      finals.find((command) => command.size) ??
      largest(this.parsers.filter((command) => command.size && !command.parent)) ??
      finals[0] ??
      largest(roots) ??
      (this.gaveUp ? new Command("argv") : undefined);
    if (root && this.gaveUp) root.complete = false;
    if (!root || (!root.size && !root.parses && root.complete)) return undefined;
    // A first parser that picks out `--config` reads the same command line.
    for (const early of this.parsers.filter(
      (command) => command !== root && command.parses === "partly" && command.parser === root.parser,
    )) {
      for (const draft of early.arguments)
        if (draft.flags && !root.arguments.some(({ flags }) => flags?.some((flag) => draft.flags?.includes(flag))))
          root.add(draft);
    }
    return root;
  }
}

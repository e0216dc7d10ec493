import { type AndOr, type Case, type For, forEachChild, type If, type SyntaxNode, type While } from "unbash";
import { Command, type Draft } from "../../../analysis/command/command.ts";
import { mergeAliases } from "../../../analysis/command/getopt-spec.ts";
import { GiveUp, withinDepth } from "../../../analysis/evaluate/syntax.ts";
import { matchesOf } from "../../../analysis/text/matching.ts";
import { Cursor } from "./cursor.ts";
import { callByWord, type FunctionCall, functionCommands } from "./function-commands.ts";
import { addOption, flagsOfArm, optionsOfArm, optionsOfGetopt, optionsOfGetopts, showsHelp } from "./options.ts";
import { demand, Positionals, readModifier } from "./positionals.ts";
import type { Arm, ShellScript } from "./script.ts";
import { descendants } from "./script.ts";

const MOST_STEPS = 50_000;
const TOUCHES_ARGUMENTS = /\$\{?[1-9@*#]|\b(shift|getopts?)\b|\bfor +\w+ *(;|\n|do\b)/;
const ALL_WORDS = /^"?\$(\{1\+"\$@"\}|[@*]|\{[@*]\})"?$/;
const GIVES_UP = /\b(exit|die|fatal|fail|abort|err(or)?|return +1|\w*usage\w*|\w*help)\b/i;
const NAMES_A_COMMAND = /c(om)?m(an)?d|action|verb|^op(eration)?$|task|^sub|^\d/i;
const SEARCHED_FLAG = /(?<![\w-])--?[A-Za-z][\w-]*/g;
const PRINTS = /^(\[|echo|printf|test|set|local|export|log\w*|:)$/;

/** An arm such as `-*)` or `*-*)` that does not refuse what it matches. */
function takesUnnamedFlags(arm: Arm): boolean {
  const isWild = (pattern: string) => pattern.includes("-") && /[*?[(]/.test(pattern) && /^[-*?[]/.test(pattern);
  const refuses = GIVES_UP.test(arm.code) && !/\b(if|case)\b|\w=/.test(arm.code);
  return !flagsOfArm(arm).length && arm.patterns.some(isWild) && !refuses;
}

/** A loop over the words of the command line. */
interface WordLoop {
  /** How many each turn drops after its `case`. */
  shiftsAfter: number;
  /** The position from which a flag can stand without taking the place of an operand. */
  flagsFrom: number;
  stopsAtOperand: boolean;
}

/** Follows a script's command line from its top, into each function that is handed `"$@"`. */
export class Walk {
  readonly root = new Command("argv");
  readonly everyPositionals = [new Positionals(this.root)];
  /** The functions that do the work of subcommands, where the script runs the one that its word names. */
  readonly functionNames = new Map<Command, string>();
  /** How it makes such a function's name. */
  functionCall: FunctionCall | undefined;
  doubleDash = false;
  private positionals = this.everyPositionals[0] as Positionals;
  private cursor = new Cursor();
  private loop: WordLoop | undefined;
  private doubt = 0;
  private steps = 0;
  /** The commands whose options `getopt` names, so that their arms only tell which are aliases. */
  private readonly specified = new Set<Command>();
  private readonly calling: string[] = [];
  private readonly script: ShellScript;

  constructor(script: ShellScript) {
    this.script = script;
  }

  private get command(): Command {
    return this.positionals.command;
  }

  private touchesArguments(code: string): boolean {
    return TOUCHES_ARGUMENTS.test(code) || this.cursor.isMentionedIn(code);
  }

  readonly visit: (node: SyntaxNode) => void = withinDepth((node) => {
    if (++this.steps > MOST_STEPS) throw new GiveUp("following it takes too many steps");
    const code = this.script.codeOf(node);
    if (!this.touchesArguments(code)) return;
    switch (node.type) {
      case "Function":
        return;
      case "While":
      case "For":
        return this.visitLoop(node, code);
      case "Case":
        return this.visitCase(node);
      case "If":
        return this.visitIf(node);
      case "AndOr":
        return this.visitList(node);
      case "Command":
      case "TestCommand":
      case "ArithmeticCommand":
      case "Word":
        return this.visitSimple(node, code);
      default:
        forEachChild(node, this.visit);
    }
  });

  private visitAll(nodes: readonly SyntaxNode[]): void {
    for (const node of nodes) this.visit(node);
  }

  /** Runs code that may not run. What it shifts away does not count afterwards. */
  private perhaps(work: () => void): void {
    const { shifted } = this.cursor;
    this.doubt++;
    work();
    this.doubt--;
    this.cursor.shifted = shifted;
  }

  private declare(option: Draft, parser: Command["parser"], position: number): void {
    if (this.root.parser === "argv" || this.root.parser === "case") this.root.parser = parser;
    const comesLate = this.positionals.dispatchAt !== undefined && !this.loop;
    const afterCommand = comesLate || this.isDispatched || undefined;
    this.positionals.placeOption(addOption(this.command, { ...option, afterCommand }), position);
  }

  /** The current command has already taken its subcommand's name off the front. */
  private get isDispatched(): boolean {
    return this.cursor.shifted >= (this.positionals.dispatchAt ?? Infinity);
  }

  /** As in `[[ $* =~ --force ]]`. What else such a test looks for is not known. */
  private readFlagSearch(text: string): void {
    for (const [flag] of matchesOf(text, SEARCHED_FLAG))
      this.declare({ flags: [flag], takesValue: false, type: "boolean" }, "case", Infinity);
    this.command.miss("it searches its whole command line for flags");
  }

  private visitSimple(node: SyntaxNode, code: string): void {
    const text = this.script.textOf(node);
    const usesAll = /\$\{?[@*]/.test(code);
    if (usesAll && code.startsWith("[") && code.includes("=") && /-\w/.test(text)) {
      this.readFlagSearch(text.slice(text.indexOf("=")));
      return;
    }
    if (node.type === "Command" && this.readFunctionCall(node)) return;
    for (const call of usesAll ? descendants(node, "Command") : []) {
      const name = call.name?.text ?? "";
      const words = call.args.map((word) => word.text);
      if (/getopt\}?"?$/i.test(name) && words.some((word) => ALL_WORDS.test(word))) {
        const options = optionsOfGetopt(call, this.script);
        if (options) this.specified.add(this.command);
        for (const option of options ?? []) this.declare(option, "getopt", this.cursor.shifted + 1);
        return;
      }
      const body = ALL_WORDS.test(words[0] ?? "") && this.script.functions.get(name);
      if (body) {
        this.follow(name, body);
        return;
      }
      // Whatever is handed every word may take any of them for a flag.
      const hasParsed = this.command.arguments.length > 0 && name !== "grep";
      if (words.some((word) => ALL_WORDS.test(word)) && !PRINTS.test(name) && !hasParsed) this.command.complete = false;
    }
    if (!/^(eval +)?set +--/.test(code)) this.noteUses(code, node.pos);
  }

  private readFunctionCall(node: Extract<SyntaxNode, { type: "Command" }>): boolean {
    const call = node.name?.text.includes("$") && !this.loop ? callByWord(node, this.cursor) : undefined;
    const isFirst = this.command === this.root && !this.functionCall && call?.position === 1;
    const functions = call && isFirst ? functionCommands(this.script, call.prefix) : [];
    if (!call || !functions.length) return false;
    this.functionCall = call;
    const arms = functions.map(({ word, body, comment }) => ({ patterns: [word], body: [body], code: "", comment }));
    const outer = this.cursor;
    this.cursor = Object.assign(new Cursor(), { shifted: call.skipped });
    this.readSubcommands(arms, call.position, false);
    this.cursor = outer;
    this.root.missChildren("it runs any function that it is given the name of");
    for (const child of this.root.children) {
      const found = functions.find(({ word }) => word === child.name);
      if (found) this.functionNames.set(child, found.name);
    }
    return true;
  }

  private follow(name: string, body: SyntaxNode): void {
    if (this.calling.includes(name) || this.calling.length > 8) return;
    const outer = this.cursor;
    this.cursor = outer.copy();
    this.calling.push(name);
    this.visit(body);
    this.calling.pop();
    outer.variables = this.cursor.variables;
    this.cursor = outer;
  }

  private noteUses(code: string, start: number): void {
    for (const use of this.cursor.advance(code)) {
      if (use.is === "rest") this.positionals.takeRest(use.position, use.variable);
      else if (!this.loop) {
        const draft = this.positionals.noteRead(use.position, use.variable);
        const from = start + use.offset;
        readModifier(this.script.text.slice(from, from + use.modifier.length), draft, !this.doubt);
      }
    }
  }

  /** An `if` whose branches each compare one word of the command line with a name works as a `case` does. */
  private readDispatch(node: If): boolean {
    const branches = [node, ...node.elif].map(({ clause, then }) => {
      const [, word = "", name = ""] =
        this.script.textOf(clause).match(/^\[+ +("?\$\{?\w+\}?"?) +==? +["']?([a-z][\w:-]*)["']? +\]+;?\s*$/) ?? [];
      const code = then.commands.map((part) => this.script.codeOf(part)).join("\n");
      return {
        position: this.cursor.positionOf(word),
        patterns: [name],
        body: then.commands,
        code,
        comment: undefined,
      };
    });
    const position = branches[0]?.position;
    const refusal = node.else?.commands.map((part) => this.script.codeOf(part)).join("\n") ?? "";
    if (position === undefined || this.loop || branches.length < 2 || !GIVES_UP.test(refusal)) return false;
    // Branches that only set variables choose a value, and no subcommand.
    if (branches.some((each) => each.position !== position || /^(\w+=\S*\s*)+$/.test(each.code))) return false;
    this.readSubcommands(branches, position, true);
    return true;
  }

  private visitIf(node: If): void {
    if (node.elif.length && this.readDispatch(node)) return;
    this.visitCondition(node.clause, node.then.commands, false);
    for (const { clause, then } of node.elif) this.perhaps(() => this.visitCondition(clause, then.commands, false));
    this.perhaps(() => this.visitAll(node.else?.commands ?? []));
  }

  /** In `a && b || c`, all but the last command are the test. */
  private visitList(node: AndOr): void {
    const [commands, operators] = [node.commands.slice(0, -1), node.operators.slice(0, -1)];
    const [first] = commands;
    if (!first) return;
    const test = operators.length ? { ...node, commands, operators, end: commands.at(-1)?.end ?? node.end } : first;
    this.visitCondition(test, node.commands.slice(-1), node.operators.at(-1) === "||");
  }

  private visitCondition(condition: SyntaxNode, body: readonly SyntaxNode[], isNegated: boolean): void {
    const test = this.script.textOf(condition);
    const code = body.map((part) => this.script.codeOf(part)).join("\n");
    const compared = matchesOf(test, /("?x?\$\{?\w+(?::?-)?\}?"?) +==? +["']?x?(--?\w[\w-]*(?:=["']?\*)?)/g);
    const position = /\besac\b/.test(test) ? undefined : this.cursor.positionOf(compared[0]?.[1] ?? "");
    if (position !== undefined) {
      const patterns = compared.map(([, , flag = ""]) => flag.replace(/["']/, ""));
      this.readOptions([{ patterns, body, code, comment: undefined }], position);
    } else {
      if (/\$\{?[@*].*\| *grep\b|\bgrep\b.*<<< *"?\$\{?[@*]/.test(test))
        this.readFlagSearch(test.slice(test.indexOf("grep")).replace(/ -[a-zA-Z]+\b/g, ""));
      this.visit(condition);
      if (!this.doubt && !this.loop && GIVES_UP.test(code) && !/\b(if|case)\b/.test(code))
        demand(test, isNegated, this.cursor, this.positionals);
      this.perhaps(() => this.visitAll(body));
    }
  }

  private visitLoop(node: While | For, code: string): void {
    const head = code.slice(0, node.body.pos - node.pos).replace(/\bdo\s*$/, "");
    if (/\bgetopts\b/.test(head)) {
      const { options, isComplete } = optionsOfGetopts(node, this.script);
      // A script may tell getopts to start after its first words.
      const start = Number(this.script.code.slice(0, node.pos).match(/\bOPTIND=(\d+)\s*$/)?.[1] ?? 1);
      for (const option of options)
        this.declare({ ...option, heeded: "before-operands" }, "getopts", this.cursor.shifted + start);
      this.command.complete &&= isComplete;
      return;
    }
    const [, variable, from = "1"] = head.match(/^for +(\w+)(?: +in +"?\$\{?[@*](?:: *(\d))?\}?"?)?[\s;]*$/) ?? [];
    const isOverWords = variable !== undefined || (node.type === "While" && /(?<![\w$-])shift\b/.test(code));
    if (!isOverWords) {
      this.perhaps(() => forEachChild(node, this.visit));
      return;
    }
    const [outer, outerLoop, known] = [this.cursor, this.loop, this.command.arguments.length];
    this.cursor = outer.copy();
    if (variable) this.cursor.variables.set(variable, outer.shifted + Number(from));
    const statements = node.body.commands;
    const shifts = statements
      .filter(({ command }) => command.type === "Command")
      .map((command) => {
        const after = new Cursor();
        after.advance(this.script.codeOf(command));
        return { start: command.pos, count: after.shifted };
      });
    // A loop that goes on only while the word starts with a dash, or that leaves at one that does not.
    const headText = this.script.textOf(node).slice(0, head.length);
    const stopsAtOperand = /(=~?|==) *["'^]*-|#-/.test(headText) || this.leavesAtOperand(node, statements);
    const removesFlags = /(?<![\w$-])shift\b/.test(code);
    const taken = stopsAtOperand ? outer.shifted : Math.max(outer.shifted, this.positionals.lastAssigned);
    if (from !== "1") this.positionals.noteRead(outer.shifted + Number(from) - 1, undefined);
    const flagsFrom = removesFlags || stopsAtOperand ? taken + 1 : Infinity;
    for (const statement of [...(node.type === "While" ? node.clause.commands : []), ...statements].slice(0, 200)) {
      const later = shifts.filter(({ start }) => start > statement.pos);
      this.loop = { shiftsAfter: later.reduce((sum, { count }) => sum + count, 0), flagsFrom, stopsAtOperand };
      this.visit(statement);
    }
    [this.cursor, this.loop] = [outer, outerLoop];
    if (known === this.command.arguments.length && !this.specified.has(this.command))
      this.positionals.takeRest(outer.shifted + Number(from), variable);
  }

  /** Whether a loop over the words ends, or ends the script, at a word that is no flag. */
  private leavesAtOperand(loop: SyntaxNode, statements: readonly SyntaxNode[]): boolean {
    const [choice] = descendants(loop, "Case");
    if (!choice) return statements.some((each) => /\belse\s+break\b|\|\| *break\b/.test(this.script.codeOf(each)));
    const fallback = this.script.armsOf(choice).find(({ patterns }) => patterns.includes("*"));
    if (!fallback) return false;
    const isConditional = /\b(if|case)\b|&&|\|\|/.test(fallback.code);
    return !isConditional && (/\bbreak\b/.test(fallback.code) || GIVES_UP.test(fallback.code));
  }

  private visitCase(node: Case): void {
    const subject = node.word;
    const position = this.cursor.positionOf(this.script.codeOf(subject));
    const arms = this.script.armsOf(node);
    if (position === undefined) {
      const patterns = arms.flatMap((arm) => arm.patterns).join(" ");
      if (/\$\{?[@*]/.test(this.script.codeOf(subject)) && patterns.includes("-")) this.readFlagSearch(patterns);
      else this.noteUses(this.script.codeOf(subject), subject.pos);
      for (const arm of arms) this.perhaps(() => this.visitAll(arm.body));
      return;
    }
    this.readOptions(arms, position);
    const isWord = (pattern: string) => /^[A-Za-z][\w:.-]*$/.test(pattern);
    const named = arms.filter(
      (arm) => arm.patterns.some(isWord) && !flagsOfArm(arm).length && !showsHelp(arm.patterns, arm.code),
    );
    const fallback = arms.find(({ patterns }) => patterns.includes("*"));
    const rejects = fallback !== undefined && GIVES_UP.test(fallback.code) && !/\w=/.test(fallback.code);
    const isValue =
      !NAMES_A_COMMAND.test(subject.text.match(/\w+/)?.[0] ?? "") || named.every(({ code }) => !/\w/.test(code));
    if (named.length && (!isValue || named.some(({ code }) => code.includes("$@"))))
      this.readSubcommands(named, position, rejects && !arms.some(({ patterns }) => patterns.includes("")));
    else if (!this.loop) {
      if (named.length && rejects && !arms.some((arm) => arm !== fallback && /^[^-]*[*?[]/.test(arm.patterns.join()))) {
        const draft = this.positionals.at(position);
        draft.choices = named.flatMap(({ patterns }) => patterns.filter(isWord));
        // With no word there, the script takes the arm that refuses.
        if (!this.doubt && !arms.some(({ patterns }) => patterns.includes(""))) draft.required ??= true;
      }
      for (const arm of named) this.perhaps(() => this.visitAll(arm.body));
    }
    if (!fallback || rejects) return;
    if (!this.loop) this.perhaps(() => this.visitAll(fallback.body));
    else this.readOperands(fallback, position);
  }

  private readOptions(arms: Arm[], position: number): void {
    this.doubleDash ||= arms.some(({ patterns }) => patterns.includes("--"));
    if (this.specified.has(this.command)) {
      const groups = arms
        .flatMap((arm) => optionsOfArm(arm, this.cursor.copy(), position, 0))
        .map(({ flags = [] }) => flags);
      const helpFlags = arms.map(flagsOfArm).filter((flags) => flags.includes("--help"));
      this.command.arguments.splice(0, Infinity, ...mergeAliases(this.command.arguments, [...groups, ...helpFlags]));
      return;
    }
    const { loop } = this;
    // With no loop, one `case` sees one word. An arm that leaves its flag in place shares that word with the operand.
    const shifts = arms.some(({ code }) => /\bshift\b/.test(code));
    const order: Draft = loop
      ? { heeded: loop.stopsAtOperand ? "before-operands" : undefined }
      : { heeded: "in-place", exclusiveGroup: shifts ? {} : this.positionals.rivalsAt(position) };
    for (const arm of arms) {
      for (const option of optionsOfArm(arm, this.cursor.copy(), position, loop?.shiftsAfter ?? 0))
        this.declare({ ...option, ...order }, "case", loop?.flagsFrom ?? position);
      if (takesUnnamedFlags(arm)) this.command.miss("it takes flags by a pattern");
    }
  }

  /** The last arm of an option loop, which keeps the words that are no flags. */
  private readOperands({ code }: Arm, position: number): void {
    const kept = this.cursor
      .copy()
      .advance(code)
      .filter((use) => use.is === "word" && use.position === position && use.variable);
    if (/\w\+=|(\w+)="?\$\{?\1\b/.test(code)) this.positionals.takeRest(position, code.match(/(\w+)\+?=/)?.[1]);
    else for (const [index, { variable }] of kept.entries()) this.positionals.at(position + index).name ??= variable;
  }

  private readSubcommands(arms: Arm[], position: number, isNeeded: boolean): void {
    const [outer, outerCursor, outerLoop, outerDoubt] = [this.positionals, this.cursor, this.loop, this.doubt];
    if (position <= outer.base) return;
    if (this.root.parser === "argv") this.root.parser = "case";
    outer.dispatchAt ??= position;
    outer.command.needsCommand = isNeeded && !outerLoop && !outerDoubt;
    for (const arm of arms) {
      const words = arm.patterns.filter((pattern) => /^[A-Za-z][\w:.-]*$/.test(pattern));
      // An arm that passes its word on serves several commands; in any other, the words are aliases.
      const isShared =
        outerCursor
          .copy()
          .advance(arm.code)
          .some((use) => use.is === "word" && use.position === position) || !/\w/.test(arm.code);
      for (const [name, ...aliases] of isShared
        ? words.map((word) => [word])
        : [words.toSorted((a, b) => Number(a.length < 3) - Number(b.length < 3))]) {
        const child =
          outer.command.children.find((each) => each.name === name) ?? outer.command.attach(new Command("case"), name);
        Object.assign(child, { aliases, description: child.description ?? arm.comment });
        const own =
          this.everyPositionals.find(({ command }) => command === child) ?? new Positionals(child, outer, position);
        if (!this.everyPositionals.includes(own)) this.everyPositionals.push(own);
        [this.positionals, this.cursor, this.loop, this.doubt] = [own, outerCursor.copy(), undefined, 0];
        this.visitAll(arm.body);
      }
    }
    [this.positionals, this.cursor, this.loop, this.doubt] = [outer, outerCursor, outerLoop, outerDoubt];
  }
}

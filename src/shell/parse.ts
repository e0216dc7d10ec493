import { type Assignment, type Command, type ParsedScript, parse, type Word } from "unbash";
import { unlessEmpty } from "../util/json.ts";
import { lineIndex } from "../util/text.ts";
import type { SimpleCommand } from "./simple-commands.ts";
import { simpleCommands } from "./simple-commands.ts";
import type { Step } from "./step.ts";
import { maskTemplates, unmaskTemplates, variableName } from "./templates.ts";

const LONGEST_STEP = 2000;
/** A template's `if` and `end` leave nothing of their own in a word. */
const CONTROL_TEMPLATE = /\{\{-? *(if|else|end|range|with)\b.*?\}\}/g;

export function wordValue(word: Word | Assignment): string {
  if (word.type === "Word") return unmaskTemplates(word.value);
  return unmaskTemplates(word.value.type === "Word" ? `${word.name}=${word.value.value}` : word.text);
}

export const commandWords = ({ name, args }: Command) => (name ? [name, ...args] : []);

/** Shell code with its syntax tree. Templates are masked in the tree, and not in `text`. */
export class ShellSource {
  readonly text: string;
  readonly tree: ParsedScript;
  private readonly lineAt: (offset: number) => number;

  /** A script's file holds no templates. */
  constructor(text: string, { hasTemplates = true } = {}) {
    this.text = text;
    this.tree = parse(hasTemplates ? maskTemplates(text) : text);
    this.lineAt = lineIndex(text);
  }

  get isBroken(): boolean {
    return (this.tree.errors?.length ?? 0) > 0;
  }

  /** Undefined for a command that only sets variables. */
  toStep({ node, reader, cwd, ...around }: SimpleCommand, firstLine = 1): Step | undefined {
    const argv = commandWords(node).flatMap((word) => {
      const value = wordValue(word);
      return value.includes("{{") ? value.replace(CONTROL_TEMPLATE, "") || [] : value;
    });
    if (!argv.length) return undefined;
    const input = node.redirects.map((each) => {
      if (each.type === "HereDoc") return each.body.text;
      return each.type === "HereString" ? each.target?.value : undefined;
    });
    return {
      argv,
      text: this.oneLine(node),
      line: firstLine + this.lineAt(node.pos) - 1,
      env: unlessEmpty(node.prefix.flatMap((each) => (each.type === "Assignment" ? wordValue(each) : []))),
      redirects: unlessEmpty(node.redirects.map((each) => this.oneLine(each))),
      input: input.find(Boolean),
      cwd: cwd && unmaskTemplates(cwd),
      isConditional: around.isConditional,
      isBackground: around.isBackground,
      isPart: around.isSubstituted || around.readsPipe || reader !== undefined || undefined,
      readBy: reader && this.oneLine(reader),
    };
  }

  commentOn({ pos, end }: Command): string | undefined {
    const { text } = this;
    if (!text.includes("#")) return undefined;
    const beside = text.slice(end, end + 300).match(/^[^\n"']*?\s#+ *(.*)/);
    if (beside && !beside[0].includes("\n")) return beside[1];
    return text.slice(Math.max(pos - 300, 0), pos).match(/(?:^|\n)[ \t]*#+ +(.*)\n[^\n]*$/)?.[1];
  }

  private oneLine({ pos, end }: { pos: number; end: number }): string {
    const written = this.text.slice(pos, Math.min(end, pos + LONGEST_STEP));
    return written.includes("\n") ? written.replace(/[ \t]*\\\n\s*/g, " ") : written;
  }
}

/** The steps of some shell code, which starts on `firstLine` of its file. */
export function parseShell(text: string, firstLine = 1): Step[] {
  const source = new ShellSource(text);
  // One line that is no shell, such as a program's output, must not cost the others.
  const lines = source.isBroken ? logicalLines(text) : [];
  if (lines.length > 1) return lines.flatMap(({ text: code, offset }) => parseShell(code, firstLine + offset));
  return simpleCommands(source.tree).flatMap((command) => {
    const step = source.toStep(command, firstLine);
    return step ? { ...step, comment: source.commentOn(command.node), isBroken: source.isBroken || undefined } : [];
  });
}

/** Lines with their continuations, each with the number of lines before it. */
export function logicalLines(text: string): { text: string; offset: number }[] {
  let offset = 0;
  return text.split(/(?<!\\)\n/).flatMap((line) => {
    const own = { text: line, offset };
    offset += line.split("\n").length;
    return line.trim() ? own : [];
  });
}

/** Puts a runner's or a script's variables in place, where a whole word is one. */
export function fillVariables(step: Step, lookUp: (name: string) => string | undefined, depth = 0): Step {
  const values = step.argv.map((word) => {
    const name = variableName(word);
    return name && (lookUp(name) ?? word.match(/:-([^}]*)\}$/)?.[1]);
  });
  if (depth > 4 || !values.some((value) => value !== undefined)) return step;
  // The value's own leading assignments are words of the command too.
  const wordsIn = (value: string) => parseShell(value).flatMap(({ env = [], argv }) => [...env, ...argv]);
  const argv = step.argv.flatMap((word, at) => (values[at] === undefined ? word : wordsIn(values[at])));
  return fillVariables({ ...step, argv: argv.slice(0, 200) }, lookUp, depth + 1);
}

import type { ToolTable, ToolUse } from "../tools/table.ts";
import { operandPlaces, spellings } from "../tools/table.ts";
import { remembered } from "../util/memo.ts";
import { parseShell } from "./parse.ts";
import type { Step } from "./step.ts";
import { isAssignment } from "./templates.ts";

/** What a runner makes of a command that calls it. */
export interface TaskCall {
  /** It may hold a `*`, and so may those of `others`. */
  task: string;
  /** The further tasks that the command runs. */
  others?: string[];
  /** How many words lead up to the task's own arguments. */
  length: number;
  /** The folder that a flag such as `-C` names. */
  folder?: string;
  /** The workspace's packages that it is run in: names or `./folders`, which may hold a `*`. */
  packages?: string[];
  /** The words that can be nothing but its tasks, and would fail without them. */
  needed?: string[];
  /** The runner reads one folder's tasks, and none of a folder above it. */
  readsOneFolder?: boolean;
  /** The runner does not look for its file in the folders above. */
  looksOnlyHere?: boolean;
  /** The runner keeps the flags that follow for itself. */
  keepsFlags?: boolean;
  /** The name is that of a program which the project builds, as in `cargo run --bin NAME`. */
  isProgram?: boolean;
  /** The runner whose tasks it names, if that is another. */
  runner?: string;
}

export interface TaskSyntax {
  name: string;
  /** The programs that call its tasks, by their names in the table of tools where they have a row. */
  programs: string[];
  /** `words` start with that name, whatever path or variable stood for it. */
  taskCall(words: string[]): TaskCall | undefined;
}

/** A step, taken apart into the words that only start a program, the program or task, and its arguments. */
export interface Invocation {
  step: Step;
  kind: "task" | "module" | "program";
  /** A path, a command's name, a module or a task's name. */
  callee: string;
  task?: TaskCall & { runner: string };
  /** The launchers and interpreters that stand before it, outermost first. */
  wrappers: ToolUse[];
  /** What the table knows of the program, or of a task's runner. */
  tool?: ToolUse;
  /** The place of the program's own name in the step's words. */
  programAt: number;
  /** The words that the callee is given. */
  args: string[];
  /** The folder that a flag names. */
  folder?: string;
  /** The words that make it run somewhere else, as in a container. */
  elsewhere?: string;
}

const DEEPEST_CODE = 3;
const MOST_REMEMBERED = 20_000;
/** A package's program that is started by its file, as `node_modules/typeorm/cli.js` and `jest/bin/jest.js` are. */
const PACKAGE_PROGRAM = /(?:^|\/)node_modules\/(\w[\w-]*)\/(?:[\w-]+\/)*(?:cli|\1)(?:\.[cm]?js)?$/;

/** The place of the command that a wrapper starts, among the wrapper's words. */
function wrappedAt({ tool, action, restAt }: ToolUse, words: string[]): number | undefined {
  const { after, operands = 0 } = action.wraps ?? {};
  if (!action.wraps) return undefined;
  const marker = after ? words.findIndex((word) => after.includes(word)) : -1;
  if (after) return marker === -1 ? undefined : marker + 1;
  return operandPlaces(words, restAt, [...(tool.valued ?? []), ...(action.valued ?? [])])[operands];
}

/** The place of the file or module that an interpreter runs. */
function interpretedAt({ tool, action, restAt }: ToolUse, words: string[]): number | undefined {
  if (!action.interprets) return undefined;
  const [at] = operandPlaces(words, restAt, [...(tool.valued ?? []), ...(action.valued ?? [])]);
  const flags = spellings(words.slice(1, at));
  const readsInput = at !== undefined && words[at] === "-";
  return readsInput || action.interprets.inlineFlags.some((flag) => flags.has(flag)) ? undefined : at;
}

export function flagValue(words: string[], flags: string[] = []): string | undefined {
  const at = words.findLastIndex((word) => flags.includes(word.split("=")[0] ?? ""));
  return at === -1 ? undefined : (words[at]?.match(/=(.*)/)?.[1] ?? words[at + 1]);
}

/** The words of a call that are shell code. */
function codeWords({ tool, action, restAt }: ToolUse, words: string[]): string[] {
  const { flags, operands, onlyWith, skip = 0, shorthands = {} } = action.runsCode ?? {};
  if (flags) return [flagValue(words, flags) ?? []].flat();
  const places = operandPlaces(words, restAt, tool.valued ?? []).slice(skip);
  const [first] = places;
  if (!operands || first === undefined || (onlyWith && !spellings(words.slice(1, first)).has(onlyWith))) return [];
  if (operands === "joined") return [words.slice(first).join(" ")];
  return (operands === "first" ? [first] : places).map((at) =>
    (words[at] ?? "").replace(/^\w+:/, (prefix) => shorthands[prefix] ?? prefix),
  );
}

/** The tools and task runners that commands are read with. */
export class Vocabulary {
  readonly tools: ToolTable;
  private readonly runners: Map<string, TaskSyntax>;
  /** Docs repeat their commands, and a server meets them all again after each edit. */
  private readonly byWords = new Map<string, Invocation | undefined>();

  constructor(tools: ToolTable, runners: TaskSyntax[]) {
    this.tools = tools;
    this.runners = new Map(runners.flatMap((runner) => runner.programs.map((program) => [program, runner])));
  }

  /** The step's own invocation, and then those of the shell code in its words. */
  invocations(step: Step, outer: ToolUse[] = []): Invocation[] {
    const own = this.invocation(step, { outer });
    if (!own) return [];
    const { tool, wrappers, programAt } = own;
    if (!tool?.action.runsCode || outer.length > DEEPEST_CODE) return [own];
    const written = codeWords(tool, step.argv.slice(programAt));
    const isReadingCode = !written.length && tool.action.runsCode.readsInput;
    const inner = (isReadingCode ? [step.input ?? ""] : written)
      .flatMap((code) => parseShell(code))
      .map((each) => ({
        ...each,
        // As in `ssh host psql <<EOF`.
        input: each.input ?? (isReadingCode ? undefined : step.input),
        line: step.line,
        cwd: step.cwd && each.cwd ? `${step.cwd}/${each.cwd}` : (each.cwd ?? step.cwd),
        isConditional: step.isConditional || each.isConditional,
        isBackground: step.isBackground || each.isBackground,
      }));
    return [own, ...inner.flatMap((each) => this.invocations(each, [...wrappers, tool]))];
  }

  /** `skipsTasks` is for words such as `pdm run pytest`, which turned out to name no task. */
  invocation(step: Step, { outer = [] as ToolUse[], skipsTasks = false } = {}): Invocation | undefined {
    if (outer.length || step.input) return this.takeApart(step, outer, skipsTasks);
    if (this.byWords.size > MOST_REMEMBERED) this.byWords.clear();
    const key = `${skipsTasks} ${step.argv.join("\0")}`;
    const known = remembered(this.byWords, key, () => this.takeApart(step, outer, skipsTasks));
    return known && { ...known, step };
  }

  private takeApart(step: Step, outer: ToolUse[], skipsTasks: boolean): Invocation | undefined {
    const { argv } = step;
    const around: Pick<Invocation, "step" | "wrappers" | "folder" | "elsewhere"> = { step, wrappers: [...outer] };
    let reading: "command" | "file" | "module" = "command";
    for (let at = 0; at < argv.length; ) {
      const words = argv.slice(at);
      const [word = ""] = words;
      if (isAssignment(word)) {
        at++;
        continue;
      }
      const tool = this.lookUp(words, reading, step.input);
      const task = skipsTasks || (reading === "file" && !tool) ? undefined : this.taskCall(tool, words);
      if (task) {
        const kind = task.isProgram ? "program" : "task";
        const args = words.slice(task.length);
        return { ...around, kind, callee: task.task, task, tool, programAt: at, args, folder: task.folder };
      }
      const wrapped = tool && wrappedAt(tool, words);
      const next = wrapped ?? (tool && interpretedAt(tool, words));
      if (!tool || next === undefined || next >= words.length) {
        const kind = reading === "module" ? "module" : "program";
        return { ...around, kind, callee: word, tool, programAt: at, args: words.slice(1) };
      }
      const { wraps, interprets } = tool.action;
      around.wrappers.push(tool);
      around.folder = flagValue(words.slice(0, next), wraps?.folderFlags) ?? around.folder;
      if (wrapped !== undefined && wraps?.isElsewhere) around.elsewhere = words.slice(0, next).join(" ");
      if (wrapped !== undefined) reading = "command";
      else reading = words[next - 1] === interprets?.moduleFlag ? "module" : "file";
      at += next;
    }
    return undefined;
  }

  /** A project's own file may have any name, so it is a known tool only where the row expects one. */
  private lookUp(words: string[], reading: "command" | "file" | "module", input?: string): ToolUse | undefined {
    const [program = "", ...rest] = words;
    const ofPackage = program.match(PACKAGE_PROGRAM)?.[1];
    if (ofPackage) return this.tools.lookUp([ofPackage, ...rest], input);
    const use = this.tools.lookUp(words, input);
    if (!use || use.tool.isProjectFile) return use;
    if (use.tool.isModule) return reading === "module" ? use : undefined;
    const isInstalled = /^\/|^npm:|[^.]\/\.?(bin|Scripts)\/[^/]+$|BIN\w*[)}]?\/[^/]+$/.test(program);
    return isInstalled || (reading !== "file" && !program.includes("/")) ? use : undefined;
  }

  private taskCall(tool: ToolUse | undefined, [program = "", ...rest]: string[]): Invocation["task"] {
    const name = tool?.words[0] ?? program;
    const runner = this.runners.get(name);
    const call = runner?.taskCall([name, ...rest]);
    // Some runners also run files, as `bun run x.ts` does.
    if (!runner || !call || /\.([cm]?[jt]sx?|py)$/.test(call.task)) return undefined;
    return { ...call, runner: call.runner ?? runner.name };
  }
}

/** The words from the program's own name on. */
export const programWords = ({ step, programAt }: Invocation) => step.argv.slice(programAt);

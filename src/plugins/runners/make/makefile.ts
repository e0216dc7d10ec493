import type { Draft } from "../../../analysis/command/command.ts";
import { redactCommand } from "../../../trust/redact.ts";
import { usedAsSecrets } from "../../../trust/secret-defaults.ts";
import { isSecretName } from "../../../trust/secret-names.ts";
import { unique } from "../../../util/json.ts";
import { once, remembered } from "../../../util/memo.ts";
import type { CommandAt } from "../../resource.ts";
import { commandVariables, finishTask, patternArgument, type Task, type TaskFile } from "../shared/tasks.ts";
import { evaluatePath } from "./paths.ts";
import { testedForUnset, variablesNeededBy } from "./required-variables.ts";

const MOST_PREREQUISITES = 50;
const GENERATED = /^#.*(generated (automatically )?by|generated file|do not edit)/im;
const FILE_NAME = /\.(\w{1,3}|html|json|yaml|toml|lock|wasm|stamp)$|^(bin|build|dist|out|target|node_modules|vendor)\//;
const ASSIGNMENT = /^(?:(?:export|override) +)?([\w.-]+) *(\?|:{1,3}|\+|!)?= *([^#]*)(?:#+ *(.*))?/;
const BUILT_IN = /^(MAKE\w*|CURDIR|PWD|HOME|PATH|SHELL|USER|RM|CC|CXX|AR|\w+FLAGS|LDLIBS)$/;
/** By `define`, or as the variable of a loop. */
const SET_OTHERWISE = /(?:^ *(?:export +|override +)?define|\$[({]foreach) +([\w.-]+)/gm;
/** Make's own marks before a command, and the variables that by convention hold an `@` or nothing. */
const RECIPE_PREFIX = /^(?:[@+-]|\$[({](?:Q|AT|QUIET|SILENT|AM_V_at)[)}])+\s*/;
const RULE = /^([^\s#:=](?:\\:|[^#:=\\])*?) *::?(?![:=])([^#;]*)(?:;([^#]*))?(?:(#+) *(.*))?/;

/** The line with each `$(…)` cut down to `$()`, since a colon inside one starts no rule. */
function withoutReferences(line: string): string {
  let [result, depth] = ["", 0];
  for (const character of line.slice(0, 5000)) {
    if (depth) depth += "({".includes(character) ? 1 : ")}".includes(character) ? -1 : 0;
    else if ("({".includes(character) && result.endsWith("$")) [result, depth] = [`${result}()`, 1];
    else result += character;
  }
  return result;
}

interface Rule {
  prerequisites: string[];
  commands: CommandAt[];
  /** The variables without which its recipe stops with `$(error …)`. */
  demanded?: string[];
  description?: string;
  /** A `##` comment describes it, which is how a Makefile says that it is meant for people. */
  isDocumented?: boolean;
}

/** Lines with their continuations joined, less the bodies of `define` blocks. */
function linesOf(text: string): CommandAt[] {
  const lines: CommandAt[] = [];
  let [isContinued, isDefining] = [false, false];
  for (const [index, written] of text.split("\n").entries()) {
    isDefining ||= /^ *((export|override) +)?define\b/.test(written);
    const [last, content] = [lines.at(-1), written.replace(/\\$/, "")];
    if (isDefining) isDefining = !/^\s*endef\b/.test(written);
    else if (isContinued && last) last.text += ` ${content.trim()}`;
    else lines.push({ text: content, line: index + 1 });
    isContinued = written.endsWith("\\");
  }
  return lines;
}

class Makefile {
  readonly rules = new Map<string, Rule>();
  readonly variables = new Map<string, { value: string; isSetting: boolean; help: string | undefined }>();
  readonly includes: { written: string; isOptional: boolean }[] = [];
  /** A default that one recipe uses as a secret is hidden from the others too. */
  private readonly secrets: Set<string>;

  /** The variables without which make stops for every target. */
  private readonly demanded: string[] = [];

  constructor(text: string) {
    /** For each open conditional, the variable that it tests for having no value. */
    const conditions: (string | undefined)[] = [];
    let current: Rule[] = [];
    let comments: string[] = [];
    for (const { text: line, line: number } of linesOf(text)) {
      const isRecipe = /^(\t| {2,}(?!\S+ *[:?+]?=|if|else|endif|-?include))/.test(line) && current.length > 0;
      const command = line.trim().replace(RECIPE_PREFIX, "");
      if (/^ifn?(eq|def)\b/.test(command)) conditions.push(testedForUnset(command));
      else if (/^else\b/.test(command) && !isRecipe) conditions.splice(-1, 1, undefined);
      else if (/^endif\b/.test(command)) conditions.pop();
      // Under a further condition, such as the target's name, it is not always needed.
      const unset = command.startsWith("$(error") && conditions.length === 1 ? conditions[0] : undefined;
      if (unset && isRecipe) for (const rule of current) rule.demanded = [...(rule.demanded ?? []), unset];
      else if (unset) this.demanded.push(unset);
      else if (isRecipe)
        for (const rule of current)
          rule.commands.push(...(/^#|^$/.test(command) ? [] : [{ text: command, line: number }]));
      else if (line.startsWith("#")) comments.push(line);
      else if (/^\.PHONY *:[^#]*$/.test(line) || !/^ *(ifn?(eq|def)|else|endif)\b/.test(line)) {
        current = line.trim() ? this.readStatement(line.trim(), number, comments) : current;
        if (!line.startsWith(".PHONY")) comments = [];
      }
    }
    for (const [, name = "", description] of text.matchAll(/^## ?([\w./-]+) *(?::|--?| {2}) *(\S.*)/gm)) {
      const rule = this.rules.get(name);
      if (rule) Object.assign(rule, { description, isDocumented: true });
    }
    this.secrets = usedAsSecrets(text, (name) => this.variables.get(name)?.value);
  }

  /** Fills in variables that hold plain text. */
  expand(text: string, { keepSettings = false } = {}, depth = 0): string {
    return text.slice(0, 5000).replace(/(?<!\$)\$[({]([\w.-]+)[)}]/g, (whole, name) => {
      const known = this.variables.get(name);
      // A secret stays a name, so that its value reaches no command.
      return known &&
        depth < 5 &&
        known.value.length < 1000 &&
        !isSecretName(name) &&
        !(keepSettings && known.isSetting)
        ? this.expand(known.value, { keepSettings }, depth + 1)
        : whole;
    });
  }

  private readStatement(line: string, number: number, comments: string[]): Rule[] {
    const marked = comments.filter((comment) => /^##(?![#@])/.test(comment));
    const above = (marked.length ? marked : comments)
      .map((comment) => comment.replace(/^#+\?? */, ""))
      .filter((comment) => /^[^@].*\p{L}/u.test(comment) && !/^[-=*]{3}|copyright|licen[sc]e/i.test(comment))
      .join(" ");
    const [, variable, kind, value = "", help] = line.match(ASSIGNMENT) ?? [];
    if (variable) {
      const before = kind === "+" ? `${this.variables.get(variable)?.value ?? ""} ` : "";
      this.variables.set(variable, { value: before + value.trim(), isSetting: kind === "?", help: help ?? above });
      return [];
    }
    const [, optional, written] = line.match(/^([-s])?include\s+([^#]+)/) ?? [];
    if (written) {
      this.includes.push({ written: written.trim(), isOptional: optional !== undefined });
      return [];
    }
    const [, targets, needs = "", inline, hashes, beside] = line.match(RULE) ?? [];
    // In `##@Build Compile it`, the first word is a section of `make help`.
    const comment = beside?.replace(/^@\S+ +/, "");
    if (!targets || /^vpath\s/.test(line) || !/^[^#]*:/.test(withoutReferences(line))) return [];
    // `lint: FLAGS = -x` sets a variable for one target, and may carry its description.
    const setsVariable = /^[^\s]+ *[?+:]?=|^ *(export )?\w+ *[?+:]?=/.test(needs);
    const namesIn = (list: string) => list.replaceAll("\\:", ":").match(/[^\s|]+/g) ?? [];
    return namesIn(withoutReferences(this.expand(targets))).flatMap((name) => {
      const rule = this.rules.get(name) ?? { prerequisites: [], commands: [] };
      if (setsVariable && hashes !== "##" && !above) return [];
      if (!setsVariable) rule.prerequisites.push(...namesIn(this.expand(needs)));
      if (inline?.trim() && !setsVariable)
        rule.commands.push({ text: inline.trim().replace(RECIPE_PREFIX, ""), line: number });
      const told = above.startsWith(`${name}: `) ? above.slice(name.length + 2) : above;
      rule.description = (hashes === "##" && comment) || rule.description || comment || told || undefined;
      rule.isDocumented ||= hashes === "##" || marked.length > 0;
      this.rules.set(name, rule);
      return rule;
    });
  }

  /** As in the Linux kernel, a variable may gather them for a `.PHONY` rule that stands in another file. */
  private readonly phony = once(
    () => new Set([...(this.rules.get(".PHONY")?.prerequisites ?? []), ...this.expand("$(PHONY)").split(/\s+/)]),
  );

  /** Whether a target is a job to ask for, and not a file to build. */
  isTask(name: string, { commands, isDocumented, prerequisites }: Rule): boolean {
    if (/^[._-]|[$()]/.test(name) || name === "FORCE") return false;
    if (name.includes("%")) return isDocumented === true && name !== "%" && !/%.*\.\w{1,5}$/.test(name);
    if (this.phony().has(name)) return true;
    const writesItself = commands.some(
      ({ text }) =>
        (/(-o|>|touch|mkdir( -p)?|cp \S+|mv \S+) *"?\$[@(]@?/.test(text) && /\$\(?@/.test(text)) ||
        text.includes(`-o ${name} `) ||
        text.endsWith(`-o ${name}`),
    );
    // A file's name may have a dot or a slash, and so may a job's, as in `docs.serve` or `db/reset`.
    const isFileName = isDocumented ? FILE_NAME.test(name) : /[./]/.test(name);
    if (isFileName || writesItself) return false;
    return (
      isDocumented === true ||
      (commands.length
        ? !commands.some(({ text }) => text.includes("$@"))
        : prerequisites.length > 0 && !prerequisites.some((each) => /\.[och]$/.test(each)))
    );
  }

  /** The variables that a rule, or one that it runs first, cannot do without. */
  private requiredBy(start: Rule): Set<string> {
    const rules = new Set([start]);
    const names = new Set(this.demanded);
    for (const rule of rules) {
      for (const name of remembered(this.neededByRecipe, rule, () => this.variablesOfRecipe(rule))) names.add(name);
      for (const prerequisite of rules.size < MOST_PREREQUISITES ? rule.prerequisites : []) {
        const other = this.rules.get(prerequisite);
        if (other) rules.add(other);
        // The usual `guard-%` rule stops unless the variable in its name is set.
        else if (prerequisite.startsWith("guard-") && this.rules.has("guard-%")) names.add(prerequisite.slice(6));
      }
    }
    return names;
  }

  private readonly neededByRecipe = new Map<Rule, string[]>();

  private variablesOfRecipe({ demanded = [], commands }: Rule): string[] {
    return [
      ...demanded,
      ...commands.flatMap(({ text }) => variablesNeededBy(this.expand(text, { keepSettings: true }))),
    ];
  }

  /** Variables that a recipe uses and the caller may set: those with `?=`, and those that nothing sets. */
  settingsOf(rule: Rule): Draft[] {
    const required = this.requiredBy(rule);
    const used = rule.commands.flatMap(({ text }) =>
      [...this.expand(text, { keepSettings: true }).matchAll(/(?<!\$)\$(?:[({]([A-Za-z]\w*)[)}]|([A-Za-z])\b)/g)].map(
        ([, name, letter = ""]) => name ?? letter,
      ),
    );
    return unique([...used, ...required])
      .filter((name) => this.variables.get(name)?.isSetting ?? !BUILT_IN.test(name))
      .map((name) => ({ ...this.argumentFor(name), required: required.has(name) }));
  }

  argumentFor(name: string): Draft {
    const known = this.variables.get(name);
    const isSecret = isSecretName(name) || this.secrets.has(name);
    const fallback = known?.value && !known.value.includes("$") && !isSecret ? known.value : undefined;
    return {
      flags: [name],
      help: known?.help,
      takesValue: true,
      type: "string",
      default: fallback,
      hasComputedDefault: known?.value && fallback === undefined ? true : undefined,
      joined: true,
      pasted: true,
    };
  }
}

export interface MakeFacts extends TaskFile {
  /** The variables that may name a folder, for the includes of the files that it includes. */
  folders: Record<string, string>;
  /** Those that it sets for good, so that they are no arguments of another file's targets. */
  fixed: string[];
  /** Those that it sets with `?=`. */
  settings: Task["arguments"];
}

export function readMakefile(path: string, text: string): MakeFacts | undefined {
  if (GENERATED.test(text.slice(0, 400))) return undefined;
  const makefile = new Makefile(text);
  const exports = /^export\b/m.test(text);
  const tasks = [...makefile.rules]
    .filter(
      ([name, rule]) =>
        makefile.isTask(name, rule) || (/^[\w-]+$/.test(name) && rule.commands.length > 0) || name.startsWith("_"),
    )
    .map(([name, rule]) => {
      const isPattern = name.includes("%");
      const needs = rule.prerequisites.filter((each) => !/[$%]/.test(each)).slice(0, 40);
      return finishTask({
        name,
        isHidden: !makefile.isTask(name, rule) || undefined,
        pattern: isPattern ? name.replace("%", "<stem>") : undefined,
        description: rule.description,
        commands: rule.commands.map(({ text: command, line }) => ({
          text: makefile
            .expand(command, { keepSettings: true })
            .replace(/(?<!\$)\$[@<]/g, (automatic) =>
              isPattern ? automatic : ((automatic === "$@" ? name : rule.prerequisites[0]) ?? ""),
            )
            // Make's own variables are all spelled `$(X)` from here on, so that `$X` is the shell's.
            .replace(/\$\$|\$\{([\w.-]+)\}/g, (_, variable) => (variable ? `$(${variable})` : "$")),
          line,
        })),
        needs,
        arguments: [...(isPattern ? [patternArgument("stem")] : []), ...makefile.settingsOf(rule)],
        doesMore: rule.prerequisites.length > 0 || exports,
      });
    });
  const asPath = (written: string) => evaluatePath(makefile.expand(written), path);
  const folders = [...makefile.variables]
    .filter(([name]) => /DIR|ROOT|PATH|TOP|HERE|BASE|MK|MAKE|INC|SRC|BUILD|SELF/i.test(name) && !isSecretName(name))
    .map(([name, { value }]) => [name, asPath(value)] as const)
    .filter(([, value]) => /^[\w./-]{1,200}$/.test(value) && redactCommand(value) === value);
  return {
    tasks,
    otherNames: /\$[({]eval|^\$[({](call|foreach)|^\.DEFAULT *:/m.test(text)
      ? ["*"]
      : [...makefile.rules.keys()].map((name) => name.replace(/%|\$\(\)|\$./g, "*")),
    includes: makefile.includes.flatMap(({ written, isOptional }) =>
      (asPath(written).match(/(?:\$[({][^)}]*[)}]+|\S)+/g) ?? []).map((each) => ({
        path: each,
        prefix: "",
        isOptional: isOptional || written.includes("$(wildcard") || makefile.rules.has(each),
      })),
    ),
    commandVariables: commandVariables(
      [...makefile.variables].map(([name, { value }]) => [name, value]),
      text,
    ),
    folders: Object.fromEntries(folders),
    fixed: [
      ...[...makefile.variables].flatMap(([name, { isSetting }]) => (isSetting ? [] : name)),
      ...[...text.matchAll(SET_OTHERWISE)].map(([, name = ""]) => name),
    ],
    settings: finishTask({
      name: "",
      commands: [],
      arguments: [...makefile.variables].flatMap(([name, { isSetting }]) =>
        isSetting ? makefile.argumentFor(name) : [],
      ),
    }).arguments,
  };
}

import type { Draft } from "../../../analysis/command/command.ts";
import { staysText } from "../../../shell/safety.ts";
import { REDACTED } from "../../../trust/placeholders.ts";
import { redactText } from "../../../trust/redact.ts";
import { usedAsSecrets } from "../../../trust/secret-defaults.ts";
import { isSecretName } from "../../../trust/secret-names.ts";
import { asArray, asObject, asStrings, asText, isObject, type JsonObject, unlessEmpty } from "../../../util/json.ts";
import { parseYaml } from "../../../util/yaml.ts";
import { lineFinder, scriptAt } from "../shared/task-lines.ts";
import {
  commandVariables,
  finishTask,
  type Include,
  markSecrets,
  patternArgument,
  type TaskFile,
} from "../shared/tasks.ts";

export const FILE_NAMES = ["", ".dist"].flatMap((dist) =>
  ["yml", "yaml"].flatMap((ending) => [`Taskfile${dist}.${ending}`, `taskfile${dist}.${ending}`]),
);

export interface TaskfileFacts extends TaskFile {
  includes: TaskfileInclude[];
  /** Its top-level variables, each with its value if that is a plain path. */
  variables: Record<string, string | null>;
  /** Something outside its own commands uses the caller's words. */
  sharesWords: boolean;
  /** The top-level variables that take no notice of a value that they already have. */
  fixed: string[];
}

export interface TaskfileInclude extends Include {
  /** The variables that it sets. Only one that is written as a mapping has the list. */
  sets?: string[];
}

/** Task sets these itself. */
const BUILT_IN =
  /^(CLI_\w+|TASK\w*|ROOT_\w+|USER_WORKING_DIR|ALIAS|MATCH|ITEM|KEY|CHECKSUM|TIMESTAMP|EXIT_CODE|HOME|PATH|PWD|USER)$/;
const WORDS = /\{\{-? *\.CLI_ARGS *-?\}\}/g;
export const WITH_DEFAULT = /\{\{ *(?:\.(\w+) *\| *default +"?([^"}]*?)"?|default +"([^"]*)" +\.(\w+)) *\}\}/g;
const SYSTEMS: Record<string, string> = { windows: "win32" };

/**
 * Variables that a task demands, those that it fills in with `default`, and those that it uses but that only
 * the caller can set. All are given as `NAME=value`. `shared` holds the variables of the whole file.
 */
function variablesOf(task: JsonObject, commands: string, shared: JsonObject): Draft[] {
  const variable = (name: string, known: Draft): Draft => ({
    flags: [name],
    takesValue: true,
    type: "string",
    joined: true,
    pasted: true,
    ...known,
  });
  const demanded = asArray(asObject(task.requires).vars).flatMap((each) => {
    const name = asText(each) ?? asText(asObject(each).name);
    return name ? variable(name, { required: true, choices: unlessEmpty(asStrings(asObject(each).enum)) }) : [];
  });
  const own = asObject(task.vars);
  const loopsOver = asArray(task.cmds).map((step) => asObject(asObject(step).for).as);
  const used = [...commands.matchAll(/\{\{-? *\.(\w+)/g)]
    .map(([, name = ""]) => name)
    .filter((name) => !Object.hasOwn(own, name) && !loopsOver.includes(name));
  // The command line wins over a top-level variable, though not over the task's own.
  const settable = used.flatMap((name) => {
    const value = Object.hasOwn(shared, name) ? shared[name] : undefined;
    if (isObject(value)) return [];
    const isComputed = String(value).includes("{{");
    return variable(name, {
      default: value === undefined || value === null || isComputed ? undefined : String(value),
      hasComputedDefault: isComputed || undefined,
    });
  });
  const templates = [...asStrings([...Object.values(own), ...used.map((name) => shared[name])]), commands].join("\n");
  const optional = [...templates.matchAll(WITH_DEFAULT)].map(([, first, after, before, last]) =>
    variable(first ?? last ?? "", { default: after?.startsWith(".") ? undefined : (after ?? before) }),
  );
  const byName = new Map([...settable, ...optional, ...demanded].map((draft) => [draft.flags?.[0] ?? "", draft]));
  const drafts = [...byName].flatMap(([name, draft]) => (BUILT_IN.test(name) ? [] : draft));
  return markSecrets(drafts, withTemplates(commands, own, shared));
}

/** The commands with each variable's template in its place, and as what it is assigned to. Either may mark a secret. */
function withTemplates(commands: string, own: JsonObject, shared: JsonObject): string {
  const lines = Object.entries(own).map(([name, value]) => `${name}=${asText(value)}`);
  const filled = commands.replace(/\{\{-? *\.(\w+) *-?\}\}/g, (reference, name) => {
    const template = asText(own[name] ?? shared[name])?.slice(0, 300);
    if (!template?.includes("{{")) return reference;
    lines.push(`${name}=${template}`);
    return template;
  });
  return [filled, ...lines].join("\n");
}

const fixedIn = (variables: unknown) =>
  Object.entries(asObject(variables)).flatMap(([name, value]) =>
    JSON.stringify(value).includes(`.${name}`) ? [] : name,
  );

function includesOf(document: JsonObject): TaskfileInclude[] {
  return Object.entries(asObject(document.includes)).flatMap(([name, given]) => {
    const settings = isObject(given) ? given : { taskfile: given };
    const path = asText(settings.taskfile);
    if (!path) return [];
    return {
      path,
      otherwise: FILE_NAMES.map((file) => `${path}/${file}`),
      prefix: settings.flatten === true ? "" : `${name}:`,
      isOptional: settings.optional === true,
      isHidden: settings.internal === true,
      sets: isObject(given) ? fixedIn(given.vars) : undefined,
      excludes: asStrings(settings.excludes),
      dir: plainPath(settings.dir) ?? undefined,
    };
  });
}

const plainPath = (value: unknown) => {
  const path = asText(value)?.replace(/^\{\{ *\.(ROOT|TASKFILE)_DIR *\}\}/, ".");
  return path && /^[\w.][\w./-]*$/.test(path) ? path : null;
};

/** Each variable, with its value if that is a plain path and no secret. */
function pathsIn(variables: JsonObject, text: string): TaskfileFacts["variables"] {
  const pathOf = (name: string) => plainPath(redactText(asText(variables[name]) ?? "").replace(WITH_DEFAULT, "$2$3"));
  const secrets = usedAsSecrets(text, pathOf);
  return Object.fromEntries(
    Object.keys(variables).map((name) => {
      const path = isSecretName(name) || secrets.has(name) ? null : pathOf(name);
      return [name, path && redactText(path) === path && !path.includes(REDACTED) ? path : null];
    }),
  );
}

function scriptOf(step: unknown): string {
  if (asObject(step).defer) return scriptOf(asObject(step).defer);
  const called = asText(asObject(step).task);
  return asText(step) ?? asText(asObject(step).cmd) ?? (called ? `task ${called.replace(/^:/, "")}` : "");
}

export async function readTaskfile(text: string): Promise<TaskfileFacts> {
  const document = await parseYaml(text);
  const lineOf = lineFinder(text);
  const shared = { ...asObject(document.env), ...asObject(document.vars) };
  const sharesWords = JSON.stringify([shared, document.includes]).includes("CLI_ARGS");
  const tasks = Object.entries(asObject(document.tasks)).flatMap(([name, given]) => {
    const task = isObject(given) ? given : { cmds: [given].flat() };
    if (name.startsWith("-")) return [];
    lineOf(`${name}:`);
    const steps = task.cmd ? [task.cmd] : asArray(task.cmds);
    const scripts = steps.map(scriptOf);
    const commands = scripts.flatMap((script) =>
      scriptAt(script, lineOf(script.split("\n")[0]?.replace(/^task /, "") ?? "")),
    );
    const script = scripts.join("\n");
    const needs = asArray(task.deps).flatMap((each) => asText(each) ?? asText(asObject(each).task) ?? []);
    const { cmd, cmds, desc, summary, ...settings } = task;
    // The tasks that it calls see the same words, and may paste them.
    const isSafe =
      !sharesWords &&
      !needs.length &&
      !JSON.stringify(settings).includes("CLI_ARGS") &&
      steps.every(
        (step) =>
          typeof step === "string" ||
          Object.keys(asObject(step)).every((key) => /^(cmd|silent|ignore_error|platforms)$/.test(key)),
      ) &&
      !script.replace(WORDS, "").includes("CLI_ARGS") &&
      staysText(script, WORDS, "");
    const takesWords = JSON.stringify(task).includes("CLI_ARGS") || (sharesWords && script.includes("{{"));
    const stars = name.split("*").length - 1;
    const matches = Array.from({ length: stars }, (_, at) => (stars > 1 ? `match${at + 1}` : "match"));
    return finishTask({
      name,
      isHidden: task.internal === true || undefined,
      pattern: stars ? matches.reduce((pattern, each) => pattern.replace("*", `<${each}>`), name) : undefined,
      description: asText(desc) ?? asText(summary)?.split(/\n\s*\n/)[0],
      aliases: asStrings(task.aliases),
      commands,
      arguments: [...matches.map(patternArgument), ...variablesOf(task, script, shared)],
      needs,
      dir: plainPath(task.dir) ?? undefined,
      platforms: unlessEmpty(
        asStrings(task.platforms)
          .map((each) => each.split("/")[0] ?? "")
          .filter((each) => !/^(amd|arm|386)/.test(each))
          .map((each) => SYSTEMS[each] ?? each),
      ),
      doesMore: ["deps", "dir", "env", "dotenv", "preconditions", "prompt"].some(
        (key) => key in task || key in document,
      ),
      forwards: takesWords ? { after: "--", pasted: !isSafe } : undefined,
    });
  });
  return {
    tasks,
    includes: includesOf(document),
    commandVariables: commandVariables(
      [shared, ...Object.values(asObject(document.tasks)).map((task) => asObject(asObject(task).vars))]
        .flatMap((table) => Object.entries(table))
        .map(([name, value]) => [name, asText(value)?.replace(WITH_DEFAULT, "$2$3")]),
      text,
    ),
    variables: pathsIn(shared, text),
    sharesWords,
    fixed: fixedIn(document.vars),
  };
}

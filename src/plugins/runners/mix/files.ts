import type { Draft } from "../../../analysis/command/command.ts";
import { firstSentence, oneLine } from "../../../util/text.ts";
import { finishTask, type Task } from "../shared/tasks.ts";
import {
  flatten,
  inside,
  isMark,
  isWord,
  keywordValues,
  splitAtCommas,
  type Token,
  tokenize,
} from "../shared/tokens.ts";

export interface MixProject {
  kind: "project";
  /** Its aliases. */
  tasks: Task[];
  dependencies: string[];
  /** The folder of an umbrella's applications. */
  appsPath?: string;
}

/** A file with modules under `Mix.Tasks`. */
export interface TaskModules {
  kind: "tasks";
  tasks: Task[];
}

const SWITCH_TYPES = new Map<string, Draft["type"]>([
  ["boolean", "boolean"],
  ["count", "count"],
  ["integer", "integer"],
  ["float", "number"],
]);

/** The token that follows each `key:`. */
const valuesAfter = (tokens: Token[], key: string) =>
  tokens.flatMap((token, at) => (isWord(token, key) && isMark(tokens[at + 1], ":") ? (tokens[at + 2] ?? []) : []));

/** The lists that a key is given: in place, or in the function that it names. */
function listsAfter(tokens: Token[], key: string): Token[][] {
  return valuesAfter(tokens, key).flatMap((value) => {
    if (value.kind === "group") return [value.children];
    const isDefinition = (token: Token) => /^defp?$/.test(token.text) && token.kind === "word";
    const start = tokens.findIndex((token, at) => isDefinition(token) && isWord(tokens[at + 1], value.text));
    const length = tokens.slice(start + 1).findIndex(isDefinition);
    const body = start === -1 ? [] : tokens.slice(start, length === -1 ? undefined : start + 1 + length);
    const nested = new Set(body.flatMap(({ children }) => children));
    return body.flatMap((token) => (!nested.has(token) && inside(token, "[") ? [token.children] : []));
  });
}

/** An alias's step is a Mix task, except that `cmd` runs a command. */
function stepText(step: string): string {
  const [, folder, command] = step.match(/^cmd +(?:--cd +(\S+) +)?([^ -].*)/s) ?? [];
  if (!command) return `mix ${step}`;
  return folder ? `(cd ${folder} && ${command})` : command;
}

function readAlias(name: string, value: Token[]): Task {
  const items = splitAtCommas(inside(value[0], "[") ?? value);
  const commands = items.flatMap(([step]) =>
    step?.kind === "string" ? { text: stepText(step.text), line: step.line } : [],
  );
  return finishTask({ name, commands, doesMore: true });
}

export function readProject(text: string): MixProject {
  const tokens = flatten(tokenize(text, "hash"));
  const aliases = listsAfter(tokens, "aliases").flatMap((list) => [...keywordValues(list, ":")]);
  const [appsPath] = valuesAfter(tokens, "apps_path");
  return {
    kind: "project",
    tasks: aliases.filter(([name]) => /^[\w.:-]+$/.test(name)).map(([name, value]) => readAlias(name, value)),
    dependencies: tokens.flatMap((token) => {
      const [colon, name, comma] = inside(token, "{") ?? [];
      return isMark(colon, ":") && isMark(comma, ",") && name ? name.text : [];
    }),
    appsPath: appsPath?.kind === "string" ? appsPath.text : undefined,
  };
}

/** As `Macro.underscore` does: `ExportCSVFile` becomes `export_csv_file`. */
const underscore = (name: string) => name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, "_").toLowerCase();

function attribute(tokens: Token[], name: string): Token | undefined {
  const at = tokens.findIndex((token, place) => isWord(token, name) && isMark(tokens[place - 1], "@"));
  if (at === -1) return undefined;
  // A sigil such as `~S` may stand before the string.
  return tokens[at + (isMark(tokens[at + 1], "~") ? 3 : 1)];
}

function readSwitches(tokens: Token[]): Draft[] {
  const given = [...valuesAfter(tokens, "strict"), ...valuesAfter(tokens, "switches"), attribute(tokens, "switches")];
  const list = given.map((token) => inside(token, "[")).find(Boolean) ?? [];
  return [...keywordValues(list, ":")].map(([name, [, kind]]) => {
    const type = SWITCH_TYPES.get(kind?.text ?? "") ?? "string";
    return { flags: [`--${name.replaceAll("_", "-")}`], type, takesValue: type !== "boolean" && type !== "count" };
  });
}

export function readTaskModules(text: string): TaskModules | undefined {
  const tokens = flatten(tokenize(text, "hash"));
  const starts = tokens.flatMap((token, at) =>
    isWord(token, "defmodule") && tokens[at + 1]?.text.startsWith("Mix.Tasks.") ? at : [],
  );
  const tasks = starts.flatMap((start, at) => {
    const module = tokens.slice(start, starts[at + 1]);
    const name = underscore(module[1]?.text.slice("Mix.Tasks.".length) ?? "");
    const isTask =
      module.some((token, place) => isWord(module[place - 1], "def") && isWord(token, "run")) ||
      module.some(({ text }) => text.endsWith("Mix.Task"));
    // A compiler is run by `mix compile`.
    if (!isTask || name.startsWith("compile.")) return [];
    const doc = ["shortdoc", "moduledoc"]
      .map((each) => attribute(module, each))
      .find((token) => token?.kind === "string");
    // A heading or a usage line may come before the prose.
    const prose = doc?.text
      .split(/\n\s*\n/)
      .map(oneLine)
      .find((paragraph) => paragraph && !/^(#|`*mix |\$ )/.test(paragraph));
    const description = prose && firstSentence(prose);
    return finishTask({ name, description, commands: [], arguments: readSwitches(module) });
  });
  return tasks.length ? { kind: "tasks", tasks } : undefined;
}

import { finishTask, type Task } from "../shared/tasks.ts";
import { flatten, inside, isMark, isWord, keywordValues, strings } from "../shared/tokens.ts";
import { literal, type Statement, statements } from "./statements.ts";

export interface RegisteredTask extends Task {
  /** A `subprojects` or `allprojects` block gives it to many projects. */
  isShared: boolean;
}

const REGISTERS = new Set(["register", "create"]);
const DELEGATES = new Set(["registering", "creating"]);

export const isShared = ({ scopes }: Statement) => scopes.some((scope) => /(sub|all)projects/.test(scope));

function registeredName({ name, method, args, before, scopes }: Statement): string | undefined {
  const isOfTasks = name.endsWith(`tasks.${method}`) || (name === method && scopes.at(-1) === "tasks");
  if (isOfTasks && DELEGATES.has(method)) return before[before.findIndex((token) => isWord(token, "by")) - 1]?.text;
  const registers = (isOfTasks && REGISTERS.has(method)) || name === "task" || name === "project.task";
  const [first, second] = args;
  if (!registers || isMark(second, "+")) return undefined;
  return literal(first) ?? literal(keywordValues(args, isMark(second, "=") ? "=" : ":").get("name")?.[0]);
}

/** Groovy's `task name` starts its line, and has no quotes around the name. */
function bareName({ name, before, after: [first] }: Statement): string | undefined {
  return name === "task" && !before.length && first?.kind === "word" ? first.text : undefined;
}

export function readTask(statement: Statement): RegisteredTask[] {
  const name = bareName(statement) ?? registeredName(statement);
  if (!name || !/^[\w-]+$/.test(name)) return [];
  const options = keywordValues(statement.after.map((token) => inside(token, "(")).find(Boolean) ?? [], ":");
  const body = statements(statement.block);
  const named = (...names: string[]) => body.filter((each) => names.includes(each.method) || names.includes(each.name));
  const given = (option: string, ...names: string[]) =>
    [options.get(option) ?? [], ...named(option, ...names).map(({ args }) => args)].flat();
  const description = flatten(given("description", "setDescription", "description.set")).find(
    ({ kind }) => kind === "string",
  );
  const commands = named("commandLine").map(({ args, line }) => ({
    text: strings(args).map(quoteWord).join(" "),
    line,
  }));
  const task = finishTask({
    name,
    description: description?.text,
    commands: commands.filter(({ text }) => text),
    needs: strings(given("dependsOn", "finalizedBy")).filter((needed) => !needed.includes("$")),
    doesMore: true,
  });
  return [{ ...task, isShared: isShared(statement) }];
}

/** Keeps the code that follows `sh -c` in one word. */
const quoteWord = (word: string) => (/\s/.test(word) && !word.includes("'") ? `'${word}'` : word);

import { posix } from "node:path";
import { commandsIn, wordsOf } from "../../../analysis/text/command-line.ts";
import { findCommandEffects } from "../../../analysis/text/effects.ts";
import type { Effect } from "../../../catalog/record.ts";
import { REDACTED } from "../../../trust/placeholders.ts";
import { unique, unlessEmpty } from "../../../util/json.ts";
import { remembered } from "../../../util/memo.ts";
import { shorten } from "../../../util/text.ts";
import type { Plugin } from "../../plugin.ts";
import type { CommandAt, Resource } from "../../resource.ts";
import type { Runner } from "./task-runner.ts";
import type { Task } from "./tasks.ts";

const MOST_HIDDEN = 100;

/** Leaves the hidden tasks out. One that calls them takes over their effects, and needs what they call. */
export function withoutHidden<Each extends Task & { path: string; prefix?: string }>(
  tasks: Each[],
  { taskCall }: Pick<Plugin, "taskCall">,
): Each[] {
  if (!tasks.some(({ isHidden }) => isHidden)) return tasks;
  const byName = new Map(tasks.map((task) => [task.name, task]));
  const calleesOf = ({ needs = [], commands, prefix = "" }: Each) =>
    [
      ...needs,
      ...commands
        .flatMap(({ text }) => commandsIn(text))
        .flatMap((each) => taskCall?.(wordsOf(each) ?? [])?.task ?? []),
    ].flatMap((name) => byName.get(prefix + name) ?? byName.get(name.replace(/^:/, "")) ?? []);
  const callees = new Map(tasks.map((task) => [task, calleesOf(task)]));
  const hiddenCalleesOf = (task: Each) => callees.get(task)?.filter(({ isHidden }) => isHidden) ?? [];
  const effects = new Map<Each, Effect[]>();
  return tasks
    .filter(({ isHidden }) => !isHidden)
    .map((task) => {
      const reached = new Set(hiddenCalleesOf(task));
      for (const each of reached)
        if (reached.size < MOST_HIDDEN) for (const callee of hiddenCalleesOf(each)) reached.add(callee);
      if (!reached.size) return task;
      const beyond = [...reached].flatMap((each) => callees.get(each) ?? []).filter(({ isHidden }) => !isHidden);
      return {
        ...task,
        needs: unique([...(task.needs ?? []), ...beyond.map(({ name }) => name)]),
        hiddenEffects: [...reached].flatMap((each) =>
          remembered(effects, each, () => effectsOf(each.commands)).map((effect) =>
            each.path === task.path ? effect : { ...effect, path: each.path },
          ),
        ),
      };
    });
}

/** The entry of one task, which is started with `argv` in `cwd`. `main` is the file that the runner finds by itself. */
export function taskResource(
  task: Task & { path: string; prefix?: string },
  source: Pick<Plugin, "name" | "dialect">,
  {
    argv,
    cwd,
    main = task.path,
    doublesDollar,
    expands,
    dropsDashes,
  }: { argv: string[]; cwd: string; main?: string } & Pick<Runner, "doublesDollar" | "expands" | "dropsDashes">,
): Resource {
  const { name, commands, forwards, needs, prefix = "" } = task;
  const folders = cwd === "." ? [] : cwd.split("/");
  const segments = [...folders, source.name, name];
  const text = commands.map((command) => command.text).join("\n");
  const variables = [...text.matchAll(/(?:\$\$|(?<![\w$])\$(?!\())\{?([A-Z][A-Z0-9_]+)/g)];
  const runs = `Runs: ${shorten(text.replaceAll("\n", "; "), 200)}`;
  return {
    kind: "task",
    segments,
    trueName: segments.join("/"),
    name,
    description: task.description,
    fallbackDescription: text ? runs : needs?.length ? `Runs the tasks: ${shorten(needs.join(", "), 200)}` : undefined,
    path: task.path,
    otherPaths: task.path === main ? [] : [main],
    tags: [source.name, ...folders.slice(-1)],
    aliases: task.aliases,
    metadata: { runner: source.name },
    declaredBy: `${posix.basename(task.path)} declares it as a task`,
    recipe: {
      runner: source.name,
      commands,
      needs,
      prefix,
      folder: posix.join(cwd, task.dir ?? "."),
      doesMore: task.doesMore,
      forwards: forwards !== undefined,
    },
    record: {
      argv,
      cwd,
      // Its own arguments stand before the words that it hands on.
      arguments: forwards ? task.arguments.map((argument) => ({ ...argument, ofRunner: true })) : task.arguments,
      runnerDialect: forwards && task.arguments.length ? source.dialect : undefined,
      parser: source.dialect && source.name,
      passThrough: forwards?.after,
      pasted: forwards?.pasted,
      expands: forwards && expands,
      dropsDashes: forwards && dropsDashes,
      complete: !forwards,
      env: unlessEmpty(
        unique(
          variables.flatMap(([whole, variable = ""]) => (doublesDollar && !whole.startsWith("$$") ? [] : variable)),
        ).sort(),
      ),
      effects: unlessEmpty(effectsOf(commands, task.hiddenEffects)),
      terms: shorten(text.replaceAll(REDACTED, ""), 1000),
    },
  };
}

export const withRoster = (resource: Resource, roster: string[] | undefined): Resource =>
  resource.recipe ? { ...resource, recipe: { ...resource.recipe, roster } } : resource;

/** What stands in quotes is a message, unless a shell is told to run it. */
const withoutQuotedText = (command: string) =>
  command.replace(/(\b(?:ba|z)?sh -\w*c )?("[^"]*"|'[^']*')/g, (_, shell, quoted) =>
    shell ? `${shell}${/^"\$+\(/.test(quoted) ? "" : "; "}${quoted.slice(1, -1)};` : '""',
  );

function effectsOf(commands: CommandAt[], further: Effect[] = []): Effect[] {
  const own = commands.flatMap(({ text, line }) =>
    findCommandEffects(withoutQuotedText(text)).map(({ effect }) => ({ effect, line })),
  );
  const all = [...own, ...further];
  return all.filter((each, index) => all.findIndex(({ effect }) => effect === each.effect) === index);
}

import { posix } from "node:path";
import { matchesOf } from "../../../analysis/text/matching.ts";
import type { InspectRecord } from "../../../catalog/record.ts";
import { REDACTED } from "../../../trust/placeholders.ts";
import { unique, unlessEmpty } from "../../../util/json.ts";
import { shorten } from "../../../util/text.ts";
import type { Plugin } from "../../plugin.ts";
import type { Resource } from "../../resource.ts";
import type { Task } from "./tasks.ts";

export interface TaskStart extends Pick<InspectRecord, "expands" | "dropsDashes"> {
  argv: string[];
  cwd: string;
  /** The file that the runner finds by itself. */
  main?: string;
}

const ENVIRONMENT_VARIABLE = /(?<![\w$])\$\{?([A-Z][A-Z0-9_]+)/g;

export const showScript = (script: string) =>
  `Runs: ${shorten(script.replace(/\s*\n\s*/g, "; ").replace(/ {2,}|\t/g, " "), 200)}`;

export function taskResource(
  task: Task & { path: string; prefix?: string },
  runner: Pick<Plugin, "name" | "dialect">,
  { argv, cwd, main = task.path, expands, dropsDashes }: TaskStart,
): Resource {
  const { name, script, steps, forwards, needs, prefix = "" } = task;
  const folders = cwd === "." ? [] : cwd.split("/");
  const segments = [...folders, runner.name, name];
  const showsNeeds = needs?.length ? `Runs the tasks: ${shorten(needs.join(", "), 200)}` : undefined;
  return {
    kind: "task",
    segments,
    trueName: segments.join("/"),
    name,
    description: task.description,
    fallbackDescription: script ? showScript(script) : showsNeeds,
    path: task.path,
    otherPaths: task.path === main ? [] : [main],
    tags: [runner.name, ...folders.slice(-1)],
    aliases: task.aliases,
    metadata: { runner: runner.name },
    declaredBy: `${posix.basename(task.path)} declares it as a task`,
    isHidden: task.isHidden,
    recipe: {
      runner: runner.name,
      steps,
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
      runnerDialect: forwards && task.arguments.length ? runner.dialect : undefined,
      parser: runner.dialect && runner.name,
      passThrough: forwards?.after,
      pasted: forwards?.pasted,
      expands: forwards && expands,
      dropsDashes: forwards && dropsDashes,
      complete: !forwards,
      env: unlessEmpty(unique(matchesOf(script, ENVIRONMENT_VARIABLE).map(([, variable = ""]) => variable)).sort()),
      terms: shorten(script.replaceAll(REDACTED, ""), 1000),
    },
  };
}

export const withKnownNames = (resource: Resource, knownNames: string[] | undefined): Resource =>
  resource.recipe ? { ...resource, recipe: { ...resource.recipe, knownNames } } : resource;

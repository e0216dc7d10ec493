import { posix } from "node:path";
import { parseConfig } from "../../../util/config-formats.ts";
import { asArray, asObject, asStrings, asText, type JsonObject } from "../../../util/json.ts";
import { lineFinder } from "../shared/task-lines.ts";
import { finishTask, type Task } from "../shared/tasks.ts";

export interface Target extends Task {
  line: number;
  executor?: string;
  isContinuous: boolean;
}

export interface NxProject {
  kind: "project";
  name?: string;
  targets: Target[];
}

export interface NxWorkspace {
  kind: "workspace";
  /** The targets that its plugins give each project which has their tool's config. */
  inferred: string[];
}

const SERVING_EXECUTOR =
  /:(dev-server|ssr-dev-server|file-server|preview-server|server|serve|node|storybook|start-storybook)$/;
/** A plugin's options name more targets than a workspace has. These it has wherever it has the plugin. */
const INFERRED_OPTIONS = ["targetName", "buildTargetName", "testTargetName"];

function readTarget(name: string, target: JsonObject, folder: string, line: number): Target {
  const options = asObject(target.options);
  const executor = asText(target.executor);
  const written = [target.command, options.command, ...asArray(options.commands)].flatMap(
    (each) => asText(asObject(each).command ?? each) ?? [],
  );
  const fill = (text: string) => text.replaceAll("{projectRoot}", folder).replaceAll("{workspaceRoot}", ".");
  const task = finishTask({
    name,
    description: asText(asObject(target.metadata).description),
    commands: written.map((text) => ({ text: fill(text), line })),
    needs: asStrings(target.dependsOn).filter((needed) => !needed.startsWith("^")),
    dir: fill(asText(options.cwd) ?? "."),
    doesMore: true,
  });
  return {
    ...task,
    line,
    executor,
    isContinuous: target.continuous === true || options.watch === true || SERVING_EXECUTOR.test(executor ?? ""),
  };
}

/** A package's targets that only add settings to one of its scripts are that script. */
export function readPackage(path: string, text: string): NxProject | undefined {
  if (!text.includes('"targets"')) return undefined;
  const { name, nx } = parseConfig(path, text);
  const runsByItself = ([, target]: [string, unknown]) =>
    ["command", "executor"].some((key) => key in asObject(target));
  const targets = Object.fromEntries(Object.entries(asObject(asObject(nx).targets)).filter(runsByItself));
  return readProject(path, text, { name: asObject(nx).name ?? name, targets });
}

export function readProject(path: string, text: string, { name, targets } = parseConfig(path, text)): NxProject {
  const findLine = lineFinder(text);
  return {
    kind: "project",
    name: asText(name),
    targets: Object.entries(asObject(targets))
      // A key such as "// targets" is a comment.
      .filter(([key]) => /^[\w:.-]+$/.test(key))
      .map(([key, target]) => readTarget(key, asObject(target), posix.dirname(path), findLine(`"${key}"`))),
  };
}

export function readWorkspace(path: string, text: string): NxWorkspace {
  const options = asArray(parseConfig(path, text).plugins).map((plugin) => asObject(asObject(plugin).options));
  const ofTypeScript = options.map(({ typecheck }) => asObject(typecheck));
  return {
    kind: "workspace",
    inferred: [...options, ...ofTypeScript].flatMap((each) =>
      INFERRED_OPTIONS.flatMap((key) => asText(each[key]) ?? []),
    ),
  };
}

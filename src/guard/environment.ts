import { dirname, join as joinPath } from "node:path";
import { join } from "shlex";
import type { Job } from "../catalog/record.ts";
import { projectOfTool } from "../plugins/sources/shared/through-project.ts";
import { type LinkedCall, wordsGiven } from "../scan/assemble/call-graph.ts";
import { invokeOf } from "../scan/jobs/task-ways.ts";
import { findOnPath } from "../setup/installation.ts";
import { statOf } from "../util/files.ts";
import { ancestors, isInside } from "../util/paths.ts";
import { shown } from "./effects.ts";
import type { Objection } from "./objection.ts";
import { retype } from "./retype.ts";
import type { Scene } from "./scene.ts";

/** A tool for one of these jobs loads the project's code, so a copy on the PATH lacks its dependencies. */
const LOADS_THE_PROJECT: Job[] = ["test", "migrate", "dev"];

/** The way to start a call in the project's environment, and the file that shows it. */
type Remedy = Pick<Objection, "instead" | "source">;

/** `found` is where the PATH leads for the program. */
function isSomeEnvironmentActive(found: string | undefined, workspace: string): boolean {
  const { VIRTUAL_ENV, CONDA_DEFAULT_ENV = "base" } = process.env;
  if (VIRTUAL_ENV || CONDA_DEFAULT_ENV !== "base") return true;
  if (!found) return false;
  return isInside(workspace, found) || statOf(joinPath(dirname(found), "../pyvenv.cfg")) !== undefined;
}

/** The program is named plainly, with at most an interpreter before it, so the PATH decides what starts. */
function isStartedFromPath({ invocation: { wrappers, kind }, step }: LinkedCall): boolean {
  const setsPath = step.env?.some((variable) => /^\w*PATH=/.test(variable));
  const hasFolder = step.argv[0]?.includes("/");
  return kind !== "task" && !setsPath && !hasFolder && wrappers.every(({ action }) => action.interprets);
}

/** Where the project may be installed in more ways than one, what the PATH has may be all that is needed. */
function mayBeInstalledOtherwise({ folder = "." }: LinkedCall, scene: Scene): boolean {
  const above = [...ancestors(folder)];
  return scene.facts.projects.some((project) => project.hasOtherInstalls && above.includes(project.folder));
}

/** A new start, and then the last `count` words of the call as they were written. */
const restart = ({ step }: LinkedCall, start: string, count: number) =>
  retype(step, (words) => [start, ...words.slice(words.length - count)]);

/** For a tool that the project depends on. */
function remedyForTool(call: LinkedCall, isOnPath: boolean, scene: Scene): Remedy | undefined {
  const { invocation, folder = "." } = call;
  const { tool, wrappers, args } = invocation;
  const project = tool && projectOfTool(tool, folder, scene.facts.projects);
  const start = project?.starts[tool?.words[0] ?? ""];
  if (!tool || !project || !start) return undefined;
  // A start by a path, with no manager, holds only in the project's own folder.
  if (project.folder !== folder && !project.environment) return undefined;
  const loadsProject = wrappers.length > 0 || tool.jobs.some((job) => LOADS_THE_PROJECT.includes(job));
  if (isOnPath && !loadsProject) return undefined;
  return {
    instead: scene.typedHere(restart(call, join(start), args.length), folder),
    source: project.manager?.evidence ?? project.manifest,
  };
}

/** For one of the project's own scripts or commands. */
function remedyForEntry(call: LinkedCall, isOnPath: boolean, scene: Scene): Remedy | undefined {
  const { invocation, step, folder = "." } = call;
  const entry = scene.entryOf(call);
  if (!entry?.needsEnvironment) return undefined;
  const { resource } = entry;
  const { argv, cwd = "." } = resource.record;
  const isInterpreted = invocation.wrappers.length > 0;
  const isMissingCommand = resource.kind === "cli" && !isOnPath;
  if (!(isInterpreted || isMissingCommand) || argv?.[0] === step.argv[0]) return undefined;
  // From another folder, paths among its words would lead elsewhere.
  if (cwd !== folder && invocation.args.length) return { source: resource.path };
  const command = restart(call, invokeOf(resource), wordsGiven(resource, invocation).length);
  return { instead: scene.typedHere(command, cwd), source: resource.path };
}

/** The system's interpreter, or its copy of a tool, would start what needs the project's environment. */
export function outsideEnvironment(call: LinkedCall, scene: Scene): Objection | undefined {
  if (!isStartedFromPath(call)) return undefined;
  const found = findOnPath(call.step.argv[0] ?? "");
  if (isSomeEnvironmentActive(found, scene.request.workspace)) return undefined;
  const isOnPath = Boolean(found);
  if (isOnPath && mayBeInstalledOtherwise(call, scene)) return undefined;
  const remedy = remedyForTool(call, isOnPath, scene) ?? remedyForEntry(call, isOnPath, scene);
  const message = `${shown(call)} needs the project's own environment, which is not active.`;
  return remedy && { kind: "wrong-tool", message, ...remedy };
}

import { dirname, join as joinPath } from "node:path";
import { join } from "shlex";
import type { Job } from "../catalog/record.ts";
import { VOCABULARY } from "../plugins/all.ts";
import { projectOfTool } from "../plugins/sources/shared/through-project.ts";
import type { LinkedCall } from "../scan/assemble/call-graph.ts";
import { wordsGiven } from "../scan/assemble/call-graph.ts";
import { invokeOf } from "../scan/jobs/task-ways.ts";
import { findOnPath } from "../setup/installation.ts";
import { flagValue } from "../shell/invocation.ts";
import { statOf } from "../util/files.ts";
import { ancestors, isInside, tidy } from "../util/paths.ts";
import { shown } from "./effects.ts";
import type { Objection } from "./objection.ts";
import type { Scene } from "./scene.ts";

/** With one of these, nothing of the project is installed or changed. */
const FOR_THE_MACHINE = [
  "-g",
  "--global",
  "--user",
  "--system",
  "--target",
  "--dry-run",
  "--help",
  "--location=global",
];
/** A tool for one of these jobs loads the project's code, so a copy on the PATH lacks its dependencies. */
const LOADS_THE_PROJECT: Job[] = ["test", "migrate", "dev"];

function wrongManager(call: LinkedCall, scene: Scene): Objection | undefined {
  const { tool, args, folder: named, wrappers } = call.invocation;
  if (!tool?.action.changesDependencies || args.some((word) => FOR_THE_MACHINE.includes(word))) return undefined;
  const moved = named ?? flagValue(args, ["--prefix", "-C", "--dir", "--cwd", "--directory"]);
  const folder = tidy(`${call.folder}/${moved ?? "."}`);
  const project = projectOfTool(tool, folder, scene.facts.projects);
  const [name = ""] = tool.words;
  const { manager } = project ?? {};
  if (!project || !manager?.rivals.includes(name) || wrappers.some(({ words }) => words[0] === manager.name))
    return undefined;
  // A manifest that the scan leaves out, such as a fixture's, may be another manager's.
  const isInOther = [...ancestors(folder)].some(
    (each) =>
      each.length > project.folder.length && tool.tool.manifests?.some((file) => scene.exists(`${each}/${file}`)),
  );
  const packages = tool.operands.filter((word) => !word.startsWith("."));
  const installsTools =
    packages.length > 0 &&
    project.isolates &&
    packages.every((word) => VOCABULARY.tools.find(word.replace(/[<>=~[].*/, "")));
  const isOtherEnvironment =
    project.isolates && (call.step.argv[0]?.includes("/") || (folder !== project.folder && !packages.length));
  if (isInOther || installsTools || isOtherEnvironment) return undefined;

  const install = scene.facts.jobs.find(
    ({ job, project: { folder: own, ecosystem } }) =>
      job === "install" && ecosystem === project.ecosystem && own === (project.partOf ?? project.folder),
  );
  const isDev = args.some((word) => ["-D", "--save-dev", "--dev"].includes(word));
  const verb = tool.action.changesDependencies === "remove" ? "remove" : "add";
  const change = join([
    manager.name,
    ...(manager.name === "pipenv" ? [verb === "add" ? "install" : "uninstall"] : [verb]),
    ...(isDev ? [project.isolates ? "--dev" : "-D"] : []),
    ...packages,
  ]);
  const canSay = tool.action.changesDependencies !== "update";
  const instead = packages.length
    ? scene.typedHere(change, folder)
    : install && scene.typedHere(install.run, install.cwd);
  return {
    kind: "wrong-tool",
    message: `This project's dependencies are managed with ${manager.name}, not ${name}.`,
    instead: canSay ? instead : undefined,
    source: manager.evidence,
  };
}

/** The system's interpreter, or its copy of a tool, for what only the project's environment has. */
function outsideEnvironment(call: LinkedCall, scene: Scene): Objection | undefined {
  const { invocation, step, folder = "." } = call;
  const { tool, wrappers, args, kind } = invocation;
  const [program = ""] = step.argv;
  const found = findOnPath(program);
  const place = found && dirname(found);
  const { VIRTUAL_ENV, CONDA_DEFAULT_ENV = "base" } = process.env;
  const isActive =
    VIRTUAL_ENV ||
    CONDA_DEFAULT_ENV !== "base" ||
    (place && (isInside(scene.request.workspace, place) || statOf(joinPath(place, "../pyvenv.cfg"))));
  const isPlain = wrappers.every(({ action }) => action.interprets) && !program.includes("/") && kind !== "task";
  if (isActive || !isPlain || step.env?.some((each) => /^(PYTHON)?PATH=/.test(each))) return undefined;

  const entry = scene.entryOf(call);
  const project = tool && projectOfTool(tool, folder, scene.facts.projects);
  const start = project?.folder === folder || project?.environment ? project?.starts[tool?.words[0] ?? ""] : undefined;
  const lacksProject = wrappers.length > 0 || !place || tool?.jobs.some((job) => LOADS_THE_PROJECT.includes(job));
  const message = `${shown(call)} needs the project's own environment, which the system's Python does not have.`;
  if (start && lacksProject)
    return {
      kind: "wrong-tool",
      message,
      instead: scene.typedHere([...(step.env ?? []), join([...start, ...args])].join(" "), folder),
      source: project?.manager?.evidence ?? project?.manifest,
    };

  const { resource } = entry ?? {};
  const isSystems = resource?.kind === "cli" && !wrappers.length ? !place : wrappers.length > 0;
  if (!resource || !entry?.needsEnvironment || !isSystems || resource.record.argv?.[0] === program) return undefined;
  const words = [...(step.env ?? []), invokeOf(resource), join(wordsGiven(resource, invocation))].join(" ").trim();
  // From another folder, paths among its words would lead elsewhere.
  const instead =
    (resource.record.cwd ?? ".") === folder || !args.length ? scene.typedHere(words, resource.record.cwd) : undefined;
  return { kind: "wrong-tool", message, instead, source: resource.path };
}

export const wrongTool = (call: LinkedCall, scene: Scene) =>
  wrongManager(call, scene) ?? outsideEnvironment(call, scene);

import { join } from "shlex";
import type { Invocation } from "../../../shell/invocation.ts";
import type { Step } from "../../../shell/step.ts";
import type { ToolUse } from "../../../tools/table.ts";
import { ancestors } from "../../../util/paths.ts";
import type { DeclaredProject } from "../../declared-project.ts";

export const worksOn = ({ ecosystem, tools }: DeclaredProject, { tool, words }: ToolUse) =>
  tool.installedBy === ecosystem || tools.includes(words[0] ?? "");

/** The nearest project, from a folder upwards, that this tool works on. */
export function projectOfTool<Project extends DeclaredProject>(
  use: ToolUse,
  folder: string,
  projects: Project[],
): Project | undefined {
  const fitting = projects.filter((project) => worksOn(project, use));
  for (const above of fitting.length ? ancestors(folder) : []) {
    const found = fitting.find((project) => project.folder === above);
    if (found) return found;
  }
  return undefined;
}

/** The words that start an environment for several tools, each of which may need an extra or a group of its own. */
export function startForAll(environment: string[], starts: string[][]): string[] {
  const selections = new Map(starts.map((words) => [words.join(" "), words.slice(environment.length)]));
  return [...environment, ...[...selections.values()].flat()];
}

/** These jobs work only in the folder of an app, or of a package that has tests. */
const JOBS_IN_PLACE = new Set(["dev", "migrate", "test"]);

/** Whether a command that seems to stand in one folder can only be meant for a project below, as its prose may say. */
export function isMeantForMember(use: ToolUse, folder: string, projects: DeclaredProject[]): boolean {
  const root = projectOfTool(use, folder, projects);
  const [name = ""] = use.words;
  const installsIt = (project: DeclaredProject) => project.start?.(name, use.tool.packages ?? [], folder);
  if (!root) return projects.some((project) => use.tool.installedBy === project.ecosystem && installsIt(project));
  if (root.folder !== folder || !JOBS_IN_PLACE.has(use.job ?? "")) return false;
  // A test runner at the root finds the members' tests, whichever of them installs it.
  const goesWithItsPackage = use.job !== "test" && use.tool.installedBy;
  const canDoIt = (project: DeclaredProject) =>
    project.defaults.some(({ job }) => job === use.job) || (goesWithItsPackage && installsIt(project));
  const members = projects.filter(({ partOf, ecosystem }) => partOf === folder && ecosystem === root.ecosystem);
  return !canDoIt(root) && members.some(canDoIt);
}

/**
 * A documented command as it starts on a fresh checkout. Docs take for granted that the project's environment is
 * active, or that its tools are on the PATH.
 */
export function throughProject(invocation: Invocation, folder: string, projects: DeclaredProject[]): Step {
  const { step, wrappers, tool, elsewhere } = invocation;
  const isEnvironment = (use: ToolUse | undefined) =>
    use && projectOfTool(use, folder, projects)?.environment?.join(" ") === step.argv.slice(0, 2).join(" ");
  const skipped = wrappers.length === 1 && invocation.programAt === 2 && isEnvironment(wrappers[0]) ? 2 : 0;
  const first = skipped ? tool : (wrappers[0] ?? tool);
  const written = step.argv.slice(0, skipped + 1);
  // Of the programs that lead into a container, only Sail is one that the project installs.
  if (!first || (elsewhere && !first.tool.installedBy) || written.at(-1)?.includes("/")) return step;
  const [name = ""] = first.words;
  const started = projectOfTool(first, folder, projects)?.start?.(name, first.tool.packages ?? [], folder);
  const at = step.text.indexOf(written.join(" "), (step.env ?? []).join(" ").length);
  if (!started || at === -1 || (started.length === 1 && started[0] === name)) return step;
  return {
    ...step,
    argv: [...started, ...step.argv.slice(written.length)],
    text: step.text.slice(0, at) + join(started) + step.text.slice(at + written.join(" ").length),
  };
}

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
  if (!first || elsewhere || written.at(-1)?.includes("/")) return step;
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

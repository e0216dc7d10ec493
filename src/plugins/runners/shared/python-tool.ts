import { posix } from "node:path";
import type { Project } from "../../plugin.ts";
import { environmentOf, programIn } from "../../sources/python-packages/environment.ts";
import { type Manifest, manifests } from "../../sources/python-packages/manifest.ts";
import { startTool } from "../../sources/python-packages/projects.ts";
import { allRequired } from "../../sources/python-packages/requirements.ts";

/** The words that start a Python tool: in the project's environment if the project names it, and else from the PATH. */
export async function pythonTool(name: string, cwd: string, project: Project, distribution = name): Promise<string[]> {
  const environment = await environmentOf(cwd, project);
  if (!environment) return [name];
  if (environment.programs)
    return project.exists(`${environment.programs}/${name}`) ? programIn(environment, name, cwd) : [name];
  const requirementsIn = async (folder: string) =>
    (await project.factsOf<Manifest>(manifests, posix.join(folder, "pyproject.toml")))?.requirements;
  // A workspace's member has requirements of its own.
  const own = await requirementsIn(cwd);
  const requirements = own && allRequired(own).includes(distribution) ? own : await requirementsIn(environment.folder);
  const isInstalled = !requirements || allRequired(requirements).includes(distribution);
  return isInstalled ? startTool(name, [distribution], cwd, environment, requirements) : [name];
}

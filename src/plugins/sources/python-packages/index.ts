import { posix } from "node:path";
import type { Launch } from "../../language.ts";
import { isPackageFolder } from "../../languages/python/imports.ts";
import type { Discovery, Project, SourcePlugin, Summarised } from "../../plugin.ts";
import type { Resource } from "../../resource.ts";
import { mergeNames, packageCommand } from "../shared/package-command.ts";
import { environmentOf, programIn } from "./environment.ts";
import { type Manifest, manifests } from "./manifest.ts";
import { pythonProjects } from "./projects.ts";

async function launchCommand(name: string, cwd: string, project: Project): Promise<Launch> {
  const environment = await environmentOf(cwd, project);
  const argv = environment ? programIn(environment, name, cwd) : [name];
  return {
    argv,
    cwd,
    note: environment?.wrapper.length ? undefined : "It needs its package installed: pip install -e .",
  };
}

/** A module's file, under one of the package's roots or else in a folder of its name one level down. */
function sourceOf(module: string, { path, facts }: Summarised<Manifest>, project: Project): string | undefined {
  const stem = module.replaceAll(".", "/");
  const roots = [...facts.roots, module.split(".")[0] ?? ""].map((root) => posix.join(posix.dirname(path), root));
  return roots
    .flatMap((root) => [posix.join(root, `${stem}.py`), posix.join(root, stem, "__init__.py")])
    .find((each) => project.kindOf(each) === "file");
}

/** The top-level packages of each project, which its neighbours in a monorepo import by name. */
function packagesOf(files: Summarised<Manifest>[], project: Project): Discovery["packages"] {
  const roots = new Set(
    files.flatMap(({ path, facts }) => facts.roots.map((root) => posix.join(posix.dirname(path), root))),
  );
  return [...project.scripts.keys()].flatMap((path) => {
    const root = path.endsWith("/__init__.py") ? posix.join(path, "../..").replace(/\/$/, "") : undefined;
    return root !== undefined && roots.has(root) && !isPackageFolder(root, project)
      ? [[`python:${posix.basename(posix.dirname(path))}`, root]]
      : [];
  });
}

export const pythonPackages: SourcePlugin<Manifest> = {
  ...manifests,
  async discover(files, project) {
    const resources: Resource[] = [];
    const seen = new Set<string>();
    for (const file of files) {
      const { path: manifest, facts } = file;
      const folder = posix.dirname(manifest);
      const commands = mergeNames(facts.commands, facts.name);
      for (const { name, target, aliases } of commands) {
        if (seen.has(`${folder}/${name}`)) continue;
        seen.add(`${folder}/${name}`);
        const [module = "", entry] = target.split(":");
        const path = sourceOf(module, file, project);
        resources.push(
          packageCommand({
            ...facts,
            command: { name, target, aliases },
            manifest,
            isOnlyCommand: commands.length === 1,
            program: path === undefined ? undefined : { path, entry },
            launch: await launchCommand(name, folder, project),
          }),
        );
      }
    }
    return { resources, packages: packagesOf(files, project), projects: await pythonProjects(files, project) };
  },
};

import { posix } from "node:path";
import { launchOf } from "../../scan/launch.ts";
import type { Resource, Source } from "../plugin.ts";
import { firstProgram, mergeNames, packageCommand } from "../shared/package-command.ts";
import { type NodeManifest, nodeManifests } from "./manifest.ts";

/** A built file, and the sources that it could have been built from. */
function withSources(path: string): string[] {
  const stem = path.replace(/\.[cm]?js$/, "");
  const stems = [
    stem,
    stem.replace(/(^|\/)(dist|build|lib|out)\/((esm|cjs|src)\/)?(?!.*\/(dist|build|out)\/)/, "$1src/"),
    stem.replace(/(^|\/)(dist|build|out)\//, "$1"),
  ];
  return [
    path,
    ...stems.flatMap((each) =>
      [".ts", ".mts", ".cts", ".js", ".mjs", ".cjs", "/index.ts", "/index.js"].map((ending) => each + ending),
    ),
  ];
}

/** The `bin` commands of each package.json. */
export const nodePackages: Source<NodeManifest> = {
  ...nodeManifests,

  async list(files, project) {
    const resources: Resource[] = [];
    for (const { path: manifest, facts } of files) {
      const folder = posix.dirname(manifest);
      const commands = mergeNames(facts.bin, facts.name && posix.basename(facts.name));
      for (const { name, target, aliases } of commands) {
        const file = posix.join(folder, target);
        if (file.startsWith("../") && !manifest.startsWith("../")) {
          project.warn(manifest, `skipped the command ${JSON.stringify(name)}: its file lies outside the workspace`);
          continue;
        }
        const source = await firstProgram(withSources(file), project);
        const launch =
          source?.path === file
            ? await launchOf(file, { ...source.facts, starts: true }, project)
            : { argv: ["node", `./${target}`], cwd: folder, note: `Build the package first if ${file} is missing.` };
        const command = await packageCommand(
          {
            name,
            manifest,
            distribution: facts.name,
            description: facts.description,
            isOnlyCommand: commands.length === 1,
            source,
            filesOf: (imported, from) => withSources(posix.join(posix.dirname(from), imported)),
            launch,
            aliases,
            metadata: { entryPoint: target, version: facts.version },
          },
          project,
        );
        resources.push(command);
      }
    }
    return resources;
  },
};

import { posix } from "node:path";
import type { DeclaredProject } from "../../declared-project.ts";
import type { RunnerPlugin } from "../../plugin.ts";
import type { Resource } from "../../resource.ts";
import { type BuildCommand, commandResource, defaultCommands } from "../shared/build-command.ts";
import { findBuilds } from "./builds.ts";
import { dotnetCall } from "./calls.ts";
import { type Build, listCommands, testOne } from "./commands.ts";
import { type Facts, isProjectFile, isSolution, readFile } from "./files.ts";
import { DOTNET_TOOLS } from "./tools.ts";

const isSnapshot = (name: string) => name.endsWith("ModelSnapshot.cs");
const SETTINGS_FILES = new Set(["global.json", "dotnet-tools.json"]);

function toResources(command: BuildCommand, build: Build): Resource[] {
  const listed = commandResource(command, build, dotnet);
  if (!command.name.startsWith("run ")) return [listed];
  // A plain `dotnet run` in the project's own folder does the same.
  const inFolder = { ...command, name: "run", argv: ["dotnet", "run"], job: undefined, isHidden: true };
  return [listed, commandResource(inFolder, { folder: posix.dirname(command.path), manifest: command.path }, dotnet)];
}

export const dotnet: RunnerPlugin<Facts> = {
  name: "dotnet",
  about: {
    group: "Tasks",
    title: ".NET",
    reads: "Solutions, runnable and test projects, local tools and Entity Framework's migrations",
  },
  programs: ["dotnet"],
  taskCall: dotnetCall,
  tools: DOTNET_TOOLS,
  wants: ({ name, namedBy }) =>
    isProjectFile(name) || isSolution(name) || isSnapshot(name) || (namedBy === "dotnet" && SETTINGS_FILES.has(name)),
  isOptional: ({ name }) => isSnapshot(name),
  summarise: readFile,

  async discover(files, project) {
    const resources: Resource[] = [];
    const projects: DeclaredProject[] = [];
    const builds = await findBuilds(files, project, (path) => project.factsOf(dotnet, path));
    for (const build of builds) {
      const { folder, manifest } = build;
      const commands = listCommands(build);
      // The standard commands of a project that no solution holds would only be twins, unless it is the one build.
      const isListed = ({ name }: BuildCommand) =>
        isSolution(manifest) || builds.length === 1 || /^(run|test|ef)\b/.test(name);
      resources.push(...commands.filter(isListed).flatMap((command) => toResources(command, build)));
      projects.push({
        ecosystem: "dotnet",
        manifest,
        folder,
        tools: ["dotnet", "dotnet-ef", "nuget"],
        endings: [".cs", ".fs", ".vb", ".razor", ".cshtml"],
        defaults: defaultCommands(commands),
        testOne: testOne(build),
      });
    }
    return { resources, projects };
  },
};

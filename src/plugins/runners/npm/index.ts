import { posix } from "node:path";
import type { Launch } from "../../language.ts";
import { sourceAt } from "../../languages/javascript/imports.ts";
import type { Project, RunnerPlugin, Summarised } from "../../plugin.ts";
import { asOperand, type Resource } from "../../resource.ts";
import { mergeNames, packageCommand } from "../../sources/shared/package-command.ts";
import { listTasks, type Runner } from "../shared/task-runner.ts";
import { SCRIPT_RUNNERS, scriptCall } from "./calls.ts";
import { MANAGERS, packageManagerIn } from "./managers.ts";
import { type NodeManifest, nodeManifests } from "./manifest.ts";
import { nodeProjects } from "./projects.ts";
import { launchTypeScript } from "./typescript.ts";

const runner: Runner = {
  isMain: () => true,
  listsAll: () => true,
  argvOf: async (task, folder, project) => [
    ...MANAGERS[(await packageManagerIn(folder, project)).name].runsScript,
    task,
  ],
};

async function launchOf(
  file: string,
  source: string | undefined,
  { path }: Summarised<NodeManifest>,
  project: Project,
): Promise<Launch> {
  const script = source === file ? await project.scriptAt(file) : undefined;
  if (script)
    return (await launchTypeScript(file, script, project)) ?? { argv: [...script.interpreter, asOperand(file)] };
  const cwd = posix.dirname(path);
  return {
    argv: ["node", `./${posix.relative(cwd, file)}`],
    cwd,
    note: `Build the package first if ${file} is missing.`,
  };
}

/** The `bin` commands of one package.json. */
async function commandsOf(file: Summarised<NodeManifest>, project: Project): Promise<Resource[]> {
  const { path: manifest, facts } = file;
  const commands = mergeNames(facts.bin, facts.name && posix.basename(facts.name));
  const resources: Resource[] = [];
  for (const command of commands) {
    const target = posix.join(posix.dirname(manifest), command.target);
    if (target.startsWith("../") && !manifest.startsWith("../")) {
      project.warn(
        manifest,
        `skipped the command ${JSON.stringify(command.name)}: its file lies outside the workspace`,
      );
      continue;
    }
    const path = sourceAt(target, project);
    const launch = await launchOf(target, path, file, project);
    resources.push(
      packageCommand({
        ...facts,
        command,
        manifest,
        isOnlyCommand: commands.length === 1,
        program: path === undefined ? undefined : { path },
        launch,
      }),
    );
  }
  return resources;
}

export const npm: RunnerPlugin<NodeManifest> = {
  ...nodeManifests,
  programs: SCRIPT_RUNNERS,
  taskCall: scriptCall,

  async discover(files, project) {
    const commands: Resource[] = [];
    for (const file of files) commands.push(...(await commandsOf(file, project)));
    const tasks = await listTasks(runner, npm, files, project);
    for (const { record } of tasks) {
      const { name, dropsDashes } = await packageManagerIn(record.cwd ?? ".", project);
      // Only npm needs the `--`; the others would hand it on to the script.
      Object.assign(record, { dropsDashes }, name !== "npm" && { passThrough: undefined });
    }
    return {
      resources: [...commands, ...tasks],
      projects: await nodeProjects(files, project),
      packages: files.flatMap(({ path, facts }) => (facts.name ? [[`npm:${facts.name}`, posix.dirname(path)]] : [])),
    };
  },
};

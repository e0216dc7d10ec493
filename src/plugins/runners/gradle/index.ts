import type { DeclaredProject } from "../../declared-project.ts";
import type { Project, RunnerPlugin } from "../../plugin.ts";
import { type BuildCommand, commandResource, defaultCommands, startsThroughWrapper } from "../shared/build-command.ts";
import { taskSyntax } from "../shared/call-syntax.ts";
import { BUILD_LOGIC, type Build, BuildFinder, type Facts, taskWords } from "./builds.ts";
import { listCommands } from "./commands.ts";
import { readScript } from "./script.ts";
import { readCatalog, readSettings } from "./settings.ts";
import { GRADLE_TOOLS, VALUED_FLAGS } from "./tools.ts";
import { filteredTestTask } from "./variants.ts";

const plainCall = taskSyntax({ valued: VALUED_FLAGS, folderFlags: ["-p", "--project-dir"], takesSeveral: true });

const isScript = (name: string) => name.endsWith(".gradle") || name.endsWith(".gradle.kts");
const isPluginSource = (name: string, path: string) =>
  (name.endsWith(".kt") || name.endsWith(".groovy") || name.endsWith("Plugin.java")) && BUILD_LOGIC.test(path);

function declare(build: Build, commands: BuildCommand[], project: Project): DeclaredProject {
  const { folder, manifest, launcher, modules } = build;
  const members = modules.map((module) => [
    module.folder,
    taskWords(module, filteredTestTask(module, build)).join(" "),
  ]);
  const hasTests = commands.some(({ job }) => job === "test");
  // With one module, the command is whole without a file's path.
  const task = modules.length === 1 ? members[0]?.[1] : "<project>";
  return {
    ecosystem: "gradle",
    manifest,
    folder,
    tools: ["gradle"],
    endings: [".java", ".kt", ".kts", ".groovy", ".scala"],
    defaults: defaultCommands(commands),
    testOne: hasTests
      ? { run: `${launcher} ${task} --tests <class>`, members: Object.fromEntries(members) }
      : undefined,
    start: startsThroughWrapper("gradle", "gradlew", folder, project),
  };
}

export const gradle: RunnerPlugin<Facts> = {
  name: "gradle",
  about: {
    group: "Tasks",
    title: "Gradle",
    reads:
      "Registered tasks, those of well-known plugins and Android's variants; through settings, version catalogs and convention plugins",
  },
  programs: ["gradle"],
  taskCall(words) {
    const call = plainCall(words);
    // In `clean shadowJar`, the second is what the command is for.
    const [task, ...others] = call?.task === "clean" ? (call.others ?? []) : [];
    return call && task ? { ...call, task, others, length: words.indexOf(task) + 1 } : call;
  },
  tools: GRADLE_TOOLS,
  wants: ({ name, path }) => isScript(name) || name.endsWith(".versions.toml") || isPluginSource(name, path),
  isOptional: ({ name }) => !isScript(name),

  summarise({ name, path, text }) {
    if (name.endsWith(".toml")) return readCatalog(path, text);
    return name.startsWith("settings.gradle") ? readSettings(text) : readScript(text);
  },

  async discover(files, project) {
    const builds = await new BuildFinder(files, project, (path) => project.factsOf(gradle, path)).findAll();
    const listed = builds.map((build) => ({ build, commands: listCommands(build) }));
    return {
      resources: listed.flatMap(({ build, commands }) =>
        commands.map((command) => commandResource(command, build, gradle)),
      ),
      projects: listed.map(({ build, commands }) => declare(build, commands, project)),
    };
  },
};

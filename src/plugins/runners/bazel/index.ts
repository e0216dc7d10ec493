import { posix } from "node:path";
import type { TaskCall } from "../../../shell/invocation.ts";
import { operandPlaces } from "../../../tools/table.ts";
import { groupBy } from "../../../util/json.ts";
import { ancestors } from "../../../util/paths.ts";
import type { DeclaredProject } from "../../declared-project.ts";
import type { RunnerPlugin } from "../../plugin.ts";
import type { Resource } from "../../resource.ts";
import { type BuildCommand, commandLine, commandResource, defaultCommands } from "../shared/build-command.ts";
import { finishTask } from "../shared/tasks.ts";
import { readTargets, type Target } from "./targets.ts";
import { BAZEL_TOOLS, VALUED_FLAGS, WORKSPACE_FILES } from "./tools.ts";

const TOOL_FOLDER = /(^|\/)(tools?|scripts?|hack|bin|dev|devtools)\//;
/** A package that is deeper among the tools is mostly a part of one. */
const DEEPEST_TOOL = 2;

/** `//tools/lint` is short for `//tools/lint:lint`, and `:lint` is taken to be in the root's package. */
function fullLabel(written: string): string {
  if (!written.startsWith("//")) return written.startsWith("@") || !written.includes(":") ? written : `//${written}`;
  return written.includes(":") ? written : `${written}:${posix.basename(written)}`;
}

function taskCall(words: string[]): TaskCall | undefined {
  const [verbAt = 0, targetAt = 0] = operandPlaces(words, 1, VALUED_FLAGS);
  const verb = words[verbAt];
  if (verb === "build" || verb === "test") return { task: verb, length: verbAt + 1 };
  return verb === "run" && targetAt ? { task: fullLabel(words[targetAt] ?? ""), length: targetAt + 1 } : undefined;
}

function runCommand({ name, line, description, effects, main }: Target, path: string, root: string): BuildCommand {
  const folder = posix.relative(root, posix.dirname(path));
  const label = `//${folder}:${name}`;
  const text = main && commandLine(main.endsWith(".py") ? "python3" : "bash", posix.join(folder, main));
  const task = finishTask({
    name,
    description,
    commands: text ? [{ text, line }] : [],
    doesMore: true,
    forwards: { after: "--", pasted: false },
  });
  return { name: label, aliases: [name], argv: ["bazel", "run", label], path, line, effects, task };
}

export const bazel: RunnerPlugin<Target[]> = {
  name: "bazel",
  about: { group: "Tasks", title: "Bazel", reads: "Runnable targets that lie among tools or at the root" },
  programs: ["bazel"],
  taskCall,
  tools: BAZEL_TOOLS,
  wants: ({ name, path }) =>
    WORKSPACE_FILES.includes(name) ||
    ((name === "BUILD" || name === "BUILD.bazel") && (TOOL_FOLDER.test(path) || path.split("/").length <= 2)),
  isOptional: () => true,
  summarise: ({ name, text }) => (WORKSPACE_FILES.includes(name) ? [] : readTargets(text)),

  discover(files, project) {
    const findManifest = (folder: string) =>
      WORKSPACE_FILES.map((name) => posix.join(folder, name)).find((path) => project.kindOf(path) === "file");
    const workspaces = groupBy(files, ({ path }) =>
      [...ancestors(posix.dirname(path))].map(findManifest).find(Boolean),
    );
    const resources: Resource[] = [];
    const projects: DeclaredProject[] = [];
    for (const [manifest, own] of workspaces) {
      if (!manifest) continue;
      const folder = posix.dirname(manifest);
      const standard = (["build", "test"] as const).map((job) => ({
        name: job,
        job,
        argv: ["bazel", job, "//..."],
        path: manifest,
      }));
      const runnable = own.flatMap(({ path, facts }) => {
        const place = posix.relative(folder, path);
        const depth = place.split("/").length - 1;
        const isAmongTools = depth === 0 || (TOOL_FOLDER.test(place) && depth <= DEEPEST_TOOL);
        return facts.filter(({ isTool }) => isTool || isAmongTools).map((target) => runCommand(target, path, folder));
      });
      // A workspace inside another is mostly an example, a test or a module that the outer one uses.
      const isNested = [...ancestors(folder)].slice(1).some(findManifest);
      if (!isNested)
        resources.push(
          ...[...standard, ...runnable].map((command) => commandResource(command, { folder, manifest }, bazel)),
        );
      projects.push({
        ecosystem: "bazel",
        manifest,
        folder,
        tools: ["bazel", "ibazel", "buildifier"],
        endings: [".bzl", ".bazel", ".c", ".cc", ".cpp", ".h", ".java", ".proto"],
        defaults: defaultCommands(standard),
        testOne: { run: "bazel test <target>" },
      });
    }
    return { resources, projects };
  },
};

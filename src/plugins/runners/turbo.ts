import { posix } from "node:path";
import { parseConfig } from "../../util/config-formats.ts";
import { asObject, asStrings, asText, unique } from "../../util/json.ts";
import { fitsPattern, shorten } from "../../util/text.ts";
import { parseYaml } from "../../util/yaml.ts";
import type { Project, SourcePlugin } from "../plugin.ts";
import type { Resource } from "../resource.ts";
import { type NodeManifest, nodeManifests } from "./npm/manifest.ts";
import { commandLine, commandResource } from "./shared/build-command.ts";
import { nodeTool } from "./shared/node-tool.ts";
import { lineFinder } from "./shared/task-lines.ts";
import { finishTask, type Task } from "./shared/tasks.ts";
import { flag } from "./shared/tool.ts";

interface Pipeline {
  name: string;
  line: number;
  description?: string;
  isPersistent: boolean;
}

interface Facts {
  /** Of the root's turbo.json. */
  pipelines?: Pipeline[];
  /** Of the file that lists the workspace's packages. */
  globs?: string[];
}

const CONFIGS = new Set(["turbo.json", "turbo.jsonc"]);
const WORKSPACE_FILES = ["pnpm-workspace.yaml", "package.json"];

function readPipelines(path: string, text: string): Facts | undefined {
  const config = parseConfig(path, text);
  // A package's own turbo.json only amends the root's.
  if (config.extends) return undefined;
  const findLine = lineFinder(text);
  // Before version 2, `tasks` was called `pipeline`.
  const pipelines = Object.entries(asObject(config.tasks ?? config.pipeline)).flatMap(([name, given]) => {
    const { description, persistent } = asObject(given);
    return name.includes("#")
      ? []
      : { name, line: findLine(`"${name}"`), description: asText(description), isPersistent: persistent === true };
  });
  return { pipelines };
}

/** `**` is followed two folders deep. */
function expandGlob(folder: string, [part, ...rest]: string[], project: Project): string[] {
  if (part === undefined) return [folder];
  if (part === "**") return [["*"], ["*", "*"]].flatMap((parts) => expandGlob(folder, [...parts, ...rest], project));
  const names = part.includes("*") ? project.list(folder).filter((name) => fitsPattern(name, part)) : [part];
  return names.flatMap((name) => expandGlob(posix.join(folder, name), rest, project));
}

async function loadPackages(root: string, project: Project): Promise<NodeManifest[]> {
  const listing = WORKSPACE_FILES.map((name) => posix.join(root, name)).find((path) => project.kindOf(path));
  const globs = (listing && (await project.factsOf(turbo, listing))?.globs) || [];
  const expand = (chosen: string[]) =>
    chosen.flatMap((glob) => expandGlob(root, glob.split("/").filter(Boolean), project));
  const excluded = new Set(expand(globs.flatMap((glob) => (glob.startsWith("!") ? glob.slice(1) : []))));
  const packages: NodeManifest[] = [];
  for (const folder of unique(expand(globs.filter((glob) => !glob.startsWith("!"))))) {
    const manifest =
      excluded.has(folder) || folder === root
        ? undefined
        : await project.factsOf(nodeManifests, posix.join(folder, "package.json"));
    if (manifest?.name) packages.push(manifest);
  }
  return packages;
}

const runsEverywhere = ({ steps }: Task, name: string) =>
  steps.some(
    ({ argv }) => argv.includes("turbo") && argv.includes(name) && !argv.some((word) => /^(--filter|-F)/.test(word)),
  );

export const turbo: SourcePlugin<Facts> = {
  name: "turbo",
  about: {
    group: "Tasks",
    title: "Turborepo",
    reads: "Its tasks, with the packages that `--filter` can choose for each",
  },
  wants: ({ name, namedBy }) => CONFIGS.has(name) || namedBy === "turbo",

  async summarise({ name, path, text }) {
    if (CONFIGS.has(name)) return readPipelines(path, text);
    const listed = name === "package.json" ? parseConfig(path, text).workspaces : await parseYaml(text);
    return { globs: asStrings(asObject(listed).packages ?? listed) };
  },

  async discover(files, project) {
    const resources: Resource[] = [];
    for (const { path, facts } of files) {
      const folder = posix.dirname(path);
      const start = await nodeTool("turbo", folder, project);
      const packages = await loadPackages(folder, project);
      const scripts = (await project.factsOf(nodeManifests, posix.join(folder, "package.json")))?.tasks ?? [];
      for (const { name, line, description, isPersistent } of facts.pipelines ?? []) {
        const owners = packages.flatMap((each) =>
          each.tasks.some((task) => task.name === name) ? (each.name ?? []) : [],
        );
        // Where a script of the root runs it everywhere, all that is left to offer is the choice of a package.
        const hasScript = scripts.some((script) => runsEverywhere(script, name));
        if (owners.length < (hasScript ? 2 : 1)) continue;
        const help = `One of ${shorten(owners.join(", "), 400)}. With ... after it, also the packages that it depends on.`;
        const task = finishTask({
          name,
          description:
            description ??
            `Run ${name} in ${hasScript ? "one package" : "every package"}, after the tasks that it depends on.`,
          commands: [{ text: commandLine("turbo", "run", name), line }],
          arguments: [
            hasScript
              ? { name: "package", required: true, fills: "<package>", help }
              : flag("-F --filter", help, "string"),
          ],
          doesMore: true,
        });
        const argv = [...start, "run", name, ...(hasScript ? ["--filter", "<package>"] : [])];
        resources.push(
          commandResource(
            {
              name,
              path,
              line,
              task,
              argv,
              effects: isPersistent ? ["keeps-running"] : [],
              job: hasScript ? null : undefined,
              isMinor: hasScript,
            },
            { folder, manifest: path },
            turbo,
          ),
        );
      }
    }
    return { resources };
  },
};

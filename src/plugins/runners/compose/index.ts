import { posix } from "node:path";
import { flagValue, type TaskCall } from "../../../shell/invocation.ts";
import { COMPOSE_VALUED } from "../../../tools/rows/containers.ts";
import { groupBy } from "../../../util/json.ts";
import { shorten } from "../../../util/text.ts";
import type { Project, RunnerPlugin } from "../../plugin.ts";
import { asOperand, type Resource } from "../../resource.ts";
import { type BuildCommand, commandResource, withoutRepeats } from "../shared/build-command.ts";
import { afterFlags } from "../shared/call-syntax.ts";
import { type ComposeFile, readComposeFile, type Service } from "./file.ts";

const FILE = /^(docker-)?compose([.-][\w.-]+)?\.ya?ml$/;
/** In the order that Compose looks for them. */
const MAIN = ["compose.yaml", "compose.yml", "docker-compose.yml", "docker-compose.yaml"];
const OVERRIDES = [
  "compose.override.yml",
  "compose.override.yaml",
  "docker-compose.override.yml",
  "docker-compose.override.yaml",
];
const ALL_SERVICES = "up";

/** A service as the files make it together, with the first of them that has it. */
interface MergedService extends Service {
  path: string;
}

/** What stands before the names of a file's services, such as `ci:`. */
function variantPrefix(file: string): string {
  const variant = file.match(FILE)?.[2]?.slice(1);
  return variant && variant !== "override" ? `${variant}:` : "";
}

function taskCall(words: string[]): TaskCall | undefined {
  if (words[0] === "docker" && words[1] !== "compose") return undefined;
  const verb = afterFlags(words, words[0] === "docker" ? 2 : 1, COMPOSE_VALUED);
  if (words[verb] !== "up") return undefined;
  const at = afterFlags(words, verb + 1, [
    "--exit-code-from",
    "--scale",
    "--pull",
    "-t",
    "--timeout",
    "--wait-timeout",
  ]);
  const file = flagValue(words.slice(0, verb), ["-f", "--file"]) ?? "compose.yaml";
  const isDetached = words.includes("-d") || words.includes("--detach");
  const name = words[at] ?? (isDetached ? ALL_SERVICES : undefined);
  const length = Math.min(at + 1, words.length);
  return name ? { task: variantPrefix(posix.basename(file)) + name, length, folder: posix.dirname(file) } : undefined;
}

/** The services of these files and of those that they include. A later file amends an earlier one. */
async function mergeServices(
  files: string[],
  project: Project,
): Promise<{ services: MergedService[]; paths: string[] }> {
  const paths = new Set(files);
  const merged = new Map<string, MergedService>();
  for (const path of paths) {
    const { services = [], includes = [] } = (await project.factsOf(compose, path)) ?? {};
    for (const include of includes) paths.add(posix.join(path, "..", include));
    for (const service of services) {
      const given = Object.fromEntries(Object.entries(service).filter(([, value]) => value !== undefined));
      merged.set(service.name, { ...service, path, ...merged.get(service.name), ...given });
    }
  }
  return { services: [...merged.values()], paths: [...paths] };
}

/** Whether Compose accepts these services without another file. */
const standsAlone = (services: Service[]) =>
  services.every(
    ({ image, isBuilt, isExtension, needs }) =>
      (image !== undefined || isBuilt || isExtension) &&
      needs.every((needed) => services.some(({ name }) => name === needed)),
  );

function serviceCommand(
  { name, image, isBuilt, port, script = "", path }: MergedService,
  start: string[],
): BuildCommand {
  const details = [isBuilt ? "built here" : image, port && `on port ${port}`].filter(Boolean).join(", ");
  // The output of the project's own code is wanted, and that of a database is not.
  const isDetached = !isBuilt;
  return {
    name,
    path,
    description: `Start the ${name} service in a container${details && ` (${details})`}${script ? `: ${shorten(script, 100)}` : "."}`,
    argv: [...start, "up", ...(isDetached ? ["-d"] : []), name],
    effects: isDetached ? [] : ["keeps-running"],
    isMinor: true,
  };
}

/** The commands of one file. `base` are the files that it is laid over, if it needs any. */
async function fileResources(path: string, isMain: boolean, base: string[], project: Project): Promise<Resource[]> {
  const folder = posix.dirname(path);
  const own = await mergeServices(isMain ? base : [path], project);
  const isOverlay = !isMain && !standsAlone(own.services);
  const files = isOverlay ? [...base.slice(0, 1), path] : [path];
  const { services, paths } = isOverlay ? await mergeServices(files, project) : own;
  if (!services.length || (isOverlay && !standsAlone(services))) return [];

  const start = [
    "docker",
    "compose",
    ...(isMain ? [] : files.flatMap((file) => ["-f", asOperand(posix.basename(file))])),
  ];
  const prefix = isMain ? "" : variantPrefix(posix.basename(path)) || `${posix.basename(path)}:`;
  const commands = services
    .filter(({ name }) => own.services.some((each) => each.name === name))
    .map((service) => serviceCommand(service, start));
  const started = services.flatMap(({ name, hasProfiles }) => (hasProfiles ? [] : name));
  if (started.length > 1)
    commands.push({
      name: ALL_SERVICES,
      path,
      description: `Start all services in containers, in the background: ${shorten(started.join(", "), 200)}.`,
      argv: [...start, "up", "-d"],
      isMinor: !isMain,
    });
  return withoutRepeats(commands).map((command) =>
    commandResource(
      { ...command, name: prefix + command.name, job: null, otherPaths: paths },
      { folder, manifest: path },
      compose,
    ),
  );
}

export const compose: RunnerPlugin<ComposeFile> = {
  name: "compose",
  about: {
    group: "Tasks",
    title: "Compose",
    reads: "Services, with overrides, includes and overlays; and that the docs run a command through one",
  },
  programs: ["docker", "docker-compose"],
  taskCall,
  wants: ({ name, namedBy }) => namedBy === "compose" || FILE.test(name),
  summarise: ({ text }) => readComposeFile(text),

  async discover(files, project) {
    const included = new Set(
      files.flatMap(({ path, facts }) => facts.includes.map((each) => posix.join(path, "..", each))),
    );
    // An editor starts a development container, and nobody else does.
    const listed = files.filter(({ path }) => FILE.test(posix.basename(path)) && !/(^|\/)\.devcontainer\//.test(path));
    const resources: Resource[] = [];
    for (const [folder, own] of groupBy(listed, ({ path }) => posix.dirname(path))) {
      const find = (names: string[]) =>
        names.map((name) => posix.join(folder, name)).find((path) => project.kindOf(path));
      const main = find(MAIN);
      const base = main ? [main, find(OVERRIDES) ?? []].flat() : [];
      for (const { path } of own)
        if (!posix.basename(path).includes("override") && (path === main || !included.has(path)))
          resources.push(...(await fileResources(path, path === main, base, project)));
    }
    return { resources };
  },
};

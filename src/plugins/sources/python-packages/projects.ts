import { posix } from "node:path";
import picomatch from "picomatch";
import { groupBy, unique } from "../../../util/json.ts";
import { ancestors, tidy } from "../../../util/paths.ts";
import type { DeclaredProject, DefaultCommand } from "../../declared-project.ts";
import type { Project, Summarised } from "../../plugin.ts";
import { type Environment, environmentOf, programIn } from "./environment.ts";
import type { Manifest } from "./manifest.ts";
import { allRequired, type Requirements } from "./requirements.ts";

const MANAGERS = ["uv", "poetry", "pdm", "pipenv"];
/** The extras, groups and requirements files that contributors need, the likeliest first. */
const FOR_CONTRIBUTORS = ["dev", "develop", "development", "test", "tests", "testing"];
/** How each manager is asked for an extra and for a group. */
const ASKING: Record<string, { extra: string; group: string }> = {
  uv: { extra: "--extra", group: "--group" },
  poetry: { extra: "--extras", group: "--with" },
  pdm: { extra: "--group", group: "--group" },
};

/** A tool's own command for a job, where the project depends on it and has settings for it. */
const TOOL_DEFAULTS: (DefaultCommand & { settings?: string; files?: string[] })[] = [
  { job: "lint", argv: ["ruff", "check"], settings: "ruff", files: ["ruff.toml", ".ruff.toml"] },
  { job: "lint", argv: ["flake8"], files: [".flake8"] },
  { job: "format", argv: ["black", "."], settings: "black" },
  { job: "format", argv: ["ruff", "format"], settings: "ruff.format" },
  { job: "typecheck", argv: ["mypy"], settings: "mypy.files" },
  { job: "typecheck", argv: ["pyright"], settings: "pyright", files: ["pyrightconfig.json"] },
];

interface Selection {
  kind: "extra" | "group";
  name: string;
}

/** The extra or group that holds one of these packages, unless a plain install brings it. */
function holderOf(packages: string[], { always, extras, groups }: Requirements): Selection | undefined {
  const holds = (list: string[]) => packages.some((name) => list.includes(name));
  if (holds(always)) return undefined;
  const holders = [
    ...Object.entries(groups).map(([name, list]) => ({ kind: "group" as const, name, list })),
    ...Object.entries(extras).map(([name, list]) => ({ kind: "extra" as const, name, list })),
  ].filter(({ list }) => holds(list));
  return (
    holders.find(({ name }) => FOR_CONTRIBUTORS.includes(name)) ??
    holders.sort((a, b) => a.list.length - b.list.length)[0]
  );
}

/** The words that start a tool. Only `uv run` installs what it lacks, so only that is told the extra or group. */
export function startTool(
  tool: string,
  packages: string[],
  cwd: string,
  environment: Environment | undefined,
  requirements: Requirements | undefined,
): string[] {
  if (!environment) return [tool];
  const holder = environment.wrapper[0] === "uv" && requirements && holderOf([tool, ...packages], requirements);
  return holder ? [...environment.wrapper, `--${holder.kind}`, holder.name, tool] : programIn(environment, tool, cwd);
}

function forContributors({ extras, groups }: Requirements): Selection[] {
  return FOR_CONTRIBUTORS.flatMap((name): Selection[] => [
    ...(groups[name] ? [{ kind: "group" as const, name }] : []),
    ...(extras[name] ? [{ kind: "extra" as const, name }] : []),
  ]);
}

function installWithManager(manager: string, requirements: Requirements): string[] {
  if (manager === "pipenv") return ["pipenv", "install", "--dev"];
  const isMissing = ({ kind, name }: Selection) =>
    requirements[`${kind}s`][name]?.some((each) => !requirements.always.includes(each));
  const asked = forContributors(requirements)
    .filter(isMissing)
    .flatMap(({ kind, name }) => [ASKING[manager]?.[kind] ?? "", name]);
  return [manager, manager === "uv" ? "sync" : "install", ...asked];
}

function installWithPip(
  pip: string[],
  files: Summarised<Manifest>[],
  requirements: Requirements,
): string[] | undefined {
  const names = files.map(({ path }) => posix.basename(path));
  const isForContributors = (name: string) => name.split(/[-_.]/).some((word) => FOR_CONTRIBUTORS.includes(word));
  const lists = names.filter((name) => name === "requirements.txt" || isForContributors(name));
  const asked = forContributors(requirements);
  const extras = asked.flatMap(({ kind, name }) => (kind === "extra" ? name : []));
  const isPackage =
    files.some(({ facts }) => facts.isPackage) && (!names.includes("requirements.txt") || asked.length > 0);
  const words = [
    ...(isPackage ? ["-e", extras.length ? `.[${extras.join(",")}]` : "."] : []),
    ...asked.flatMap(({ kind, name }) => (kind === "group" ? ["--group", name] : [])),
    ...lists.flatMap((name) => ["-r", name]),
  ];
  return words.length ? [...pip, "install", ...words] : undefined;
}

function mergeRequirements(files: Summarised<Manifest>[]): Requirements {
  const all = files.flatMap(({ facts }) => facts.requirements ?? []);
  return {
    always: unique(all.flatMap(({ always }) => always)),
    extras: Object.assign({}, ...all.map(({ extras }) => extras)),
    groups: Object.assign({}, ...all.map(({ groups }) => groups)),
  };
}

export async function pythonProjects(all: Summarised<Manifest>[], project: Project): Promise<DeclaredProject[]> {
  const byFolder = groupBy(all, ({ path }) => posix.dirname(path));
  const membersAt = (folder: string) =>
    byFolder
      .get(folder)
      ?.flatMap(({ facts }) => facts.members ?? [])
      .map(tidy) ?? [];
  const projects: DeclaredProject[] = [];
  for (const [folder, files] of byFolder) {
    const requirements = mergeRequirements(files);
    const environment = await environmentOf(folder, project);
    const manager = environment?.wrapper[0];
    const isOwn = environment?.folder === folder;
    const manifest =
      files.find(({ facts }) => facts.isPackage) ??
      files.find(({ facts }) => facts.includesLists || (facts.requirements && allRequired(facts.requirements).length));
    // A list of packages below a project with a manager is for some script, or for its docs.
    if (!(manifest ?? (isOwn && manager)) || (manager && !isOwn && !manifest?.facts.isPackage)) continue;
    const partOf = [...ancestors(folder)]
      .slice(1)
      .find((above) => membersAt(above).length && picomatch.isMatch(posix.relative(above, folder), membersAt(above)));
    const required = allRequired(mergeRequirements([...files, ...((partOf && byFolder.get(partOf)) || [])]));
    const commands = files.flatMap(({ facts }) => facts.commands.map(([name]) => name));
    const start = (tool: string, packages: string[], cwd: string) =>
      tool === "python" || [tool, ...packages].some((each) => required.includes(each) || commands.includes(each))
        ? startTool(tool, packages, cwd, environment, requirements)
        : undefined;

    const pip = environment?.programs ? [...programIn(environment, "python", folder), "-m", "pip"] : ["pip"];
    const install = manager ? installWithManager(manager, requirements) : installWithPip(pip, files, requirements);
    const settings = files.flatMap(({ facts }) => facts.configures ?? []);
    const ofTools = TOOL_DEFAULTS.flatMap(({ job, argv: [tool = "", ...rest], ...config }) => {
      const isConfigured =
        settings.includes(config.settings ?? "") ||
        config.files?.some((name) => project.exists(posix.join(folder, name)));
      const words = isConfigured && start(tool, [], folder);
      return words ? { job, argv: [...words, ...rest] } : [];
    });
    const evidence = environment?.lockFile;
    projects.push({
      ecosystem: "python",
      manifest: (manifest ?? files[0])?.path ?? folder,
      folder,
      partOf,
      tools: [...(manager ? [manager] : []), "python", "pip", "manage.py", "unittest", "hatch", "uvx", ...MANAGERS],
      manager:
        manager && evidence
          ? { name: manager, rivals: ["pip", ...MANAGERS.filter((each) => each !== manager)], evidence }
          : undefined,
      endings: [".py", ".pyi", ".ipynb"],
      defaults: [...(install && !partOf ? [{ job: "install" as const, argv: install }] : []), ...ofTools],
      isolates: environment !== undefined,
      environment: environment?.wrapper.length ? environment.wrapper : undefined,
      start,
    });
  }
  return projects;
}

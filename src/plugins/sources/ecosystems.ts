import { posix } from "node:path";
import { matchesOf } from "../../analysis/text/matching.ts";
import { JOBS } from "../../catalog/record.ts";
import type { Ecosystem } from "../../tools/ecosystems.ts";
import { ECOSYSTEMS } from "../../tools/ecosystems.ts";
import { unique } from "../../util/json.ts";
import { ancestors, tidy } from "../../util/paths.ts";
import type { DeclaredProject } from "../declared-project.ts";
import type { Project, SourcePlugin, Summarised } from "../plugin.ts";

export interface Facts {
  /** Those of its variants' texts that the manifest holds. */
  texts: string[];
  /** The words in quotes, among which are the packages that it depends on. */
  names: string[];
  isMember?: boolean;
  toolFolder?: string;
  pinsTools?: boolean;
}

const BY_MANIFEST = new Map(ECOSYSTEMS.flatMap((ecosystem) => ecosystem.manifests.map((name) => [name, ecosystem])));
const DEEPEST_SOURCE = 3;
const QUOTED_NAME = /["'](?:[a-z][\w-]*\/)?([a-z][a-z_-]{1,30})["']/g;

/** A word of a command, with the folder in which the manifest has its tools installed. */
export const inToolFolder = (word: string, { toolFolder }: Pick<Facts, "toolFolder">) =>
  toolFolder ? word.replace("{bin}", () => tidy(toolFolder)) : word;

function hasSources(folder: string, endings: string[], project: Project, depth = 0): boolean {
  return project.list(folder).some((name) => {
    const path = posix.join(folder, name);
    if (endings.includes(posix.extname(name))) return true;
    return depth < DEEPEST_SOURCE && project.kindOf(path) === "folder" && hasSources(path, endings, project, depth + 1);
  });
}

function declare(ecosystem: Ecosystem, { path, facts }: Summarised<Facts>, project: Project): DeclaredProject {
  const { name, tools, endings, after = {}, environment, launcher } = ecosystem;
  const placed = (words: string[]) => words.map((word) => inToolFolder(word, facts));
  const startsTools = ecosystem.startsTools && placed(ecosystem.startsTools);
  const folder = posix.dirname(path);
  const holders = (file: string) => [...ancestors(folder)].filter((each) => project.exists(posix.join(each, file)));
  const launch = launcher && holders(launcher.file).length ? [launcher.program] : [];
  const variants = (ecosystem.variants ?? []).filter(
    ({ text, file }) => (!text || facts.texts.includes(text)) && (!file || project.exists(posix.join(folder, file))),
  );
  const commands: Ecosystem["defaults"] = Object.assign(
    {},
    ecosystem.defaults,
    ...variants.map(({ defaults }) => defaults),
  );
  const run = variants.findLast(({ testOne }) => testOne)?.testOne ?? ecosystem.testOne;
  return {
    ecosystem: name,
    manifest: path,
    folder,
    partOf: facts.isMember ? holders(posix.basename(path)).find((each) => each !== folder) : undefined,
    tools,
    endings,
    environment,
    defaults: JOBS.flatMap((job) =>
      job !== "test-one" && commands[job]
        ? { job, argv: [...launch, ...placed(commands[job])], after: after[job] }
        : [],
    ),
    testOne: run ? { run } : undefined,
    start(tool, packages, cwd) {
      if (launch.length && tools.includes(tool)) return [...launch, tool];
      const isInstalled = [tool, ...packages].some((each) => facts.names.includes(each));
      const spell = (word: string) => (word.includes("/") ? posix.relative(cwd, posix.join(folder, word)) : word);
      return isInstalled ? startsTools?.map((word) => spell(word.replace("{}", tool))) : undefined;
    },
  };
}

export const ecosystems: SourcePlugin<Facts> = {
  name: "ecosystems",
  about: {
    group: "Project",
    title: "Go, Bundler, Composer, Meson, sbt, Swift, Dart, Zig, Terraform, Helm, DVC",
    reads: "Each manifest's folder as a project, with the ecosystem's own commands for the everyday jobs",
  },
  wants: ({ name }) => BY_MANIFEST.has(name),
  isOptional: () => true,
  summarise({ name, text }) {
    const { variants = [], startsTools, memberText, toolFolder, pinsTools } = BY_MANIFEST.get(name) ?? {};
    return {
      texts: variants.flatMap((variant) => (variant.text && text.includes(variant.text) ? variant.text : [])),
      names: startsTools ? unique(matchesOf(text, QUOTED_NAME).map(([, quoted = ""]) => quoted)) : [],
      isMember: memberText ? text.includes(memberText) : undefined,
      toolFolder: toolFolder?.(text),
      pinsTools: pinsTools?.(text),
    };
  },
  discover(files, project) {
    const found = new Map<string, DeclaredProject>();
    for (const file of files.toSorted((a, b) => a.path.length - b.path.length)) {
      const ecosystem = BY_MANIFEST.get(posix.basename(file.path));
      const folders = [...ancestors(posix.dirname(file.path))].slice(0, ecosystem?.nests ? undefined : 1);
      if (!ecosystem) continue;
      if (file.facts.pinsTools && !hasSources(posix.dirname(file.path), ecosystem.endings, project)) continue;
      if (!folders.some((folder) => found.has(`${ecosystem.name} ${folder}`)))
        found.set(`${ecosystem.name} ${folders[0]}`, declare(ecosystem, file, project));
    }
    return { projects: [...found.values()] };
  },
};

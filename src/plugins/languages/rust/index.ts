import { posix } from "node:path";
import picomatch from "picomatch";
import type { TaskCall } from "../../../shell/invocation.ts";
import { flagValue } from "../../../shell/invocation.ts";
import { parseConfig } from "../../../util/config-formats.ts";
import { groupBy } from "../../../util/json.ts";
import { ancestors, tidy } from "../../../util/paths.ts";
import type { LanguagePlugin, Plugin, Project, RunnerPlugin } from "../../plugin.ts";
import { foldersOf, type Resource } from "../../resource.ts";
import { taskSyntax } from "../../runners/shared/call-syntax.ts";
import { listTasks } from "../../runners/shared/task-runner.ts";
import type { TaskFile } from "../../runners/shared/tasks.ts";
import { aliasesOf, type Manifest, manifestOf, type Target, type TargetKind } from "./manifest.ts";
import { cargoProjects } from "./projects.ts";

interface Facts extends TaskFile {
  manifest?: Manifest;
}

const CONFIG = /(^|\/)\.cargo\/config(\.toml)?$/;
const FOUND_BY_CARGO = /^(?:(.*)\/)?(src\/bin|examples)\/([^/]+?)(?:\/main)?\.rs$/;
const findAlias = taskSyntax({
  ownCommands: [
    ...["add", "b", "bench", "build", "c", "check", "clean", "clippy", "d", "doc", "fetch", "fix", "fmt", "init"],
    ...["install", "metadata", "new", "package", "publish", "r", "remove", "run", "rustc", "t", "test", "tree"],
    ...["update", "vendor"],
  ],
});

function taskCall(words: string[]): TaskCall | undefined {
  if (words[1] === "xtask") return { task: "xtask", length: 2, isProgram: true };
  const isRun = words[1] === "run" || words[1] === "r";
  // A first word that is no flag needs no `--` before it.
  if (isRun && /^\w/.test(words[2] ?? "")) return { task: "cargo run", length: 2, isProgram: true };
  const end = words.includes("--") ? words.indexOf("--") : words.length;
  const own = words.slice(0, end);
  const program = flagValue(own, ["--bin"]) ?? flagValue(own, ["-p", "--package"]);
  const isGivenWords = end < words.length - 1 && !own.some((word) => word.startsWith("--manifest-path"));
  const runsProgram = isRun && (program || isGivenWords) && !own.includes("--example");
  return runsProgram ? { task: program ?? "cargo run", length: end + 1, isProgram: true } : findAlias(words);
}

function targetsOf(folder: string, manifest: Manifest, sources: string[], project: Project): Required<Target>[] {
  const found: Target[] = sources.map((path) => {
    const [, , place, name = ""] = path.match(FOUND_BY_CARGO) ?? [];
    const kind: TargetKind = place === "examples" ? "example" : "bin";
    return { kind, name, path: posix.relative(folder, path), features: [] };
  });
  found.unshift({ kind: "bin", name: manifest.name ?? "", path: "src/main.rs", features: [] });
  const declared = manifest.targets.map((target) => ({
    ...target,
    path: tidy(
      target.path ??
        found.find(({ kind, name }) => kind === target.kind && name === target.name)?.path ??
        "src/main.rs",
    ),
  }));
  const taken = new Set(declared.flatMap(({ kind, name, path }) => [path, `${kind} ${name}`]));
  const isNew = ({ kind, name, path = "" }: Target) =>
    !manifest.notFound.includes(kind) && !taken.has(path) && !taken.has(`${kind} ${name}`);
  return [...declared, ...found.filter(isNew)]
    .map((target) => ({ ...target, path: posix.join(folder, target.path ?? "") }))
    .filter(({ name, path }) => name && project.kindOf(path) === "file");
}

/** The folder of the workspace that names a package as its member, or else the package's own. */
function rootOf(folder: string, manifests: Map<string, Manifest>): string {
  const root = [...ancestors(folder)].find((each) => manifests.get(each)?.members) ?? folder;
  const members = manifests.get(root)?.members?.filter(Boolean).map(tidy) ?? [];
  return root !== folder && members.length && picomatch.isMatch(posix.relative(root, folder), members) ? root : folder;
}

function programsOf(folder: string, manifest: Manifest, cwd: string, targets: Required<Target>[]): Resource[] {
  const path = posix.join(folder, "Cargo.toml");
  const isOnlyBin = targets.filter(({ kind }) => kind === "bin").length === 1;
  return targets.map(({ kind, name, path: source, features }) => {
    const segments = [...foldersOf(path), ...(kind === "bin" ? [] : ["examples"]), name];
    const selection = [...(cwd === folder ? [] : ["-p", manifest.name ?? ""]), `--${kind}`, name];
    return {
      kind: kind === "bin" ? "cli" : "script",
      segments,
      trueName: segments.join("/"),
      name,
      description: kind === "bin" && isOnlyBin ? manifest.description : undefined,
      fallbackDescription: `The ${kind === "bin" ? "program" : "example"} ${name} of the crate ${manifest.name}.`,
      path: source,
      otherPaths: [path],
      tags: ["cargo"],
      metadata: { distribution: manifest.name },
      declaredBy: `Cargo builds it as ${kind === "bin" ? "a binary" : "an example"}`,
      program: { path: source, starter: "cargo" },
      startedUnnamed: kind === "bin" && isOnlyBin ? { by: "cargo run", folder } : undefined,
      record: {
        argv: ["cargo", "run", ...selection, ...(features.length ? ["--features", features.join(",")] : []), "--"],
        cwd,
      },
    };
  });
}

/** An alias that only runs a binary, as `cargo xtask` does, is the way to start that binary. Gives the others. */
function withoutLaunchers(aliases: Resource[], programs: Resource[]): Resource[] {
  return aliases.filter(({ recipe, record, path }) => {
    const words = recipe?.steps[0]?.argv ?? [];
    if (words[1] !== "run" || words.at(-1) !== "--") return true;
    const bin = flagValue(words, ["--bin"]);
    const crate = flagValue(words, ["-p", "--package"]);
    const manifest = flagValue(words, ["--manifest-path"]);
    const program = programs.find(({ kind, name, metadata, otherPaths, path: source }) => {
      if (kind !== "cli" || !(record.cwd === "." || source.startsWith(`${record.cwd}/`))) return false;
      if (bin || crate) return bin ? name === bin : metadata?.distribution === crate;
      return otherPaths?.[0] === posix.join(record.cwd ?? ".", manifest ?? "");
    });
    if (!program || program.otherPaths?.includes(path)) return true;
    program.record = { argv: record.argv, cwd: record.cwd };
    program.otherPaths?.push(path);
    return false;
  });
}

export const cargo: RunnerPlugin<Facts> & LanguagePlugin = {
  name: "cargo",
  about: {
    group: "Tasks",
    title: "Cargo",
    reads: "Aliases, binaries and examples; xtask, even if it matches words by hand",
  },
  dialect: { takesAnyWord: true },
  programs: ["cargo"],
  taskCall,
  wants: ({ name, path }) =>
    name === "Cargo.toml" ||
    (name.endsWith(".rs") ? FOUND_BY_CARGO.test(path) : name.startsWith("config") && CONFIG.test(path)),
  summarise({ name, text }) {
    if (name.endsWith(".rs")) return /\bfn main\b|main!/.test(text) ? { tasks: [] } : undefined;
    const document = parseConfig(".toml", text);
    return name === "Cargo.toml" ? { tasks: [], manifest: manifestOf(document) } : { tasks: aliasesOf(document, text) };
  },

  async discover(files, project) {
    const manifests = new Map(
      files.flatMap(({ path, facts }) => (facts.manifest ? [[posix.dirname(path), facts.manifest]] : [])),
    );
    const sources = groupBy(
      files.flatMap(({ path }) => (path.endsWith(".rs") ? path : [])),
      (path) => path.match(FOUND_BY_CARGO)?.[1] ?? ".",
    );
    const crates = [...manifests].filter(([, { name }]) => name);
    const programs = crates.flatMap(([folder, manifest]) => {
      const targets = targetsOf(folder, manifest, sources.get(folder) ?? [], project);
      return targets.length ? programsOf(folder, manifest, rootOf(folder, manifests), targets) : [];
    });
    const runner = { isMain: (path: string) => CONFIG.test(path), argvOf: (task: string) => ["cargo", task] };
    // An alias belongs to the folder that holds `.cargo`.
    const aliases = (await listTasks(runner, cargo, files, project)).map((task): Resource => {
      const segments = [...foldersOf(task.path).slice(0, -1), "cargo", task.name];
      const cwd = posix.dirname(posix.dirname(task.path));
      return { ...task, segments, trueName: segments.join("/"), tags: ["cargo"], record: { ...task.record, cwd } };
    });
    return {
      resources: [...withoutLaunchers(aliases, programs), ...programs],
      projects: cargoProjects(manifests, (folder) => rootOf(folder, manifests), programs),
      packages: crates.map(([folder, { library }]) => [`cargo:${library}`, folder]),
    };
  },
  language: { read: async (request) => (await import("./read.ts")).readRust(request) },
};

export const clap: Plugin = {
  name: "clap",
  about: {
    group: "Other languages",
    title: "clap",
    reads: "The derive form, with nested and flattened types across modules and crates",
  },
  dialect: { equals: true, doubleDash: true, flagSpelling: "prefix" },
};

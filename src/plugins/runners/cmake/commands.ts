import { wordsOfName } from "../../../util/text.ts";
import type { Summarised } from "../../plugin.ts";
import { type BuildCommand, type BuildRoot, commandLine, withoutRepeats } from "../shared/build-command.ts";
import { flag } from "../shared/tool.ts";
import type { Lists } from "./lists.ts";
import { buildFolder, type PlacedPreset, type Stage } from "./presets.ts";

export interface Build extends BuildRoot {
  lists: Summarised<Lists>[];
  presets: PlacedPreset[];
}

/** The commands of one build folder. */
interface Tree {
  configure: string[];
  build: string[];
  /** Undefined where the project has no tests. */
  test?: string[];
}

const MOST_PRESETS = 6;
/** The earlier, the more likely a preset with this word is the one for every day. */
const EVERYDAY_WORDS = ["default", "dev", "develop", "development", "debug", "release"];
/** A preset with one of these words is for CI, or for one system or tool. */
const SPECIAL_WORDS = new Set([
  ...[
    "ci",
    "windows",
    "win",
    "win32",
    "win64",
    "msvc",
    "vs",
    "mingw",
    "macos",
    "mac",
    "osx",
    "darwin",
    "xcode",
    "linux",
    "ubuntu",
    "android",
  ],
  ...[
    "ios",
    "wasm",
    "emscripten",
    "arm",
    "arm64",
    "asan",
    "tsan",
    "ubsan",
    "msan",
    "sanitize",
    "coverage",
    "fuzz",
    "cuda",
  ],
]);
const STAGE_WORDS: Record<Stage, string[]> = {
  configure: ["cmake"],
  build: ["cmake", "--build"],
  test: ["ctest"],
  workflow: ["cmake", "--workflow"],
};
const STAGE_PURPOSES: Record<Stage, string> = {
  configure: "Configure the build",
  build: "Build the project",
  test: "Run the tests",
  workflow: "Run the workflow",
};
const TEST_FILTER = [flag("-R --tests-regex", "Only the tests whose names match.", "string")];

const presetWords = ({ stage, name }: PlacedPreset) => [...STAGE_WORDS[stage], "--preset", name];
const isSpecial = ({ name, isConditional }: PlacedPreset) =>
  isConditional || wordsOfName(name).some((word) => SPECIAL_WORDS.has(word));

function rank(preset: PlacedPreset): number {
  const place = EVERYDAY_WORDS.findIndex((word) => wordsOfName(preset.name).includes(word));
  return (isSpecial(preset) ? 100 : 0) + (place === -1 ? EVERYDAY_WORDS.length : place);
}

/** A preset that names no build folder would fill the source folder. */
const configureWords = (preset: PlacedPreset) => [...presetWords(preset), ...(preset.binaryDir ? [] : ["-B", "build"])];
const testWords = (folder: string) => ["ctest", "--test-dir", folder, "--output-on-failure"];

/** Undefined where the preset's build folder cannot be told. */
function presetTree(preset: PlacedPreset, { presets, lists }: Build): Tree | undefined {
  const folder = preset.binaryDir ? buildFolder(preset) : "build";
  function follower(stage: Stage): string[] | undefined {
    const own = preset.binaryDir
      ? presets.filter((each) => each.stage === stage && each.configurePreset === preset.name)
      : [];
    const chosen = own.find(({ name }) => name === preset.name) ?? own[0];
    return chosen && presetWords(chosen);
  }
  const build = follower("build") ?? (folder ? ["cmake", "--build", folder] : undefined);
  const hasTests = lists.some(({ facts }) => facts.enablesTests);
  return (
    build && {
      configure: configureWords(preset),
      build,
      test: follower("test") ?? (folder && hasTests ? testWords(folder) : undefined),
    }
  );
}

function everydayTree(build: Build): Tree {
  const candidates = build.presets.filter((preset) => preset.stage === "configure" && !isSpecial(preset));
  const trees = candidates.toSorted((a, b) => rank(a) - rank(b)).map((preset) => presetTree(preset, build));
  const options = build.lists.find(({ path }) => path === build.manifest)?.facts.testOptions ?? [];
  return (
    trees.find(Boolean) ?? {
      configure: ["cmake", "-S", ".", "-B", "build", ...options.map((option) => `-D${option}=ON`)],
      build: ["cmake", "--build", "build"],
      test: build.lists.some(({ facts }) => facts.enablesTests) ? testWords("build") : undefined,
    }
  );
}

function stepsBefore(stage: Stage, tree: Tree | undefined): string[] {
  if (!tree || (stage !== "build" && stage !== "test")) return [];
  return [tree.configure, ...(stage === "test" ? [tree.build] : [])].map((words) => commandLine(...words));
}

function presetCommands(build: Build): BuildCommand[] {
  const ranked = build.presets.toSorted((a, b) => rank(a) - rank(b));
  const chosen = Object.keys(STAGE_WORDS).flatMap((stage) =>
    ranked.filter((each) => each.stage === stage).slice(0, MOST_PRESETS),
  );
  return chosen.map((preset) => {
    const { stage, name, path, description, configurePreset } = preset;
    const configured = build.presets.find((each) => each.stage === "configure" && each.name === configurePreset);
    return {
      name: `${stage} ${name}`,
      description: `${STAGE_PURPOSES[stage]} with the ${name} preset${description ? `: ${description}` : "."}`,
      argv: stage === "configure" ? configureWords(preset) : presetWords(preset),
      after: stepsBefore(stage, configured && presetTree(configured, build)),
      arguments: stage === "test" ? TEST_FILTER : undefined,
      isMinor: isSpecial(preset),
      path,
    };
  });
}

export function listCommands(build: Build): { targets: BuildCommand[]; standard: BuildCommand[] } {
  const tree = everydayTree(build);
  const otherPaths = build.presets.slice(0, 1).map(({ path }) => path);
  const targets = build.lists.flatMap(({ path, facts }) =>
    facts.tasks.map((task) => ({
      name: task.name,
      argv: [...tree.build, "--target", task.name],
      after: stepsBefore("build", tree),
      task,
      path,
      otherPaths,
    })),
  );
  const ofPresets = presetCommands(build);
  const everyday = (["build", "test"] as const).flatMap((job): BuildCommand[] => {
    const argv = tree[job];
    if (!argv) return [];
    const isPreset = argv.includes("--preset");
    const name = isPreset ? `${job} ${argv.at(-1)}` : PLAIN_NAMES[job];
    const testFile = build.lists.filter(({ facts }) => facts.enablesTests).slice(0, 1);
    const plain = {
      name,
      argv,
      path: build.manifest,
      otherPaths: [...otherPaths, ...testFile.map(({ path }) => path)],
    };
    const listed = ofPresets.find((command) => command.name === name);
    return [
      { ...plain, ...listed, job, after: stepsBefore(job, tree), arguments: job === "test" ? TEST_FILTER : undefined },
    ];
  });
  return { targets: withoutRepeats(targets), standard: withoutRepeats([...everyday, ...ofPresets]) };
}

/** CMake keeps these names for itself, so no custom target has them. */
export const PLAIN_NAMES = { build: "all", test: "test" };

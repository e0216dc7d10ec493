import { posix } from "node:path";
import { flagValue, type TaskCall } from "../../../shell/invocation.ts";
import { testing } from "../../../tools/actions.ts";
import type { Tools } from "../../../tools/tool.ts";
import { groupBy, unlessEmpty } from "../../../util/json.ts";
import { ancestors } from "../../../util/paths.ts";
import type { DeclaredProject } from "../../declared-project.ts";
import type { Project, RunnerPlugin } from "../../plugin.ts";
import type { Resource } from "../../resource.ts";
import { commandLine, commandResource, defaultCommands, withoutRepeats } from "../shared/build-command.ts";
import { type Build, listCommands, PLAIN_NAMES } from "./commands.ts";
import { type Lists, readLists } from "./lists.ts";
import { type PlacedPreset, type PresetFile, readPresets, resolvePresets } from "./presets.ts";

const TOOLS: Tools = {
  cmake: {
    purpose: "Configure the build",
    modes: [
      { when: ["--build"], purpose: "Build the project", job: "build" },
      { when: ["--workflow"], purpose: "Run the workflow" },
      { when: ["--install"], purpose: "Install what was built" },
      { when: ["--list-presets"], purpose: "List the presets", job: null },
      { when: ["-E", "-P"], purpose: "Run one of CMake's own commands" },
    ],
  },
  ctest: {
    ...testing({ when: ["-N", "--show-only", "--list-presets"], purpose: "List the tests", job: null }),
    valued: ["--preset", "--test-dir", "-R", "-E", "-L", "-C", "-j", "--timeout"],
  },
  cpack: { purpose: "Build the packages" },
};
/** The build of one of these drives the CMake projects below it. */
const DRIVING_MANIFESTS = ["build.gradle", "build.gradle.kts", "pubspec.yaml"];

function taskCall(words: string[]): TaskCall | undefined {
  const at = words.includes("--build") ? words.findIndex((word) => /^(-t|--target)$/.test(word)) : -1;
  const target = at === -1 ? undefined : words[at + 1];
  if (target) return { task: target, length: at + 2 };
  const preset = flagValue(words, ["--preset"]);
  const stage = words[0] === "ctest" ? "test" : ["build", "workflow"].find((each) => words.includes(`--${each}`));
  if (preset) return { task: `${stage ?? "configure"} ${preset}`, length: words.length };
  return stage === "build" || stage === "test" ? { task: PLAIN_NAMES[stage], length: words.length } : undefined;
}

async function loadPresets(folder: string, project: Project): Promise<PlacedPreset[]> {
  const paths = new Set([posix.join(folder, "CMakePresets.json")]);
  const all: PlacedPreset[] = [];
  for (const path of paths) {
    const facts = await project.factsOf(cmake, path);
    if (facts?.kind !== "presets") continue;
    all.push(...facts.presets.map((preset) => ({ ...preset, path })));
    for (const include of facts.includes) paths.add(posix.join(path, "..", include));
  }
  return resolvePresets(all);
}

const MOST_NAMED_TESTS = 100;

/** The walk leaves out the lists in a folder of tests. */
async function withTestLists({ folder, lists }: Build, project: Project): Promise<Build["lists"]> {
  const all = [...lists];
  for (const path of ["test", "tests"].map((name) => posix.join(folder, name, "CMakeLists.txt"))) {
    const facts = await project.factsOf(cmake, path);
    if (facts?.kind === "lists" && !lists.some((each) => each.path === path)) all.push({ path, facts });
  }
  return all;
}

/** CTest picks by a pattern over the tests' names, which only the lists can tell for a file. */
function testCommand(ctest: string, lists: Build["lists"]): DeclaredProject["testOne"] {
  const tests = lists.flatMap(({ path, facts }) =>
    facts.tests.map(([file, name]) => ({ file: posix.join(posix.dirname(path), file), name })),
  );
  const variants = [...groupBy(tests, ({ file }) => file)].slice(0, MOST_NAMED_TESTS).map(([pattern, own]) => ({
    pattern,
    run: `${ctest} -R '^(${own.map(({ name }) => name).join("|")})$'`,
  }));
  return { run: `${ctest} -R <test>`, variants: unlessEmpty(variants) };
}

export const cmake: RunnerPlugin<Lists | PresetFile> = {
  name: "cmake",
  about: {
    group: "Tasks",
    title: "CMake",
    reads: "Custom targets with their comments, presets and CTest, each with the steps that come first",
  },
  programs: ["cmake", "ctest"],
  taskCall,
  tools: TOOLS,
  wants: ({ name, path, namedBy }) =>
    namedBy === "cmake" ||
    name === "CMakeLists.txt" ||
    name === "CMakePresets.json" ||
    (name.endsWith(".cmake") && /(^|\/)cmake\//i.test(path)),
  summarise: ({ name, path, text }) => (name.endsWith(".json") ? readPresets(path, text) : readLists(text)),

  async discover(files, project) {
    const has = (folder: string, name: string) => project.kindOf(posix.join(folder, name));
    const allLists = files.flatMap(({ path, facts }) => (facts.kind === "lists" ? { path, facts } : []));
    const roots = groupBy(allLists, ({ path }) =>
      [...ancestors(posix.dirname(path))].findLast((folder) => has(folder, "CMakeLists.txt")),
    );
    const resources: Resource[] = [];
    const projects: DeclaredProject[] = [];
    for (const [folder, lists] of roots) {
      if (folder === undefined) continue;
      const manifest = posix.join(folder, "CMakeLists.txt");
      const build = { folder, manifest, lists, presets: await loadPresets(folder, project) };
      const { targets, standard } = listCommands(build);
      const isDriven = [...ancestors(folder)].some((each) =>
        DRIVING_MANIFESTS.some((name) => each !== folder && has(each, name)),
      );
      const isProject = !isDriven && lists.some(({ path, facts }) => path === manifest && facts.declaresProject);
      const listsStandard = isProject && (folder === "." || build.presets.length > 0);
      resources.push(
        ...withoutRepeats([...targets, ...(listsStandard ? standard : [])]).map((command) =>
          commandResource(command, build, cmake),
        ),
      );
      if (!isProject) continue;
      const test = standard.find(({ job }) => job === "test");
      projects.push({
        ecosystem: "cmake",
        manifest,
        folder,
        tools: ["cmake", "ctest", "cpack", "ninja"],
        endings: [".c", ".h", ".cc", ".cpp", ".cxx", ".hpp", ".cu", ".cmake"],
        defaults: defaultCommands(standard),
        testOne: test && testCommand(commandLine(...test.argv), await withTestLists(build, project)),
      });
    }
    return { resources, projects };
  },
};

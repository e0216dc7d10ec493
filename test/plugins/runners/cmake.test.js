import { expect, test } from "vitest";
import { cmake } from "../../../src/plugins/runners/cmake/index.ts";
import { declaredProjects, tasksByCommand } from "../../support/projects.js";
import { testCommands, testTasks } from "../../support/tasks.js";

testTasks("CMakeLists.txt", [
  [
    "custom targets, less those of every build",
    'add_custom_target(wipe COMMAND rm -rf x\n  COMMENT "Wipe it")\nadd_custom_target(gen ALL COMMAND tool)\n# add_custom_target(old)\n',
    ["cmake --build build --target wipe … +deletes-files # Wipe it"],
  ],
  [
    "a subfolder's target is built from the top",
    { "CMakeLists.txt": "", "docs/CMakeLists.txt": "add_custom_target(docs COMMAND tool)\n" },
    ["cmake --build build --target docs …"],
  ],
]);

const LISTS = "project(a)\ninclude(CTest)\nadd_custom_target(docs COMMAND tool)\n";
const macro = (name) => `\${${name}}`;
const PRESETS = {
  "CMakeLists.txt": LISTS,
  "CMakePresets.json": JSON.stringify({
    include: ["cmake/base.json"],
    configurePresets: [
      { name: "ci", inherits: "base" },
      { name: "dev", inherits: ["base"] },
    ],
    testPresets: [{ name: "unit", configurePreset: "dev" }],
  }),
  "cmake/base.json": JSON.stringify({
    configurePresets: [{ name: "base", hidden: true, binaryDir: `${macro("sourceDir")}/out/${macro("presetName")}` }],
  }),
};

testCommands("CMakeLists.txt", [
  [
    "without presets",
    LISTS,
    ["cmake --build build", "cmake --build build --target docs", "ctest --test-dir build --output-on-failure"],
  ],
  [
    "presets give the build folder",
    PRESETS,
    [
      "cmake --preset ci",
      "cmake --preset dev",
      "cmake --build out/dev",
      "cmake --build out/dev --target docs",
      "ctest --preset unit",
    ],
  ],
  ["a project that Flutter builds", { "pubspec.yaml": "name: a", "linux/CMakeLists.txt": "project(a)" }, []],
]);

test("a target and a test come after the steps that they need", async () => {
  const tasks = await tasksByCommand(PRESETS);
  expect(tasks["cmake --build out/dev --target docs"].after).toEqual(["cmake --preset dev"]);
  expect(tasks["ctest --preset unit"].after).toEqual(["cmake --preset dev", "cmake --build out/dev"]);
});

test("tests that are off by default are switched on", async () => {
  const [{ defaults, testOne }] = await declaredProjects(cmake, {
    "CMakeLists.txt": `${LISTS}option(A_BUILD_TESTS "Tests" OFF)\n`,
  });
  expect(defaults.test).toBe(
    "cmake -S . -B build -DA_BUILD_TESTS=ON && cmake --build build && ctest --test-dir build --output-on-failure",
  );
  expect(testOne.run).toBe("ctest --test-dir build --output-on-failure -R <test>");
});

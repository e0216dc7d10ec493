import { testTasks } from "../../support/tasks.js";

testTasks("CMakeLists.txt", [
  [
    "custom targets, less those of every build",
    'add_custom_target(wipe COMMAND rm -rf x\n  COMMENT "Wipe it")\nadd_custom_target(gen ALL COMMAND tool)\n# add_custom_target(old)\n',
    ["cmake --build build --target wipe +deletes-files # Wipe it"],
  ],
  [
    "a subfolder's target is built from the top",
    { "CMakeLists.txt": "", "docs/CMakeLists.txt": "add_custom_target(docs COMMAND tool)\n" },
    ["cmake --build build --target docs"],
  ],
]);

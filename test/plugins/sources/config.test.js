import { testTasks } from "../../support/tasks.js";

testTasks("ard.config.yaml", [
  [
    "declared commands",
    {
      "ard.config.yaml":
        "commands:\n  wipe: rm -rf x\n  docs: {run: tool build, cwd: docs, description: Build the docs}\n",
      "docs/a.txt": "",
    },
    ["rm -rf x … +deletes-files", "tool build @docs … # Build the docs"],
  ],
]);

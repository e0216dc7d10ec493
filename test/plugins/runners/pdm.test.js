import { testCommandLines, testTasks } from "../../support/tasks.js";

testTasks("pyproject.toml", [
  [
    "each kind of script",
    '[tool.pdm.scripts]\n_.env_file = ".env"\na = "tool"\nb = { call = "app:main" }\nc = { shell = "rm -rf x", help = "Wipe it" }\nd = { composite = ["a", "c"] }\n',
    [
      "pdm run a …",
      "pdm run b … # Calls app:main",
      "pdm run c … +deletes-files # Wipe it",
      "pdm run d … +deletes-files # Wipe it. Runs: pdm run a; pdm run c",
    ],
  ],
  [
    "effects of a hook",
    '[tool.pdm.scripts]\npre_a = "rm -rf x"\na = "tool"\npost_install = "tool"\n',
    ["pdm run a … +deletes-files"],
  ],
]);

const PLAIN = '[tool.pdm.scripts]\na = { shell = "tool" }\n';
testCommandLines("pyproject.toml", [
  ["a value with a space", PLAIN, { args: ["a b", "--"] }, "pdm run a a b --"],
  ["a leading --", PLAIN, { args: ["--", "x"] }, "pdm run a -- -- x"],
  ["a variable", PLAIN, { args: ["${HOME}"] }, /would expand/],
]);

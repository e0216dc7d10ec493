import { missing, testTasks } from "../../support/tasks.js";

testTasks("pyproject.toml", [
  [
    "a broken file warns once",
    "[tool.poe.tasks]\na =\n[tool.pdm.scripts]\n",
    ["pyproject.toml: skipped: not valid TOML (line 2)"],
  ],
  [
    "args",
    '[tool.poe.tasks.a]\nhelp = "Do it"\ncmd = "tool"\nargs = [{ name = "file", positional = true, required = true }, { name = "n", type = "integer", default = 3 }]\n',
    ["poe a <file>! --n=integer (3) # Do it"],
  ],
  ["effects of a hidden task", '[tool.poe.tasks]\n_wipe = "rm -rf x"\na = ["_wipe"]\n', ["poe a +deletes-files"]],
  [
    "includes",
    { "pyproject.toml": '[tool.poe]\ninclude = ["a.toml", "gone.toml"]\n', "a.toml": '[tool.poe.tasks]\na = "tool"\n' },
    ["poe a …", missing("pyproject.toml", "gone.toml")],
  ],
]);

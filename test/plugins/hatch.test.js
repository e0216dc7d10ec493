import { testTasks } from "../support/tasks.js";

testTasks("pyproject.toml", [
  [
    "environments",
    '[tool.hatch.envs.default.scripts]\na = "tool {args}"\n[tool.hatch.envs.docs.scripts]\nb = ["one", "two"]\n',
    ["hatch run a …", "hatch run docs:b"],
  ],
  [
    "effects of another script",
    { "hatch.toml": '[envs.docs.scripts]\n_wipe = "rm -rf x"\nb = ["b-wipe", "tool"]\nb-wipe = ["_wipe", "tool"]\n' },
    ["hatch run docs:b +deletes-files", "hatch run docs:b-wipe +deletes-files"],
  ],
]);

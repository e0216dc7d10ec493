import { SHIP, testCommandLines, testTasks } from "../../support/tasks.js";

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

const hatch = (scripts) => ({ "hatch.toml": `[envs.default.scripts]\n${scripts}\n`, "ship.py": SHIP });
testCommandLines("hatch.toml", [
  ["no {args}", hatch('a = "python ship.py"'), { "dry-run": true }, /is unknown/],
  ["a value with a space", hatch('a = "python ship.py {args}"'), { to: "a b" }, "hatch run a --to a b"],
  ["{args} of the script that it names", hatch('_b = "tool {args}"\na = "_b"'), { args: ["x"] }, "hatch run a x"],
  ["a --", hatch('a = "tool {args}"'), { args: ["x", "--", "y"] }, "hatch run a -- x -- y"],
  ["braces", hatch('a = "tool {args}"'), { args: ["x}"] }, /would expand/],
]);

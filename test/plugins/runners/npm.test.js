import { SHIP, testCommandLines, testTasks } from "../../support/tasks.js";

const project = (fields, files) => ({ "package.json": { scripts: { a: "tool" }, ...fields }, ...files });

testTasks("package.json", [
  ["devEngines", project({ devEngines: { packageManager: { name: "pnpm" } } }), ["pnpm run a …"]],
  [
    "devEngines as a list, over a lock file",
    project({ devEngines: { packageManager: [{ name: "bun" }] } }, { "yarn.lock": "" }),
    ["bun run a …"],
  ],
  [
    "effects of hooks and called scripts",
    project({ scripts: { prea: "rm -rf x", a: "tool", b: "npm run a", postinstall: "tool" } }),
    ["npm run a … +deletes-files", "npm run b … +deletes-files"],
  ],
]);

testCommandLines("package.json", [
  ["npm needs a double dash", project(), { args: ["-v"] }, "npm run a -- -v"],
  ["pnpm needs none", project({ packageManager: "pnpm@9.0.0" }), { args: ["x", "--", "y"] }, "pnpm run a x -- y"],
  [
    "Yarn 1 drops what stands before the first",
    project({}, { "yarn.lock": "" }),
    { args: ["x", "--", "y"] },
    "yarn run a -- x -- y",
  ],
  ["a later Yarn does not", project({ packageManager: "yarn@4.1.0" }), { args: ["x", "--", "y"] }, "yarn run a x -- y"],
  ["bun drops a leading one", project({}, { "bun.lock": "" }), { args: ["--", "y"] }, "bun run a -- -- y"],
  [
    "a script's arguments are borrowed",
    project({ scripts: { ship: "python3 ship.py --dry-run" } }, { "ship.py": SHIP }),
    { to: "a" },
    "npm run ship -- --to a",
  ],
]);

import { testCommandLines, testTasks } from "../../support/tasks.js";

testTasks("lefthook.yml", [
  [
    "lefthook",
    "colors: false\npre-push:\n  commands: {lint: {run: tool}}\n",
    ["lefthook run pre-push --no-auto-install --all-files … # Run the pre-push hook: lint."],
  ],
]);

testCommandLines(".pre-commit-config.yaml", [
  [
    "pre-commit",
    "repos: [{repo: local, hooks: [{id: ruff}]}]\n",
    { hook: "ruff", files: ["a", "b"] },
    "pre-commit run ruff --files a b",
  ],
  ["a hook that it does not have", "repos: [{repo: local, hooks: [{id: ruff}]}]\n", { hook: "black" }, /one of: ruff/],
]);

const STAGED =
  "default_stages: [pre-push]\nrepos: [{repo: local, hooks: [{id: a, stages: [manual]}, {id: b}, {id: c, stages: [push, commit]}]}]\n";
testCommandLines(".pre-commit-config.yaml", [
  [
    "a hook of another stage",
    STAGED,
    { hook: "a", "all-files": true },
    "pre-commit run a --all-files --hook-stage manual",
  ],
  ["a hook of the file's default stage", STAGED, { hook: "b" }, "pre-commit run b --hook-stage pre-push"],
  ["a hook that also runs before a commit", STAGED, { hook: "c" }, "pre-commit run c"],
]);

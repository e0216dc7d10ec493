import { testCommandLines, testTasks } from "../support/tasks.js";

testTasks("lefthook.yml", [
  [
    "lefthook",
    "colors: false\npre-push:\n  commands: {lint: {run: tool}}\n",
    ["lefthook run pre-push --all-files … # Run the pre-push hook: lint."],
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

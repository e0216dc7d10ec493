import { expect, test } from "vitest";
import { bazel } from "../../../src/plugins/runners/bazel/index.ts";
import { declaredProjects, tasksByCommand } from "../../support/projects.js";
import { SHIP, testCommands } from "../../support/tasks.js";

const workspace = (files) => ({ "MODULE.bazel": 'module(name = "a")', ...files });

testCommands(
  "BUILD",
  [
    [
      "runnable targets among the tools, and no others",
      workspace({
        "tools/BUILD":
          'cc_binary(name = "a")\ncc_library(name = "b")\n# go_binary(name = "c")\ngo_binary(name = "d" + suffix)',
        "server/BUILD": 'cc_binary(name = "server")\noci_push(name = "push")',
      }),
      ["bazel run //tools:a", "bazel run //server:push +pushes-or-deploys +uses-network"],
    ],
    [
      "a target has its script's effects, and so has a task that runs it",
      workspace({
        "tools/wipe/BUILD.bazel": 'sh_binary(name = "wipe", srcs = ["run.sh"])',
        "tools/wipe/run.sh": "#!/bin/sh\ndropdb shop\n",
        Makefile: "fresh:\n\tbazelisk run -c opt //tools/wipe\n",
      }),
      ["bazel run //tools/wipe:wipe +destroys-data", "make fresh +destroys-data"],
    ],
    ["a BUILD file outside a workspace is another tool's", 'pex_binary(name = "a")', []],
  ],
  { except: ["bazel build //...", "bazel test //..."] },
);

test("a target takes its script's arguments after two dashes", async () => {
  const tasks = await tasksByCommand(
    workspace({ "tools/BUILD": 'py_binary(name = "ship", srcs = ["ship.py"])', "tools/ship.py": SHIP }),
  );
  expect(tasks["bazel run //tools:ship"]).toMatchObject({
    passThrough: "--",
    arguments: [{ name: "--dry-run" }, { name: "--to" }],
  });
});

test("a workspace is one project", async () => {
  const projects = await declaredProjects(bazel, workspace({ WORKSPACE: "" }));
  expect(projects.map(({ defaults }) => defaults)).toEqual([{ build: "bazel build //...", test: "bazel test //..." }]);
});

import { expect, test } from "vitest";
import { nx } from "../../../src/plugins/runners/nx/index.ts";
import { declaredProjects } from "../../support/projects.js";
import { testCommands } from "../../support/tasks.js";

const project = (name, targets) => ({ [`apps/${name}/project.json`]: JSON.stringify({ name, targets }) });
const workspace = (...parts) => Object.assign({ "nx.json": "{}" }, ...parts);
const PLUGINS = {
  "nx.json": JSON.stringify({ plugins: ["test", "lint"].map((targetName) => ({ options: { targetName } })) }),
};

testCommands("project.json", [
  [
    "targets have the effects of their commands, executors and needs",
    workspace(
      { "pnpm-lock.yaml": "" },
      project("shop", {
        wipe: { executor: "nx:run-commands", options: { commands: [{ command: "dropdb shop" }] } },
        fresh: { dependsOn: ["wipe", "^build"] },
        serve: { executor: "@nx/vite:dev-server" },
      }),
    ),
    [
      "pnpm exec nx run shop:wipe +destroys-data",
      "pnpm exec nx run shop:fresh +destroys-data",
      "pnpm exec nx run shop:serve +keeps-running",
    ],
  ],
  [
    "a target of many projects is listed once, and a script that calls one has its effects",
    workspace(...["a", "b", "c", "d"].map((name) => project(name, { ship: { command: "npm publish" } })), {
      "package.json": JSON.stringify({ scripts: { one: "nx ship a", all: "nx affected -t lint ship" } }),
    }),
    ["npx nx run-many -t ship", "npm run one", "npm run all"].map((line) => `${line} +pushes-or-deploys +uses-network`),
  ],
  [
    "a package's own targets, but not the settings of its scripts",
    workspace({
      "db/package.json": { name: "db", nx: { targets: { wipe: { command: "dropdb a" }, build: { cache: true } } } },
    }),
    ["npx nx run db:wipe +destroys-data"],
  ],
  ["the targets that plugins infer", PLUGINS, ["npx nx run-many -t test", "npx nx run-many -t lint"]],
  ["a project.json outside a workspace is another tool's", project("a", { b: { command: "c" } }), []],
]);

test("Nx has a default only for a job that the root has no script for", async () => {
  const [{ defaults }] = await declaredProjects(nx, {
    ...PLUGINS,
    "package.json": '{"scripts": {"lint": "eslint ."}}',
  });
  expect(defaults).toEqual({ test: "npx nx run-many -t test" });
});

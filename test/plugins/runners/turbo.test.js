import { expect, test } from "vitest";
import { tasksByCommand } from "../../support/projects.js";

const member = (name, scripts) => ({ [`apps/${name}/package.json`]: JSON.stringify({ name, scripts }) });
const workspace = (root) => ({
  "turbo.json": JSON.stringify({
    tasks: { build: {}, dev: { persistent: true }, wipe: {}, unused: {}, "web#build": {} },
  }),
  ...member("web", { build: "tsc", dev: "node app.js" }),
  ...member("api", { build: "tsc", wipe: "dropdb shop" }),
  ...root,
});
const turboTasks = async (files) =>
  Object.entries(await tasksByCommand(files)).filter(([command]) => command.includes("turbo"));

test("a task that some package has is an entry, with that package's effects", async () => {
  const tasks = await turboTasks(workspace({ "package.json": '{"workspaces": ["apps/*"]}' }));
  expect(tasks.map(([command, { effects = [] }]) => [command, ...effects.map(({ effect }) => effect)])).toEqual([
    ["npx turbo run build"],
    ["npx turbo run dev", "keeps-running"],
    ["npx turbo run wipe", "destroys-data"],
  ]);
});

test("beside the root's script, a task is offered for one package", async () => {
  const scripts = { build: "turbo run build", dev: "turbo dev", wipe: "turbo wipe" };
  const tasks = await turboTasks(
    workspace({ "package.json": JSON.stringify({ scripts }), "pnpm-workspace.yaml": "packages: ['apps/**']" }),
  );
  expect(tasks).toMatchObject([
    ["pnpm exec turbo run build --filter '<package>'", { arguments: [{ help: expect.stringContaining("api, web") }] }],
  ]);
});

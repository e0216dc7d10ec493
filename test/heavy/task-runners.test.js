// Each task runner lists its fixture as we do, and receives the values of our command lines.
import { expect, test } from "vitest";
import { AWKWARD, openFixture } from "../support/runners.js";

const WORDS = [...AWKWARD, "", "--help", "--", ":::", "{a}", "#b"];

/** Opens a fixture. `listed` has each task's name, with its description unless we made that up. */
async function open(runner) {
  const { records, warnings, output, received } = await openFixture(runner);
  expect(warnings).toEqual([]);
  const tasks = Object.entries(records).flatMap(([key, record]) => (key.startsWith("task:") ? { key, ...record } : []));
  const nameOf = ({ argv }) => argv.at(-1);
  const isMadeUp = (description) => /^(Runs|Print the arguments)/.test(description);
  return {
    output,
    listed: Object.fromEntries(tasks.map((task) => [nameOf(task), isMadeUp(task.description) ? "" : task.description])),
    received: (name, values) => received(tasks.find((task) => nameOf(task) === name).key, values),
  };
}

const tableIn = (text, row) => Object.fromEntries([...text.matchAll(row)].map(([, name, about = ""]) => [name, about]));
const tableOf = (tasks, about) => Object.fromEntries(tasks.map((task) => [task.name, task[about] ?? ""]));

test("make", async () => {
  const { listed, output, received } = await open("make");
  const database = await output(["make", "--print-data-base", "--dry-run", "--no-builtin-rules"]);
  const targets = [...database.match(/^\.PHONY: (.*)/m)[1].split(" "), ...database.match(/^\S+%(?=:)/gm)];
  expect(Object.keys(listed).sort()).toEqual(targets.map((name) => name.replace("%", "<stem>")).sort());
  expect(await received("test", { V: 1 })).toEqual(["test", "1"]);
  expect(await received("logs-<stem>", { stem: "web" })).toEqual(["logs", "web"]);
  expect(await received("db-migrate", { STAGE: "k=v", REVISION: "-1" })).toEqual(["migrate", "k=v", "-1"]);
  // Make pastes a value into shell code, so one that would not arrive has to be refused.
  for (const STAGE of AWKWARD)
    await received("deploy", { STAGE }).then(
      (words) => expect(words).toEqual(["deploy", STAGE]),
      (error) => expect(error.message).toMatch("must be one plain word"),
    );
});

test("just", async () => {
  const { listed, output, received } = await open("just");
  const recipesOf = ({ recipes, modules }) => [...Object.values(recipes), ...Object.values(modules).flatMap(recipesOf)];
  const recipes = recipesOf(JSON.parse(await output(["just", "--dump", "--dump-format", "json"])));
  expect(listed).toEqual(
    Object.fromEntries(recipes.filter((each) => !each.private).map((each) => [each.namepath, each.doc])),
  );
  expect(await received("test", { args: WORDS })).toEqual(["test", ...WORDS]);
  expect(await received("tag", { version: "1.2" })).toEqual(["tag", "1.2"]);
  for (const note of WORDS) {
    expect(await received("deploy", { note })).toEqual(["deploy", note, "staging"]);
    expect(await received("pack", { out: note, force: true })).toEqual(["pack", note, "yes"]);
    expect(await received("db::seed", { table: note, rows: 5 })).toEqual(["seed", note, "5"]);
  }
});

test("Task", async () => {
  const { listed, output, received } = await open("task");
  const { tasks } = JSON.parse(await output(["task", "--list-all", "--json"]));
  expect(listed).toEqual(Object.fromEntries(tasks.map(({ task, desc }) => [task.replace("*", "<match>"), desc])));
  expect(await received("test", { args: WORDS })).toEqual(["test", ...WORDS]);
  expect(await received("deploy", { STAGE: "live", args: WORDS })).toEqual(["deploy", "live", ...WORDS]);
  expect(await received("tag", { VERSION: "1.2" })).toEqual(["tag", "1.2", "origin"]);
  expect(await received("logs:<match>", { match: "web" })).toEqual(["logs", "web"]);
  expect(await received("db:seed", { ROWS: 5 })).toEqual(["seed", "5"]);
});

test("mise", async () => {
  const { listed, output, received } = await open("mise");
  expect(listed).toEqual(tableOf(JSON.parse(await output(["mise", "tasks", "ls", "--json"])), "description"));
  expect(await received("test", { args: WORDS })).toEqual(["test", ...WORDS]);
  expect(await received("scaffold", { args: ["a b", ":::"] })).toEqual(["scaffold", "a b", ":::"]);
  for (const note of AWKWARD)
    expect(await received("deploy", { note, force: true })).toEqual(["deploy", note, "staging", "", "true"]);
  for (const table of AWKWARD.filter((word) => !word.startsWith("-")))
    expect(await received("db:seed", { table })).toEqual(["seed", table, "10"]);
  await expect(received("deploy", { note: "a", tag: "-f" })).rejects.toThrow("starts with a dash");
});

test("nox", async () => {
  const { listed, output, received } = await open("nox");
  expect(listed).toEqual(tableIn(await output(["nox", "--list"]), /^[*-] ([\w-]+).* -> (.*)/gm));
  expect(await received("tests", { args: WORDS })).toEqual(["tests", ...WORDS]);
  for (const note of AWKWARD)
    expect(await received("release", { version: note, note })).toEqual(["release", note, note]);
});

test("tox", async () => {
  const { listed, output, received } = await open("tox");
  expect(listed).toEqual(tableIn(await output(["tox", "list"]), /^(\w\S*) +-> (.*)/gm));
  expect(await received("lint", {})).toEqual(["lint", "src"]);
  expect(await received("lint", { args: WORDS })).toEqual(["lint", ...WORDS]);
});

test("invoke", async () => {
  const { listed, output, received } = await open("invoke");
  expect(listed).toEqual(tableIn(await output(["invoke", "--list"]), /^ {2}(\S+)(?: \(.*?\))? +(.*)/gm));
  expect(await received("test", { only: ["a", "-x"], verbose: 2, coverage: false })).toEqual([["a", "-x"], 2, false]);
  expect(await received("db.fill", { table: "test" })).toEqual(["test"]);
  for (const note of AWKWARD)
    await received("deploy-site", { note, "dry-run": true, retries: -1 }).then(
      (values) => expect(values).toEqual([note, "staging", true, -1]),
      (error) => expect(error.message).toMatch("must be one plain word"),
    );
});

test("poe", async () => {
  const { listed, output, received } = await open("poe");
  const [, tasks] = (await output(["poe", "--help"])).split("Configured tasks:");
  expect(listed).toEqual(tableIn(tasks, /^ {2}(\S+) *(.*)/gm));
  expect(await received("test", { args: WORDS })).toEqual(["test", ...WORDS]);
  for (const stage of AWKWARD) {
    expect(await received("deploy", { note: "a b", stage, retries: -1 })).toEqual(["deploy", "a b", stage, "-1"]);
    expect(await received("seed", { table: stage })).toEqual(["seed", stage]);
  }
});

test("Deno", async () => {
  const { listed, output, received } = await open("deno");
  expect(listed).toEqual(tableIn(await output(["deno", "task"]), /^- (\S+)(?:\n +\/\/ (.*))?/gm));
  const args = WORDS.filter((word) => !word.includes("\\"));
  expect(await received("test", { args })).toEqual(["test", ...args]);
  // Deno puts each word in double quotes, which a backslash can end.
  await expect(received("test", { args: ["a\\"] })).rejects.toThrow("args");
});

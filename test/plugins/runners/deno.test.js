import { testTasks } from "../../support/tasks.js";

testTasks("deno.json", [
  [
    "comments, descriptions and dependencies",
    {
      "deno.jsonc":
        '{ // Ours\n"tasks": {"wipe": "rm -rf x", "reset": {"description": "Start again", "dependencies": ["wipe"]},}}',
    },
    ["deno task wipe … +deletes-files", "deno task reset +deletes-files # Start again"],
  ],
  [
    "deno.json hides deno.jsonc",
    { "deno.json": { tasks: { a: "tool" } }, "deno.jsonc": { tasks: { b: "tool" } } },
    ["deno task a …"],
  ],
]);

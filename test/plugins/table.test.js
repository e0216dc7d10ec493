import { expect, test } from "vitest";
import { PLUGINS } from "../../src/plugins/all.ts";
import { ROOT, read } from "../support/files.js";

const GROUPS = ["Project", "Tasks", "Python", "JavaScript", "Shell", "Other languages"];

/** The sources whose commands the heavy tests run through the real tool. */
const RUN_FOR_REAL = {
  ...Object.fromEntries(
    [
      ...["make", "just", "task", "mise", "nox", "tox", "invoke", "poe", "hatch", "pdm", "rake", "composer", "deno"],
      ...["maven", "gradle", "cmake", "cargo", "mix", "pytest", "powershell", "python", "shell", "javascript"],
      ...["argparse", "case", "getopts"],
    ].map((name) => [name, "Yes"]),
  ),
  npm: "npm and pnpm",
  dotnet: "All but its tests",
  "python-packages": "uv",
  ecosystems: "Go",
};

// `npm test -- -u` writes the table anew.
test("the docs' table of what is read is the plugins' own", async () => {
  const rows = GROUPS.flatMap((name) =>
    PLUGINS.filter(({ about }) => about.group === name).map(
      ({ about, name: plugin }, at) =>
        `| ${at ? "" : `**${name}**`} | ${about.title} | ${about.reads} | ${RUN_FOR_REAL[plugin] ?? "No"} |\n`,
    ),
  );
  expect(rows).toHaveLength(PLUGINS.length);
  expect(PLUGINS.map(({ name }) => name)).toEqual(expect.arrayContaining(Object.keys(RUN_FOR_REAL)));
  const page = read(ROOT, "docs/catalog.md").replace(
    /(?<=\| Group \| Source \| What is read \| Run for real \|\n\|---\|---\|---\|---\|\n)(\|.*\n)*/,
    () => rows.join(""),
  );
  expect(page).toContain(rows[0]);
  await expect(page).toMatchFileSnapshot("../../docs/catalog.md");
});

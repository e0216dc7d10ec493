import { expect, test } from "vitest";
import { PLUGINS } from "../../src/plugins/all.ts";
import { ROOT, read } from "../support/files.js";

const GROUPS = ["Project", "Tasks", "Python", "JavaScript", "Shell", "Other languages"];

// `npm test -- -u` writes the table anew.
test("the docs' table of what is read is the plugins' own", async () => {
  const rows = GROUPS.flatMap((name) =>
    PLUGINS.filter(({ about }) => about.group === name).map(
      ({ about }, at) => `| ${at ? "" : `**${name}**`} | ${about.title} | ${about.reads} |\n`,
    ),
  );
  expect(rows).toHaveLength(PLUGINS.length);
  const page = read(ROOT, "docs/catalog.md").replace(
    /(?<=\| Group \| Source \| What is read \|\n\|---\|---\|---\|\n)(\|.*\n)*/,
    () => rows.join(""),
  );
  expect(page).toContain(rows[0]);
  await expect(page).toMatchFileSnapshot("../../docs/catalog.md");
});

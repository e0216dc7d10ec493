import { expect, test } from "vitest";
import { commandsOf } from "../../support/plugins.js";

const skill = (description) => `---\nname: notes\ndescription: ${description}\n---\n# Notes\n`;

test.each([
  [
    "a skill",
    { "skills/notes/SKILL.md": skill("Write release notes") },
    { "cat skills/notes/SKILL.md": "Write release notes" },
  ],
  [
    "a folded description, in an editor's folder",
    { ".claude/skills/notes/SKILL.md": skill(">\n  Write release\n  notes") },
    { "cat .claude/skills/notes/SKILL.md": "Write release notes" },
  ],
  [
    "a skill that is called templates, with its script",
    {
      "skills/templates/SKILL.md": skill("Fill forms in"),
      "skills/templates/scripts/fill.sh": "# Fill one form in\nls\n",
    },
    { "cat skills/templates/SKILL.md": "Fill forms in", "bash skills/templates/scripts/fill.sh": "Fill one form in" },
  ],
  ["a skill in a fixture", { "fixtures/skills/notes/SKILL.md": skill("Write release notes") }, {}],
])("%s", async (_, files, commands) => {
  expect(await commandsOf(files)).toEqual(commands);
});

import { expect, test } from "vitest";
import { readFrontmatter, readSkillFrontmatter } from "../../src/util/frontmatter.ts";

test("a broken field stops a page, which may be a draft, and costs a skill nothing", () => {
  const text = "---\nname: notes\ndescription: Use when: releasing #1\nargument-hint: [tag]\n---\nBody";
  expect(() => readFrontmatter(text)).toThrow("cannot be read");
  expect(readSkillFrontmatter(text)).toEqual({
    fields: { name: "notes", description: "Use when: releasing #1", argumenthint: ["tag"] },
    body: "Body",
  });
});

test("a page may have bare fields, which are prose in a skill", () => {
  expect(readFrontmatter("Name: notes\n").fields).toEqual({ name: "notes" });
  expect(readSkillFrontmatter("Name: notes\n").fields).toEqual({});
});

import { expect, test } from "vitest";
import { parseYaml } from "../../src/util/yaml.ts";

const numbered = (count, line) => Array.from({ length: count }, (_, n) => line(n)).join("\n");

test.each([
  ["a merge", "a: &a { x: 1 }\nb: { <<: *a, y: 2 }", { b: { x: 1, y: 2 } }],
  ["a key that is given twice", "a: 1\na: 2", { a: 2 }],
  ["a tool's own tags", "a: !reset null\nb: !reference [x, y]", { a: null, b: ["x", "y"] }],
  ["a closing bracket under its key", "a:\n  b: [\n    1,\n  ]\n  c: 2", { a: { b: [1], c: 2 } }],
  ["one anchor in many jobs", `a: &a [1]\n${numbered(500, (n) => `job${n}: *a`)}`, { job499: [1] }],
])("it reads %s", async (_, text, expected) => {
  expect(await parseYaml(text)).toMatchObject(expected);
});

test.each([
  ["a syntax error", "a: 1\nb: CANARY: c", /^not valid YAML \(line 2\)$/],
  ["an alias with no anchor", "a: *CANARY", /^not valid YAML \(an alias[a-z ]+\)$/],
  [
    "merges that double at each step",
    `a0: &a0 { x: 1 }\n${numbered(60, (n) => `a${n + 1}: &a${n + 1} { <<: [*a${n}, *a${n}] }`)}`,
    /an alias/,
  ],
])("it refuses %s, and quotes nothing", async (_, text, message) => {
  await expect(parseYaml(text)).rejects.toThrow(message);
});

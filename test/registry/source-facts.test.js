// What the page reads from a checkout beyond the record.
import { expect, test } from "vitest";
import { passedWords, requiredVariables, shellDefaults } from "../../src/registry/page-data/source-facts.ts";

test.each([
  ['{\n  "a": "sh go.sh --to x",\n  "b": "sh go.sh --to \\"y z\\""\n}', ["--to", "y z"]],
  ["a:\n\tsh go.sh --to x\nb: a\n\t@sh bin/go.sh \\\n\t  --to y $(ARGS)\n", ["--to", "y"]],
  ["tasks:\n  b:\n    desc: Go\n    cmds:\n      - sh go.sh --to y {{.CLI_ARGS}}\n", ["--to", "y"]],
  ["b:\n\tls\nc:\n\tsh go.sh --to x\n", []],
])("a task's words are its own, and never a neighbour's: %j", (file, words) => {
  expect(passedWords(file, "b", "bin/go.sh")).toEqual(words);
});

test.each([
  ["to=eu", "eu"],
  ['to="two words" # why', "two words"],
  ["to=$(hostname)", undefined],
  ["if ci; then\n  to=eu\nfi", undefined],
  ["to=eu\n[ -f us ] && to=us", undefined],
])("a shell flag has a default only where it is certain: %j", (start, value) => {
  const flag = { name: "-t", kind: "option", takesValue: true };
  const file = `${start}\nwhile getopts t: o; do case $o in\n  t) to=$OPTARG;;\nesac; done`;
  expect(shellDefaults(file, [flag])["-t"]).toBe(value);
});

test.each([
  ['if [ -z "$KEY" ]; then\n  echo no\n  exit 1\nfi', true],
  ['if [ -z "$KEY" ]; then\n  echo no\nfi\nexit 1', false],
  ['[ -z "$KEY" ] && echo no\nmake || exit 1', false],
  ['key = os.environ["KEY"]', true],
  ['if "KEY" in os.environ:\n  key = os.environ["KEY"]', false],
  ['ENV.fetch("KEY") { 1 }', false],
])("a variable is required only where the script stops without it: %j", (file, isRequired) => {
  expect(requiredVariables(file, ["KEY"])).toEqual(isRequired ? ["KEY"] : []);
});

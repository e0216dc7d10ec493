import { expect, test } from "vitest";
import { scanOf } from "../../support/plugins.js";

test.each([
  ["ifndef in the recipe", "go:\nifndef SITE\n\t$(error SITE is not set)\nendif\n\tship $(SITE) $(NOTE)\n", ["SITE"]],
  ["ifndef for the whole file", "ifndef SITE\n$(error no)\nendif\ngo:\n\tship\n", ["SITE"]],
  ["ifeq", "go:\nifeq ($(strip $(SITE)),)\n\t$(error no)\nendif\n\tship\n", ["SITE"]],
  ["a prerequisite's check", 'check:\n\ttest -n "$(SITE)" || exit 1\ngo: check\n\tship\n', ["SITE"]],
  ["a guard rule", "guard-%:\n\t@true\ngo: guard-SITE\n\tship\n", ["SITE"]],
  ["$(if)", "go:\n\t$(if $(SITE),,$(error no))\n", ["SITE"]],
  ["a flag's value", "go:\n\tship --to $(BUCKET) --dry-run\n", ["BUCKET"]],
  ["a flag's value that is empty by default", "BUCKET ?=\ngo:\n\tship --bucket $(BUCKET)\n", ["BUCKET"]],
  ["a flag's value with a default", "BUCKET ?= a\ngo:\n\tship --bucket $(BUCKET) --dry-run\n", []],
  ["further arguments", "go:\n\tpytest --cov $(PYTEST_ARGS) -x -v $(TEST) -q\n", []],
  ["a check for another target", "other:\nifndef SITE\n\t$(error no)\nendif\ngo:\n\tship $(SITE)\n", []],
])("make requires a variable for %s", async (_, Makefile, names) => {
  const { records } = await scanOf({ Makefile });
  expect(records["task:make:go"].arguments.flatMap(({ name, required }) => (required ? name : []))).toEqual(names);
});

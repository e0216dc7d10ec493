import { expect, test } from "vitest";
import { brief, scanOf } from "../../support/plugins.js";

const RUBY = "#!/usr/bin/env ruby\n";
const SHELL = "#!/bin/sh\n";

test.each([
  [
    "by index",
    `${RUBY}abort "usage" if ARGV.size < 1\nsrc = ARGV[0]\ndest = ARGV[1] || "out"\nputs src\n`,
    ["<src>!", "<dest>"],
  ],
  ["by shift", `${RUBY}src = ARGV.shift or abort("usage")\ndest = ARGV.shift\nputs src\n`, ["<src>!", "<dest>"]],
  [
    "with a splat",
    `${RUBY}gem, version, platform = *ARGV\nabort "usage" if gem.nil? || version.nil?\n`,
    ["<gem>!", "<version>!", "<platform>"],
  ],
  ["all at once", `${RUBY}src, *others = ARGV\nputs src\n`, ["<src>", "<others>…"]],
  [
    "a subcommand's choices",
    `${SHELL}case "$1" in\nenv) stage=$2\n  case $stage in a) ls;; b) pwd;; *) exit 1;; esac;;\nesac\n`,
    ["env <stage>! [a|b]"],
  ],
  [
    "a dispatching if",
    `${SHELL}if [ "$1" = make ]; then ls "$2"\nelif [ "$1" = drop ]; then pwd\nelse exit 1; fi\n`,
    ["make <arg1>"],
  ],
])("operands: %s", async (_, text, expected) => {
  const { records } = await scanOf({ "bin/tool": text });
  expect(records["script:bin:tool"].arguments.map(brief)).toEqual(expected);
});

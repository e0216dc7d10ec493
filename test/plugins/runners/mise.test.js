import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../../support/files.js";
import { interfacesOf } from "../../support/interfaces.js";
import { missing, testCommandLines, testTasks } from "../../support/tasks.js";

testTasks("mise.toml", [
  [
    "usage",
    `[tasks.a]\nrun = "tool"\nusage = '''\narg "<file>"\nflag "-s --stage <stage>" {\n  choices "a" "b"\n}\n'''\n`,
    ["mise run a <file>! -s,--stage=string [a|b]"],
  ],
  [
    "arguments in templates",
    `tasks.a = 'tool {{arg(name="file")}} {{flag(name="all")}}'\n`,
    ["mise run a <file>! --all"],
  ],
  [
    "effects of a hidden task",
    'tasks.a.depends = ["b"]\ntasks.b = { hide = true, run = "rm -rf x" }\n',
    ["mise run a +deletes-files"],
  ],
  [
    "a task with no command adds to its namesake",
    { "mise.toml": 'tasks.a = "rm -rf x"\n', "mise.local.toml": 'tasks.a.description = "Local"\n' },
    ["mise run a … +deletes-files # Local"],
  ],
  [
    "a local config wins",
    { "mise.toml": 'tasks.a.description = "Shared"\n', "mise.local.toml": 'tasks.a.description = "Local"\n' },
    ["mise run a # Local"],
  ],
  ["an include that cannot be followed", 'task_config.includes = ["gone"]\n', [missing("mise.toml", "gone")]],
]);

testCommandLines("mise.toml", [
  ["mise does not get the task's flags", 'tasks.a = "tool"\n', { args: ["-h"] }, "mise run a -- -h"],
]);

test.each([
  [
    "a header in a heredoc",
    '#MISE description="Own"\ncat <<-"EOF" >b\n#MISE description="Other"\n#USAGE flag "--no"\n\tEOF\n',
    ["Own"],
  ],
  ["a header below code", 'set -e\n# [MISE] description="Own"\n#USAGE flag "--all"\n', ["Own", "--all"]],
  ["the script's own flags", '#MISE description="Own"\nif [[ ${1:-} == --list ]]; then ls; fi\n', ["Own", "--list"]],
])("a file task wins over an earlier include: %s", async (_, script, expected) => {
  const folder = folderWith({
    "mise.toml": 'task_config.includes = ["tasks.toml", "x"]\n',
    "tasks.toml": '"test:a" = "tool"\n',
    "x/test/a": `#!/bin/bash\n${script}`,
  });
  fs.chmodSync(join(folder, "x/test/a"), 0o755);
  expect(await interfacesOf(folder)).toEqual({ "mise run test:a": expected });
});

import { expect, test } from "vitest";
import { scanOf } from "../support/plugins.js";

const taskfile = (command) => ({ "Taskfile.yml": JSON.stringify({ version: "3", tasks: { go: command } }) });

test.each([
  [taskfile("{{.RUN}} {{.CLI_ARGS}}"), true],
  [taskfile("cd web && A=1 {{ .RUN }} test {{.CLI_ARGS}}"), true],
  [taskfile("./show {{.QUOTE}}{{.CLI_ARGS}}{{.QUOTE}}"), true],
  [{ justfile: "go note:\n  {{just_executable()}} next {{quote(note)}}\n" }, true],
  [{ justfile: 'go $note:\n  $RUN "$note"\n' }, true],
  [{ "mise.toml": '[tasks.go]\nrun = "{{vars.run}}"\n' }, true],
  [{ "package.json": { scripts: { go: "$npm_execpath run next --" } } }, true],
  [taskfile("{{.VENV}}/bin/pytest {{.FLAGS}} {{.CLI_ARGS}}"), false],
  [{ "package.json": { scripts: { go: "$HOME/bin/show $FLAGS" } } }, false],
])("a program that a variable names may run its words: %j", async (files, isPasted) => {
  const [record] = Object.values((await scanOf(files)).records);
  expect(Boolean(record.pasted ?? record.arguments.find(({ key }) => key === "note")?.pasted)).toBe(isPasted);
});

test.each([
  { justfile: "go note:\n  npm run next -- {{quote(note)}}\n" },
  { "mise.toml": `[tasks.go]\nusage = 'arg "<note>"'\nrun = 'pnpm next "$usage_note"'\n` },
  { "pyproject.toml": `[tool.poe.tasks.go]\nshell = 'poe next "$note"'\nargs = ["note"]\n` },
])("a parameter that goes to another runner's task may be pasted there: %j", async (files) => {
  const [record] = Object.values((await scanOf(files)).records);
  expect(record.arguments).toMatchObject([{ key: "note", pasted: true }]);
});

// Effects follow the steps: through tasks, variables, scripts and helpers, and to each subcommand.
import { expect, test } from "vitest";
import { effectNames, effectsOfCommand } from "../../src/catalog/effects.ts";
import { argvOf } from "../support/interfaces.js";
import { scanOf } from "../support/plugins.js";

const npm = (scripts) => ({ "package.json": { scripts } });
const sh = (code) => `#!/bin/bash\n${code}\n`;
const guide = (text) => ({ "CONTRIBUTING.md": `# Contributing\n\n${text}\n` });
const fence = (code) => `\`\`\`sh\n${code}\n\`\`\``;

async function effectsOf(files, name, command) {
  const [, record] = Object.entries((await scanOf(files)).records).find(([key]) => key.endsWith(`:${name}`));
  return effectNames(effectsOfCommand(record, command))
    .filter((effect) => effect !== "uses-network")
    .sort()
    .join();
}

test.each([
  ["a pattern", npm({ go: "run-s clean:*", "clean:db": "dropdb a" }), "destroys-data"],
  ["concurrently's shorthand", npm({ go: 'concurrently "npm:w-*"', "w-css": "sass -w a" }), "keeps-running"],
  ["words that end the inner task", npm({ go: "npm run unit -- --run", unit: "vitest" }), ""],
  ["words that make it a dry run", npm({ go: "npm run out -- --dry-run", out: "npm publish" }), ""],
  ["CI, which ends an inner watcher", npm({ go: "cross-env CI=true npm run unit", unit: "vitest" }), ""],
  ["CI, which ends no server", npm({ go: "CI=true npm run web", web: "vite" }), "keeps-running"],
  ["the letters of a flag's value", { Makefile: "go:\n\tpytest -rf\n" }, ""],
  [
    "a Mix alias's command in another folder",
    {
      "mix.exs": 'def project, do: [aliases: [go: "cmd --cd web npm run out"]]',
      "web/package.json": { scripts: { out: "npm publish" } },
    },
    "pushes-or-deploys",
  ],
  [
    "a package's program that is started by its file",
    npm({ go: "npm run orm -- migration:revert", orm: "ts-node ./node_modules/typeorm/cli.js" }),
    "destroys-data",
  ],
  ["git clean of what a build makes", npm({ go: "git clean -xdf .turbo web/node_modules/" }), "deletes-files"],
  ["git clean of anything else", npm({ go: "git clean -xdf node_modules src" }), "deletes-files,destroys-data"],
  [
    "a question that names the deletion",
    { "scripts/go": '#!/usr/bin/env python3\nif input("Are you sure you want to delete this account?"): queue()\n' },
    "destroys-data",
  ],
  [
    "a question about files",
    { "scripts/go": '#!/usr/bin/env python3\nif input("Are you sure you want to delete the old files?"): queue()\n' },
    "",
  ],
  ["git clean of all but that", npm({ go: "git clean -fdxe node_modules" }), "deletes-files,destroys-data"],
  ["git clean of sources with such a name", npm({ go: "git clean -fd src/build" }), "deletes-files,destroys-data"],
  ["CI, which ends no watcher that is asked for", npm({ go: "CI=true vitest --watch" }), "keeps-running"],
  ["a helper's words", { "scripts/go": sh('dc() { docker compose "$@"; }\ndc down -v') }, "destroys-data"],
  [
    "a branch that another subcommand takes",
    {
      Makefile: "go:\n\t./run lint\n",
      run: sh('cmd_wipe() { dropdb a; }\ncmd_lint() { eslint; }\nif [ $# = 0 ]; then cmd_wipe; else "cmd_$1"; fi'),
    },
    "",
  ],
  ["make's quiet prefix", { Makefile: "go:\n\t$(Q)dropdb shop\n" }, "destroys-data"],
  [
    "a script's function that is called by its name",
    { Makefile: "go:\n\t./run wipe\n", run: sh('wipe() { dropdb shop; }\nship() { npm publish; }\n"$@"') },
    "destroys-data",
  ],
  [
    "such a function in a file that the script loads",
    {
      Makefile: "go:\n\t./run db.wipe\n",
      run: sh('source ./lib.sh\nlint() { ruff check; }\nship() { npm publish; }\n"$@"'),
      "lib.sh": "db.wipe() { dropdb shop; }\n",
    },
    "destroys-data",
  ],
  ["a task in the background", npm({ go: "npm run web & cypress run", web: "vite" }), ""],
  [
    "a workspace's packages",
    { ...npm({ go: "turbo run web" }), "a/package.json": { name: "a", scripts: { web: "vite" } } },
    "keeps-running",
  ],
  [
    "make's variable in another file",
    { Makefile: "include a.mk\ngo:\n\t$(DC) down -v\n", "a.mk": "DC ?= docker compose\n" },
    "destroys-data",
  ],
  ["just's variable", { justfile: 'tf := "terraform"\ngo:\n  {{tf}} apply\n' }, "pushes-or-deploys"],
  [
    "Task's variable",
    { "Taskfile.yml": { vars: { M: "python manage.py" }, tasks: { go: ["{{.M}} flush"] } } },
    "destroys-data",
  ],
  ["a second goal", { Makefile: "go:\n\t$(MAKE) a b\na:\n\ttrue\nb:\n\tdropdb x\n" }, "destroys-data"],
  [
    "a Rake task that another invokes",
    { Rakefile: 'task :go do\n  Rake::Task["db:drop"].invoke\nend\n' },
    "destroys-data",
  ],
  ["a framework's task that a Rake task needs", { Rakefile: 'task go: ["db:drop", "db:create"]\n' }, "destroys-data"],
  [
    "a here-document that a shell reads",
    { "scripts/go": sh("sudo -u db bash <<E\ndropdb a\nE") },
    "destroys-data,needs-root",
  ],
  ["a here-document for another machine", { "scripts/go": sh("ssh db <<E\ndropdb a\nE") }, "destroys-data"],
  ["SQL for another machine", { "scripts/go": sh("ssh db psql <<E\nDROP TABLE a;\nE") }, "destroys-data"],
  ["a here-document that is only shown", { "scripts/go": sh("cat <<E\ndropdb a\nE") }, ""],
  ["a loop with no way out", { "scripts/go": sh("while true; do\n  date\n  sleep 5\ndone") }, "keeps-running"],
  ["a loop that waits", { "scripts/go": sh("while :; do\n  pg_isready && break\n  sleep 5\ndone") }, ""],
  ["a loop that a function leaves", { "scripts/go": sh("f() { exit; }\nwhile true; do f; sleep 5; done") }, ""],
  ["a loop in the background", { "scripts/go": sh("while true; do date; sleep 5; done &") }, ""],
  [
    "a sourced helper that is called",
    {
      "scripts/go": sh('. "$(dirname "$0")/lib.sh"\nnuke'),
      "scripts/lib.sh": "nuke() { dropdb a; }\nship() { git push; }\n",
    },
    "destroys-data",
  ],
  [
    "a script that calls a task",
    { "scripts/go": sh("make ship"), Makefile: "ship:\n\tgit push\n" },
    "pushes-or-deploys",
  ],
  [
    "a function that runs its words",
    { "scripts/go": sh('run() { echo "+"; "$@"; }\nK=kubectl\nrun "$K" apply -f a') },
    "pushes-or-deploys",
  ],
  [
    "one arm of a called script",
    { ...npm({ go: "./db.sh up" }), "db.sh": sh("case $1 in up) true;; drop) dropdb a;; esac") },
    "",
  ],
  [
    "a command that Python starts",
    { "scripts/go.py": 'import subprocess\nsubprocess.run(["docker", "volume", "rm", "a"])\n' },
    "destroys-data",
  ],
  ["a ban in a sentence", { ...npm({ go: "x" }), ...guide("Never run `npm run go`.") }, "forbidden"],
  ["a ban in a heading", { ...npm({ go: "x" }), ...guide("## Never run\n\n- `npm run go`: it is slow") }, "forbidden"],
  [
    "a ban in a list's lead-in",
    { ...npm({ go: "x" }), ...guide("Do not run these:\n\n- `git gc`\n- `npm run go`") },
    "forbidden",
  ],
  ["a ban in a comment", { ...npm({ go: "x" }), ...guide(fence("npm run go  # DO NOT RUN")) }, "forbidden"],
  [
    "a ban on what it runs",
    { ...npm({ go: "terraform import a" }), ...guide("Never run `terraform import`.") },
    "forbidden",
  ],
  [
    "the alternative to a ban",
    { ...npm({ go: "jest", b: "x" }), ...guide("Don't run `npm run b` directly, use `npm run go`.") },
    "",
  ],
  ["a ban in some cases", { ...npm({ go: "x" }), ...guide("Do not run `npm run go` before the build.") }, ""],
  ["a ban on other words", { ...npm({ go: "x" }), ...guide("Never run `npm run go -- --prod`.") }, ""],
  [
    "a reminder",
    {
      ...npm({ go: "x" }),
      ...guide("## Don't\n\n- Commit without running `npm run go`\n\nDon't forget to run `npm run go`."),
    },
    "",
  ],
  [
    "the block after a ban's alternative",
    { ...npm({ go: "x" }), ...guide(`Do not run it by hand. Use this instead:\n\n${fence("npm run go")}`) },
    "",
  ],
])("%s", async (_, files, expected) => expect(await effectsOf(files, "go")).toBe(expected));

test.each([
  ["You must **not** run `npm run go`.", "forbidden"],
  ["You are not allowed to run `npm run go`.", "forbidden"],
  ["Agents may not run `npm run go`.", "forbidden"],
  ["Please refrain from running `npm run go`.", "forbidden"],
  ["Under no circumstances run `npm run go`.", "forbidden"],
  ["Do\nnot attempt to run `npm run go`.", "forbidden"],
  ["`npm run go` should never be run by agents.", "forbidden"],
  ["The following commands are forbidden:\n\n- `npm run go`", "forbidden"],
  ["## Disallowed commands\n\n- `npm run go`", "forbidden"],
  [fence("npm run go # DO NOT RUN: maintainers only"), "forbidden"],
  ["You should not run `npm run go` as root.", ""],
  ["`npm run go` may not run.", ""],
  [`Some tests do not run. Try:\n\n${fence("npm run go")}`, ""],
])("the docs %j give the effects %j", async (text, expected) =>
  expect(await effectsOf({ ...npm({ go: "x" }), ...guide(text) }, "go")).toBe(expected),
);

const CLICK = `import click, shutil
@click.group()
def cli(): pass
def wipe(): shutil.rmtree("a")
@cli.command()
def tidy(): wipe()
@cli.command()
def show(): pass
@cli.command()
def serve(): pass
@cli.command()
def forget():
    """Permanently delete a customer."""
cli()
`;

test.each([
  ["tidy", "deletes-files"],
  ["show", ""],
  ["serve", "keeps-running"],
  ["forget", "destroys-data"],
  [undefined, "deletes-files,destroys-data"],
])("the subcommand %s has its own effects", async (name, expected) =>
  expect(await effectsOf({ "scripts/go.py": CLICK }, "go", name && [name])).toBe(expected),
);

test.each([
  [npm({ build: "tsc" }), "Run the TypeScript compiler. Runs: tsc"],
  [
    npm({ fresh: "prisma migrate reset" }),
    "Drop the database's contents and build it anew. Runs: prisma migrate reset",
  ],
  [npm({ out: "nox -s release" }), "Runs: nox -s release"],
  [{ "scripts/seed-db.js": "#!/usr/bin/env node\n// oxlint-disable no-console\n\nseed();\n" }, "Seed db"],
  [{ "scripts/a.sh": sh("# Exit in case of error\nset -e\npytest -x") }, "Run the tests. Runs: pytest -x"],
  [{ "scripts/a.sh": sh("#!/usr/bin/env bash\n# [START region]\n# From the project root\n./go") }, "Runs: ./go"],
])("%j is described by what it runs", async (files, description) =>
  expect(Object.values((await scanOf(files)).records).map((record) => record.description)).toEqual([description]),
);

test("a documented command that held a secret has a blank for it", async () => {
  const { records, sidecar } = await scanOf({
    "go.mod": "module a\n",
    ...guide(fence("API_TOKEN=hunter2 go test ./...")),
  });
  const record = records["task:docs:go-test"];
  expect(JSON.stringify(sidecar)).not.toContain("hunter2");
  expect(() => argvOf(record, {})).toThrow(/"api-token" is missing/);
  expect(argvOf(record, { "api-token": "a" })).toEqual(["env", "API_TOKEN=a", "go", "test", "./..."]);
});

test("a line with 20,000 pieces of code is read", async () => {
  const { records } = await scanOf({ ...npm({ go: "x" }), ...guide(`\`npm run go\` ${"`a` `Ab c` ".repeat(10_000)}`) });
  expect(records["task:npm:go"].examples).toHaveLength(1);
});

test("a task's name counts where another task hands its words to unknown code", async () => {
  expect(await effectsOf(npm({ "drop-db": "npm run orm -- wipe", orm: "some-orm" }), "drop-db")).toBe("destroys-data");
});

test("a PHP command has the harm of the console commands that its base class calls", async () => {
  const php = (code) => `<?php\nnamespace App\\Console\\Commands;\nuse Illuminate\\Console\\Command;\n${code}\n`;
  const files = {
    artisan: "#!/usr/bin/env php\n<?php\n",
    "app/Console/Commands/Base.php": php(
      "abstract class Base extends Command { function handle() { $this->call('migrate:fresh'); } }",
    ),
    "app/Console/Commands/Demo.php": php("class Demo extends Base { protected $signature = 'demo'; }"),
  };
  expect(await effectsOf(files, "Demo.php")).toBe("destroys-data");
});

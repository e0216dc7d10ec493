import fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parseCatalog } from "../../src/catalog/parse.ts";
import { buildSnapshot } from "../../src/finder/build-snapshot.ts";
import { jobRows } from "../../src/finder/jobs.ts";
import { ardJson, scanned } from "../support/commands.js";
import { folderWith } from "../support/files.js";
import { scanOf } from "../support/plugins.js";

const block = (...lines) => `\n\`\`\`sh\n${lines.join("\n")}\n\`\`\`\n`;
const guide = (...lines) => `# Contributing\n\n## Development\n${block(...lines)}`;
const scripts = (all, more) => ({ "package.json": { scripts: all, ...more } });
const pyproject = (dependencies, more = "") =>
  `[project]\nname = "app"\nversion = "1"\ndependencies = ${JSON.stringify(dependencies)}\n${more}`;
const shell = (...lines) => `#!/usr/bin/env bash\nset -e\n${lines.join("\n")}\n`;

const inFolder = (cwd, line) => (cwd && cwd !== "." ? `cd ${cwd} && ${line}` : line);
const lineOf = ({ cwd, after = [], run }) => inFolder(cwd, [...after, run].join(" && "));

/** A test for each row of `[title, files, lines by job, path]`. A job's rows are joined by " | ", and "" is none. */
function testJobs(rows) {
  test.each(rows)("%s", async (_, files, expected, path) => {
    const folder = folderWith(files);
    if (files["bin/rails"]) fs.chmodSync(join(folder, "bin/rails"), 0o755);
    const { catalog, sidecar } = await scanOf(folder);
    const jobs = jobRows(buildSnapshot([{ ...parseCatalog(catalog), sidecar, origin: folder }]), { path });
    const linesOf = (name) =>
      jobs
        .filter(({ job }) => job === name)
        .map(lineOf)
        .join(" | ");
    expect(Object.fromEntries(Object.keys(expected).map((name) => [name, linesOf(name)]))).toEqual(expected);
  });
}

const FLUTTER = "name: app\ndependencies:\n  flutter:\n    sdk: flutter\nflutter:\n  uses-material-design: true\n";
const RAILS = {
  Gemfile: 'gem "rails"\n',
  Rakefile: "Rails.application.load_tasks\n",
  "bin/rails": '#!/usr/bin/env ruby\nrequire_relative "../config/boot"\nrequire "rails/commands"\n',
  "config/application.rb": "",
  "config/boot.rb": "",
  "db/migrate/1_start.rb": "",
  "test/test_helper.rb": "",
};
const laravel = (more) => ({
  "composer.json": { "require-dev": { "laravel/sail": "^1", "laravel/pint": "^1" }, ...more },
  artisan:
    "#!/usr/bin/env php\n<?php\n$app = require __DIR__.'/bootstrap/app.php';\nexit($app->handleCommand(new ArgvInput));\n",
});
const FLASK = { "requirements.txt": "flask\n", "app.py": "from flask import Flask\napp = Flask(__name__)\n" };
const UV_WORKSPACE = {
  "uv.lock": "",
  "pyproject.toml": '[dependency-groups]\ndev = ["prek"]\n[tool.uv.workspace]\nmembers = ["backend"]\n',
  "backend/pyproject.toml": pyproject(["fastapi", "alembic", "ruff", "mypy", "pytest"]),
  "backend/app/main.py": "",
};
const MONOREPO = {
  ...scripts({ lint: "pnpm -r lint", test: "pnpm -r test" }),
  "pnpm-lock.yaml": "",
  "pnpm-workspace.yaml": "packages:\n  - packages/*\n  - examples/*\n",
  "packages/ui/package.json": {
    name: "ui",
    scripts: { lint: "eslint .", test: "vitest run", format: "prettier --check ." },
  },
  "packages/ui/src/cart.test.ts": "",
  "examples/shop/package.json": { name: "shop", scripts: { dev: "vite", lint: "eslint ." } },
};

describe("a manifest alone", () =>
  testJobs([
    [
      "Go",
      { "go.mod": "module shop\n" },
      { install: "go mod download", test: "go test ./...", lint: "go vet ./...", dev: "" },
    ],
    [
      "Go, with a linter and a program",
      { "go.mod": "module shop\n", ".golangci.yml": "", "main.go": "package main\n" },
      { lint: "golangci-lint run", dev: "go run ." },
    ],
    [
      "Bundler",
      { Gemfile: 'gem "rubocop"\n', ".rubocop.yml": "" },
      { install: "bundle install", lint: "bundle exec rubocop", format: "bundle exec rubocop -a" },
    ],
    [
      "Rails",
      RAILS,
      {
        test: "bin/rails test",
        "test-one": "bin/rails test <file>",
        dev: "bin/rails server",
        migrate: "bin/rails db:migrate",
      },
    ],
    [
      "Laravel",
      laravel(),
      {
        install: "composer install",
        format: "vendor/bin/pint",
        dev: "php artisan serve",
        migrate: "php artisan migrate",
      },
    ],
    [
      "Meson, once for nested files",
      { "meson.build": "", "src/meson.build": "" },
      { test: "meson setup build && meson test -C build" },
    ],
    [
      "sbt",
      { "build.sbt": "", ".scalafmt.conf": "" },
      { build: "sbt compile", test: "sbt test", format: "sbt scalafmtAll" },
    ],
    ["Swift", { "Package.swift": "" }, { build: "swift build", "test-one": "swift test --filter <name>" }],
    [
      "Dart",
      { "pubspec.yaml": "name: shop\n", "test/a_test.dart": "" },
      { test: "dart test", "test-one": "dart test <file>" },
    ],
    ["Dart without tests", { "pubspec.yaml": "name: shop\n" }, { lint: "dart analyze", test: "", "test-one": "" }],
    [
      "Flutter, pinned by FVM",
      { ".fvmrc": "{}", "pubspec.yaml": FLUTTER, "lib/main.dart": "", "test/a_test.dart": "" },
      { install: "fvm flutter pub get", "test-one": "fvm flutter test <file>", dev: "fvm flutter run" },
    ],
    [
      "Flutter's shell for Android is no project",
      { "pubspec.yaml": FLUTTER, "android/settings.gradle": "", "android/build.gradle": "plugins { id 'java' }" },
      { build: "", lint: "flutter analyze" },
    ],
    [
      "uv, without its lock file",
      { "pyproject.toml": pyproject(["httpx"], "[tool.uv]\npackage = false\n") },
      { install: "uv sync" },
    ],
    [
      "CTest's name for a file",
      {
        "CMakeLists.txt": "project(shop C)\nenable_testing()\nadd_subdirectory(tests)\n",
        "tests/CMakeLists.txt": "add_executable(a cart.c)\nadd_test(NAME adds COMMAND a)\n",
        "tests/cart.c": "",
      },
      { "test-one": expect.stringMatching(/ctest .* -R '\^\(adds\)\$'$/) },
      "tests/cart.c",
    ],
    ["Zig", { "build.zig": 'b.step("test", "Run the tests");' }, { build: "zig build", test: "zig build test" }],
    [
      "Terraform",
      { "main.tf": "", "modules/db/main.tf": "" },
      { install: "terraform init", lint: "terraform validate", format: "terraform fmt -recursive" },
    ],
    [
      "Helm",
      { "chart/Chart.yaml": "name: shop\ndependencies:\n" },
      { install: "cd chart && helm dependency build", lint: "cd chart && helm lint ." },
    ],
    [
      "Alembic in a workspace's member",
      { ...UV_WORKSPACE, "backend/alembic.ini": "[alembic]\nscript_location = db\n" },
      { migrate: "cd backend && uv run alembic upgrade head" },
    ],
    ["DVC", { "dvc.yaml": "" }, { install: "dvc pull", build: "dvc repro" }],
    ["Flask", FLASK, { dev: "flask run", migrate: "" }],
    ["Flask-Migrate", { ...FLASK, "migrations/env.py": "" }, { migrate: "flask db upgrade" }],
    [
      "Alembic",
      { "uv.lock": "", "pyproject.toml": pyproject(["alembic"]), "alembic.ini": "[alembic]\nscript_location = db\n" },
      { migrate: "uv run alembic upgrade head" },
    ],
  ]));

describe("it ends, and it does the job", () =>
  testJobs([
    [
      "a script whose inline code only prints",
      scripts({
        dev: `node -e "console.warn('\\"npm run dev\\" has been removed.')"`,
        lint: `python3 -c "import sys; sys.exit('Gone')"`,
        build: `node -e "require('./pack').run()"`,
      }),
      { dev: "", lint: "", build: "npm run build" },
    ],
    [
      "a variable with a default names one test",
      { "go.mod": "module a\n", Makefile: "PKG ?= ./...\ntest:\n\tgo test -tags fts5 $(PKG)\n" },
      { "test-one": "make test PKG=<folder>" },
    ],
    [
      "Vite+",
      scripts({ test: "vp test", check: "vp check" }),
      { "test-one": "npm run test -- <file>", lint: "npm run check" },
    ],
    [
      "no stub",
      scripts({ build: "echo nothing to build", test: 'echo "no tests" && exit 1' }),
      { build: "", test: "" },
    ],
    [
      "a task that ends comes before one that watches",
      scripts({ test: "vitest", "test:run": "vitest run" }),
      { test: "npm run test:run" },
    ],
    ["a watcher is told to end", scripts({ test: "vitest" }), { test: "npm run test -- --run" }],
    ["a formatter that only checks", scripts({ format: "prettier --check ." }), { format: "" }],
    [
      "a formatter that its task tells to write",
      {
        ...MONOREPO,
        "turbo.json": { tasks: { format: {} } },
        ...scripts({ format: "turbo run format", "format:fix": "turbo run format -- --write" }),
      },
      { format: "pnpm run format:fix" },
    ],
    [
      "no forbidden task",
      { ...scripts({ build: "tsc", lint: "eslint ." }), "AGENTS.md": "Never run `npm run build`.\n" },
      { build: "", lint: "npm run lint" },
    ],
    [
      "a set-up task that leaves out its own dependencies",
      { ...laravel({ scripts: { setup: ["php artisan key:generate", "npm install"] } }) },
      { install: "composer install" },
    ],
    [
      "hooks check every file, through the runner that the project installs",
      {
        "uv.lock": "",
        "pyproject.toml": pyproject(["prek"]),
        ".pre-commit-config.yaml": "repos:\n  - repo: local\n    hooks:\n      - id: ruff-format\n",
        "CONTRIBUTING.md": guide("prek run"),
      },
      { lint: "uv run prek run --all-files", format: "uv run prek run ruff-format --all-files" },
    ],
    [
      "a command for all tests takes no file",
      { ...RAILS, "AGENTS.md": guide("bin/rails test:all") },
      { test: "bin/rails test:all", "test-one": "bin/rails test <file>" },
    ],
    [
      "a task for the whole comes before its parts",
      {
        ...RAILS,
        "lib/tasks/format.rake":
          'task format: %i[format:ruby format:js]\nnamespace :format do\n  task(:ruby) { sh "bin/rubocop --fix-layout" }\n  task(:js) { sh "bin/prettier --write app" }\nend\n',
      },
      { format: "bin/rails format" },
    ],
    [
      "a task that runs a framework's console",
      laravel({ scripts: { test: "@php artisan test --env=testing" } }),
      { test: "composer test" },
    ],
  ]));

describe("the guide", () =>
  testJobs([
    [
      "a tool that only a project in another folder has",
      {
        "pyproject.toml": pyproject([]),
        "ui/package.json": { scripts: { start: "ng serve" }, devDependencies: { "@angular/cli": "1" } },
        "CONTRIBUTING.md": guide("pnpm ng serve"),
      },
      { dev: "cd ui && npm run start" },
    ],
    [
      "a cd carries into the next block",
      { "api/go.mod": "module api\n", "CONTRIBUTING.md": `${guide("cd api")}\nThen:\n${block("go test -race ./...")}` },
      { test: "cd api && go test -race ./..." },
    ],
    [
      "a block about another repository",
      {
        "go.mod": "module shop\n",
        "CONTRIBUTING.md": guide("git clone https://example.com/other/engine.git", "cd engine", "go test -race ./..."),
      },
      { test: "go test ./..." },
    ],
    [
      "a server that only a member has",
      {
        ...UV_WORKSPACE,
        "CONTRIBUTING.md": guide("uv run fastapi dev"),
        "backend/README.md": guide("uv run fastapi dev"),
      },
      { dev: "cd backend && uv run fastapi dev" },
    ],
    [
      "an app's commands at a pub workspace's root",
      {
        "pubspec.yaml": "name: all\nworkspace:\n  - app\n",
        "app/pubspec.yaml": `${FLUTTER}resolution: workspace\n`,
        "app/lib/main.dart": "",
        "app/test/a_test.dart": "",
        "AGENTS.md": guide("flutter test", "flutter run"),
      },
      { test: "cd app && flutter test", dev: "cd app && flutter run", format: "dart format ." },
    ],
    [
      "a sentence that leaves out the operand",
      { "pubspec.yaml": "name: shop\n", "AGENTS.md": "Reformat with `dart format` afterwards.\n" },
      { format: "dart format ." },
    ],
    [
      "Sail for everything",
      { ...laravel(), "CONTRIBUTING.md": guide("./vendor/bin/sail up -d", "./vendor/bin/sail artisan migrate") },
      {
        migrate: "./vendor/bin/sail up -d && ./vendor/bin/sail php artisan migrate",
        format: "./vendor/bin/sail up -d && ./vendor/bin/sail php vendor/bin/pint",
      },
    ],
    [
      "Sail by its alias, and only for the database",
      { ...laravel(), "CONTRIBUTING.md": guide("sail up -d", "sail artisan migrate", "vendor/bin/pint") },
      { migrate: "vendor/bin/sail up -d && vendor/bin/sail php artisan migrate", format: "vendor/bin/pint" },
    ],
  ]));

describe("a monorepo", () =>
  testJobs([
    [
      "the root stands for its members, and examples have no rows",
      MONOREPO,
      { install: "pnpm install", lint: "pnpm run lint", test: "pnpm run test", dev: "" },
    ],
    [
      "a root's linter that is named as a test",
      {
        ...MONOREPO,
        ...scripts({ "test:eslint": "nx affected --target=test:eslint" }, { devDependencies: { eslint: "9" } }),
        "eslint.config.js": "",
      },
      { lint: "pnpm run test:eslint" },
    ],
    [
      "a root's script that destroys data hides no member's tests",
      { ...UV_WORKSPACE, "scripts/test.sh": shell("docker compose down -v") },
      { test: "bash scripts/test.sh | cd backend && uv run pytest" },
    ],
    [
      "a test's path",
      MONOREPO,
      { install: "pnpm install", "test-one": "cd packages/ui && pnpm run test src/cart.test.ts" },
      "packages/ui/src/cart.test.ts",
    ],
    ["an example's path", MONOREPO, { dev: "cd examples/shop && pnpm run dev" }, "examples/shop"],
    [
      "a path among two projects in one folder",
      { ...scripts({ test: "jest" }), "go.mod": "module shop\n", "cart/cart_test.go": "" },
      { test: "go test ./...", "test-one": "go test ./cart" },
      "cart/cart_test.go",
    ],
  ]));

test.each([
  [
    "its guide",
    { "backend/README.md": guide("uv run bash scripts/seed.sh") },
    ["python app/main.py"],
    "cd backend && uv run bash scripts/seed.sh",
  ],
  ["its tools' operands", {}, ["mypy app", "ruff check app"], "cd backend && uv run bash scripts/seed.sh"],
  ["its relative paths", {}, ["./app/main.py"], "cd backend && bash scripts/seed.sh"],
  ["nothing", {}, ["git status"], "bash backend/scripts/seed.sh"],
])("a script's folder and environment, by %s", async (_, files, lines, expected) => {
  const { records } = await scanned({ ...UV_WORKSPACE, ...files, "backend/scripts/seed.sh": shell(...lines) });
  const { cwd, argv } = Object.values(records).find(({ source }) => source.path.endsWith("seed.sh"));
  expect(inFolder(cwd, argv.join(" "))).toBe(expected);
});

test.each([
  ["Rails", RAILS, ["server", "db:migrate", "generate migration"]],
  ["Artisan", laravel(), ["serve", "test", "migrate", "make:migration"]],
  ["Flask", { ...FLASK, "migrations/env.py": "" }, ["run", "routes", "db upgrade"]],
  ["Alembic", { "alembic.ini": "[alembic]\nscript_location = db\n" }, ["upgrade head", "revision"]],
])("the built-in commands of %s", async (_, files, expected) => {
  const { records } = await scanned(files);
  const commands = Object.values(records).flatMap((record) => record.commands ?? []);
  expect(commands.map(({ command }) => command.join(" "))).toEqual(expect.arrayContaining(expected));
});

const UV = { "uv.lock": "", "pyproject.toml": pyproject(["pytest", "ruff"]) };
const GO_TOOLS =
  "module example.com/tools\n\ntool mvdan.cc/sh/v3/cmd/shfmt\n\nrequire mvdan.cc/sh/v3 v3.12.0 // indirect\n";
const CLAP_APP = {
  "Cargo.toml": '[package]\nname = "shop"\n[dependencies]\nclap = "4"\n',
  "src/main.rs": "#[derive(clap::Parser)]\nenum Command { Server, Monitor }\nfn main() { Command::parse(); }\n",
};

describe("it starts", () =>
  testJobs([
    [
      "a recipe's bare tool needs the project's environment",
      { ...UV, Makefile: "test: unit\nunit:\n\tpytest -rf\nlint:\n\tuv run ruff check\n" },
      { test: "uv run make test", lint: "make lint" },
    ],
    [
      "a recipe that makes the environment starts without it",
      { ...UV, Makefile: "test:\n\tuv sync\n\t. .venv/bin/activate && pytest\n" },
      { test: "make test" },
    ],
    [
      "a recipe gets the extra of each of its tools",
      {
        "uv.lock": "",
        "pyproject.toml": pyproject([], '[project.optional-dependencies]\nstyle = ["ruff"]\ntypes = ["mypy"]\n'),
        Makefile: "lint: install\n\truff check\n\tmypy .\ninstall:\n\tuv sync\n",
      },
      { lint: "uv run --extra style --extra types make lint" },
    ],
    [
      "Composer's tools lie where its config says",
      { "composer.json": { config: { "bin-dir": "bin" } }, "phpunit.xml": "", "phpstan.neon": "" },
      { test: "bin/phpunit", typecheck: "bin/phpstan analyse" },
    ],
    [
      "Pest replaces PHPUnit",
      { "composer.json": { "require-dev": { "pestphp/pest": "^3" } }, "phpunit.xml": "" },
      { test: "vendor/bin/pest", "test-one": "vendor/bin/pest <file>" },
    ],
    ["a go.mod that only pins tools is no project", { "go.mod": GO_TOOLS }, { build: "", test: "" }],
    [
      "beside Go sources it is one",
      { "go.mod": GO_TOOLS, "server/lib.go": "package lib\n" },
      { test: "go test ./..." },
    ],
    ["a program that demands a subcommand is not run bare", CLAP_APP, { dev: "" }],
    [
      "the guide names its server",
      { ...CLAP_APP, "CONTRIBUTING.md": guide("cargo run -- server") },
      { dev: "cargo run --bin shop -- server" },
    ],
  ]));

describe("what a name and its steps say", () =>
  testJobs([
    [
      "a container's start-up script installs nothing",
      { "bootstrap.sh": shell('if [ "$A" ]; then exec supervisord; else exec uwsgi app.ini; fi') },
      { install: "" },
    ],
    [
      "the guide's task comes before a script that only has the name",
      {
        ...UV,
        "bootstrap.sh": shell("./prepare"),
        Makefile: "init:\n\tuv sync\n",
        "CONTRIBUTING.md": guide("make init"),
      },
      { install: "make init" },
    ],
    [
      "all: clean install builds nothing",
      { Makefile: "all: clean install\nclean:\n\t./a\ninstall:\n\t./b\n" },
      { build: "" },
    ],
    [
      "one test is not run through a task that lints first",
      scripts({ "test:all": "eslint . && vitest run", test: "vitest", "test:typecheck": "tsc" }),
      { "test-one": "npm run test -- --run <file>", typecheck: "npm run test:typecheck" },
    ],
    [
      "a flag counts through the task that it is handed to",
      scripts({ fix: "npm run pretty -- --write", pretty: "prettier src" }),
      { format: "npm run fix" },
    ],
    [
      "a formatter comes before a linter that fixes",
      scripts({ "lint:fix": "eslint --fix .", "prettier:format": "prettier --write ." }),
      { format: "npm run prettier:format" },
    ],
    ["update-db migrates", scripts({ "update-db": "prisma migrate deploy" }), { migrate: "npm run update-db" }],
    [
      "a script's subcommands are the project's tasks",
      {
        dev: shell(
          'case "$1" in\n  test) jest ;;\n  lint) eslint . ;;\n  format) prettier --check . ;;\n  build) docker build . ;;\nesac',
        ),
      },
      { test: "bash dev test", lint: "bash dev lint", format: "", build: "" },
    ],
    [
      "they start in the project's environment",
      { ...UV, run: shell('test() { pytest "$@"; }', "lint() { ruff check; }", '"$@"') },
      { test: "uv run bash run test" },
    ],
    [
      "their names alone are not enough",
      {
        "scripts/disk.sh": shell(
          'case "$1" in\n  test) badblocks -w /dev/sdb ;;\n  format) mkfs.ext4 /dev/sdb ;;\nesac',
        ),
      },
      { test: "", format: "" },
    ],
    [
      "a script that may end in a preview still tests",
      { "scripts/test.sh": shell("pytest", 'if [ -n "$SHOW" ]; then exec python3 -m http.server; fi') },
      { test: "bash scripts/test.sh" },
    ],
    [
      "a variable that is a flag's value names no test",
      {
        Makefile: "test:\n\tpytest --envfile $(ENV_FILE) --ignore=$(SKIP)\n",
        "tests/test_a.py": "",
        "CONTRIBUTING.md": guide("make test SKIP=tests/test_a.py"),
      },
      { "test-one": "" },
    ],
    [
      "a lone test among them is no job",
      { backup: shell('case "$1" in\n  test) jest ;;\n  restore) ./b ;;\nesac') },
      { test: "" },
    ],
    [
      "a package.json with no scripts comes second",
      { "go.mod": "module a\n", "package.json": { dependencies: { less: "4" } }, "README.md": guide("npm install") },
      { install: "go mod download | npm install" },
    ],
    ["a script called deps may only check them", { "bin/deps": shell("pip-compile a.in") }, { install: "" }],
    [
      "another ecosystem's installer installs nothing here",
      {
        "go.mod": "module a\n",
        "docs/requirements.txt": "mkdocs\n",
        "CONTRIBUTING.md": guide("pip install -r docs/requirements.txt"),
      },
      { install: "go mod download" },
    ],
    [
      "a view called setup is no package",
      { ...UV, "app/setup.py": "def setup():\n    pass\n" },
      { install: "uv sync" },
    ],
    [
      "a list that only includes others makes a project",
      { "requirements.txt": "-r requirements/main.txt\n" },
      { install: "pip install -r requirements.txt" },
    ],
    [
      "the guide shows the variable that names one test",
      {
        Makefile: "tests:\n\tdocker compose run --rm web bin/tests $(T)\n",
        "tests/test_a.py": "",
        "CONTRIBUTING.md": guide("T=tests/test_a.py make tests"),
      },
      { test: "make tests", "test-one": "make tests T=<file>" },
    ],
    [
      "a server that an agent is told not to start is no job",
      { ...RAILS, "CLAUDE.md": "- Do not run `rails server` in your responses\n" },
      { dev: "" },
    ],
    ["serve starts the whole app in containers", { Makefile: "serve:\n\tdocker compose up\n" }, { dev: "make serve" }],
    ["but not where it starts one service", { Makefile: "start:\n\tdocker compose up db\n" }, { dev: "" }],
    [
      "the guide reaches a console through the project's script",
      {
        run: shell('manage() { ./a "$@"; }', "secret() { ./b; }", '"$@"'),
        "manage.py": "",
        "CONTRIBUTING.md": guide("./run manage migrate", "./run manage test"),
      },
      { test: "bash run manage test", "test-one": "bash run manage test <module>", migrate: "bash run manage migrate" },
    ],
    ["a docs site is an aside", { "dev-docs/package.json": { scripts: { build: "docusaurus build" } } }, { build: "" }],
  ]));

test("the group with which a blueprint is registered replaces its name", async () => {
  const { records } = await scanned({
    ...FLASK,
    "app.py": `${FLASK["app.py"]}app.register_blueprint(tools, cli_group=None)\n`,
    "cli.py":
      'from flask import Blueprint\ntools = Blueprint("tools", __name__)\n@tools.cli.command("seed")\ndef seed(): pass\n',
  });
  expect(Object.values(records).map(({ invoke }) => invoke)).toContain("flask seed");
});

describe("the config", () => {
  test("names a job's command, with its effects", async () => {
    const folder = folderWith({
      ...scripts({ test: "jest" }),
      "ard.config.yaml": "commands:\n  smoke: { run: ./smoke.sh, job: test, effects: [uses-network] }\n",
    });
    const { jobs } = await ardJson(folder, ["jobs", "--workspace", "."]);
    expect(jobs.find(({ job }) => job === "test")).toMatchObject({ run: "./smoke.sh", effects: ["uses-network"] });
  });

  test("replaces an entry's command, folder and effects", async () => {
    const folder = folderWith({
      "scripts/test.sh": shell("./run-all"),
      "api/notes.txt": "",
      "ard.config.yaml":
        "entries:\n  scripts/test.sh: { run: uv run sh ../scripts/test.sh, cwd: api, effects: [destroys-data] }\n",
    });
    const { jobs } = await ardJson(folder, ["jobs", "--workspace", "."]);
    expect(jobs).toMatchObject([
      { job: "test", run: "uv run sh ../scripts/test.sh", cwd: "api", effects: ["destroys-data"] },
    ]);
  });
});

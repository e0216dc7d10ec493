import { expect, test } from "vitest";
import { ardJson, scanned } from "../support/commands.js";
import { copyOf } from "../support/files.js";

test("a monorepo's package scripts run in their own folders, with the project's package manager", async () => {
  const { records } = await scanned({
    "yarn.lock": "",
    "package.json": { private: true },
    "apps/web/package.json": { scripts: { dev: "vite" } },
  });
  expect(records["task:apps:web:npm:dev"]).toMatchObject({ invoke: "yarn run dev", cwd: "apps/web" });
});

test("a task that only calls a script borrows its description and arguments", async () => {
  const { folder, records } = await scanned(
    copyOf("shop", { "package.json": { scripts: { thumbs: "node scripts/resize-images.mjs" } } }),
  );
  expect(records["task:npm:thumbs"].description).toBe("Make thumbnails of the product photos.");
  const { commandLine } = await ardJson(folder, ["inspect", "thumbs", "--values", '{"width": "64"}']);
  expect(commandLine).toBe("npm run thumbs -- --width 64");
});

test("a task that chooses a subcommand which was not read offers none of the others", async () => {
  const { records } = await scanned({
    "package.json": { scripts: { go: "python3 scripts/db.py fromplugin" } },
    "scripts/db.py":
      'import argparse\np = argparse.ArgumentParser()\np.add_subparsers().add_parser("drop")\np.parse_args()\n',
  });
  expect(records["task:npm:go"]).toMatchObject({ complete: false });
  expect(records["task:npm:go"].commands).toBeUndefined();
});

test("a Makefile gives its commands, and no pattern rule or file target", async () => {
  const Makefile =
    ".PHONY: test\n## Run the tests\ntest: app.o\n\tpytest\nclean: ##@Upkeep Remove what was built\n\trm -f *.o\napp.o: app.c\n\tcc -c app.c\n%.o: %.c\n\tcc $<\n";
  const { entries } = await scanned({ Makefile });
  expect(Object.entries(entries).map(([name, { description }]) => [name, description])).toEqual([
    ["task:make:clean", "Remove what was built"],
    ["task:make:test", "Run the tests"],
  ]);
});

test("a justfile's recipes come with their parameters, and private ones stay out", async () => {
  const { records } = await scanned({
    justfile: "# Ship it\nship target mode='fast' *flags:\n  echo {{target}}\n\n_helper:\n  true\n",
  });
  expect(Object.keys(records)).toEqual(["task:just:ship"]);
  expect(records["task:just:ship"].arguments).toMatchObject([
    { name: "target", required: true },
    { name: "mode", default: "fast" },
    { name: "flags", nargs: "*" },
  ]);
});

test("a Taskfile's internal tasks stay out", async () => {
  const { entries } = await scanned({
    "Taskfile.yaml":
      "version: 3\ntasks:\n  docs:\n    desc: Build the docs\n    cmds: [mkdocs build]\n  prep:\n    internal: true\n    cmd: 'true'\n",
  });
  expect(entries).toEqual({ "task:task:docs": expect.objectContaining({ description: "Build the docs" }) });
});

test("a colon in a Makefile's function call or directive starts no rule", async () => {
  const Makefile =
    "$(error Sphinx was not found, get it from http://sphinx-doc.org/)\n$(eval $(call rule,a b: c))\nvpath %.c src:lib\nhtml:\n\tsphinx-build . out\n";
  expect(Object.keys((await scanned({ Makefile })).entries)).toEqual(["task:make:html"]);
});

test("a Makefile's documented jobs are found however they are named, and wherever they are included from", async () => {
  const { records } = await scanned({
    Makefile:
      "include make/*.mk\ndb\\:migrate: ## Migrate\n\ttrue\ndocs.serve: ## Serve\n\ttrue\nreport.pdf: ## A file\n\ttrue\nlint: FLAGS=-x ## Lint\nlint:\n\ttrue\n",
    "make/release.mk": "release: ## Release\n\ttrue\n",
    "other/unused.mk": "unused: ## Unused\n\ttrue\n",
  });
  expect(Object.values(records).map(({ invoke, description }) => `${invoke}: ${description}`)).toEqual([
    "make db:migrate: Migrate",
    "make docs.serve: Serve",
    "make lint: Lint",
    "make release: Release",
  ]);
});

test("a recipe's options, needs and handed-on parameters are read", async () => {
  const { folder, records } = await scanned({
    justfile: `[arg("force", long, value="true")]\n[arg("out", short="o", long="output", help="Where (a file)")]\npack out="a" force="false":\n  echo {{out}} {{force}}\nall name: lint (greet name)\n[windows]\nlint:\n  lint.bat\n[unix]\nlint:\n  ./lint\n`,
  });
  expect(records["task:just:pack"].arguments[0]).toMatchObject({ flags: ["-o", "--output"], help: "Where (a file)" });
  expect((await ardJson(folder, ["inspect", "pack", "--values", '{"output": "-z", "force": true}'])).commandLine).toBe(
    "just pack --output=-z --force",
  );
  expect(records["task:just:all"]).toMatchObject({
    description: "Runs the tasks: lint, greet",
    arguments: [{ pasted: true }],
  });
  expect(records["task:just:lint"].description).toBe("Runs: ./lint");
});

test("a Taskfile's variables that the caller can set are arguments", async () => {
  const { records } = await scanned({
    "Taskfile.yml": `version: 3\nvars:\n  ENV: '{{.ENV | default "dev"}}'\n  BIN: out\ntasks:\n  ship:\n    vars: {OWN: x}\n    cmd: ship {{.ENV}} {{.TAG}} {{.BIN}} {{.OWN}} {{.ROOT_DIR}}\n  ci:\n    deps: [ship]\n`,
  });
  expect(records["task:task:ship"].arguments).toMatchObject([
    { key: "ENV", default: "dev" },
    { key: "TAG" },
    { key: "BIN", default: "out" },
  ]);
  expect(records["task:task:ci"].description).toBe("Runs the tasks: ship");
});

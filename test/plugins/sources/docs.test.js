import { expect, test } from "vitest";
import { commandsOf, scanOf } from "../../support/plugins.js";

const fence = (...lines) => `\`\`\`sh\n${lines.join("\n")}\n\`\`\`\n`;
const GO = { "go.mod": "module shop\n" };
const guide = (text, files = GO) => ({ "CONTRIBUTING.md": `# Contributing\n\n${text}`, ...files });
const CARGO = { "Cargo.toml": "[workspace]\n" };
const workflow = (steps) => ({ ...GO, ".github/workflows/ci.yml": `on: push\njobs:\n  main:\n    steps:\n${steps}` });

test.each([
  [
    "a block, with its sentence",
    guide(`To check every package for races, run:\n\n${fence("go test -race ./...")}`),
    { "go test -race ./...": "Check every package for races" },
  ],
  ["a thin heading", guide(`## Testing\n\n${fence("cargo test")}`, CARGO), { "cargo test": "Run the tests." }],
  ["a transcript", guide(fence("$ cargo clippy", "cargo build finished"), CARGO), { "cargo clippy": "Lint the code." }],
  [
    "a folder, and what is no job",
    guide(fence("git clone https://example.com/a.git", "cd api", "go vet ./..."), { "api/go.mod": "module api\n" }),
    { "go vet ./... @api": "Lint the code." },
  ],
  ["near-twins", guide(fence("cargo test -p core --lib", "cargo test"), CARGO), { "cargo test": "Run the tests." }],
  ["a tool without its manifest", guide(fence("cargo test")), {}],
  ["a warning", guide("Never use `cargo fmt` here. No `ruff format` either.\n", CARGO), {}],
  ["a forbidden block", guide(`Never run this:\n\n${fence("npx prisma migrate reset")}`), {}],
  ["a user's install step", { "README.md": `# Tool\n\n## Install\n\n${fence("npm install -g tool")}` }, {}],
  [
    "reStructuredText, whose roles are no code",
    {
      ...GO,
      "docs/Makefile": "",
      "docs/contributing.rst":
        "Tests\n=====\n\nSee :ref:`standard error format`. Run the whole suite::\n\n    go test ./...\n",
    },
    { "go test ./...": "Run the whole suite" },
  ],
  [
    "a CI step, without the plumbing",
    workflow(
      "      - run: npm ci\n      - name: Vet every package\n        run: go vet ./...\n      - run: coverage combine\n",
    ),
    { "go vet ./...": "Vet every package" },
  ],
  [
    "a Go package that is listed already",
    guide(fence("go run ./cmd/kiln --fast"), {
      "go.mod": "module k\n",
      "cmd/kiln/main.go": "package main\nfunc main() {}\n",
    }),
    { "go run ./cmd/kiln": "The Go program kiln." },
  ],
])("%s", async (_, files, expected) => expect(await commandsOf(files)).toEqual(expected));

test("a documented command cites its line, and is named by its own words", async () => {
  const { records } = await scanOf(guide(`Some words.\n\n${fence("go test ./... -run <name>")}`));
  expect(records).toMatchObject({
    "task:docs:go-test": { source: { path: "CONTRIBUTING.md", line: 6 }, arguments: [{ key: "name" }] },
  });
});

test("a call of a listed task is its example, with the wrapper that the docs use", async () => {
  const { records } = await scanOf(guide(fence("docker compose run web make test"), { Makefile: "test:\n\ttrue\n" }));
  expect(Object.values(records)).toMatchObject([
    { invoke: "make test", wrapper: "docker compose run web", examples: [{ line: 4 }] },
  ]);
});

test("a secret in a documented command reaches no record", async () => {
  const { sidecar } = await scanOf(guide(fence("DB_PASSWORD=hunter2hunter2 go test ./...", "go vet ./...")));
  expect(JSON.stringify(sidecar)).toContain("go vet");
  expect(JSON.stringify(sidecar)).not.toContain("hunter2");
});

test.each([
  [".github/workflows/ci.yml", "jobs:\n\ttest:\n  run: go test", ["not valid YAML"]],
  ["template/.github/workflows/ci.yml", "jobs:\n\ttest:\n  run: go test", []],
  [".gitlab-ci.yml", "test:\n  script:\n    - !reference [.setup, script]\n    - go test", []],
  [".gitlab-ci.yml", "spec:\n  inputs: {}\n---\ntest:\n  script:\n    - go test", []],
])("only a broken workflow that would run gets a warning: %s %j", async (path, text, messages) => {
  const { warnings } = await scanOf({ [path]: text });
  expect(warnings.map(({ message }) => message)).toEqual(messages.map((each) => expect.stringContaining(each)));
});

test.each([
  ["azure-pipelines.yml", "steps:\n  - script: go test ./...\n"],
  ["bitbucket-pipelines.yml", "pipelines:\n  default:\n    - step:\n        script:\n          - go test ./...\n"],
  [".gitlab-ci.yml", "spec:\n  inputs: {}\n---\ntest:\n  script:\n    - go test ./...\n---\n"],
])("the commands of %s are listed, unless it is another repository's", async (path, text) => {
  const invoked = async (place) =>
    Object.values((await scanOf({ [place]: text, "go.mod": "module a\n" })).records).map(({ invoke }) => invoke);
  expect([await invoked(path), await invoked(`template/${path}`)]).toEqual([["go test ./..."], []]);
});

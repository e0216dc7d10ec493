import { expect, test } from "vitest";
import { VOCABULARY } from "../../src/plugins/all.ts";
import { fillVariables, parseShell } from "../../src/shell/parse.ts";
import { fateOfAddedWords, staysText } from "../../src/shell/safety.ts";

test.each([
  ["go vet ./... 2>&1", [{ argv: ["go", "vet", "./..."], text: "go vet ./... 2>&1", redirects: ["2>&1"] }]],
  ['go test -run "issue #12" # the bug', [{ argv: ["go", "test", "-run", "issue #12"], comment: "the bug" }]],
  ["A=1 B='x y' make", [{ argv: ["make"], env: ["A=1", "B=x y"] }]],
  ["cd web && npm ci; (cd a; x); y", [{ cwd: "./web" }, { cwd: "./web/a" }, { cwd: "./web" }]],
  [
    "if a; then b; fi\nc || d",
    [{ isConditional: true }, { isConditional: true }, { line: 2 }, { isConditional: true }],
  ],
  ["serve & a | b", [{ isBackground: true }, { readBy: "b", isPart: true }, { isPart: true }]],
  [
    "run {{ .A | default 'x' }} $(B) <my file> {posargs:a b}",
    [{ argv: ["run", "{{ .A | default 'x' }}", "$(B)", "<my file>", "{posargs:a b}"] }],
  ],
  ["a \\\n  --b\nc", [{ text: "a --b" }, { line: 3 }]],
  ["it's no shell\nmake test", [{ isBroken: true }, { argv: ["make", "test"], line: 2 }]],
  ["psql <<SQL\nDROP TABLE a;\nSQL", [{ input: "DROP TABLE a;\n" }]],
])("the steps of %j", (text, steps) => expect(parseShell(text)).toMatchObject(steps));

test("a whole word that is a variable is filled in", () => {
  const [step] = parseShell('$(DC) down "${FLAG:--v}" $OTHER');
  const { argv } = fillVariables(step, (name) => ({ DC: "$(DOCKER) compose", DOCKER: "docker" })[name]);
  expect(argv).toEqual(["docker", "compose", "down", "-v", "$OTHER"]);
});

test.each([
  ["sudo -u app env A=1 uv run --with x pytest -k a", { kind: "program", callee: "pytest", args: ["-k", "a"] }],
  ["python3.12 -X dev -m shop.cli a", { kind: "module", callee: "shop.cli" }],
  ["bash -eu scripts/a.sh", { kind: "program", callee: "scripts/a.sh" }],
  ["python -m nox -s lint", { kind: "task", callee: "lint" }],
  ["$(MAKE) -C docs html pdf", { callee: "html", folder: "docs", task: { others: ["pdf"] } }],
  [
    "docker compose run --rm -e A=1 web ./manage.py shell",
    { callee: "./manage.py", elsewhere: "docker compose run --rm -e A=1 web" },
  ],
  ["cargo run -p xtask -- gen", { kind: "program", callee: "xtask", args: ["gen"] }],
  ["./scripts/serve", { tool: undefined }],
])("the invocation of %s", (text, expected) =>
  expect(VOCABULARY.invocation(parseShell(text)[0])).toMatchObject(expected),
);

test.each([
  ["tool -c cfg", "arrive"],
  ["a && bash run.sh", "arrive"],
  ["a | xargs rm", "pasted"],
  [`sh -c 'tool "$@"' -`, "pasted"],
  ["sh -c 'tool'", "lost"],
  ["tool # note", "lost"],
  ["for f in *; do a; done", "lost"],
])("words after %s: %s", (code, fate) => expect(fateOfAddedWords(code)).toBe(fate));

test.each([
  ["tool @", "", true],
  ['tool "@"', "", false],
  ['tool "@"', '"', true],
  ["sudo @", "", false],
  ["echo $(tool @)", "", false],
  ["A=@ tool", "", false],
  ["ssh host tool @", "", false],
])("whether the value in %s, which needs the quote %j, stays text: %s", (code, quote, stays) =>
  expect(staysText(code, /@/g, quote)).toBe(stays),
);

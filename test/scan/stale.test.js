import { expect, test } from "vitest";
import { findStale } from "../../src/scan/stale/stale.ts";
import { ard, ardJson } from "../support/commands.js";
import { copyOf, folderWith, write } from "../support/files.js";
import { scanOf } from "../support/plugins.js";

const TOOL = `import argparse
parser = argparse.ArgumentParser(description="Look after the database")
dump = parser.add_subparsers(dest="command", required=True).add_parser("dump")
dump.add_argument("--format")
parser.parse_args()
`;

const PROJECT = {
  Makefile: "test:\n\ttrue\n",
  "web/Makefile": "serve:\n\ttrue\n",
  "package.json": { name: "root", workspaces: ["packages/*"], scripts: { "test:unit": "vitest" } },
  "packages/ui/package.json": { name: "@shop/ui", scripts: { build: "vite build" } },
  "scripts/db.py": TOOL,
  "scripts/open.py": `from somewhere import more_flags\n${TOOL.replace("dump.add", "more_flags(dump)\ndump.add")}`,
};

const guide = (command) => `# Working here\n\nRun this:\n\n\`\`\`sh\n${command}\n\`\`\`\n`;
const lint = (files, ...flags) => ard(folderWith({ ...PROJECT, ...files }), ["lint", "--workspace", ".", ...flags]);

async function staleIn(files) {
  const stale = findStale(await scanOf({ ...PROJECT, ...files }));
  return stale.map(({ path, line, what, name, nearest }) => `${path}:${line} ${what} ${name} ${nearest}`);
}

test.each([
  ["make tset", "task tset test"],
  ["npm run test:unit:dev", "task test:unit:dev test:unit"],
  ["cd web && make serv", "task serv serve"],
  ["make -C web test", "task test undefined"],
  ["npm run biuld --workspace @shop/ui", "task biuld build"],
  ["python3 scripts/dbs.py dump", "script scripts/dbs.py scripts/db.py"],
  ["scripts/dbs.py dump", "script scripts/dbs.py scripts/db.py"],
  ["bash scripts/nightly", "script scripts/nightly undefined"],
  ["python3 scripts/db.py dumb", "subcommand dumb dump"],
  ["python3 scripts/db.py dump --fromat zip", "flag --fromat --format"],
])("%s is stale", async (command, finding) => {
  expect(await staleIn({ "AGENTS.md": guide(command) })).toEqual([`AGENTS.md:6 ${finding}`]);
});

test.each([
  "make test VERBOSE=1",
  "cd web && make serve",
  "make -C web serve",
  "npm run build --workspace @shop/ui",
  "./scripts/built --help",
  "make <target>",
  "npm run $SCRIPT",
  "python3 scripts/your-script.py",
  "python3 scripts/db.py dump --form=zip --help",
  "python3 scripts/open.py dump --anything",
  "make tset # ard-ignore",
])("%s is not", async (command) => {
  expect(await staleIn({ "AGENTS.md": guide(command) })).toEqual([]);
});

test("the words that start a Go program are not taken for its own", async () => {
  const commands = ["parcel send --to Leeds 7", "parcel sned"].map((words) => `go run ./cmd/depot ${words}`);
  const folder = write(copyOf("plugins/go"), { "AGENTS.md": guide(commands.join("\n")) });
  const { stale } = await ardJson(folder, ["lint", "--workspace", "."]);
  expect(stale).toMatchObject([{ line: 7, name: "sned", nearest: "send" }]);
});

test("it says nothing of a runner whose tasks were not all read", async () => {
  expect(
    await staleIn({
      Makefile: "include $(RULES)\ntest:\n\ttrue\n",
      "web/Makefile": "",
      "AGENTS.md": guide("make lint"),
    }),
  ).toEqual([]);
});

test("it reads inline code, skills and CI, and a comment silences a whole block", async () => {
  const files = {
    "CONTRIBUTING.md": "Run `make tset` first.\n\n<!-- ard-ignore -->\n```sh\nmake test\nmake gone\n```\n",
    ".claude/skills/db/SKILL.md": `---\nname: db\ndescription: Dump the database\n---\n${guide("python3 scripts/db.py dumb")}`,
    ".github/workflows/ci.yml":
      "on: push\njobs:\n  test:\n    steps:\n      - run: make serv\n        working-directory: web\n",
  };
  expect(await staleIn(files)).toEqual([
    ".claude/skills/db/SKILL.md:10 subcommand dumb dump",
    ".github/workflows/ci.yml:5 task serv serve",
    "CONTRIBUTING.md:1 task tset test",
  ]);
});

test("only --strict fails, and GitHub gets annotations", async () => {
  const files = { "AGENTS.md": guide("make tset") };
  expect(await lint(files)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^Stale commands.*\n {2}AGENTS.md:6: /),
  });
  const { status, stdout } = await lint(files, "--strict", "--format", "github");
  expect([status, stdout.split("\n")[0]]).toEqual([
    1,
    "::error file=AGENTS.md,line=6,title=Stale command::`make tset`: there is no task tset. The nearest is test.",
  ]);
  expect((await lint({}, "--strict")).status).toBe(0);
});

test("entries with no description are left unsaid, until a flag lists them", async () => {
  const files = Object.fromEntries([..."abcdefg"].map((name) => [`bin/${name}.sh`, "#!/bin/sh\nls\n"]));
  const { stdout } = await lint(files);
  expect(stdout).toBe("0 stale commands.\n");
  expect((await lint(files, "--all")).stdout).toContain("g.sh");
  expect((await lint(files, "--undescribed")).stdout).toContain("g.sh");
});
